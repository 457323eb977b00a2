"""Output as data, and the client that is shown it as it comes."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Literal, NamedTuple

from oracle.engine.telling import Mark
from oracle.engine.turn import Absent
from oracle.play.prompts import ROLL_IT, Card, Choice, Die, Prompt, Text, Value

OutputKind = Mark | Literal["prose", "ruling", "detail", "status", "notice", "offer", "struck"]
PARAGRAPH = "\n\n"
"""Begins a piece of prose that starts a new paragraph."""


class Shown(NamedTuple):
    """One line. Pieces of prose that follow each other are one paragraph."""

    kind: OutputKind
    text: str


class Screen(Absent):
    """This one shows nothing, and gives every question its default."""

    def show(self, kind: OutputKind, text: str) -> None:
        """Called with each line of output, as soon as it may be shown."""

    def waiting(self) -> AbstractContextManager[object]:
        """Shown while the GM thinks."""
        return nullcontext()

    def card(self, card: Card) -> Value:
        return card.default

    def face(self, sides: int, why: str) -> int:
        return ROLL_IT

    def ask(self, prompt: Prompt) -> Value:
        """Wait for the player's answer. Raises Cancelled if they back out."""
        match prompt:
            case Choice():
                return self.choose(prompt.question, prompt.options, prompt.default)
            case Text():
                return self.write(prompt.question, prompt.default)
            case Die():
                return self.face(prompt.sides, prompt.why)
        return self.card(prompt)


def as_text(kind: OutputKind, text: str) -> str:
    """A line as it reads without colour."""
    if kind == "#":
        return f"── {text} ".ljust(60, "─")
    prefixes = {"@": "  @", "ruling": "  ", "detail": "    ", "status": "  ", "note": "  ("}
    if kind in ("?", "d:", "->", "=>"):
        return f"  {kind} {text}"
    return prefixes.get(kind, "") + text + ")" * (kind == "note")


def as_prose(pieces: Iterable[str]) -> str:
    return " ".join(pieces).replace(f" {PARAGRAPH}", PARAGRAPH)


def as_page(output: Iterable[Shown]) -> str:
    page, last = "", None
    for kind, line in output:
        joint = " " * (not line.startswith(PARAGRAPH)) if kind == last == "prose" else "\n"
        page += joint + as_text(kind, line)
        last = kind
    return page.lstrip("\n")
