"""An adventure with the dice left out: what can be done next, and what it would lead to."""

from collections import deque
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from oracle.engine.adventure import PARTY, Adventure, Place, Thing, alternatives, holds, way_key

Verb = Literal["go", "search", "read", "ask", "take", "accuse", "try", "wait"]


class Move(NamedTuple):
    verb: Verb
    what: str
    at: str
    """Where the party must be for it, if that matters."""
    risk: int = 0
    """How many rolls and fights it takes."""


def route(
    places: Mapping[str, Place], start: str, goal: str, held: Collection[str]
) -> list[str] | None:
    """The places to go through, by the ways that are open. Known ground is tried first."""
    paths, queue = {start: list[str]()}, deque([start])
    while queue and goal not in paths:
        here = queue.popleft()
        for way in places[here].exits:
            is_open = way_key(here, way.to) in held or holds(way.needs, held)
            if way.to not in paths and is_open and (way.to in held or way.to == goal):
                paths[way.to] = [*paths[here], way.to]
                queue.append(way.to)
    return paths.get(goal)


@dataclass
class Walk:
    adventure: Adventure
    here: str
    held: set[str]
    things: Mapping[str, Thing]
    absent: set[str] = field(default_factory=set)
    """People who can no longer be talked to."""
    time: int = 0
    causes: dict[str, tuple[Move | None, tuple[str, ...]]] = field(default_factory=dict)
    """For each id that came to hold: the move that brought it, and the ids that it rested on."""
    ending: str | None = None
    _move: Move | None = None

    @classmethod
    def begun(cls, adventure: Adventure, absent: Collection[str] = ()) -> "Walk":
        walk = cls(adventure, adventure.start, {adventure.start}, adventure.thing, set(absent))
        walk.settle()
        return walk

    def copy(self) -> "Walk":
        return replace(self, held=set(self.held), absent=set(self.absent), causes=dict(self.causes))

    @property
    def won(self) -> bool:
        return self.ending is not None and self.adventure.ending[self.ending].win

    def place_of(self, key: str) -> str:
        """Where a place, person or thing is to be found."""
        if key in self.things:
            key = self.things[key].at
        return self.adventure.person[key].at if key in self.adventure.person else key

    def moves(self) -> Iterator[Move]:
        adventure, held = self.adventure, self.held
        for key, clue in adventure.clue.items():
            if key in held or clue.at in self.absent or not holds(clue.needs, held):
                continue
            risk = int(bool(clue.roll))
            if clue.at in self.things:
                yield from [Move("read", key, "", risk)] * (clue.at in held)
            elif (at := self.place_of(clue.at)) in held:
                yield Move("ask" if clue.at in adventure.person else "search", key, at, risk)
        for key, thing in self.things.items():
            if key not in held and thing.at != PARTY and (at := self.place_of(key)) in held:
                guarded = thing.at in adventure.person and thing.at not in self.absent
                yield Move("take", key, at, int(guarded and not thing.price))
        for key, revelation in adventure.revelation.items():
            met = revelation.culprit and self.place_of(revelation.culprit) in held
            if met and key not in held and adventure.is_proven(key, held):
                yield Move("accuse", key, "")
        for key, place in adventure.place.items():
            for way in place.exits if key in held else ():
                if way.to not in held and holds(way.needs, held):
                    yield Move("go", way.to, key)
        for key, trigger in adventure.trigger.items():
            if key not in held and holds(trigger.needs, held) and trigger.at in ("", *held):
                risk = bool(trigger.roll) + bool(trigger.fight)
                yield Move("try", key, trigger.at, risk)
        if any(self.time < len(clock.steps) for clock in adventure.clock.values()):
            yield Move("wait", str(self.time), "", 3)

    def make(self, move: Move) -> list[str]:
        """Returns the places that were gone through to make it."""
        adventure, self._move = self.adventure, move
        path = route(adventure.place, self.here, move.at, self.held) if move.at else []
        for place in path or ():
            self.here = place
            self.settle()
        if self.ending or path is None:
            return path or []
        if move.verb == "wait":
            self._wait()
        elif move.verb == "go":
            way = next(way for way in adventure.place[self.here].exits if way.to == move.what)
            self._gain(move.what, way.needs, move.at)
            self.here = move.what
        elif move.verb == "try":
            self._happen(move.what)
        elif move.verb == "take":
            self._gain(move.what, (), move.at)
        elif move.verb == "accuse":
            self._reveal(move.what, self.place_of(adventure.revelation[move.what].culprit))
        else:
            clue = adventure.clue[move.what]
            self._gain(move.what, clue.needs, move.at or clue.at)
        self.settle()
        return path

    def settle(self) -> None:
        """All that follows by itself."""
        adventure, before = self.adventure, -1
        while before != len(self.held) and not self.ending:
            before = len(self.held)
            for key, revelation in adventure.revelation.items():
                told = key in self.held or revelation.culprit
                if not told and adventure.is_proven(key, self.held):
                    self._reveal(key)
            self.ending = adventure.ending_for(self.held)
            for key, trigger in adventure.trigger.items() if not self.ending else ():
                due = not trigger.wordings and trigger.at in ("", self.here)
                if due and key not in self.held and holds(trigger.needs, self.held):
                    self._happen(key)
                    break

    def _gain(self, key: str, needs: Collection[str], *more: str) -> None:
        if key not in self.held:
            met = [next(o for o in alternatives(need) if o in self.held) for need in needs]
            self.causes[key] = (self._move, (*met, *more))
            self.held.add(key)

    def _reveal(self, key: str, *more: str) -> None:
        clues = [clue for clue in self.adventure.clues_for(key) if clue in self.held]
        order = {clue: number for number, clue in enumerate(self.causes, 1)}
        clues.sort(key=lambda clue: order.get(clue, 0))
        self._gain(key, clues[: self.adventure.revelation[key].clues], *more)

    def _happen(self, key: str) -> None:
        trigger = self.adventure.trigger[key]
        self._gain(key, trigger.needs, trigger.at)
        self.absent.update(trigger.removes)
        for word in trigger.gives:
            self._gain(word, (), key)

    def _wait(self) -> None:
        tick = f"(time {self.time})"
        self._gain(tick, (), f"(time {self.time - 1})")
        for clock in self.adventure.clock.values():
            for step in clock.steps[self.time : self.time + 1]:
                self.absent.update(step.removes)
                for word in step.gives:
                    self._gain(word, (), tick)
        self.time += 1
