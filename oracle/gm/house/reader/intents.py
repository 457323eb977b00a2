"""What a deed is for: to hurt, to help, to get away."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import cast

from oracle.engine.names import plural
from oracle.engine.reading import Deed, Intent
from oracle.gm.house.reader import crafts, lexicon
from oracle.gm.house.reader.crafts import Shares
from oracle.gm.house.reader.inflections import forms, split
from oracle.gm.house.reader.terms import Hit, Word

Scores = defaultdict[str, float]

_ONLY_IN_A_FIGHT = ("brawl", "vantage", "engage", "challenge", "retreat", "aid", "trick")
_MEANS = ("strike", "brawl", "other", "search")
"""Intents that are more often the means than the end."""


def weigh(words: Sequence[Word], deed: Deed, skill: Shares) -> dict[Intent, float]:
    """The evidence for each intent that has any, the strongest first.

    `skill` holds the crafts that the deed seems to use.
    """
    scores = _evidence(words)
    if deed.foes:
        _assume_a_point(scores, skill, words)
        if _ends_in_a_blow(words) and scores["brawl"] < 3:
            scores["strike"] = 1.3 * max(scores.values())
    else:
        scores["other"] = max(scores["other"], 1.2)
        for name in _ONLY_IN_A_FIGHT:
            scores[name] /= 2
    _settle_attacks(scores, words, deed)
    ranked = sorted(scores.items(), key=lambda pair: -pair[1])
    return {cast(Intent, name): score for name, score in ranked if score > 0}


def _evidence(words: Sequence[Word]) -> Scores:
    terms = lexicon.intents()
    found: dict[str, dict[int, float]] = defaultdict(dict)
    for hit in (*terms.find(words), *_verbs_as_nouns(words)):
        at, places = hit.places[0], found[hit.label]
        places[at] = max(places.get(at, 0), hit.weight * _stress(hit.label, words[at]))
    return defaultdict(float, {name: crafts.total(at.values()) for name, at in found.items()})


def _verbs_as_nouns(words: Sequence[Word]) -> Iterator[Hit]:
    """ "A quick thrust" says nearly as much as "I thrust"."""
    for at, word in enumerate(words):
        if not word.is_verb and not word.name:
            for hit in lexicon.intents().at(at, words, [f"^{form}" for form in forms(word.text)]):
                yield hit._replace(weight=hit.weight * (0.1 if hit.label == "other" else 0.35))


def _stress(intent: str, word: Word) -> float:
    """ "I roar to scare them" is a scare, but "I climb up to shoot" is no attack yet."""
    if intent == "sweep":
        return 1
    if word.role == "aside":
        return 0.3 if intent in _MEANS else 0.7
    if word.role == "purpose":
        return 0.6 if intent in _MEANS else 1.15
    return 0.7 if word.among("$quote") else 1


def _assume_a_point(scores: Scores, skill: Shares, words: Sequence[Word]) -> None:
    """In a fight, a deed done with skill is seldom idle, and the craft says what it is for."""
    for name, used in lexicon.aims().items():
        scores[name] += 0.9 * min(crafts.most(skill, used), 1)
    aimed = any(word.among("$foe", "$them", "$greatest", "$least") for word in words)
    if not aimed and any(word.among("$ally") for word in words):
        scores["strike"] /= 2
    if aimed and max(skill.values(), default=0) >= 0.5:
        scores["other"] /= 3
        scores["trick"] = max(scores["trick"], 0.55)
    scores["other"] = max(scores["other"], 0.5)


def _ends_in_a_blow(words: Sequence[Word]) -> bool:
    """In "I climb up and shoot the troll", all that comes before the shot is how it is done."""
    verbs = [at for at, word in enumerate(words) if word.is_verb and not word.among("$quote")]
    if len(verbs) < 2 or words[verbs[-1]].role != "main":
        return False
    last = _evidence(words[verbs[-1] :])
    aimed = any(word.among("$foe", "$them", "its", "his") for word in words[verbs[-1] :])
    rivals = (score for name, score in last.items() if name not in ("strike", "sweep"))
    return aimed and last["strike"] >= 2 and last["strike"] > 1.2 * max(rivals, default=0)


def _settle_attacks(scores: Scores, words: Sequence[Word], deed: Deed) -> None:
    """Whether an attack is on one foe, on many, or is only more of the fight."""
    breadth, attack = scores.pop("sweep", 0), scores["strike"]
    if _names_many(words, deed):
        breadth += 2
    elif any(word.among("$foe") for word in words):
        breadth -= 1
    if any(word.among("$single") for word in words):
        breadth -= 2
    if breadth >= 2 and attack < 1.1:
        scores["trick"] = max(scores["trick"], attack + 0.1)
    elif breadth >= 2:
        scores["sweep"] = attack + min(breadth, 3.5) / 5 + 0.01
    aimed = any(word.among("$foe", "$them", "shoot", "fire") for word in words)
    if scores["brawl"] >= 3 or (attack >= 2 and len(words) <= 2 and not aimed):
        scores["brawl"] = max(scores["brawl"], 1.5) + attack


def _names_many(words: Sequence[Word], deed: Deed) -> bool:
    """ "The goblins" are many, but not in "one of the goblins" or "a goblins head"."""
    for at, word in enumerate(words):
        kind = word.name if word.among("$foe") else None
        many = kind and word.text not in split(kind) and word.text in split(plural(kind))
        before = [other.text for other in words[max(at - 3, 0) : at]]
        one = "one" in before or before[-1:] in (["a"], ["an"])
        if (many or word.text == "them") and not one and word.role != "aside":
            return True
    return False
