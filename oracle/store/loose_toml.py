"""TOML as people write it, with the line of every key.

`tomli` keeps no lines, and refuses curly quotes and a bare `1d6`. So this walks the structure
itself, and leaves strings and numbers that are proper TOML to `tomli`.
"""

import re
from collections.abc import Callable
from typing import Any

import tomli

from oracle.engine import limits
from oracle.engine.errors import Refusal
from oracle.engine.patterns import lazy_regex

Place = tuple[str | int, ...]
"""The keys and indexes that lead to a value, such as ("character", 0, "level")."""
Speller = Callable[[Place, str], str]

BACKSLASH_CURE = "Put a path in single quotes, as in 'D:\\rpg\\notes', or write it with /."

_SPACE = lazy_regex(r"[^\S\n]*")
_GAP = lazy_regex(r"(?:\s+|#.*)*+")
_LINE_END = lazy_regex(r"[^\S\n]*,?[^\S\n]*(?:#.*)?(?:\n|\Z)")
_STRING = lazy_regex(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}'
    r"|'''.*?'{3,5}"
    r'|"(?!"")(?:[^"\\\n]++|\\.)*+"'
    r"|'(?!'')[^'\n]*+'",
    re.DOTALL,
)
# An editor may curl only one quote of a pair. The last is told from an apostrophe by what follows.
_CURLED = lazy_regex(
    r"""(?:[“”„«"]([^\n]*?)[“”»"]|[‘’']([^\n]*?)[‘’'])(?=[^\S\n]*(?:[,\]}#=:.\n]|\Z))"""
)
_CURLED_LONG = lazy_regex(r"[“”]{3}\n?(.*?)[“”]{3}", re.DOTALL)
_VALUE_END = lazy_regex(r"[^\S\n]*(?:[,\]}#=:.\n]|\Z)")
_QUOTES = tuple("\"'“”„«‘’")
_BARE_KEY = lazy_regex(r"[^\n=.,:#\[\]{}\"“”]+")
# After words, "#2" is more of them, as in "key #2". After a number or dice, it is a comment.
_BEFORE_COMMENT = r"(?i:[-+0-9.d]+|true|false|yes|no)(?=[^\S\n]+#)"
_BARE_VALUE = lazy_regex(rf"{_BEFORE_COMMENT}|(?:[^\n#]|(?<=\S)#|#(?=\d|\w{{1,2}},))+")
_BARE_ITEM = lazy_regex(rf"{_BEFORE_COMMENT}|(?:[^\n#,\]}}]|#(?=\d|\w{{1,2}},))+")
_WHOLE = lazy_regex(r"[+-]?[0-9]+")
_NUMBER = lazy_regex(r"[+-]?[0-9][0-9_]*(?:\.[0-9_]+)?(?:[eE][+-]?[0-9]{1,2})?")
_DIGITS = 15
_VALUES = 50_000


def parse_toml(
    text: str, source: str, spell: Speller, room: int = 1
) -> tuple[dict[str, Any], dict[Place, int]]:
    """The data, with each key as `spell` has it, and the line that each place is on."""
    most = _VALUES * room
    # Commas are far quicker to count than values are to read.
    if text.count(",") > 2 * _VALUES and _STRING.sub("", text).count(",") > most:
        raise Refusal(f"{source} passes the limit of {most:,} values.")
    parser = _Parser(text, source, spell, most)
    return parser.document(), parser.lines


