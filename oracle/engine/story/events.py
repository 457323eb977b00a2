"""What can happen in the story, under any rule set."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from typing import Literal

from oracle.engine.events import Event
from oracle.engine.names import capital, the
from oracle.engine.story.state import Clock, Delve, Person
from oracle.engine.telling import SAID, SHOWN, Beat, Line
from oracle.engine.world import AnyWorld

_DRAWS_KEPT = 150


def as_question(text: str) -> str:
    return capital(text.rstrip(" .?!")) + "?"


@dataclass(frozen=True, slots=True)
class PremiseSet(Event):
    type = "premise_set"
    text: str

    def apply(self, world: AnyWorld) -> None:
        world.story.premise = self.text

    def lines(self) -> Iterator[Line]:
        yield Line("note", f"Premise: {self.text}")


@dataclass(frozen=True, slots=True)
class SceneOpened(Event):
    type = "scene_opened"
    title: str
    look: str = ""

    def apply(self, world: AnyWorld) -> None:
        world.story.scenes.append(self.title)
        world.story.listener = ""

    def lines(self) -> Iterator[Line]:
        yield Line("#", self.title)
        if self.look:
            yield Line(">", self.look)

    def beats(self) -> Iterator[Beat]:
        if self.look:
            yield Beat(SHOWN, self.look)
        else:
            yield Beat("scene", f"A new scene opens: {self.title}.")


@dataclass(frozen=True, slots=True)
class Wrote(Event):
    """The player's own prose: true, and never ruled on."""

    type = "wrote"
    text: str

    def lines(self) -> Iterator[Line]:
        yield Line(">", self.text)


@dataclass(frozen=True, slots=True)
class Noted(Event):
    type = "noted"
    aside = True
    text: str

    def lines(self) -> Iterator[Line]:
        yield Line("note", f"note: {self.text}")


@dataclass(frozen=True, slots=True)
class Rolled(Event):
    """Dice or a table, rolled by the player's wish or on a journey."""

    type = "rolled"
    aside = True
    what: str
    faces: tuple[int, ...]
    result: str

    def lines(self) -> Iterator[Line]:
        yield Line("d:", f"{self.what} -> {self.result}")


@dataclass(frozen=True, slots=True)
class Drew(Event):
    type = "drew"
    row: str

    def apply(self, world: AnyWorld) -> None:
        world.story.drawn.append(self.row)
        del world.story.drawn[:-_DRAWS_KEPT]


@dataclass(frozen=True, slots=True)
class Happened(Event):
    """A turn of the story. `text` tells it, and `label` is its line in the mechanics."""

    type = "happened"
    label: str
    text: str
    follows: bool = False
    """It comes of a roll, so it is told in the narration, after that roll."""

    def lines(self) -> Iterator[Line]:
        if self.text and not self.follows:
            yield Line(">", self.text)
        if self.label:
            yield Line("=>", self.label)

    def beats(self) -> Iterator[Beat]:
        if self.text:
            yield Beat(SAID if self.follows else SHOWN, self.text)


@dataclass(frozen=True, slots=True)
class Noticed(Event):
    """Something seen in passing, which changes nothing."""

    type = "noticed"
    detail: str

    def beats(self) -> Iterator[Beat]:
        yield Beat(SAID, self.detail)


@dataclass(frozen=True, slots=True)
class Found(Event):
    type = "found"
    kind: Literal["thing", "clue", "rumour"]
    text: str

    def apply(self, world: AnyWorld) -> None:
        if self.kind != "thing":
            world.story.facts.append(f"A {self.kind}: {self.text}")

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"{'Found' if self.kind == 'thing' else capital(self.kind)}: {self.text}")

    def beats(self) -> Iterator[Beat]:
        yield Beat(SHOWN, f"This {self.kind} turns up: {self.text}")


