"""Whether a text is characters, however badly typed, so that it is not taken for a table."""

import re

from oracle.engine.sheet_lines import field_of, gives_level, is_whole_sheet

_MARKUP = re.compile(r"^(?:[>#]+ ?|[-+*•] )+|\*+|__|`+\w*")
_ROW = re.compile(r"^[|> *]*\d{1,3}(?:[-–]\d{1,3})? ?[.|),;:\t ]|^ *\|", re.MULTILINE)
_LINES = 600


def is_character_sheet(text: str) -> bool:
    """Half its lines are a sheet's, of more than one sort: a list of `Sword +1` is only loot."""
    if text.count("\n") > _LINES or _ROW.search(text):
        return False
    plain = (_MARKUP.sub("", " ".join(line[:400].split())).strip() for line in text.split("\n"))
    sorts = [_sort_of(line) for line in plain if line]
    found = list(filter(None, sorts))
    # Loot may hold a "Scroll, level 2" among its "+1" things, but a sheet opens with its level.
    opens = set(found) - {"tag", "level"} or found[:1] == ["level"]
    mixed = len(set(found)) > 1 or "whole" in found
    return mixed and bool(opens) and len(found) * 2 >= len(sorts)


def _sort_of(line: str) -> str:
    if is_whole_sheet(line):
        return "whole"
    return field_of(line) or ("level" if gives_level(line) else "")
