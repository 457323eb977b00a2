"""What a deed is for: to hurt, to help, to get away."""

from collections import defaultdict
from typing import cast

from oracle.engine.names import plural
from oracle.engine.reading import Deed, Intent
from oracle.gm.house.reader import lexicon
from oracle.gm.house.reader.sentence import Sentence
from oracle.gm.house.reader.terms import Hit
from oracle.gm.house.reader.words import split

_ONLY_IN_A_FIGHT = ("brawl", "vantage", "engage", "challenge")
_FLOOR = 1.0
"""What `other` scores for nothing, so that a stray hint does not decide."""


def weigh(sentence: Sentence, deed: Deed) -> dict[Intent, float]:
    """The evidence for each intent that has any, the strongest first."""
    evidence: dict[str, dict[int, float]] = defaultdict(dict)
    for hit in lexicon.intents().find(sentence.words):
        at = hit.places[0]
        weight = hit.weight * _stress(hit, sentence)
        evidence[hit.label][at] = max(weight, evidence[hit.label].get(at, 0))
    scores = defaultdict(
        float, {name: total(list(found.values())) for name, found in evidence.items()}
    )
    _split_attacks(scores, sentence, deed)
    scores["other"] = max(scores["other"], _FLOOR)
    if not deed.foes:
        for name in _ONLY_IN_A_FIGHT:
            scores[name] /= 2
    ranked = sorted(scores.items(), key=lambda pair: -pair[1])
    return {cast(Intent, name): score for name, score in ranked if score > 0}


def total(weights: list[float]) -> float:
    """Each further sign of the same thing adds less than the last."""
    return sum(weight * 0.6**rank for rank, weight in enumerate(sorted(weights, reverse=True)))


def _stress(hit: Hit, sentence: Sentence) -> float:
    """ "I back off so that I can shoot" is a retreat, but "I roar to scare them" is a scare."""
    word = sentence.words[hit.places[0]]
    if hit.label == "sweep":
        return 1
    if word.role == "aside":
        return 0.5
    if word.role == "purpose":
        return 0.6 if hit.label in ("strike", "brawl", "other", "search") else 1.15
    return 0.7 if "$quote" in word.forms else 1


def _split_attacks(scores: dict[str, float], sentence: Sentence, deed: Deed) -> None:
    """Settle whether an attack is on one foe, on many, or is only more of the fight."""
    breadth, attack = scores.pop("sweep", 0), scores["strike"]
    if _names_many(sentence, deed):
        breadth += 2
    if sentence.has("nearest", "closest", "biggest", "leader", "single", "lead", "largest"):
        breadth -= 2
    if breadth >= 2 and attack:
        scores["sweep"] = attack + min(breadth, 3.5) / 3
    if scores["brawl"] >= 3:
        scores["brawl"] += attack
    elif attack and len(sentence.words) <= 2 and not sentence.has("$foe", "shoot", "fire"):
        scores["brawl"] = attack + 0.5


def _names_many(sentence: Sentence, deed: Deed) -> bool:
    """ "the goblins" are many, but "one of the goblins" is not."""
    texts = [word.text for word in sentence.words]
    for at, word in enumerate(sentence.words):
        many = word.name in deed.foes and word.text not in split(word.name or "")
        many = many and word.text in split(plural(word.name or ""))
        if (many or word.text == "them") and "one" not in texts[max(at - 3, 0) : at]:
            return True
    return False
