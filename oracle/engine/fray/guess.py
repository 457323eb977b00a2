"""The house GM's rulings: from a reading of the player's words to the effects that fit it."""

from collections.abc import Iterator

from oracle.engine.fray.rulings import ALL, PARTY, Effect, FrayRuling
from oracle.engine.fray.state import Fighter, State
from oracle.engine.names import plural
from oracle.engine.reading import Deed, Effort, Intent, Reading

# For each intent, the effects to try in turn until one is legal.
_EFFECTS: dict[Intent, tuple[Effect, ...]] = {
    "brawl": ("engage", "fray"),
    "strike": ("damage", "edge"),
    "sweep": ("spread", "edge"),
    "trick": ("edge",),
    "aid": ("edge",),
    "vantage": ("position",),
    "retreat": ("withdraw", "position"),
    "engage": ("engage", "fray"),
    "challenge": ("duel", "edge"),
    "heal": ("heal", "story"),
    "douse": ("recover", "story"),
    "scare": ("rout", "edge"),
}
_REASONS: dict[Effort, str] = {
    "automatic": "Nothing stands in the way.",
    "easy": "Things favour it.",
    "normal": "It could go either way.",
    "hard": "That is a lot to ask.",
    "impossible": "That is beyond them.",
}


def guesses(world: State, actor: Fighter, deed: Deed, reading: Reading) -> Iterator[FrayRuling]:
    effects = [e for intent in reading.intents for e in _EFFECTS.get(intent, ("story",))]
    for effect in dict.fromkeys([*effects, "story", "fray"]):
        yield _ruling(world, actor, deed, reading, effect)  # type: ignore[arg-type]


def _ruling(
    world: State, actor: Fighter, deed: Deed, reading: Reading, effect: Effect
) -> FrayRuling:
    target = _target(actor, deed, reading, effect)
    difficulty = _difficulty(world, reading.effort, effect, target)
    skill = reading.tag or (reading.nearest_tag if effect in ("damage", "spread") else None)
    return FrayRuling(
        effect=effect,
        difficulty=difficulty,
        skill=None if difficulty in ("automatic", "impossible") else skill,
        target=target,
        hampered=reading.agile and actor.armor != "none",
        reason=_REASONS[difficulty],
    )


def _target(actor: Fighter, deed: Deed, reading: Reading, effect: Effect) -> str | None:
    if effect in ("damage", "duel", "rout") and deed.foes:
        foe = reading.foe or deed.foes[0 if effect == "rout" else -1]
        return ALL + plural(foe) if effect == "duel" and reading.everyone else foe
    if effect == "edge":
        whole_party = reading.everyone and reading.intents[0] == "aid"
        return PARTY if whole_party else reading.ally or actor.name
    if effect == "heal":
        return reading.ally
    return reading.foe if effect in ("spread", "engage") else None


def _difficulty(world: State, effort: Effort, effect: Effect, target: str | None) -> Effort:
    if effort == "impossible" or effect == "story":
        return effort
    if effect in ("fray", "engage"):
        return "automatic"
    cut_off = effect == "withdraw" and world.fight and world.fight.cut_off
    if effect == "rout" or target == PARTY or cut_off:
        return "hard"
    return "normal" if effect == "recover" or effort == "automatic" else effort
