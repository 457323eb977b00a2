"""Character cards (versions 1 to 3) and lorebooks, as a setting: a premise, a person and lore."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from pydantic import AliasChoices, Field, field_validator

from oracle.engine import limits
from oracle.engine.errors import Refusal
from oracle.engine.lore import Setting
from oracle.engine.story_state import Lore, Person
from oracle.store.imports.imported import Foreign, Imported, as_toml, count, some

_NOT_KEPT = {
    "system_prompt": "the system prompt",
    "post_history_instructions": "the post-history instructions",
    "mes_example": "the example dialogue",
    "alternate_greetings": "the alternate greetings",
    "group_only_greetings": "the group greetings",
    "creator_notes": "the creator's notes",
    "assets": "pictures and other assets",
    "extensions": "extensions, with any scripts in them",
}
_MACRO = re.compile(r"\{\{([^{}]*)\}\}|<(char|bot|user)>", re.IGNORECASE)
_DECORATOR = re.compile(r"^@@.*\n?", re.MULTILINE)
_SLASHED = re.compile(r"/(.+)/[a-z]*", re.DOTALL)
_PLAIN_WORDS = re.compile(r"[\w '’-]+(?:\|[\w '’-]+)*")


class _Entry(Foreign):
    """The card's names come first, and SillyTavern's second."""

    keys: list[str] = Field([], validation_alias=AliasChoices("keys", "key"))
    also: list[str] = Field([], validation_alias=AliasChoices("secondary_keys", "keysecondary"))
    logic: int = Field(0, alias="selectiveLogic")
    content: str = ""
    name: str = ""
    comment: str = ""
    enabled: bool = True
    disable: bool = False
    constant: bool = False
    selective: bool = False
    use_regex: bool = False
    extensions: dict[str, Any] = Field({})

    @field_validator("keys", "also", mode="before")
    @classmethod
    def _split(cls, keys: Any) -> Any:
        return keys.split(",") if isinstance(keys, str) else keys


class _Book(Foreign):
    entries: tuple[_Entry, ...] = ()

    @field_validator("entries", mode="before")
    @classmethod
    def _listed(cls, entries: Any) -> Any:
        return list(entries.values()) if isinstance(entries, dict) else entries


class _Card(_Book):
    name: str = ""
    nickname: str = ""
    description: str = ""
    personality: str = ""
    scenario: str = ""
    first_mes: str = ""
    character_book: _Book = _Book()


class _Reader:
    def __init__(self, char: str, user: str) -> None:
        self._names = {"char": char, "bot": char, "user": user}
        self.dropped: dict[str, list[str]] = defaultdict(list)
        """Names, by what was left out of them."""

    def filled(self, text: str) -> str:
        return _MACRO.sub(self._macro, text.replace("\r\n", "\n")).strip()

    def _macro(self, found: re.Match[str]) -> str:
        name, _, choices = (found[1] or found[2] or "").strip().partition(":")
        if name.lower() in self._names:
            filled = self._names[name.lower()]
            before = found.string[max(found.start() - 4, 0) : found.start()]
            opens = not found.start() or re.search(r'(?:[.!?]"? |\n)["*]?\Z', before)
            return filled[:1].upper() + filled[1:] if opens else filled
        if name.lower() in ("random", "pick"):
            return re.split("::|,", choices.lstrip(":"))[0].strip()
        self.dropped["macros"].append(found[0])
        return ""

    def lore(self, entries: tuple[_Entry, ...]) -> Iterator[Lore]:
        for number, entry in enumerate(entries, 1):
            keys = self._keys(entry.keys, entry.use_regex)
            name = self.filled(entry.name or entry.comment) or next(iter(keys), f"entry {number}")
            text = self.filled(_DECORATOR.sub("", entry.content))
            also = self._keys(entry.also, entry.use_regex) if entry.selective else ()
            if also and (entry.logic or entry.extensions.get("selectiveLogic")):
                self.dropped["the 'not' or 'all' conditions of"].append(name)
                also = ()
            if entry.disable or not entry.enabled:
                self.dropped["entries that are switched off"].append(name)
            elif not text or not (keys or entry.constant):
                self.dropped["entries with no text, or no key that is plain words"].append(name)
            else:
                if _DECORATOR.search(entry.content):
                    self.dropped["the @@ decorators of"].append(name)
                yield Lore(text, keys, name[: limits.NAME_CHARS], also, entry.constant)

    def _keys(self, typed: list[str], are_patterns: bool) -> tuple[str, ...]:
        """SillyTavern marks every key as a pattern, though most are plain words."""
        keys = []
        for key in filter(None, map(self.filled, typed)):
            slashed = _SLASHED.fullmatch(key)
            if not slashed and not (are_patterns and re.search(r"[\\^$*+?(\[{|]", key)):
                keys.append(key)
            elif _PLAIN_WORDS.fullmatch(words := slashed[1] if slashed else key):
                keys += words.split("|")
            else:
                self.dropped["keys that are regular expressions"].append(key)
        return tuple(dict.fromkeys(keys))


def read_card(data: dict[str, Any], user: str) -> tuple[Setting, list[str]]:
    """The setting, and what was left out of it."""
    fields = data["data"] if isinstance(data.get("data"), dict) else data
    card, is_book = _Card.model_validate(fields), "entries" in fields
    name = "" if is_book else " ".join(card.name.split())[: limits.NAME_CHARS]
    if not is_book and not name:
        raise Refusal("It has no name.")
    reader = _Reader(card.nickname.strip() or name or "the narrator", user)
    lore = tuple(reader.lore(card.entries + card.character_book.entries))
    if is_book:
        setting = Setting(lore=lore)
    else:
        about = "\n\n".join(filter(None, map(reader.filled, (card.description, card.personality))))
        premise = "\n\n".join(filter(None, map(reader.filled, (card.scenario, card.first_mes))))
        setting = Setting(premise or about, (Person(name, about),), lore)
    left_out = [what for key, what in _NOT_KEPT.items() if fields.get(key)]
    return setting, left_out + [f"{what}: {some(names)}" for what, names in reader.dropped.items()]


def import_card(data: dict[str, Any], user: str) -> Imported:
    setting, left_out = read_card(data, user)
    if not (setting.people or setting.lore):
        raise Refusal("; ".join(["No entry is left", *left_out]) + ".")
    people = [{"name": person.name, "about": person.about} for person in setting.people]
    lore = [{"name": entry.name} | asdict(entry) for entry in setting.lore]
    made = ["a premise"] if setting.premise else []
    made += [person.name for person in setting.people]
    made += [count(len(lore), "lore entry", "lore entries")] if lore else []
    text = as_toml({"premise": setting.premise, "people": people, "lore": lore})
    flag = "--premise" if setting.premise else "--content"
    return Imported(text, ".toml", some(made), f"oracle play {flag} {{}}", left_out)
