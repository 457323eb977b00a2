"""The way through an adventure."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from oracle.engine.adventure import Adventure
from oracle.engine.events import Event
from oracle.engine.record import record
from oracle.engine.story_state import Quest
from oracle.engine.telling import Line
from oracle.engine.world import AnyWorld

_FAR_AWAY = "(far away)"


@record
class AdventureBegan(Event):
    """The whole adventure is in the log, so its file is not needed again."""

    type = "adventure_began"
    hidden = ("adventure",)
    title: str
    adventure: Adventure

    def apply(self, world: AnyWorld) -> None:
        story = world.story
        story.quest = Quest(self.adventure)
        if (
            self.adventure.kind != "delve"
            and self.adventure.setting.split() == story.premise.split()
        ):
            story.cast_from = story.premise
        story.places, story.things, story.holdings = dict(self.adventure.place), {}, {}
        for key, thing in self.adventure.thing.items():
            story.set_thing(key, thing)
        story.here, story.came_from, story.visited = "", "", ()
        for name, person in story.people.items():
            story.people[name] = replace(person, role="", at=person.at and _FAR_AWAY)

    def lines(self) -> Iterator[Line]:
        yield Line("#", self.title)


@record
class Learned(Event):
    """An id of the adventure comes to hold. `news` is its line in the mechanics."""

    type = "learned"
    what: Literal["clue", "revelation", "trigger", "way"]
    key: str
    news: str = ""

    def apply(self, world: AnyWorld) -> None:
        if quest := world.story.quest:
            world.story.quest = replace(quest, known=(*quest.known, self.key))

    def lines(self) -> Iterator[Line]:
        if self.news:
            yield Line("=>", self.news)


@record
class Marked(Event):
    """Bookkeeping, in words that could give something away."""

    type = "marked"
    hidden = ("marks", "given")
    aside = True
    marks: tuple[str, ...] = ()
    given: tuple[str, ...] = ()

    def apply(self, world: AnyWorld) -> None:
        if quest := world.story.quest:
            known = (*quest.known, *self.given)
            world.story.quest = replace(quest, marks=quest.marks | set(self.marks), known=known)


@record
class Progressed(Event):
    type = "progressed"
    hidden = ("fighting",)
    time: int
    idle: int
    fighting: str

    def apply(self, world: AnyWorld) -> None:
        if quest := world.story.quest:
            world.story.quest = replace(
                quest, time=self.time, idle=self.idle, fighting=self.fighting
            )


@record
class AdventureEnded(Event):
    """With no `ending`, it was given up."""

    type = "adventure_ended"
    title: str
    ending: str | None
    won: bool

    def apply(self, world: AnyWorld) -> None:
        if quest := world.story.quest:
            world.story.quest = replace(quest, ending=self.ending, over=True, fighting="")
        how = "won" if self.won else "lost" if self.ending else "gave up"
        world.story.facts.append(f"The party {how} the adventure {self.title}.")

    def lines(self) -> Iterator[Line]:
        how = "won" if self.won else "lost" if self.ending else "given up"
        yield Line("->", f"The end. {self.title} is {how}.")


@record
class DelveSetAside(Event):
    """The party leaves a delve for now, or goes back into it."""

    type = "delve_set_aside"
    left: bool

    def apply(self, world: AnyWorld) -> None:
        if quest := world.story.quest:
            world.story.quest = replace(quest, aside=self.left)
