"""What an adventure holds that a player may not want, and whether they have said so."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from oracle.engine.adventure import Adventure
from oracle.engine.keywords import keywords
from oracle.engine.names import listed, singular
from oracle.shipped import read_folder

_NOT_TOLD = ("called", "about", "wordings", "pleased_by", "needs", "gives", "removes", "shows")
"""Ids, and words that the player might type."""


def notes_on(adventure: Adventure) -> list[str]:
    """Its author's notes. If there are none, the subjects that its text shows."""
    return list(adventure.content_notes or _subjects_shown(adventure))


def notes_line(adventure: Adventure) -> str:
    return f"Content notes: {', '.join(notes_on(adventure)) or 'none'}."


def clash(adventure: Adventure, lines: Sequence[str], veils: Sequence[str]) -> str:
    """A warning that names each line and veil that the adventure touches, or "" for none."""
    if not (lines or veils):
        return ""
    # An author's notes may be incomplete, so the text is read as well.
    noted = adventure.content_notes
    held = {*_subjects_shown(adventure), *(each for note in noted for each in _meant_by(note))}
    passages = [_words(passage) for passage in (*noted, *_passages(adventure))]

    def touches(typed: str) -> bool:
        subjects, words = _meant_by(typed), _telling_words(typed)
        # A word that is in no subject, such as "wolves", is looked for as it is.
        own = words.difference(*(_called(subject) for subject in subjects))
        return bool(held & subjects) or (bool(own) and any(own <= each for each in passages))

    touched = [
        f"your {kind} “{typed}”"
        for kind, given in (("line", lines), ("veil", veils))
        for typed in dict.fromkeys(given)
        if any(map(touches, re.split(r"[,;/]| and | or ", typed)))
    ]
    if not touched:
        return ""
    return (
        f"{adventure.title} clashes with {listed(touched)}. Its text is shown as written. "
        f"{notes_line(adventure)}"
    )


def _table() -> dict[str, Any]:
    return read_folder("notes")


def _words(text: str) -> set[str]:
    return keywords(" ".join(map(singular, re.findall(r"[\w'’]+", text.casefold()))))


def _telling_words(typed: str) -> set[str]:
    return _words(typed) - _words(_table()["broad"]) or _words(typed)


def _called(subject: str) -> set[str]:
    return _words(_table()["subjects"][subject]["called"])


def _meant_by(typed: str) -> set[str]:
    words = _telling_words(typed)
    return {subject for subject in _table()["subjects"] if words & _called(subject)}


def _subjects_shown(adventure: Adventure) -> Iterator[str]:
    passages = list(_passages(adventure))
    has_a_fight = any(trigger.fight for trigger in adventure.trigger.values())
    for subject, row in _table()["subjects"].items():
        signs = [re.compile(rf"\b(?:{sign})\b") for sign in row["signs"]]
        shown = any(all(sign.search(passage) for sign in signs) for passage in passages)
        if shown or (has_a_fight and subject == "violence"):
            yield subject


def _passages(adventure: Adventure) -> Iterator[str]:
    """All that can be told of each entry, as one passage in lower case."""
    yield f"{adventure.title}. {adventure.opening} {adventure.goal} {adventure.blurb}".casefold()
    for table, _, entry in adventure.entries():
        called = entry.called if table == "person" else ()
        yield " ".join((*called, *_texts(entry.model_dump()))).casefold()


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _texts([each for key, each in value.items() if key not in _NOT_TOLD])
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _texts(each)
