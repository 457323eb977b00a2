"""The oracle's answers."""

from collections.abc import Iterator
from typing import Literal

from oracle.engine.action import Action, Pen
from oracle.engine.events import Event
from oracle.engine.names import capital
from oracle.engine.record import record
from oracle.engine.telling import SHOWN, Line, NarrationFact
from oracle.engine.world import AnyWorld


def as_question(text: str) -> str:
    return capital(text.rstrip(" .?!")) + "?"


@record
class Asked(Event):
    type = "asked"
    text: str
    odds: str
    chance: int
    face: int
    """0 if the answer was settled already, so that nothing was rolled."""
    answer: Literal["yes", "no"]
    twist: Literal["and", "but"] | None

    @property
    def verdict(self) -> str:
        return capital(self.answer) + (f", {self.twist}" if self.twist else "")

    def apply(self, world: AnyWorld) -> None:
        question = as_question(self.text)
        if self.face:
            world.story.note(f"{question} {capital(self.answer)}.", question)

    def lines(self) -> Iterator[Line]:
        yield Line("?", self.text)
        if self.face:
            yield Line("d:", f"{self.odds} ({self.chance}%), d100 {self.face} -> {self.verdict}")
        else:
            yield Line("->", f"{self.verdict}. That is settled.")

    def narration(self) -> Iterator[NarrationFact]:
        fact = f"The question was: {self.text} The answer is {self.answer}."
        slots = {"question": self.text, "answer": self.answer}
        kind = self.answer if self.face else SHOWN
        yield NarrationFact(kind, fact, slots, worked=self.answer == "yes")
        if self.twist:
            twist = {"and": "It goes further than expected.", "but": "There is a catch."}
            yield NarrationFact(f"{self.answer}_{self.twist}", twist[self.twist])


@record
class Inspired(Event):
    """The oracle's answer to a question that is not yes or no."""

    type = "inspired"
    text: str
    words: tuple[str, ...]
    answer: str = ""
    """A sentence, where what is known already answers it."""

    def lines(self) -> Iterator[Line]:
        yield Line("?", self.text)
        if self.answer or self.words:
            yield Line("->", self.answer or " · ".join(self.words))

    def narration(self) -> Iterator[NarrationFact]:
        if self.answer:
            yield NarrationFact(SHOWN, f"The question was: {self.text} {self.answer}")
        if self.answer or not self.words:
            return
        fact = f"The question was: {self.text} Answer it from these ideas: {', '.join(self.words)}."
        yield NarrationFact(
            "inspired", fact, dict(zip(("idea", "quality", "theme"), self.words, strict=False))
        )


@record
class Queried(Event):
    """The house GM's question to a player who is not there to answer at once."""

    type = "queried"
    hidden = ("readings", "pen")
    aside = True
    kind: Literal["reading", "pen"]
    text: str
    options: tuple[str, ...] = ()
    readings: tuple[tuple[Action, ...], ...] = ()
    """What each option plays."""
    pen: Pen | None = None