@dataclass(frozen=True, slots=True)
class PersonRecorded(Event):
    """A person as they now are. `change` says what is new."""

    type = "person_recorded"
    person: Person
    change: str
    met: bool = False
    """They have just come on the scene, so words with no other listener are for them."""

    def apply(self, world: AnyWorld) -> None:
        if self.met:
            world.story.listener = self.person.name
        # Moved to the end, so that the latest people come last.
        world.story.people.pop(self.person.name, None)
        world.story.people[self.person.name] = self.person

    def lines(self) -> Iterator[Line]:
        if self.change:
            yield Line("=>", self.change)


@dataclass(frozen=True, slots=True)
class Declared(Event):
    """The player's plain words for the command that follows."""

    type = "declared"
    who: str
    text: str

    def apply(self, world: AnyWorld) -> None:
        world.current = self.who

    def lines(self) -> Iterator[Line]:
        yield Line("@", f"({self.who}) {self.text}")


@dataclass(frozen=True, slots=True)
class Spoke(Event):
    """Words that are not rolled for. `gist` is the house GM's idea of the reply."""

    type = "spoke"
    who: str
    to: str
    text: str
    attitude: str = ""
    gist: str = ""

    def apply(self, world: AnyWorld) -> None:
        world.current = self.who
        world.story.listener = self.to or world.story.listener

    def lines(self) -> Iterator[Line]:
        yield Line("@", f"({self.who}) {self.text}")

    def beats(self) -> Iterator[Beat]:
        if self.to:
            fact = f"{capital(the(self.to))}, who is {self.attitude}, replies to {self.who}."
            yield Beat("reply", fact, {"gist": self.gist})
        else:
            yield Beat("says", f"{self.who} speaks, to nobody in particular.", {"who": self.who})


@dataclass(frozen=True, slots=True)
class Pressed(Event):
    """Someone was persuaded, deceived or threatened, or was not. The roll came just before."""

    type = "pressed"
    to: str
    yielded: bool

    def apply(self, world: AnyWorld) -> None:
        world.story.listener = self.to

    def beats(self) -> Iterator[Beat]:
        name, kind = the(self.to), "yields" if self.yielded else "refuses"
        yield Beat(kind, f"{capital(name)} {kind}.", {"name": name}, worked=self.yielded)


@dataclass(frozen=True, slots=True)
class ThreadOpened(Event):
    type = "thread_opened"
    text: str

    def apply(self, world: AnyWorld) -> None:
        world.story.threads[self.text] = True

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"Thread: {self.text}")


@dataclass(frozen=True, slots=True)
class ThreadClosed(Event):
    type = "thread_closed"
    text: str

    def apply(self, world: AnyWorld) -> None:
        world.story.threads[self.text] = False

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"Thread closed: {self.text}")


@dataclass(frozen=True, slots=True)
class ClockSet(Event):
    type = "clock_set"
    clock: Clock

    def apply(self, world: AnyWorld) -> None:
        world.story.clocks[self.clock.name] = self.clock

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"Clock: {self.clock}")


@dataclass(frozen=True, slots=True)
class ClockStopped(Event):
    type = "clock_stopped"
    name: str

    def apply(self, world: AnyWorld) -> None:
        del world.story.clocks[self.name]

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"Clock closed: {self.name}")


@dataclass(frozen=True, slots=True)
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
            story.listener = new if story.listener == old else story.listener
        if old in story.secrets:
            story.secrets[new] = story.secrets.pop(old)

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"The {self.what} {self.old} is now: {self.new}")


@dataclass(frozen=True, slots=True)
class SecretKept(Event):
    type = "secret_kept"
    hidden = ("secret",)
    holder: str
    secret: str

    def apply(self, world: AnyWorld) -> None:
        world.story.secrets[self.holder] = self.secret

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"There is a secret behind: {self.holder}")


@dataclass(frozen=True, slots=True)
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

    def beats(self) -> Iterator[Beat]:
        yield Beat("revealed", f"The truth comes out: {self.text}")


