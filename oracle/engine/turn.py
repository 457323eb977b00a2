"""One line of play in progress: its dice, who is asked what, and the events so far."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from oracle.engine.action import Action
from oracle.engine.changes import Change
from oracle.engine.dice import Dice, Stream
from oracle.engine.events import Event, Offered
from oracle.engine.question import P, Question
from oracle.engine.record import record
from oracle.engine.world import AnyWorld

W = TypeVar("W", bound=AnyWorld)


class Player(Protocol):
    @property
    def attended(self) -> bool:
        """Whether someone is there to answer."""

    def choose(self, prompt: str, options: Sequence[str], default: int = 0) -> int: ...

    def write(self, prompt: str, default: str = "") -> str: ...


class Absent:
    """A pipe: every question gets its default."""

    attended = False

    def choose(self, prompt: str, options: Sequence[str], default: int = 0) -> int:
        return default

    def write(self, prompt: str, default: str = "") -> str:
        return default


class Referee(Protocol):
    def __call__(self, question: Question[P], world: AnyWorld) -> P:
        """A GM's answer that has passed the question's check."""


@dataclass(slots=True)
class Turn(Generic[W]):
    """Rules play on a fork of the world, so a refusal halfway through leaves no trace."""

    world: W
    dice: Dice
    picks: Stream
    """Which limb, which item: chance that real dice never decide."""
    gm: Referee | None = None
    """None in simulated fights, where saves use no tag and advances are only story."""
    player: Player = field(default_factory=Absent)
    offers: Sequence[Offered] = ()
    """What the last turn offered."""
    events: list[Event] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    """Shown to the player, and not kept."""
    further: list[Action | Change] = field(default_factory=list)
    """What the step in hand has led to, which the runner plays next."""
    step_start: int = 0
    is_told: bool = True
    """False where only the outcome is read, as in odds, so the rules may do without events."""

    @property
    def latest(self) -> list[Event]:
        """The events of the step in hand."""
        return self.events[self.step_start :]

    def then(self, *steps: Action | Change) -> None:
        self.further += steps

    def emit(self, event: Event) -> None:
        event.apply(self.world)
        self.events.append(event)

    def ask(self, question: Question[P]) -> P:
        assert self.gm, "only a turn with a GM has questions"
        return question.check(self.gm(question, self.world))


AnyTurn = Turn[Any]


@record
class Command:
    """A slash command. One that emits no event is not a turn, and is not logged."""

    usage: str
    help: str
    run: Callable[[Any, str], None]

    @property
    def name(self) -> str:
        return self.usage.split()[0].removeprefix("/")
