"""What the story keeps: threads, clocks, secrets, facts, finds and counts."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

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
        world.story.threads[self.text] = True

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"Thread: {self.text}")


@record
class ThreadClosed(Event):
    type = "thread_closed"
    text: str

    def apply(self, world: AnyWorld) -> None:
        world.story.threads[self.text] = False

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"Thread closed: {self.text}")


@record
class ClockSet(Event):
    type = "clock_set"
    clock: Clock

    def apply(self, world: AnyWorld) -> None:
        world.story.clocks[self.clock.name] = self.clock

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"Clock: {self.clock}")


@record
class ClockStopped(Event):
    type = "clock_stopped"
    name: str

    def apply(self, world: AnyWorld) -> None:
        del world.story.clocks[self.name]

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"Clock closed: {self.name}")


@record
class Renamed(Event):
    type = "renamed"
    what: Literal["scene", "person", "thread", "clock"]
    old: str
    new: str

    def apply(self, world: AnyWorld) -> None:
        story, old, new = world.story, self.old, self.new
        if self.what == "scene":
            story.scenes[:] = [new if title == old else title for title in story.scenes]
        elif self.what == "clock":
            story.clocks[new] = replace(story.clocks.pop(old), name=new)
        elif self.what == "thread":
            story.threads[new] = story.threads.pop(old)
        elif old in story.people:
            story.people[new] = replace(story.people.pop(old), name=new)
            for key, thing in story.things_at(old.lower()).items():
                story.set_thing(key, thing.model_copy(update={"at": new.lower()}))
            story.listener = new if story.listener == old else story.listener
        if old in story.secrets:
            story.secrets[new] = story.secrets.pop(old)

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"The {self.what} {self.old} is now: {self.new}")


@record
class SecretKept(Event):
    type = "secret_kept"
    hidden = ("secret",)
    holder: str
    secret: str

    def apply(self, world: AnyWorld) -> None:
        world.story.secrets[self.holder] = self.secret

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"There is a secret behind: {self.holder}")


@record
class SecretRevealed(Event):
    type = "secret_revealed"
    holder: str
    text: str

    def apply(self, world: AnyWorld) -> None:
        del world.story.secrets[self.holder]
        world.story.revealed.append(self.holder)
        world.story.facts.append(f"The truth behind '{self.holder}': {self.text}")

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"Revealed: {self.text}")

    def narration(self) -> Iterator[NarrationFact]:
        yield NarrationFact("revealed", f"The truth comes out: {self.text}")


@record
class FactSet(Event):
    type = "fact_set"
    text: str
    quiet: bool = False
    """The prose tells it, so the mechanics need not."""

    def apply(self, world: AnyWorld) -> None:
        world.story.facts.append(self.text)

    def lines(self) -> Iterator[Line]:
        if not self.quiet:
            yield Line("=>", f"Fact: {self.text}")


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
    places: tuple[str, ...]

    def apply(self, world: AnyWorld) -> None:
        story, gone = world.story, set(self.lore)
        story.premise = "" if self.premise else story.premise
        story.lore = tuple(entry for entry in story.lore if entry not in gone)
        story.places = {key: at for key, at in story.places.items() if key not in self.places}

    def lines(self) -> Iterator[Line]:
        if self.premise:
            yield Line("note", "retracted: the premise")
        if self.lore:
            yield Line("note", f"retracted lore entries: {len(self.lore)}")


@record
class Forgot(Event):
    """Retracts these, and every earlier sentence that holds all of `words`."""

    type = "forgot"
    words: str
    facts: tuple[str, ...] = ()
    holders: tuple[str, ...] = ()
    """People and threads."""

    def apply(self, world: AnyWorld) -> None:
        story = world.story
        story.facts[:] = [fact for fact in story.facts if fact not in self.facts]
        for name in self.holders:
            for records in (story.people, story.threads, story.secrets):
                records.pop(name, None)
            story.listener = "" if story.listener == name else story.listener

    def lines(self) -> Iterator[Line]:
        for what in (*self.facts, *self.holders) or (f"what was said of: {self.words}",):
            yield Line("note", f"retracted: {what}")


@record
class Found(Event):
    type = "found"
    kind: Literal["thing", "clue", "rumour"]
    text: str

    def apply(self, world: AnyWorld) -> None:
        if self.kind == "thing":
            world.story.focus = self.text
        else:
            world.story.facts.append(f"A {self.kind}: {self.text}")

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
