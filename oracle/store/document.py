"""A player's file as data, remembering which line each part came from."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from oracle.engine import limits
from oracle.engine.errors import Refusal
from oracle.engine.patterns import lazy_regex
from oracle.engine.slips import plain_key
from oracle.store.loose_toml import Place, parse_toml
from oracle.store.text import LINES, check_lines

StatBlocks = Callable[[str], tuple[dict[str, Any], list[str]]]

# The keys in these tables are the player's own names, and stay as typed.
_NAMED = ("skills", "foes", "foe")
_WITH_IDS = ("place", "person", "people", "thing", "clue", "trigger")
_SYNONYMS = {"armour": "armor", "lvl": "level", "equipment": "gear", "rule set": "ruleset"}
_FENCE = lazy_regex(r"^```\w*$", re.MULTILINE)
_TOML = lazy_regex(
    r"^[ \t]*\[\[?[ \t]*(?:characters?|foes?|house)[ \t]*(?:\..{0,300}?)?\]\]?[ \t]*(?:#|$)",
    re.IGNORECASE | re.MULTILINE,
)
_NAME = lazy_regex(r"^[ \t]*name[ \t]*=", re.IGNORECASE | re.MULTILINE)
_TOML_LINE = lazy_regex(r"\s*(?:$|[#\[\]\"]|```|[^=|]{1,60}=)")


@dataclass(slots=True)
class Document:
    source: str
    data: dict[str, Any]
    lines: dict[Place, int] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    """Each opens with "line N:"."""
    slips: Callable[[], tuple[list[str], list[str]]] | None = None
    """Finds such messages for the characters that were not read, and for lesser lines that were
    not. Only a party is worth that search, and not every note in a vault."""

    def where(self, place: Place = ()) -> str:
        """ "party.toml, line 4": the line of `place`, or of the nearest thing around it."""
        around = (place[:length] for length in range(len(place), 0, -1))
        line = next((self.lines[each] for each in around if each in self.lines), 0)
        return f"{self.source}, line {line}" if line else self.source

    def refusal(self, place: Place, cause: str) -> Refusal:
        return Refusal(f"{self.where(place)}: {cause}")

    def allow_only(self, keys: tuple[str, ...], advice: str) -> None:
        for key in self.data:
            if key not in keys:
                raise self.refusal((key,), f"'{key[:60]}' does not belong here. {advice}")

    def check_ruleset(self, name: str, subject: str) -> None:
        """A file may say which rules it is for."""
        meant = str(self.data.pop("ruleset", name))
        if plain_key(meant) != plain_key(name):
            raise self.refusal(("ruleset",), f"{subject} for the {meant[:60]} rules, not {name}.")

    def warnings_except(self, part: str) -> list[str]:
        """Pasted text may hold both characters and foes, of which only one is wanted."""
        lines = {line for place, line in self.lines.items() if place[0] == part}
        starts = {f"line {line}" for line in lines}
        return [f"{self.source}, {w}" for w in self.warnings if w.partition(":")[0] not in starts]

    def respell_foes(self, known: Iterable[str]) -> None:
        """A player's "Troll" is the bestiary's "troll"."""
        if foes := self.data.get("foes"):
            spelling = {plain_key(name): name for name in known}
            names = {name: spelling.get(plain_key(name), name) for name in foes}
            self.data["foes"] = {names[name]: foe for name, foe in foes.items()}
            self.move_lines({("foes", old): ("foes", new) for old, new in names.items()})

    def move_lines(self, moves: Mapping[Place, Place]) -> None:
        """Follow foes, and all that is in them, to their new places."""
        self.lines = {(*moves.get(at[:2], at[:2]), *at[2:]): n for at, n in self.lines.items()}


def is_toml(path: Path, text: str) -> bool:
    """Notepad saves party.toml as party.toml.txt, so the text counts as well as the name."""
    suffix = path.suffix.lower()
    if suffix == ".toml" or (suffix not in (".md", ".markdown") and _TOML.search(text)):
        return True
    # A lone character has no heading, and a slip may be in one. In a note, [[a]] may be a link.
    return bool(_NAME.search(text)) and all(map(_TOML_LINE.match, text.split("\n")))


def from_toml(text: str, source: str, room: int = 1) -> Document:
    """`room` multiplies the limits on lines and values."""
    check_lines(text, source, LINES * room)
    if text.lstrip().startswith("```"):  # Copied from a web page, with its fence.
        text = _FENCE.sub("", text)
    document = Document(source, *parse_toml(text, source, _spelled, room))
    # `[characters]` is a table of some rules, but a list of them is a party.
    if isinstance(document.data.get("characters"), list) and "character" not in document.data:
        document.data["character"] = document.data.pop("characters")
        document.lines |= {
            ("character", *place[1:]): line
            for place, line in document.lines.items()
            if place[0] == "characters"
        }
    if document.data.keys() & {"foes", "foe"}:
        _name_foes(document)
    return document


def from_stat_blocks(text: str, source: str, read: StatBlocks) -> Document:
    """A rule set's reader opens its messages with "line N:", and may give `lines` and `slips`."""
    check_lines(text, source)
    try:
        data, warnings = read(text)
    except Refusal as refusal:
        raise Refusal(f"{source}, {refusal}") from None
    lines = data.pop("lines", {})
    return Document(source, data, lines, warnings, data.pop("slips", None))


def _spelled(place: Place, key: str) -> str:
    if place and place[-1] in _NAMED:
        return key
    key = " ".join(key.lower().split())
    # [thing.armour] is an id in an adventure, which other entries spell as it is.
    is_id = len(place) == 1 and str(place[0]).removesuffix("s") in _WITH_IDS
    return key if is_id else _SYNONYMS.get(key, key)


def _name_foes(document: Document) -> None:
    """Gather `[foes.NAME]` and `[[foe]]` under their names, and refuse a name used twice."""
    foes: dict[str, Any] = {}
    moves: dict[Place, Place] = {}
    taken: dict[str, Place] = {}
    for place, foe in list(_written_foes(document)):
        name = foe.pop("name", place[1])
        if not isinstance(name, str) or not 0 < len(name.strip()) <= limits.NAME_CHARS:
            cause = f"this foe needs a name in quotes, of at most {limits.NAME_CHARS} characters."
            raise document.refusal((*place, "name"), cause)
        name = " ".join(name.split())
        if (first := taken.setdefault(plain_key(name), place)) != place:
            cause = f"there is already a {name}, on line {document.lines[first]}."
            raise document.refusal(place, cause)
        foes[name], moves[place] = foe, ("foes", name)
    document.data.pop("foe", None)
    document.data["foes"] = foes
    document.move_lines(moves)


def _written_foes(document: Document) -> Iterator[tuple[Place, dict[str, Any]]]:
    for top in ("foes", "foe"):
        written = document.data.get(top, {})
        if isinstance(written, list):
            written = dict(enumerate(written))
        if not isinstance(written, dict) or not all(type(v) is dict for v in written.values()):
            raise document.refusal((top,), "write each foe under [foes.NAME], or [[foe]].")
        yield from (((top, key), foe) for key, foe in written.items())
