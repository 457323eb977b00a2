"""The way through an adventure."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from oracle.engine.adventure import Adventure
from oracle.engine.events import Event
from oracle.engine.record import record
from oracle.engine.story_state import Quest
from oracle.engine.telling import LATE, Line, NarrationFact
from oracle.engine.world import AnyWorld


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
        if self.adventure.kind != "delve" and self.adventure.is_set_in(story.premise):
            story.cast_from = story.premise
        story.here, story.came_from, story.visited = "", "", ()

    def lines(self) -> Iterator[Line]:
        if self.title:
            yield Line("#", self.title)


@record
class Learned(Event):
    """An id of the adventure comes to hold. `news` is its line in the mechanics."""

    type = "learned"
    what: Literal["clue", "revelation", "trigger"]
    key: str
    news: str = ""

    def apply(self, world: AnyWorld) -> None:
        if quest := world.story.quest:
            world.story.quest = replace(quest, known=(*quest.known, self.key))

    def lines(self) -> Iterator[Line]:
        return Line.receipt(self.news)


@record
class Tallied(Event):
    """Bookkeeping, in words that could give something away."""

    type = "tallied"
    hidden = ("marks", "given", "moved")
    aside = True
    marks: tuple[str, ...] = ()
    given: tuple[str, ...] = ()
    moved: tuple[tuple[str, str], ...] = ()

    def apply(self, world: AnyWorld) -> None:
        if quest := world.story.quest:
            world.story.quest = replace(
                quest,
                marks=quest.marks | set(self.marks),
                known=quest.known + self.given,
                moved=quest.moved + self.moved,
            )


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
        world.story.note(f"The party {how} the adventure {self.title}.")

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


@record
class CameLate(Event):
    """One of an author's rolls has failed, so the deed is told as done late, and not as failed."""

    type = "came_late"

    def narration(self) -> Iterator[NarrationFact]:
        yield NarrationFact(LATE, "")
