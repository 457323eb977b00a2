"""A lorebook's entries, as the Character Card V3 spec and SillyTavern's World Info define them."""

import re
from collections import defaultdict
from typing import Any

from pydantic import AliasChoices, Field, field_validator, model_validator

from oracle.engine import limits
from oracle.engine.story_state import Lore
from oracle.store.imports.imported import Foreign, visible
from oracle.store.imports.macros import Macros

_DECORATOR = re.compile(r"^[ \t]*@@(@?)(\w*)(.*)\n?", re.MULTILINE)
_WITH_NUMBER = ("activate_only_after", "activate_only_every", "is_greeting")
_WITHOUT_NUMBER = ("activate", "dont_activate", "additional_keys", "exclude_keys")
_LOGIC = {0: "also", 1: "unless_all", 2: "unless", 3: "also_all"}
"""SillyTavern's `selectiveLogic`: AND ANY, NOT ALL, NOT ANY and AND ALL."""
_SLASHED = re.compile(r"/(.+)/[a-z]*", re.DOTALL)
_PLAIN_WORDS = re.compile(r"(?:\\b)?(?:\((?:\?:)?)?([\w '’-]+(?:\|[\w '’-]+)*)\)?(?:\\b)?")


def _named(default: Any, *names: str) -> Any:
    return Field(default, validation_alias=AliasChoices(*names))


class Entry(Foreign):
    """The card's names come first, and SillyTavern's second."""

    keys: list[str] = _named([], "keys", "key")
    secondary: list[str] = _named([], "secondary_keys", "keysecondary")
    logic: int = _named(0, "selectiveLogic")
    content: str = ""
    name: str = ""
    comment: str = ""
    enabled: bool = True
    disable: bool = False
    constant: bool = False
    selective: bool = False
    use_regex: bool = False
    whole_words: bool = _named(True, "match_whole_words", "matchWholeWords")
    match_case: bool = _named(False, "case_sensitive", "caseSensitive")
    probability: float = Field(100, allow_inf_nan=False)
    use_probability: bool = _named(True, "useProbability")
    delay: int = 0
    sticky: Any = None
    cooldown: Any = None
    group: Any = None

    @model_validator(mode="before")
    @classmethod
    def _with_extensions(cls, data: Any) -> Any:
        """In a card, SillyTavern keeps its own fields under `extensions`."""
        if isinstance(data, dict) and isinstance(more := data.get("extensions"), dict):
            return data | {key: value for key, value in more.items() if value not in (None, "")}
        return data

    @field_validator("keys", "secondary", mode="before")
    @classmethod
    def _split(cls, keys: Any) -> Any:
        if isinstance(keys, list):
            return [str(key) for key in keys if key is not None]
        return keys.split(",") if isinstance(keys, str) else keys


class Book(Foreign):
    entries: tuple[Entry, ...] = ()

    @field_validator("entries", mode="before")
    @classmethod
    def _listed(cls, entries: Any) -> Any:
        return list(entries.values()) if isinstance(entries, dict) else entries


class BookReader:
    def __init__(self, macros: Macros) -> None:
        self._filled = macros.filled
        self.dropped: dict[str, list[str]] = defaultdict(list)
        """The entries that were left out, by the cause."""
        self.unused: dict[str, list[str]] = defaultdict(list)
        """What was left out of the entries that were kept."""

    def lore(self, entries: tuple[Entry, ...]) -> tuple[Lore, ...]:
        read = (self._read(entry, number) for number, entry in enumerate(entries, 1))
        return tuple(filter(None, read))

    def _read(self, entry: Entry, number: int) -> Lore | None:
        keys = self._keys(entry.keys, entry)
        title = self._filled(entry.name or entry.comment) or next(iter(keys), f"entry {number}")
        name = title[: limits.NAME_CHARS]
        text = visible(self._filled(_DECORATOR.sub("", entry.content)))
        marks = self._decorators(entry.content)
        forced = "activate" in marks
        always = forced or entry.constant
        chance = min(entry.probability, 100) if entry.use_probability else 100
        conditions = {} if always else self._conditions(entry, marks, name)
        causes = {
            "switched off": entry.disable or not entry.enabled,
            "marked @@dont_activate": "dont_activate" in marks and not forced,
            "with a probability of 0": chance <= 0,
            "for another greeting": int(marks.get("is_greeting", 0)) and not forced,
            "with no text": not text,
            "with no key that is plain words": not (keys or always),
            "with a condition that is not plain words": conditions is None,
        }
        if cause := next((cause for cause, holds in causes.items() if holds), ""):
            self.dropped[cause].append(name)
            return None
        if entry.sticky or entry.cooldown or entry.group:
            self.unused["the sticky, cooldown or group setting of"].append(name)
        timing = {} if forced else marks
        return Lore(
            text,
            keys,
            name,
            always=always,
            inside_words=not entry.whole_words,
            match_case=entry.match_case,
            chance=max(round(chance), 1),
            after=max(int(timing.get("activate_only_after", entry.delay)), 0),
            every=max(int(timing.get("activate_only_every", 1)), 1),
            **(conditions or {}),
        )

    def _decorators(self, content: str) -> dict[str, str]:
        """The first of each name counts. One with `@@@` stands in for an unknown one above it."""
        marks: dict[str, str] = {}
        understood = False
        for is_fallback, name, value in _DECORATOR.findall(content):
            if is_fallback and understood:
                continue
            has_number = re.fullmatch(r"[0-9]{1,9}", value.strip()) is not None
            understood = name in _WITHOUT_NUMBER or (name in _WITH_NUMBER and has_number)
            if understood:
                marks.setdefault(name, value.strip())
            else:
                self.unused["decorators"].append(f"@@{name}")
        return marks

    def _conditions(self, entry: Entry, marks: dict[str, str], name: str) -> dict[str, Any] | None:
        """None if one cannot be kept, since the entry would then come up when it should not."""
        typed = [
            (_LOGIC.get(entry.logic, "also"), entry.secondary if entry.selective else []),
            ("also", marks.get("additional_keys", "").split(",")),
            ("unless", marks.get("exclude_keys", "").split(",")),
        ]
        found: dict[str, tuple[str, ...]] = {}
        for kind, written in typed:
            each = [self._keys([key], entry) for key in written if self._filled(key)]
            keys = tuple(word for words in each for word in words)
            if not each:
                continue
            if not (any(each) if kind == "also" else all(each)):
                return None
            if kind.endswith("_all") and len(keys) > len(each):
                return None
            if kind == "also" and kind in found:
                if len(keys) > 1:
                    self.unused["the @@additional_keys, beside secondary keys, of"].append(name)
                    continue
                kind = "also_all"
            found[kind] = (*found.get(kind, ()), *keys)
        return found

    def _keys(self, typed: list[str], entry: Entry) -> tuple[str, ...]:
        """SillyTavern marks every key as a pattern, though most are plain words."""
        keys = []
        for key in map(self._filled, typed):
            slashed = _SLASHED.fullmatch(key)
            if not slashed and not (entry.use_regex and re.search(r"[\\^$*+?(\[|]", key)):
                keys.append(key)
            elif words := _PLAIN_WORDS.fullmatch(slashed[1] if slashed else key):
                keys += words[1].split("|")
            else:
                self.unused["keys that are regular expressions"].append(key)
        return tuple(dict.fromkeys(filter(None, map(visible, keys))))
