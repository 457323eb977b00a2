"""What the story keeps: threads, clocks, secrets, facts, finds and counts."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from oracle.engine.entities import Fact, Promise
from oracle.engine.events import Event
from oracle.engine.names import capital
from oracle.engine.record import record
from oracle.engine.story_state import Clock, Lore
from oracle.engine.telling import SHOWN, Line, NarrationFact
from oracle.engine.world import AnyWorld


@record
class ThreadOpened(Event):
    type = "thread_opened"
    text: str

    def apply(self, world: AnyWorld) -> None:
        world.story.edit("threads")[self.text] = True

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"Thread: {self.text}")


@record
class ThreadClosed(Event):
    type = "thread_closed"
    text: str

    def apply(self, world: AnyWorld) -> None:
        world.story.edit("threads")[self.text] = False

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"Thread closed: {self.text}")


@record
class ClockSet(Event):
    type = "clock_set"
    hidden = ("clock",)
    clock: Clock
    quiet: bool = False
    """Nothing that the player sees of it has changed."""

    def apply(self, world: AnyWorld) -> None:
        world.story.edit("clocks")[self.clock.id] = self.clock

    def lines(self) -> Iterator[Line]:
        return Line.receipt("" if self.quiet else f"Clock: {self.clock}")


@record
class ClockStopped(Event):
    type = "clock_stopped"
    id: str
    name: str

    def apply(self, world: AnyWorld) -> None:
        del world.story.edit("clocks")[self.id]

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"Clock closed: {self.name}")


@record
class LoreAdded(Event):
    """An entry replaces an earlier one with the same name and keys."""

    type = "lore_added"
    hidden = ("entries",)
    entries: tuple[Lore, ...]

    def apply(self, world: AnyWorld) -> None:
        new = {(entry.name, entry.keys) for entry in self.entries}
        kept = (entry for entry in world.story.lore if (entry.name, entry.keys) not in new)
        world.story.lore = (*kept, *self.entries)

    def lines(self) -> Iterator[Line]:
        yield Line("note", f"Lore entries: {len(self.entries)}")


@record
class SettingDropped(Event):
    """The player has taken a file out of the story, and these came from it."""

    type = "setting_dropped"
    hidden = ("lore",)
    premise: bool
    lore: tuple[Lore, ...]

    def apply(self, world: AnyWorld) -> None:
        story, gone = world.story, set(self.lore)
        story.premise = "" if self.premise else story.premise
        story.lore = tuple(entry for entry in story.lore if entry not in gone)

    def lines(self) -> Iterator[Line]:
        if self.premise:
            yield Line("note", "retracted: the premise")
        if self.lore:
            yield Line("note", f"retracted lore entries: {len(self.lore)}")


@record
class Found(Event):
    type = "found"
    kind: Literal["thing", "clue", "rumour"]
    text: str

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"{'Found' if self.kind == 'thing' else capital(self.kind)}: {self.text}")

    def narration(self) -> Iterator[NarrationFact]:
        yield NarrationFact(SHOWN, f"This {self.kind} turns up: {self.text}")


@record
class Counted(Event):
    type = "counted"
    name: str
    by: int
    total: int

    def apply(self, world: AnyWorld) -> None:
        world.story.counters[self.name] = self.total

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"{self.name} {self.total - self.by} -> {self.total}")


@record
class Recorded(Event):
    """A fact as it now stands. It may be a secret."""

    type = "fact_recorded"
    hidden = ("fact",)
    fact: Fact
    news: str = ""

    def apply(self, world: AnyWorld) -> None:
        world.story.set_down(self.fact)

    def lines(self) -> Iterator[Line]:
        return Line.receipt(self.news)


@record
class Promised(Event):
    """A promise as it now stands. One that is `kept` is off the books."""

    type = "promised"
    hidden = ("promise",)
    promise: Promise
    kept: bool = False
    news: str = ""

    def apply(self, world: AnyWorld) -> None:
        world.story.edit("promises")[self.promise.id] = self.promise
        if self.kept:
            del world.story.edit("promises")[self.promise.id]

    def lines(self) -> Iterator[Line]:
        return Line.receipt(self.news)


@record
class Renamed(Event):
    type = "renamed"
    what: Literal["scene", "thread", "clock"]
    old: str
    new: str

    def apply(self, world: AnyWorld) -> None:
        story, old, new = world.story, self.old, self.new
        if self.what == "scene":
            story.scenes[:] = [new if title == old else title for title in story.scenes]
        elif self.what == "clock":
            clock = next(clock for clock in story.clocks.values() if clock.name == old)
            story.edit("clocks")[clock.id] = replace(clock, name=new)
        else:
            story.edit("threads")[new] = story.edit("threads").pop(old)
            for fact in (fact for fact in story.secrets if fact.question == old):
                story.edit("facts")[fact.id] = replace(fact, question=new)

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"The {self.what} {self.old} is now: {self.new}")


@record
class Forgot(Event):
    """Retracts these, and every earlier sentence that holds all of `words`."""

    type = "forgot"
    hidden = ("facts", "entities")
    words: str
    facts: tuple[str, ...] = ()
    """By id."""
    threads: tuple[str, ...] = ()
    entities: tuple[str, ...] = ()
    """They stay on record, off stage, since other facts may speak of them."""
    shown: tuple[str, ...] = ()
    """What the player is told has gone."""

    def apply(self, world: AnyWorld) -> None:
        for key in self.facts:
            del world.story.edit("facts")[key]
        for thread in self.threads:
            del world.story.edit("threads")[thread]
        for key in self.entities:
            world.story.put(replace(world.story.entities[key], at=""))
            world.story.edit("seen").pop(key, None)
            world.story.unmeet(key)

    def lines(self) -> Iterator[Line]:
        for what in self.shown or (f"what was said of: {self.words}",):
            yield Line("note", f"retracted: {what}")
