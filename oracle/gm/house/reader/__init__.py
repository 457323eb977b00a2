"""The house GM's reading of a player's words."""

from oracle.engine.reading import Deed, Intent, Reading
from oracle.gm.house.reader.words import stems

__all__ = ["read"]

_VERBS: dict[Intent, str] = {
    "heal": "heal bandage tend cure bind",
    "douse": "douse extinguish smother",
    "retreat": "retreat withdraw flee escape run",
    "challenge": "challenge taunt duel insult",
    "scare": "scare frighten terrify",
    "trick": "feint trip distract blind",
    "aid": "help protect bless rally",
    "vantage": "climb cover",
    "strike": "shoot stab strike attack smite slash fire",
    "brawl": "fight",
    "parley": "persuade bribe lie flatter threaten",
    "search": "search look listen track examine",
}


def read(deed: Deed) -> Reading:
    said = set(stems(deed.text))

    def named(names: tuple[str, ...]) -> str | None:
        return next((name for name in names if said & set(stems(name))), None)

    intents = [intent for intent, verbs in _VERBS.items() if said & set(stems(verbs))]
    tag = named(deed.tags)
    return Reading(
        intents=(*intents, "other"),
        tag=tag,
        nearest_tag=tag or next(iter(deed.tags), None),
        foe=named(deed.foes),
        ally=named(deed.allies),
        item=named(deed.gear),
        sure=bool(intents and tag),
    )
