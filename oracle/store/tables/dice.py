"""The die that a table's title or heading names, and the totals that it can give."""

import re
from itertools import product

from oracle.engine.errors import Refusal
from oracle.engine.notation import parse

Span = tuple[int, int]

DIE = re.compile(
    r"(?<![\w])\d{0,2}d(?:\d{1,7}|%)(?: ?[+-] ?(?:\d{0,2}d)?\d{1,3}){0,3}(?!\w)", re.I | re.A
)
# A die and all that is joined to it, understood or not.
_JOINED = (
    r"(?<!\w)\d{0,2}d(?:\d{1,7}|%|f\b)"
    r"(?:[\w!<>=%]|; ?(?=\d?d\d)|-[lh]\b| ?[-+×*x] ?(?=\d|d\d)){0,40}"
)
_IN_WORDS = r"(?: (?:keep|drop) (?:high|low)est| (?:with )?(?:adv|dis(?:adv)?)(?:antage)?\b)?"
_TITLE_DIE = re.compile(_JOINED, re.I | re.A)
_HEADING_DIE = re.compile(_JOINED + _IN_WORDS, re.I | re.A)
_TWO_DIGITS = re.compile(r"1?d([2-9]); ?1?d([2-9])|d([2-9])\*10\+d([2-9])")
DIGIT_DICE = {"d66": (6, 6), "d666": (6, 6, 6), "d4*10+d4": (4, 4), "d8*10+d8": (8, 8)}
_SPELLED = {"d44": "d4*10+d4", "d88": "d8*10+d8", "d6*10+d6": "d66", "d66%": "d66"}


def die_in(text: str) -> str:
    """The first die in a title or a sentence that can be rolled."""
    dice = (_spelled(found[0]) for found in _TITLE_DIE.finditer(text[:500]))
    return next(filter(can_roll, dice), "")


def die_over(heading: str) -> str:
    """The die that heads a column of numbers. It stands even if it cannot be rolled."""
    found = _HEADING_DIE.search(heading[:500])
    return _spelled(found[0]) if found else ""


def _spelled(typed: str) -> str:
    die = typed.lower().replace("d%", "d100").replace("df", "dF")
    die = re.sub(r"1?d6; ?1?d6; ?1?d6$", "d666", die)
    if digits := _TWO_DIGITS.fullmatch(die):
        die = "d{}*10+d{}".format(*filter(None, digits.groups()))
    return _SPELLED.get(die.removeprefix("1"), die)


def can_roll(die: str) -> bool:
    try:
        return not parse(die).comment
    except Refusal:
        return False


def totals(dice: str) -> list[Span]:
    """The totals that the dice can give."""
    if digits := _TWO_DIGITS.fullmatch(dice):
        return [(ten * 10 + 1, ten * 10 + int(digits[4])) for ten in range(1, int(digits[3]) + 1)]
    if sides := DIGIT_DICE.get(dice.removeprefix("1")):
        leads = product(*(range(1, each + 1) for each in sides[:-1]))
        tens = (int("".join(map(str, lead))) * 10 for lead in leads)
        return [(ten + 1, ten + sides[-1]) for ten in tens]
    return [(parse(dice).low, parse(dice).high)]