@dataclass(frozen=True, slots=True)
class FactSet(Event):
    type = "fact_set"
    text: str

    def apply(self, world: AnyWorld) -> None:
        world.story.facts.append(self.text)

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"Fact: {self.text}")


@dataclass(frozen=True, slots=True)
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


@dataclass(frozen=True, slots=True)
class Counted(Event):
    type = "counted"
    name: str
    by: int
    total: int

    def apply(self, world: AnyWorld) -> None:
        world.story.counters[self.name] = self.total

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"{self.name} {self.total - self.by} -> {self.total}")


@dataclass(frozen=True, slots=True)
class Asked(Event):
    type = "asked"
    text: str
    odds: str
    chance: int
    face: int
    answer: Literal["yes", "no"]
    twist: Literal["and", "but"] | None

    @property
    def verdict(self) -> str:
        return capital(self.answer) + (f", {self.twist}" if self.twist else "")

    def apply(self, world: AnyWorld) -> None:
        world.story.facts.append(f"{as_question(self.text)} {capital(self.answer)}.")

    def lines(self) -> Iterator[Line]:
        yield Line("?", self.text)
        yield Line("d:", f"{self.odds} ({self.chance}%), d100 {self.face} -> {self.verdict}")

    def beats(self) -> Iterator[Beat]:
        fact = f"The question was: {self.text} The answer is {self.answer}."
        slots = {"question": self.text, "answer": self.answer}
        yield Beat(self.answer, fact, slots, worked=self.answer == "yes")
        if self.twist:
            twist = {"and": "It goes further than expected.", "but": "There is a catch."}
            yield Beat(f"{self.answer}_{self.twist}", twist[self.twist])


@dataclass(frozen=True, slots=True)
class Inspired(Event):
    """The oracle's answer to a question that is not yes or no."""

    type = "inspired"
    text: str
    words: tuple[str, ...]

    def apply(self, world: AnyWorld) -> None:
        world.story.facts.append(
            f"{as_question(self.text)} The oracle said: {', '.join(self.words)}."
        )

    def lines(self) -> Iterator[Line]:
        yield Line("?", self.text)
        yield Line("->", " · ".join(self.words))

    def beats(self) -> Iterator[Beat]:
        fact = f"The question was: {self.text} Answer it from these ideas: {', '.join(self.words)}."
        yield Beat(
            "inspired", fact, dict(zip(("idea", "quality", "theme"), self.words, strict=False))
        )


@dataclass(frozen=True, slots=True)
class DaysPassed(Event):
    type = "days_passed"
    day: int

    def apply(self, world: AnyWorld) -> None:
        world.story.day = self.day


@dataclass(frozen=True, slots=True)
class Arrived(Event):
    type = "arrived"
    place: str

    def apply(self, world: AnyWorld) -> None:
        world.story.place = self.place


@dataclass(frozen=True, slots=True)
class DelveBegan(Event):
    type = "delve_began"
    hidden = ("delve",)
    delve: Delve

    def apply(self, world: AnyWorld) -> None:
        world.story.delve = self.delve


@dataclass(frozen=True, slots=True)
class DelveChanged(Event):
    type = "delve_changed"
    depth: int
    inside: bool
    obstacle: str
    foes: str
    restocked: int
    alert: bool = False
    side: str = ""
    weakness: bool = False

    def apply(self, world: AnyWorld) -> None:
        if delve := world.story.delve:
            progress = {field.name: getattr(self, field.name) for field in fields(self)}
            world.story.delve = replace(delve, **progress)


@dataclass(frozen=True, slots=True)
class DelveEnded(Event):
    type = "delve_ended"
    name: str
    done: bool

    def apply(self, world: AnyWorld) -> None:
        world.story.delve = None

    def lines(self) -> Iterator[Line]:
        yield Line("->", f"{self.name} is {'done' if self.done else 'given up'}.")
