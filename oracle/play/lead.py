"""What play asks of a GM that runs the whole game."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Protocol

from oracle.engine.record import record
from oracle.engine.turn import AnyTurn
from oracle.store.history import Played

if TYPE_CHECKING:
    from oracle.gm.model.full.judge import Case, Fault
    from oracle.gm.model.full.reply import Incoming


@record
class Cue:
    """What a GM is to answer."""

    line: str = ""
    """The player's, in the first cue of a turn."""
    dice: tuple[str, ...] = ()
    """Loose prompts."""
    result: tuple[str, ...] = ()
    decide: tuple[str, ...] = ()
    refusal: str = ""
    wish: str = ""
    """What the engine wants of this reply, in its own words."""
    follows_the_engine: bool = False
    """The engine has played the line already."""
    written: Collection[str] = ()
    """The ids that the GM has changed, and so need not be told of."""


class Lead(Protocol):
    streams: bool
    knows_secrets: bool
    trusts_the_line: bool
    """A line is surely the player's own, so their prose may make any change."""
    summary: str
    """Of the story so far, if the GM wrote one during this line. It is saved with the turn."""

    @property
    def is_ready(self) -> bool: ...

    @property
    def judges(self) -> bool: ...

    def begin_line(self) -> None:
        """Forget whatever was said of a line that was not kept."""

    def ask(self, turn: AnyTurn, cue: Cue) -> "Incoming":
        """Raises Unanswered, as reading the reply may."""

    def fault_in(self, case: "Case", passage: str) -> "Fault | None":
        """Only if it `judges`. Raises Unanswered."""

    def retell(self, played: Played, hint: str) -> bool:
        """False if that is left to the house GM. Raises Refusal if the telling has to stand."""

    def keep(self, played: Played, written: Collection[str]) -> None:
        """The line is saved, and told as the GM told it."""
