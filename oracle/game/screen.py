"""Where a game is shown, and its player is asked."""

from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from typing import Literal

from oracle.engine.errors import Refusal
from oracle.engine.telling import Mark
from oracle.engine.turn import Absent

OutputKind = Mark | Literal["prose", "ruling", "detail", "status", "notice", "offer"]
ENTER = "enter"


class Cancelled(Refusal):
    def __init__(self) -> None:
        super().__init__("Never mind. Nothing has changed.")


class Screen(Absent):
    """This one shows nothing, and gives every question its default."""

    def show(self, kind: OutputKind, text: str) -> None:
        """One line. Pieces of prose that follow each other are one paragraph."""

    def key(self, choices: Mapping[str, str]) -> str:
        """One of the keys. The first is the default, and one with no label is not listed."""
        return next(iter(choices))

    def face(self, sides: int, why: str) -> int | None:
        """A real die's face, or None to have it rolled."""
        return None

    def waiting(self) -> AbstractContextManager[object]:
        """Shown while the GM thinks."""
        return nullcontext()


def as_text(kind: OutputKind, text: str) -> str:
    """A line as it reads without colour."""
    if kind == "#":
        return f"── {text} ".ljust(60, "─")
    prefixes = {"@": "  @", "ruling": "  ", "detail": "    ", "status": "  ", "note": "  ("}
    if kind in ("?", "d:", "->", "=>"):
        return f"  {kind} {text}"
    return prefixes.get(kind, "") + text + ")" * (kind == "note")
