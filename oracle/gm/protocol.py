"""What a game asks of a GM, and what it tells them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import field
from typing import Any, Generic, Literal, Protocol, runtime_checkable

from oracle.engine.adventure import Adventure
from oracle.engine.dice import Stream
from oracle.engine.question import P, Question
from oracle.engine.record import record
from oracle.engine.telling import Cast, Telling


@record
class NarrationPreferences:
    """The player's wishes for the table."""

    tone: str = ""
    length: Literal["short", "medium", "long"] = "medium"
    language: str = "English"
    lines: tuple[str, ...] = ()
    """Subjects that never appear."""
    veils: tuple[str, ...] = ()
    """Subjects that happen only off the page."""

    @property
    def in_english(self) -> bool:
        return self.language.casefold() in ("english", "en", "")


@record
class Brief:
    """What a GM knows when asked. Any of it may be too long for a model's context."""

    picks: Stream
    """The house GM's source of chance. It moves no die."""
    premise: str = ""
    party: tuple[str, ...] = ()
    """One sheet for each character. It seldom changes."""
    situation: tuple[str, ...] = ()
    """The present state in words, the most important first."""
    place: str = ""
    """Where the party is. That and its `look` are all of the situation that a small model gets."""
    look: str = ""
    lore: tuple[str, ...] = ()
    """The entries of the player's setting that this line calls up."""
    recent: tuple[str, ...] = ()
    """The last lines of play, the oldest first."""
    recalled: tuple[str, ...] = ()
    """Older facts that bear on this line, the most relevant first."""
    background: Callable[[], Iterable[str]] = tuple
    """Lists all else that the party knows, for a large context. The last is cut first."""
    secrets: tuple[str, ...] = ()
    """True, but not to be shown to the player."""
    said: tuple[str, ...] = ()
    """The last sentences of narration, which are not to be repeated."""
    heard: str = ""
    """The narration of many turns, from which the house GM knows which phrases are worn."""
    precedents: tuple[tuple[str, str, Mapping[str, Any]], ...] = ()
    """(actor, text, ruling) where the player changed a ruling, the oldest first."""
    cast: Cast = field(default_factory=Cast)


@record
class Answer(Generic[P]):
    proposal: P
    """It has passed the question's check."""
    by: Literal["model", "house", "player"]
    sure: bool = True
    """If not, a player at a terminal is offered `others` too."""
    others: tuple[P, ...] = ()


class GM(Protocol):
    """A GM always answers: one that cannot falls back to the house GM."""

    retells: bool
    """It puts a settled reply, such as an author's, in its own words."""

    def propose(self, question: Question[P], brief: Brief) -> Answer[P]: ...

    def narrate(self, telling: Telling, brief: Brief) -> Iterator[str]:
        """Sentences that are ready to show."""

    def notices(self) -> list[str]:
        """What the player should be told since the last call, such as a fallback."""

    def status(self) -> str:
        """Who is playing, and the tokens used."""

    def wake(self) -> None:
        """Try again a server that was given up on."""

    def close(self) -> None:
        """Let go of the built-in model, if it is running."""


@runtime_checkable
class Author(GM, Protocol):
    """A GM that can write a whole adventure."""

    @property
    def writes_plots(self) -> bool: ...

    def write(
        self,
        wish: str,
        book: str,
        material: Mapping[str, Sequence[str]],
        check: Callable[[dict[str, Any]], Adventure],
        may_spoil: bool = False,
    ) -> tuple[Adventure, list[str]] | None:
        """One that has passed `check`, and what was left out of it. With None, a notice says why.

        Unless it `may_spoil`, that notice does not quote the plot.
        """
