"""Whether a text is characters, however badly typed, so that it is not taken for a table."""

import re
from itertools import islice

from oracle.engine.sheet_lines import field_of, gives_level, is_whole_sheet

_MARKUP = re.compile(r"^(?:[>#]+ ?|[-+*•] )+|\*+|__|`+\w*")
_ROW = re.compile(r"^[|> *]*\d{1,3}(?:[-–]\d{1,3})? ?[.|),;:\t ]|^ *\|", re.MULTILINE)
_LINES = 20


def is_character_sheet(text: str) -> bool:
    """Half its first lines are a sheet's, and not all of one sort, as `Sword +1` loot is."""
    if _ROW.search(text):
        return False
    plain = (_MARKUP.sub("", " ".join(line[:400].split())).strip() for line in text.split("\n"))
    sorts = [_sort_of(line) for line in islice(filter(None, plain), _LINES)]
    found = list(filter(None, sorts))
    # Loot may hold a "Scroll, level 2" among its "+1" things, but a sheet opens with its level.
    opens = set(found) - {"tag", "level"} or found[:1] == ["level"]
    mixed = len(set(found)) > 1 or "whole" in found
    return mixed and bool(opens) and len(found) * 2 >= len(sorts)


def _sort_of(line: str) -> str:
    if is_whole_sheet(line):
        return "whole"
    return field_of(line) or ("level" if gives_level(line) else "")
