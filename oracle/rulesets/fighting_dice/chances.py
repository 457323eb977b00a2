"""The exact chances of a roll, as the player is shown them before it."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import perm

from oracle.engine.record import record
from oracle.rulesets.fighting_dice.rulebook import Rulebook
from oracle.rulesets.fighting_dice.state import Hero


@record
class Chances:
    reaches: Fraction
    """That the sum is at least the amount asked about."""
    mishap: Fraction
    spent: Fraction
    """The mean number of FD lost until morning."""


def at_least(face: int) -> Fraction:
    return Fraction(min(max(7 - face, 0), 6), 6)


def of_rolling(book: Rulebook, hero: Hero, count: int, amount: int = 0) -> Chances:
    each = at_least(book.rolls.spent_on)
    return Chances(
        reaches=Fraction(sum(n for total, n in _sums(count).items() if total >= amount), 6**count),
        mishap=1 - Fraction(perm(6, count), 6**count),
        # Spit Blood rolls more dice than there are, and risks only the one.
        spent=1 - (1 - each) ** count if count > hero.fd else each * count,
    )


def percent(chance: Fraction) -> str:
    """Never "0%" or "100%" unless that is so."""
    return f"{min(max(round(chance * 100), chance > 0), 100 - (chance < 1)):d}%"


def risks(chances: Chances) -> str:
    return f"Mishap {percent(chances.mishap)}, about {float(chances.spent):.2g} FD lost"


@cache
def _sums(count: int) -> Counter[int]:
    """The ways in which `count` d6 make each total."""
    ways: Counter[int] = Counter({0: 1} if count == 0 else {})
    for total, n in _sums(count - 1).items() if count else ():
        ways.update({total + face: n for face in range(1, 7)})
    return ways
