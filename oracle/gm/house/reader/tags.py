"""Which of a character's tags fits a deed."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from oracle.engine.reading import Deed, Intent
from oracle.gm.house.reader import crafts, lexicon, meanings
from oracle.gm.house.reader.crafts import Shares
from oracle.gm.house.reader.inflections import halves, roots
from oracle.gm.house.reader.sentence import label
from oracle.gm.house.reader.terms import Word

FITS = 0.3
"""The least score at which a tag applies."""
ATTACKS: tuple[Intent, ...] = ("strike", "sweep", "brawl")
_CHANCE_LIKENESS = 0.15
"""Words that have nothing in common are often this alike."""
_BREADTH = 0.002
_IMPLIED: Mapping[Intent, Shares] = {
    "heal": {"medicine": 1.5, "mending": 1.5, "herbs": 0.6, "chemistry": 0.3},
    "trick": {"melee": 0.65, "assassination": 0.4, "deceit": 0.3, "tactics": 0.3, "brawling": 0.4},
    "aid": {"leadership": 0.45, "tactics": 0.45, "guarding": 0.3},
    "vantage": {"tactics": 0.45},
    "retreat": {"running": 0.45, "escaping": 0.45, "acrobatics": 0.3},
    "challenge": {"taunting": 0.45, "melee": 0.65, "intimidation": 0.3},
    "scare": {"intimidation": 1.0},
    "parley": {"persuasion": 0.6},
    "search": {"perception": 0.3},
}
"""The crafts that an intent calls on, whatever the words."""
_MOVING = (
    "acrobatics athletics climbing running escaping stealth tactics swimming riding spacewalking"
)
_NEEDS: Mapping[Intent, str] = {
    "vantage": f"{_MOVING} melee shields guarding shooting survival strength building sailing",
    "retreat": f"{_MOVING} deceit survival driving piloting chemistry",
    "douse": f"{_MOVING} endurance willpower survival",
    "parley": "persuasion charm deceit intimidation taunting leadership etiquette bargaining "
    "acting animals religion law languages insight streets",
    "heal": "medicine mending herbs chemistry willpower endurance",
}
"""A tag serves these only with one of these crafts: a gambler flips a poker table no better."""
_FROM_AFAR = ("archery", "guns", "shooting", "gunnery", "explosives", "throwing")
_BY_HAND = ("brawling", "wrestling", "strength", "clubs", "blades", "axes", "knives", "melee")
_OF_THE_BODY = ("brawling", "wrestling", "strength", "athletics")
_BODY_BLOWS = ("kick", "boot", "shove", "barge", "punch", "headbutt", "tackle", "knee", "elbow")
_HANDLING = ("pull", "haul", "drag", "hold", "tie", "wrap", "drape", "yank")


def weigh(
    words: Sequence[Word], signs: Mapping[int, Shares], deed: Deed, intent: Intent = "other"
) -> dict[str, float]:
    """How well each tag fits, the best first."""
    if not deed.foes and intent not in ("heal", "scare", "parley", "search"):
        intent = "other"  # Out of a fight, to carve or to hook is seldom a move of war.
    called = [*signs.values(), _IMPLIED.get(intent, {})]
    if intent in ATTACKS:
        called.append(_arms(crafts.merged(called), deed))
    # Where we know what a word means, a guess at its meaning adds only noise.
    vague = [word for at, word in enumerate(words) if max(signs.get(at, {0: 0}).values()) < 0.8]
    scores = {
        tag: crafts.total(crafts.overlap(sign, crafts.of_tag(tag)) for sign in called)
        + _echo(tag, words)
        + _affinity(tag, vague if _is_listed(tag) else words)
        # Of two that serve as well, the narrower is the better: an apothecary over a witch.
        - _BREADTH * len(crafts.of_tag(tag))
        # For all we know, "Monowire" is a weapon.
        + (FITS if intent in ATTACKS and not crafts.of_tag(tag) else 0)
        for tag in deed.tags
    }
    return dict(sorted(scores.items(), key=lambda pair: -pair[1]))


def for_the_body(deed: Deed, words: Sequence[Word], intent: Intent, tag: str | None) -> str | None:
    """A tag for the body serves for a kick or a shove, and for heaving the furniture about."""
    verbs = [word for word in words if word.is_verb and word.role == "main"]
    is_armed = any(word.among("$blade", "$shooter", "shield") for word in words)
    is_armed = is_armed or any(_echo(item, words) for item in deed.gear)
    is_bodily = verbs and verbs[-1].among(*_BODY_BLOWS) and not is_armed
    is_heaved = deed.uses_the_place or any(word.among("into", "onto", "over") for word in words)
    if intent not in ("strike", "sweep") or not (is_bodily or (is_heaved and not tag)):
        return None
    wanted = (*_OF_THE_BODY, *_BY_HAND) if is_heaved and not tag else _OF_THE_BODY
    return next((each for craft in wanted for each in deed.tags if _has_craft(each, craft)), None)


def _has_craft(tag: str, craft: str) -> bool:
    return crafts.of_tag(tag).get(craft, 0) >= 0.9


def suits(tag: str, deed: Deed, words: Sequence[Word], said: Shares, intent: Intent) -> bool:
    """Whether a tag could serve at all in a fight, whatever words it shares with the deed."""
    own, magic = crafts.of_tag(tag), lexicon.crafts().magic
    if not _is_listed(tag):
        return True
    verbs = [word for word in words if word.is_verb]
    is_rough = any(verb.among("$rough") for verb in verbs)
    if crafts.most(own, magic) >= 0.5:
        is_a_plain_blow = any(verb.among(*_BODY_BLOWS, "crack", "jab", "lever") for verb in verbs)
        is_plain = is_a_plain_blow and crafts.most(said, magic) < 0.5 and not _echo(tag, words)
        return not is_plain or crafts.most(own, _BY_HAND) >= 0.5
    if intent in _NEEDS:
        return crafts.most(own, _NEEDS[intent].split()) >= 0.5
    if crafts.most(own, ("medicine",)) >= 0.9 and crafts.most(own, _BY_HAND) < 0.5:
        return crafts.overlap(said, own) >= FITS or intent in ("other", "search")
    is_for_shooting = crafts.most(own, _FROM_AFAR) >= 0.9 and crafts.most(own, _BY_HAND) < 0.5
    is_handled = deed.uses_the_place or any(verb.among(*_HANDLING) for verb in verbs)
    is_by_hand = is_rough or is_handled or crafts.most(said, _BY_HAND) >= 0.8
    is_by_hand |= intent == "trick" and not any(word.among("$missile", "$hurl") for word in words)
    is_by_hand &= crafts.most(said, (c for c in _FROM_AFAR if _has_craft(tag, c))) < 0.5
    is_by_hand &= is_rough or not any(word.among("$shooter", "shoot") for word in words)
    return not (intent in (*ATTACKS, "trick", "aid") and is_for_shooting and is_by_hand)


def _arms(said: Shares, deed: Deed) -> Shares:
    """An attack that names no means is made with what the character has."""
    martial = lexicon.crafts().martial
    means = martial | lexicon.crafts().magic
    carried = martial.intersection(crafts.merged(map(crafts.of_item, deed.gear)))
    if crafts.most(said, means) < 0.8:
        return dict.fromkeys(means, 0.4) | dict.fromkeys([*carried, "melee"], 0.6)
    arms = dict.fromkeys(means, 0.2) | dict.fromkeys(carried, 0.35)
    # One who can fight at all can make some use of any weapon in the hand.
    by_hand = crafts.most(said, lexicon.crafts().covers["melee"]) >= 0.8
    return arms | {"melee": 0.7} if by_hand else arms


def _telling(words: Sequence[Word]) -> list[Word]:
    return [word for word in words if not lexicon.is_small(word.text)]


def _is_listed(tag: str) -> bool:
    return max(crafts.of_tag(tag).values(), default=0) >= 0.9


def _echo(tag: str, words: Sequence[Word]) -> float:
    """The deed uses the tag's own words, which counts even if we know none of them."""
    said = {root for word in words if word.role != "aside" for root in roots(word.text)}
    own = _telling(label(tag))
    echoed = sum(not said.isdisjoint(_parts(word.text)) for word in own)
    return 0.9 * echoed / len(own) if echoed else 0


def _parts(text: str) -> frozenset[str]:
    """ "Monowire" is about wire, but "Cartographer" is not about carts."""
    if meanings.of(text) is not None:
        return roots(text)
    return roots(text) | {half for half in halves(text) if meanings.of(half) is not None}


@lru_cache(maxsize=512)
def _meanings(tag: str) -> list[tuple[str, int]]:
    found = []
    for word in _telling(label(tag)):
        parts = [word.text] if meanings.of(word.text) else sorted(_parts(word.text))
        found += [(part, bits) for part in parts if (bits := meanings.of(part)) is not None]
    return found


def _affinity(tag: str, words: Sequence[Word]) -> float:
    """How near the tag is in meaning to the deed: "Midwife" to "baby"."""
    near = []
    for word in _telling(words):
        bits = None if word.name else meanings.of(word.text)
        alike = [
            meanings.likeness(bits, other) - _CHANCE_LIKENESS
            for part, other in _meanings(tag)
            if bits is not None and not meanings.only_spelled_alike(part, word.text)
        ]
        near.append(crafts.STRESS[word.role] * max([0, *alike]))
    # A long sentence is near to everything somewhere, so only its two nearest words count.
    return 2.5 * crafts.total(sorted(near)[-2:])
