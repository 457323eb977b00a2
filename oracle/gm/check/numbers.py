"""Numbers that only the engine may give. Prices, ages and dates are the narrator's own."""

import re
from collections.abc import Iterator

from oracle.engine.amounts import amount
from oracle.gm.check.clauses import MARK
from oracle.gm.check.vocabulary import NUMBER, verbs

_SCORE = r"(?:hp|hit ?points?|health|damage|dmg|force|fd|hd|xp|experience|wounds)"
_MECHANICS = re.compile(
    rf"{NUMBER}(?<!one) (?:more |extra |\w+ing )?{_SCORE}\b|\bone (?:hp|hit point|damage)\b|"
    rf"{NUMBER} (?:\w+ )?points? of\b|\d ?(?:points?\b|hp\b|%)|\b\d*d(?:4|6|8|10|12|20|100)\b|"
    rf"\b(?:{_SCORE}|dc|armou?r class|difficulty)\W+(?:(?:is|of|to|by|at|now|drops|falls|down) )*"
    rf"(?:\d|{NUMBER}(?=[.,!]|$))|"
    rf"\b(?:{verbs('roll')}|natural|die shows|dice show) (?:an? |of )?(?:\d|{NUMBER}(?=[.,!]|$))|"
    rf"\b(?:{verbs('take deal lose regain heal inflict')}|for|down to) \d+(?=[.,!]|$)|"
    rf"{verbs('hit strike')} (?:\S+ ){{0,2}}for {NUMBER}(?=[.,!]|$)|"
    r"(?<![\w§])[+−]\d|\d (?:vs|->|→)|\d/\d"
)
_COUNT = re.compile(rf"({NUMBER}) (?:of the |more )?(?:(?!of\b)[a-z-]+(?<!s) )?({MARK})(?!')")
_GAIN = re.compile(
    rf"{MARK} {verbs('find gain pocket receive earn lose pay take collect')} (?:\w+ ){{0,3}}?"
    rf"({NUMBER}) (?:\w+ )?(?:gold|silver|copper|coins?|credits?|gp|sp|crowns?)\b"
)


def value(number: str) -> int:
    if number[0].isdigit():
        return int(re.sub(r"\D", "", number)[:9])
    found = amount(number)
    return found.count if found else 0


def given(text: str) -> set[int]:
    text = re.sub(r"\b(?:pair|both|couple)\b", "two", text.lower())
    return set(map(value, re.findall(NUMBER, text)))


def has_mechanics(text: str) -> bool:
    return bool(_MECHANICS.search(text))


def counts(clause: str) -> Iterator[tuple[int, str]]:
    """ "three goblins" as 3 and the goblins' mark."""
    return ((value(number), mark) for number, mark in _COUNT.findall(clause))


def amounts(clause: str) -> Iterator[int]:
    """Money that changes the subject's purse."""
    return map(value, _GAIN.findall(clause))
