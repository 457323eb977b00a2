"""A player's file as data, remembering which line each part came from."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from oracle.engine.errors import Refusal
from oracle.engine.names import hint
from oracle.store.loose_toml import Place, parse_toml

StatBlocks = Callable[[str], tuple[dict[str, Any], list[str]]]

# The keys in these tables are the player's own names, and stay as typed.
_NAMED = ("skills", "foes", "foe")
_SYNONYMS = {"armour": "armor", "lvl": "level", "equipment": "gear"}
_TOP_SYNONYMS = {"characters": "character", "foe": "foes", "rule_set": "ruleset"}
_TOML = re.compile(
    r"^[ \t]*\[\[?[ \t]*(?:characters?|foes?|house)[ \t]*[\].](?![(\w]*\))", re.I | re.M
)


@dataclass(slots=True)
class Document:
    source: str
    data: dict[str, Any]
    lines: dict[Place, int] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def where(self, place: Place = ()) -> str:
        """ "party.toml, line 4": the line of `place`, or of the nearest thing around it."""
        around = (place[:length] for length in range(len(place), 0, -1))
        line = next((self.lines[each] for each in around if each in self.lines), 0)
        return f"{self.source}, line {line}" if line else self.source

    def refusal(self, place: Place, cause: str) -> Refusal:
        return Refusal(f"{self.where(place)}: {cause}")

    def allow_only(self, keys: tuple[str, ...]) -> None:
        for key in self.data:
            if key not in keys:
                raise self.refusal((key,), f"'{key[:60]}' does not belong here.{hint(key, keys)}")


def is_toml(path: Path, text: str) -> bool:
    """Notepad saves party.toml as party.toml.txt, so the text counts as well as the name."""
    suffix = path.suffix.lower()
    return suffix == ".toml" or (suffix != ".md" and bool(_TOML.search(text)))


def from_toml(text: str, source: str) -> Document:
    document = Document(source, *parse_toml(text, source, _spelled))
    if "foes" in document.data:
        _name_foes(document)
    return document


def from_stat_blocks(text: str, source: str, read: StatBlocks) -> Document:
    """A rule set's reader opens its messages with "line N:", and may give `lines` as well."""
    try:
        data, warnings = read(text)
    except Refusal as refusal:
        raise Refusal(f"{source}, {refusal}") from None
    lines = data.pop("lines", {})
    return Document(source, data, lines, [f"{source}, {warning}" for warning in warnings])


def plain_key(key: str) -> str:
    """ "Zero Force" as "zero_force"."""
    return "_".join(key.lower().split())


def _spelled(place: Place, key: str) -> str:
    if place and place[-1] in _NAMED:
        return key
    key = plain_key(key)
    return _SYNONYMS.get(key, key) if place else _TOP_SYNONYMS.get(key, _SYNONYMS.get(key, key))


def _name_foes(document: Document) -> None:
    """Turn `[[foe]]` with a `name` into `[foes.NAME]`, and refuse a name that is used twice."""
    written = document.data["foes"]
    if not isinstance(written, dict | list):
        raise document.refusal(("foes",), "write each foe under [foes.NAME], or [[foe]].")
    foes: dict[str, Any] = {}
    names: dict[str | int, str] = {}
    taken: dict[str, str | int] = {}
    for key, foe in written.items() if isinstance(written, dict) else enumerate(written):
        if not isinstance(foe, dict):
            raise document.refusal(("foes", key), "write each foe under [foes.NAME], or [[foe]].")
        name = foe.pop("name", key)
        if not isinstance(name, str) or not name.strip():
            raise document.refusal(("foes", key, "name"), "this foe needs a name, in quotes.")
        name = names[key] = name.strip()
        if (first := taken.setdefault(name.casefold(), key)) != key:
            line = document.lines["foes", first]
            raise document.refusal(("foes", key), f"there is already a {name}, on line {line}.")
        foes[name] = foe
    document.data["foes"] = foes
    document.lines = {
        (("foes", names[place[1]], *place[2:]) if place[0] == "foes" and place[1:] else place): line
        for place, line in document.lines.items()
    }