class _Parser:
    def __init__(self, text: str, source: str, spell: Speller, most: int) -> None:
        self.lines: dict[Place, int] = {}
        self._text, self._source, self._spell = text, source, spell
        self._at, self._line, self._most = 0, 1, most
        self._headed: set[Place] = set()

    def document(self) -> dict[str, Any]:
        root: dict[str, Any] = {}
        table, place = root, Place()
        while self._take(_GAP) and self._at < len(self._text):
            if self._skip("["):
                table, place = self._header(root)
            else:
                self._pair(table, place, _BARE_VALUE)
            if not self._take(_LINE_END):
                raise self._fault(f"'{self._rest()}' is left over. Is a quote or bracket missing?")
        return root

    def _header(self, root: dict[str, Any]) -> tuple[dict[str, Any], Place]:
        many = self._skip("[")
        parent, place, key = self._path(root, ())
        if not self._skip("]]" if many else "]"):
            raise self._fault(f"this heading lacks its closing {']]' if many else ']'}.")
        place = (*place, key)
        found = parent.setdefault(key, [] if many else {})
        if not isinstance(found, list if many else dict) or place in self._headed:
            raise self._twice(place)
        self.lines.setdefault(place, self._line)
        if isinstance(found, list):
            found.append({})
            place, found = (*place, len(found) - 1), found[-1]
            self.lines[place] = self._line
        self._headed.add(place)
        return found, place

    def _path(self, table: dict[str, Any], place: Place) -> tuple[dict[str, Any], Place, str]:
        """Follow `a.b.c` as far as its last key."""
        key = self._key(place)
        while self._skip("."):
            place = (*place, key)
            self.lines.setdefault(place, self._line)
            inner = table.setdefault(key, {})
            if isinstance(inner, list) and inner:
                place, inner = (*place, len(inner) - 1), inner[-1]
            if not isinstance(inner, dict):
                raise self._twice(place)
            table, key = inner, self._key(place)
        return table, place, key

    def _key(self, place: Place) -> str:
        self._check_limits(place)
        self._take(_SPACE)
        if self._text.startswith(_QUOTES, self._at):
            return self._spell(place, self._string())
        if bare := self._take(_BARE_KEY):
            return self._spell(place, bare[0].strip())
        raise self._fault(f"a key is missing before '{self._rest()}'.")

    def _pair(self, table: dict[str, Any], place: Place, bare: re.Pattern[str]) -> None:
        start = self._rest()
        table, place, key = self._path(table, place)
        if not (self._skip("=") or self._skip(":")):
            raise self._fault(f"'{start}' should read like key = value.")
        place = (*place, key)
        if key in table:
            raise self._twice(place)
        table[key] = self._value(place, bare)

    def _value(self, place: Place, bare: re.Pattern[str]) -> Any:
        self._check_limits(place)
        self.lines[place] = self._line
        if self._skip("["):
            items: list[Any] = []
            self._items("]", lambda: items.append(self._value((*place, len(items)), _BARE_ITEM)))
            return items
        if self._skip("{"):
            table: dict[str, Any] = {}
            self._items("}", lambda: self._pair(table, place, _BARE_ITEM))
            return table
        if self._text.startswith(_QUOTES, self._at):
            return self._string()
        found = None if self._text.startswith("#", self._at) else self._take(bare)
        if not found:
            raise self._fault("a value is missing.")
        return self._scalar(found[0].strip())

    def _items(self, close: str, read: Callable[[], None]) -> None:
        opened = self._line
        while self._take(_GAP) and not self._skip(close):
            read()
            self._take(_GAP)
            if not self._skip(",") and not self._text.startswith(close, self._at):
                raise self._fault(f"a comma, or the closing {close}, is missing.", opened)

    def _string(self) -> str:
        proper = _STRING.match(self._text, self._at)
        # In `"rope”, "torch"`, the proper string would end at the wrong quote.
        if not (proper and _VALUE_END.match(self._text, proper.end())):
            curled = self._take(_CURLED_LONG) or self._take(_CURLED)
            if curled:
                return "".join(filter(None, curled.groups()))
        if not proper:
            raise self._fault("a closing quote is missing.")
        try:
            value: str = tomli.loads(f"v = {proper[0]}")["v"]
        except tomli.TOMLDecodeError:
            cause = f"this text has a stray \\ or a control character. {BACKSLASH_CURE}"
            raise self._fault(cause) from None
        self._move(proper.end())
        return value

    def _scalar(self, word: str) -> Any:
        if word.lower() in ("true", "false"):
            return word.lower() == "true"
        if "=" in word:
            raise self._fault(f"'{word[:40]}' holds an =. Is a comma, bracket or quote missing?")
        number = word.replace("−", "-")
        if not _NUMBER.fullmatch(number):
            return word
        if len(number) > _DIGITS:
            raise self._fault(f"this number is longer than the limit of {_DIGITS} digits.")
        number = number.replace("_", "")
        try:
            return int(number) if _WHOLE.fullmatch(number) else float(number)
        except ValueError:
            return word

    def _check_limits(self, place: Place) -> None:
        if len(place) > limits.NESTING:
            raise self._fault(f"this nests deeper than the limit of {limits.NESTING}.")
        if len(self.lines) > self._most:
            raise self._fault(f"the file passes the limit of {self._most:,} values.")

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._at):
            self._move(found.end())
        return found

    def _skip(self, mark: str) -> bool:
        self._take(_SPACE)
        if found := self._text.startswith(mark, self._at):
            self._at += len(mark)
        return found

    def _move(self, to: int) -> None:
        self._line += self._text.count("\n", self._at, to)
        self._at = to

    def _rest(self) -> str:
        return self._text[self._at : self._at + 40].partition("\n")[0].strip()

    def _twice(self, place: Place) -> Refusal:
        name = next(part for part in reversed(place) if isinstance(part, str))
        return self._fault(f"'{name}' was already given on line {self.lines.get(place, 1)}.")

    def _fault(self, cause: str, line: int = 0) -> Refusal:
        return Refusal(f"{self._source}, line {line or self._line}: {cause}")
