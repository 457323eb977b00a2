"""The turns that stand, and the world as a fold over their events."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from oracle.engine.errors import Refusal
from oracle.engine.events import Event, Offered
from oracle.engine.world import AnyWorld, World

_STRIDE = 20
"""The world is kept as it was before each of this many turns, and then once in this many."""
_KEPT = 5
"""Only the latest copies are kept. An undo that goes back past them folds from the start."""

FAULTS = (
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    ArithmeticError,
    AssertionError,
    Refusal,
)
"""What reading or applying a record raises if the record does not fit."""

Counts = tuple[int, int, int]
"""How far the three streams have run: rule dice, rule picks, and the house GM's choices."""


@dataclass(slots=True)
class Played:
    number: int
    """Never used again, even after an undo."""
    text: str
    events: tuple[Event, ...]
    counts: Counts
    prose: str = ""
    tellings: int = 0


class History:
    def __init__(self, turns: list[Played], before: dict[int, AnyWorld] | None = None) -> None:
        self.turns = turns
        self._before: dict[int, AnyWorld] = before or {}
        """The world as it was before the turn at an index."""
        self.world = self.refold(len(turns), recent=0)

    def add(self, played: Played, world: AnyWorld) -> None:
        """`world` is the fork that the turn was played on."""
        self._before[index := len(self.turns)] = self.world
        self._before.pop(index - (_STRIDE if index % _STRIDE else _KEPT * _STRIDE), None)
        self.turns.append(played)
        self.world = world

    def undo(self) -> Played:
        played = self.turns.pop()
        if (index := len(self.turns)) in self._before:
            self.world = self._before[index]
            self._before.pop(index + 1, None)
        else:
            self.refold(index, recent=_STRIDE)
        return played

    @contextmanager
    def before_the_last_turn(self) -> Iterator[None]:
        """For a while, all is as it would be after an undo. Nothing is written."""
        world, played = self.world, self.undo()
        try:
            yield
        finally:
            self.add(played, world)

    def refold(self, changed: int, recent: int) -> AnyWorld:
        """Fold again, from before the turn at index `changed`. So many `recent` worlds are kept."""
        self._before = {index: world for index, world in self._before.items() if index <= changed}
        start = max(self._before, default=0)
        kept_from = max(start, len(self.turns) - _KEPT * _STRIDE)
        self.world = world = self._before[start].fork() if self._before else World()
        for index, played in enumerate(self.turns[start:], start):
            is_recent = index >= len(self.turns) - recent
            if index > kept_from and (is_recent or not index % _STRIDE):
                self._before[index] = world.fork()
            try:
                for event in played.events:
                    event.apply(world)
            except FAULTS as error:
                raise Misfit(played) from error
        return world

    def oldest_copy(self) -> tuple[int, AnyWorld]:
        """The index of the earliest turn that can be undone quickly, and the world before it."""
        reach = len(self.turns) - _KEPT * _STRIDE
        index = min((index for index in self._before if index >= reach), default=0)
        return index, self._before.get(index) or World()

    @property
    def counts(self) -> Counts:
        return self.turns[-1].counts if self.turns else (0, 0, 0)

    @property
    def offers(self) -> list[Offered]:
        """What the last move offered. A note or a loose roll does not make it lapse."""
        for played in self.latest(20):
            if not all(event.aside for event in played.events):
                return [event for event in played.events if isinstance(event, Offered)]
        return []

    def latest(self, count: int) -> Iterator[Played]:
        """The newest first."""
        return reversed(self.turns[-count:])


class Misfit(Exception):
    """A turn whose events cannot follow those before it."""

    def __init__(self, played: Played) -> None:
        self.played = played
