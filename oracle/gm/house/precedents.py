"""What this player chose before: a ruling that they corrected holds for deeds much like it."""

from collections.abc import Mapping, Sequence
from typing import Any

from oracle.gm.house.reader.words import split as stems

Precedent = tuple[str, str, Mapping[str, Any]]


def recall(precedents: Sequence[Precedent], actor: str, text: str) -> Mapping[str, Any] | None:
    """The latest ruling that the player chose for a deed of `actor` much like `text`."""
    words = set(stems(text))
    for who, before, ruling in reversed(precedents):
        earlier = set(stems(before))
        if who == actor and words and len(words & earlier) >= 0.75 * len(words | earlier):
            return ruling
    return None
