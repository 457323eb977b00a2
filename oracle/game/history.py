"""The turns that stand, and the world as a fold over their events."""

from collections.abc import Iterator
from dataclasses import dataclass

from oracle.engine.errors import Refusal
from oracle.engine.events import Event, Offered
from oracle.engine.world import AnyWorld, World

_CHECKPOINT = 50
"""Turns between kept copies of the world, so that an undo refolds only a few."""

FAULTS = (LookupError, ValueError, TypeError, AttributeError, Refusal)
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
    named: tuple[Event, ...] = ()
    """The people whom the prose named."""
    tellings: int = 0


class History:
    def __init__(self, turns: list[Played]) -> None:
        self.turns = turns
        self._checkpoints: list[AnyWorld] = [World()]
        self.world = self.refold(0)

    def add(self, played: Played, world: AnyWorld) -> None:
        """`world` is the fork that the turn was played on."""
        if len(self.turns) == len(self._checkpoints) * _CHECKPOINT:
            self._checkpoints.append(self.world)
        self.turns.append(played)
        self.world = world

    def undo(self) -> Played:
        played = self.turns.pop()
        self.refold(len(self.turns))
        return played

    def refold(self, changed: int) -> AnyWorld:
        """Fold again, from before the turn at index `changed`."""
        del self._checkpoints[changed // _CHECKPOINT + 1 :]
        start = (len(self._checkpoints) - 1) * _CHECKPOINT
        self.world = world = self._checkpoints[-1].fork()
        for index, played in enumerate(self.turns[start:], start):
            if index > start and not index % _CHECKPOINT:
                self._checkpoints.append(world.fork())
            try:
                for event in played.events + played.named:
                    event.apply(world)
            except FAULTS as error:
                raise Misfit(played) from error
        return world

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
