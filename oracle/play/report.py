"""What came of each step of a line."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Report:
    kind: str
    who: str | None
    done: bool
    """It was played, whatever the dice said."""
    text: str = ""
    why: str | None = None
    """Why it was not done."""
