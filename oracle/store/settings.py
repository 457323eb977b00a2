"""A setting, from its own TOML file, a character card, a lorebook, or a premise in plain text."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, model_validator

from oracle.engine.errors import Refusal
from oracle.engine.lore import USER, Opening, Person, Setting
from oracle.engine.names import find
from oracle.engine.patterns import lazy_regex
from oracle.engine.shapes import Forgiving, Name
from oracle.engine.story_state import Lore
from oracle.store.document import from_toml
from oracle.store.faults import checked
from oracle.store.text import CARD_SUFFIXES, files_in, is_folder, read_text

_SETTING = lazy_regex(
    r"""^[ \t]*(?:\[\[ ?(?:people|lore) ?\]\]|\[opening\]\s+\w+ ?=|premise ?= ?["'“])""",
    re.I | re.M,
)
_ROOM = 20
"""A lorebook may have thousands of entries, so a setting has so many times the lines and values."""


class _Part(Forgiving, BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class _Person(_Part):
    name: Name
    about: str = ""


class _Entry(_Part):
    text: str = Field(min_length=1)
    keys: tuple[str, ...] = ()
    name: str = ""
    also: tuple[str, ...] = ()
    always: bool = False
    also_all: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    unless_all: tuple[str, ...] = ()
    inside_words: bool = False
    match_case: bool = False
    chance: int = Field(100, ge=0, le=100)
    after: int = Field(0, ge=0)
    every: int = Field(1, ge=1)

    @model_validator(mode="after")
    def _can_come_up(self) -> "_Entry":
        if not (self.keys or self.always):
            raise ValueError("an entry needs keys, or always = true")
        return self


class _Opening(_Part):
    title: Name = Opening().title
    text: str = ""
    people: tuple[Name, ...] = ()


class _File(_Part):
    premise: str = ""
    opening: _Opening | None = None
    people: list[_Person] = []
    lore: list[_Entry] = []


_KEYS = dict.fromkeys(
    key for part in (_File, _Opening, _Person, _Entry) for key in part.model_fields
)


def is_setting(text: str) -> bool:
    return bool(_SETTING.search(text))


def parse_setting(text: str, source: str) -> Setting:
    document = from_toml(text, source, room=_ROOM)
    file = checked(document.data, _File.model_validate, document.where, _KEYS)
    people = tuple(Person(person.name, person.about) for person in file.people)
    lore = tuple(Lore(**vars(entry)) for entry in file.lore)
    opening = Opening(**vars(file.opening)) if file.opening else None
    for name in opening.people if opening else ():
        if not find(name, [person.name for person in people], prefix=False):
            raise document.refusal(("opening", "people"), f"{name} is not among the [[people]].")
    return Setting(file.premise, people, lore, opening)


def read_setting(path: Path) -> tuple[Setting, list[str]]:
    """Whatever `--premise` was given, and warnings."""
    from oracle.store.imports import formats, read_data

    data = read_data(path)
    if isinstance(data, str):
        is_toml = path.suffix.lower() in (".toml", ".txt") and is_setting(data)
        return parse_setting(data, str(path)) if is_toml else Setting(data.strip()), []
    if (kind := formats.foreign_kind(data)) not in (formats.CARD, formats.LOREBOOK):
        if kind:
            raise Refusal(formats.advice(path, kind))
        return Setting(read_text(path).strip()), []
    from oracle.store.imports.cards import read_card

    setting, left_out, _ = formats.explained(path, kind, lambda: read_card(data, USER))
    return setting, [f"{path}: left out {'; '.join(left_out)}."] if left_out else []


def settings_in(content: Sequence[Path]) -> tuple[list[Setting], list[str]]:
    """Those among the `--content` files. A bad one is left out with a warning."""
    settings, warnings = [], []
    for path in _candidates(content):
        try:
            if _holds_one(path):
                setting, doubts = read_setting(path)
                settings.append(setting)
                warnings += doubts
        except Refusal as refusal:
            warnings.append(f"{refusal} The file was left out.")
    return settings, warnings


def _holds_one(path: Path) -> bool:
    from oracle.store.imports import formats, read_data

    if path.suffix.lower() in (".toml", ".txt"):
        return is_setting(read_text(path))
    if isinstance(data := read_data(path), str) and path.suffix.lower() not in CARD_SUFFIXES:
        return False
    kind = formats.foreign_kind(data)
    if kind not in (formats.CARD, formats.LOREBOOK):
        raise Refusal(formats.advice(path, kind))
    return True


def _candidates(content: Sequence[Path]) -> Iterator[Path]:
    for path in content:
        if is_folder(path):
            yield from files_in(path, (".toml",))
        elif path.suffix.lower() in (".toml", ".txt", ".yml", ".yaml", ".db", *CARD_SUFFIXES):
            yield path
