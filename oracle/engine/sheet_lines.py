"""Lines that look like part of a character, under any rules, and even with a slip in them."""

import re
from functools import lru_cache

from oracle.engine.spelling import closest

_NUMBER = r"\d{1,2}|one|two|three|four|five|six|[ivl]{1,3}"
_BEFORE_NUMBER = re.compile(rf"\b([^\W\d_]{{1,7}})\.? ?[:=-]? ?(?:(?<=\W)(?:{_NUMBER})|\d)\b", re.I)
_ORDINAL = re.compile(r"\b\d(?:st|nd|rd|th)?[ -](?:level|lvl)\b|\b(?:Level|Lvl)\b", re.I)
_WORDS = ("level", "levels", "lvl", "lv", "l")
_REAL_WORDS = ("never", "seven", "eleven", "lever", "revel", "leave", "evil", "elves", "live")
_TAG = re.compile(r"[^\W\d_][^+:.]{0,60}:? ?\(?\+ ?\d\b.{0,300}")
_FIELD = re.compile(
    r"(name|level|lvl|class|gear|equipment|inventory|skills?|armou?r|warrior|templates|potential"
    r"|pronouns|about|hp) ?[:=]|(force|dmg) ?[:=]? ?\d",
    re.IGNORECASE,
)


def gives_level(line: str) -> bool:
    """Whether a line's first words hold "Level 2", or "Levl 2", "Level two" or "2nd level"."""
    line = " ".join(line[:200].split()[:9])
    return bool(_ORDINAL.search(line)) or any(map(_is_level, _BEFORE_NUMBER.findall(line.lower())))


@lru_cache(maxsize=4096)
def _is_level(word: str) -> bool:
    return word not in _REAL_WORDS and bool(word in _WORDS or closest(word, _WORDS, 0.75))


def is_whole_sheet(line: str) -> bool:
    """A character on one line: "Wren, Level 2. Pike +3. Gear: rope."."""
    parts = re.split(r"[,;.] ", line[:400])
    return any(field_of(part) in ("tag", "gear") for part in parts[1:]) and gives_level(
        " ".join(parts[:2])
    )


def field_of(line: str) -> str:
    """ "gear" for "Gear: rope", "tag" for "Spear +3", and empty for a line of no sheet."""
    if found := _FIELD.match(line):
        return (found[1] or found[2]).lower()
    return "tag" if _TAG.fullmatch(line) else ""
