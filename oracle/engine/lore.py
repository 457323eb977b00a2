"""A world that the player brings: a premise, its people, and lore that waits for its keys."""

import re
from collections.abc import Iterable, Iterator
from unicodedata import normalize

from oracle.engine.dice import Stream
from oracle.engine.record import record
from oracle.engine.story_state import Lore

USER = "{{user}}"
"""Stands for the first character, until there is a party."""


@record
class Opening:
    """The scene that a story begins in."""

    title: str = "The Opening Scene"
    text: str = ""
    """Shown word for word."""
    people: tuple[str, ...] = ()
    """The names of those who are there."""


@record
class Person:
    name: str
    about: str = ""


@record
class Setting:
    premise: str = ""
    people: tuple[Person, ...] = ()
    lore: tuple[Lore, ...] = ()
    opening: Opening | None = None


def in_force(lore: Iterable[Lore], turn: int, luck: Stream) -> list[Lore]:
    """The entries that may come up on this turn, by their timing and their chance."""
    return [
        entry
        for entry in lore
        if turn >= entry.after
        and not turn % entry.every
        and (entry.chance == 100 or luck.branch(f"{turn}/{entry.text}").roll(100) <= entry.chance)
    ]


def called_up(lore: Iterable[Lore], text: str, around: str = "") -> list[Lore]:
    """The entries with a key in `text`, whose conditions hold of `text` and `around` together."""
    said, whole = _Scanned(text), _Scanned(f"{text} {around}")
    return [
        entry
        for entry in lore
        if any(said.has(entry.keys, entry))
        and (not entry.also or any(whole.has(entry.also, entry)))
        and all(whole.has(entry.also_all, entry))
        and not any(whole.has(entry.unless, entry))
        and not (entry.unless_all and all(whole.has(entry.unless_all, entry)))
    ]


class _Scanned:
    def __init__(self, text: str) -> None:
        self._exact = _plain(text)
        self._folded = self._exact.casefold()

    def has(self, keys: tuple[str, ...], entry: Lore) -> Iterator[bool]:
        """Whether each key is here: by default as whole words in any case, or their plurals."""
        text = self._exact if entry.match_case else self._folded
        for key in filter(None, map(_plain, keys)):
            key = key if entry.match_case else key.casefold()
            # Chinese and Japanese put no spaces between words.
            anywhere = entry.inside_words or key[0] >= "\u2e80"
            yield key in text and bool(
                anywhere or re.search(rf"(?<!\w){re.escape(key)}(?:e?s)?(?!\w)", text)
            )


def _plain(text: str) -> str:
    return " ".join(normalize("NFC", text).replace("’", "'").split())
