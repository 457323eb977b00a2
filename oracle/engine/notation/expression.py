"""A dice expression once it is understood: its bounds, and how it is rolled."""

import operator
from dataclasses import dataclass, field
from typing import Literal

from oracle.engine import limits
from oracle.engine.dice import Dice
from oracle.engine.errors import Refusal
from oracle.engine.record import record

Span = tuple[int, int]

LARGEST = 10**15
_OPERATORS = {"+": operator.add, "-": operator.sub, "×": operator.mul, "/": operator.floordiv}


@record
class Rolled:
    total: int
    faces: tuple[int, ...]
    """Every die in the order rolled, the dropped ones too."""
    detail: str
    """Such as "4d6kh3 [6 4 3 (1)]"."""
    comment: str = ""
    success: bool | None = None
    """For a chance such as 2-in-6, whose total is the face."""

    @property
    def outcome(self) -> str:
        return str(self.total) if self.success is None else "yes" if self.success else "no"

    def __str__(self) -> str:
        return f"{self.detail} = {self.outcome}" + (f"  ({self.comment})" if self.comment else "")


@dataclass(slots=True)
class _Cup:
    """The dice of one roll. It holds only so many, however they explode."""

    dice: Dice
    why: str
    faces: list[int] = field(default_factory=list)

    def roll(self, sides: int) -> int:
        if len(self.faces) >= limits.DICE:
            raise Refusal(
                f"The dice were rolled again past the limit of {limits.DICE:,} in one roll."
            )
        self.faces.append(self.dice.roll(sides, self.why))
        return self.faces[-1]

    def fudge(self) -> int:
        self.faces.append(self.dice.roll(3, f"{self.why}: 1 is minus, 2 blank, 3 plus") - 2)
        return self.faces[-1]


@record
class Number:
    value: int

    def span(self) -> Span:
        return self.value, self.value

    def roll(self, cup: _Cup) -> tuple[int, str]:
        return self.value, str(self.value)


@record
class Pool:
    """Dice of one kind, of which the best or worst `keep` count."""

    text: str
    count: int
    sides: int
    keep: int
    best: bool = True
    kind: Literal["plain", "digits", "fudge"] = "plain"
    """A d66 is `digits`: one d6 for the tens and one for the ones."""
    explodes: range = range(0)
    rerolls: range = range(0)
    once: bool = False
    """Whether a rerolled die stands, whatever it then shows."""
    hits: range = range(0)
    """If there are any, the total is how many dice show one, less those that show `botches`."""
    botches: range = range(0)

    def span(self) -> Span:
        throws = limits.DICE if self.explodes else 1
        if self.hits:
            return -self.keep * throws if self.botches else 0, self.keep * throws
        never = range(0) if self.once else self.rerolls
        lowest = never.stop if 1 in never else 1
        highest = never.start - 1 if self.sides in never else self.sides
        low, high = {
            "plain": (lowest, highest * throws),
            "digits": (self.sides // 6, self.sides),
            "fudge": (-1, 1),
        }[self.kind]
        return low * self.keep, high * self.keep

    def roll(self, cup: _Cup) -> tuple[int, str]:
        dice, shown = zip(*(self._die(cup) for _ in range(self.count)), strict=True)
        ranked = sorted(range(self.count), key=lambda n: sum(dice[n]), reverse=self.best)
        kept = set(ranked[: self.keep])
        faces = " ".join(face if n in kept else f"({face})" for n, face in enumerate(shown))
        return sum(self._worth(face) for n in kept for face in dice[n]), f"{self.text} [{faces}]"

    def _worth(self, face: int) -> int:
        return (face in self.hits) - (face in self.botches) if self.hits else face

    def _die(self, cup: _Cup) -> tuple[list[int], str]:
        """The faces that count, and how they are shown: "1r6!3" was rerolled, then exploded."""
        throws = [self._throw(cup)]
        while throws[-1][-1] in self.explodes:
            throws.append(self._throw(cup))
        shown = "!".join("r".join(map(str, faces)) for faces in throws)
        return [faces[-1] for faces in throws], shown

    def _throw(self, cup: _Cup) -> list[int]:
        if self.kind == "fudge":
            return [cup.fudge()]
        if self.kind == "digits":
            return [int("".join(str(cup.roll(6)) for _ in str(self.sides)))]
        faces = [cup.roll(self.sides)]
        while faces[-1] in self.rerolls and not (self.once and len(faces) > 1):
            faces.append(cup.roll(self.sides))
        return faces


@record
class Bracket:
    inner: "Term"

    def span(self) -> Span:
        return self.inner.span()

    def roll(self, cup: _Cup) -> tuple[int, str]:
        total, detail = self.inner.roll(cup)
        return total, f"({detail})"


@record
class Negative:
    inner: "Term"

    def span(self) -> Span:
        low, high = self.inner.span()
        return -high, -low

    def roll(self, cup: _Cup) -> tuple[int, str]:
        total, detail = self.inner.roll(cup)
        return -total, f"-{detail}"


@record
class Chain:
    """Terms worked from left to right. It is flat, so that a long sum nests nothing."""

    first: "Term"
    rest: tuple[tuple[str, "Term"], ...]

    def span(self) -> Span:
        span = self.first.span()
        for sign, term in self.rest:
            other = term.span()
            if sign == "/" and other[0] <= 0 <= other[1]:
                raise Refusal("That roll could divide by zero.")
            ends = [_OPERATORS[sign](left, right) for left in span for right in other]
            span = min(ends), max(ends)
            if max(map(abs, span)) > LARGEST:
                raise Refusal(f"That roll could pass the limit of {LARGEST:,} on a total.")
        return span

    def roll(self, cup: _Cup) -> tuple[int, str]:
        total, detail = self.first.roll(cup)
        details = [detail]
        for sign, term in self.rest:
            value, detail = term.roll(cup)
            total = _OPERATORS[sign](total, value)
            details += [sign, detail]
        return total, " ".join(details)


Term = Number | Pool | Bracket | Negative | Chain


@record
class Expression:
    text: str
    """As typed, without the comment."""
    term: Term
    low: int
    high: int
    """No total is outside these. Exploding dice never come near `high`."""
    comment: str = ""
    chance: int | None = None
    """The 2 of 2-in-6."""

    def roll(self, dice: Dice, why: str = "") -> Rolled:
        cup = _Cup(dice, why or self.comment or self.text)
        total, detail = self.term.roll(cup)
        success = None if self.chance is None else total <= self.chance
        return Rolled(total, tuple(cup.faces), detail, self.comment, success)
