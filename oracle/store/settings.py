"""A setting, from its own TOML file, a character card, a lorebook, or a premise in plain text."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, model_validator

from oracle.engine import limits
from oracle.engine.errors import Refusal
from oracle.engine.lore import USER, Setting
from oracle.engine.shapes import Forgiving, Name
from oracle.engine.story_state import Lore, Person
from oracle.store.document import from_toml
from oracle.store.faults import checked
from oracle.store.text import CARD_SUFFIXES, files_in, is_folder, read_text

_SETTING = re.compile(r"""^[ \t]*(?:\[\[ ?(?:people|lore) ?\]\]|premise ?= ?["'“])""", re.I | re.M)
_KEYS = dict.fromkeys(("premise", "people", "lore", "name", "about", "keys", "text", "always"))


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

    @model_validator(mode="after")
    def _can_come_up(self) -> "_Entry":
        if not (self.keys or self.always):
            raise ValueError("an entry needs keys, or always = true")
        return self


class _File(_Part):
    premise: str = ""
    people: list[_Person] = []
    lore: list[_Entry] = []


def is_setting(text: str) -> bool:
    return bool(_SETTING.search(text))


def parse_setting(text: str, source: str) -> Setting:
    document = from_toml(text, source)
    file = checked(document.data, _File.model_validate, document.where, _KEYS)
    people = tuple(Person(person.name, person.about) for person in file.people)
    return Setting(file.premise, people, tuple(Lore(**vars(entry)) for entry in file.lore))


def read_setting(path: Path) -> tuple[Setting, list[str]]:
    """Whatever `--premise` was given, and warnings."""
    from oracle.store.imports import formats

    data = formats.read_data(path)
    if isinstance(data, str):
        if len(data) > limits.FILE_BYTES:
            raise Refusal(f"{path} is larger than the limit of {limits.FILE_BYTES:,} bytes.")
        is_toml = path.suffix.lower() in (".toml", ".txt") and is_setting(data)
        return parse_setting(data, str(path)) if is_toml else Setting(data.strip()), []
    if (kind := formats.foreign_kind(data)) not in (formats.CARD, formats.LOREBOOK):
        if kind:
            raise Refusal(formats.advice(path, kind))
        return Setting(read_text(path).strip()), []
    from oracle.store.imports.cards import read_card

    setting, left_out = formats.explained(path, kind, lambda: read_card(data, USER))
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
    from oracle.store.imports import formats

    if path.suffix.lower() not in CARD_SUFFIXES:
        return is_setting(read_text(path))
    kind = formats.foreign_kind(formats.read_data(path))
    if kind not in (formats.CARD, formats.LOREBOOK):
        raise Refusal(formats.advice(path, kind))
    return True


def _candidates(content: Sequence[Path]) -> Iterator[Path]:
    for path in content:
        if is_folder(path):
            yield from files_in(path, (".toml",))
        elif path.suffix.lower() in (".toml", ".txt", *CARD_SUFFIXES):
            yield path
