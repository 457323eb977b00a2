"""Places, days, and what is seen or written there."""

from collections.abc import Iterator

from oracle.engine.events import Event
from oracle.engine.record import record
from oracle.engine.telling import SAID, SHOWN, Line, NarrationFact
from oracle.engine.world import AnyWorld

_DRAWS_KEPT = 150
_WISHES_KEPT = 5


@record
class PremiseSet(Event):
    type = "premise_set"
    text: str

    def apply(self, world: AnyWorld) -> None:
        world.story.premise = self.text

    def lines(self) -> Iterator[Line]:
        yield Line("note", f"Premise: {self.text}")


@record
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

    def narration(self) -> Iterator[NarrationFact]:
        if self.look:
            yield NarrationFact(SHOWN, f"{self.title}: {self.look}")
        else:
            yield NarrationFact(SHOWN, f"A new scene opens: {self.title}.")


@record
class Wrote(Event):
    """The player's own prose: true, and never ruled on."""

    type = "wrote"
    text: str
    drawn: bool = False
    """It is a suggestion from a table, which the player took."""

    def lines(self) -> Iterator[Line]:
        yield Line(">", self.text)
        if self.drawn:
            yield Line("note", "drawn from a table")


@record
class Noted(Event):
    type = "noted"
    aside = True
    text: str
    wish: bool = False
    """It is a word to the GM. Any other note is for the transcript alone."""

    def apply(self, world: AnyWorld) -> None:
        if self.wish:
            world.story.wishes = (*world.story.wishes[-_WISHES_KEPT + 1 :], self.text)

    def lines(self) -> Iterator[Line]:
        yield Line("note", f"{'to the GM' if self.wish else 'note'}: {self.text}")


@record
class Declared(Event):
    """The player's plain words for the command that follows."""

    type = "declared"
    who: str
    text: str

    def apply(self, world: AnyWorld) -> None:
        world.current = self.who

    def lines(self) -> Iterator[Line]:
        yield Line("@", f"({self.who}) {self.text}")


@record
class Rolled(Event):
    """Dice or a table, rolled by the player's wish or on a journey."""

    type = "rolled"
    aside = True
    what: str
    faces: tuple[int, ...]
    result: str

    def lines(self) -> Iterator[Line]:
        yield Line("d:", f"{self.what} -> {self.result}")


@record
class Drew(Event):
    type = "drew"
    row: str

    def apply(self, world: AnyWorld) -> None:
        world.story.drawn.append(self.row)
        del world.story.drawn[:-_DRAWS_KEPT]


@record
class Stirred(Drew):
    """The world has acted by itself. `row` says on what, so that its matters take turns."""

    type = "stirred"
    hidden = ("row", "asked")
    asked: bool = False
    """The player called for it, with `/next`."""


@record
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

    def narration(self) -> Iterator[NarrationFact]:
        if self.text:
            yield NarrationFact(SAID if self.follows else SHOWN, self.text)


@record
class Noticed(Event):
    """Something seen in passing, which changes nothing."""

    type = "noticed"
    detail: str

    def narration(self) -> Iterator[NarrationFact]:
        if self.detail:
            yield NarrationFact(SAID, self.detail)


@record
class Told(Event):
    """The house GM's words for the turn so far, so that what comes next is read after them."""

    type = "told"
    text: str

    def lines(self) -> Iterator[Line]:
        if self.text:
            yield Line(">", self.text)


@record
class DaysPassed(Event):
    type = "days_passed"
    day: int

    def apply(self, world: AnyWorld) -> None:
        world.story.day = self.day


@record
class Summed(Event):
    """A model's summary of the story so far, from which its next conversation starts."""

    type = "summed"
    hidden = ("text",)
    aside = True
    text: str
