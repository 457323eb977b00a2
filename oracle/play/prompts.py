"""What a turn can pause on. A prompt is data, which each client draws in its own way.

Any prompt can be answered with None, for "never mind".
"""

from collections.abc import Mapping
from typing import ClassVar, Literal

from oracle.engine import limits
from oracle.engine.errors import Refusal
from oracle.engine.record import record
from oracle.engine.turn import Player

Value = int | str | dict[str, str] | None

ACCEPT, REREAD = "accept", "reread"
ROLL_IT = 0


@record
class Choice:
    """Answered with the index of an option."""

    kind: ClassVar[Literal["choice"]] = "choice"
    question: str
    options: tuple[str, ...]
    default: int = 0

    def allows(self, value: Value) -> bool:
        return type(value) is int and 0 <= value < len(self.options)


@record
class Text:
    kind: ClassVar[Literal["text"]] = "text"
    question: str
    default: str = ""

    def allows(self, value: Value) -> bool:
        return isinstance(value, str) and len(value) <= limits.LINE_CHARS


@record
class Die:
    """Answered with a real die's face, or with ROLL_IT."""

    kind: ClassVar[Literal["die"]] = "die"
    sides: int
    why: str
    default: int = ROLL_IT

    def allows(self, value: Value) -> bool:
        return type(value) is int and 0 <= value <= self.sides


@record
class Part:
    """One part of a card that the player may change, such as the difficulty."""

    name: str
    label: str
    key: str
    options: Mapping[str, str]
    """Each spelling, with its meaning where that is not plain."""
    chosen: str


@record
class Card:
    """How a line was read, or a ruling, before anything is rolled.

    Answered with ACCEPT, REREAD, the index of one of `others`, or `{part's name: option}`.
    """

    kind: ClassVar[Literal["card"]] = "card"
    headline: str
    go: str
    """What accepting it does: "roll", "do it"."""
    who: str = ""
    text: str = ""
    chance: float | None = None
    reason: str = ""
    gain: str = ""
    cost: str = ""
    parts: tuple[Part, ...] = ()
    others: tuple[str, ...] = ()
    default: str = ACCEPT

    def allows(self, value: Value) -> bool:
        if isinstance(value, dict):
            legal = {part.name: part.options for part in self.parts}
            return len(value) == 1 and all(
                isinstance(option, str) and option in legal.get(name, ())
                for name, option in value.items()
            )
        return value in (ACCEPT, REREAD) or (type(value) is int and 0 <= value < len(self.others))


Prompt = Choice | Text | Die | Card


class Cancelled(Refusal):
    def __init__(self) -> None:
        super().__init__("Never mind. Nothing has changed.")


class Declined(Refusal):
    """The player was warned of what an adventure holds, and would rather not play it."""


class PlayInstead(Exception):
    """This line is played in place of the last turn, which stands until the line is saved."""

    def __init__(self, line: str) -> None:
        self.line = line


class Misread(Exception):
    """The player says that a step is of another kind."""


READINGS = {
    "@": "an action, to be ruled on",
    "?": "a question to the oracle",
    '"': "speech",
    ">": "your own prose: true, as typed",
}


def choose_sign(player: Player) -> str:
    return list(READINGS)[player.choose("Read it as", list(READINGS.values()))]
