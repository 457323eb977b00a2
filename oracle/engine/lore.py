"""A world that the player brings: a premise, its people, and lore that waits for its keys."""

import re
from collections.abc import Iterable
from unicodedata import normalize

from oracle.engine.record import record
from oracle.engine.story_state import Lore, Person

USER = "{{user}}"
"""Stands for the first character, until there is a party."""


@record
class Setting:
    premise: str = ""
    people: tuple[Person, ...] = ()
    lore: tuple[Lore, ...] = ()


def called_up(lore: Iterable[Lore], text: str) -> list[Lore]:
    """The entries whose keys are in `text`, as whole words in any case, or their plurals."""
    text = _plain(text)

    def holds(keys: tuple[str, ...]) -> bool:
        # Chinese and Japanese put no spaces between words.
        return any(
            key in text
            and (key[0] >= "\u2e80" or re.search(rf"(?<!\w){re.escape(key)}(?:e?s)?(?!\w)", text))
            for key in filter(None, map(_plain, keys))
        )

    return [entry for entry in lore if holds(entry.keys) and (not entry.also or holds(entry.also))]


def _plain(text: str) -> str:
    return " ".join(normalize("NFC", text).casefold().replace("’", "'").split())
