"""Ranges that a spreadsheet took for dates: `1-5` saved as `5-Jan`, `1/5/2026` or `46027`."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from oracle.store.tables.dice import Span
from oracle.store.tables.grid import Cells, heads_numbers
from oracle.store.tables.ranges import read_spans

# How each month begins in English, German, French, Spanish, Italian, Portuguese and Dutch.
_MONTHS = (
    "jan|ene|gen|jän", "f[eé][bv]", "m[aä]r|mrz|mrt", "a[pvb]r", "ma[yig]|mei", "jun|juin|giu",
    "jul|juil|lug", "aug|ao[uû]|ago", "se[pt]", "o[ck]t|ott|out", "nov", "d[eéi][cz]",
)  # fmt: skip
_PART = r"([0-9]{1,4}|[^\W\d_]{3,9})"
_DATE = re.compile(
    rf"{_PART}[-/., ]{{1,2}}{_PART}(?:[-/., ]{{1,2}}([0-9]{{1,4}}))?\.?"
    r"(?:[ T](?:00?|12):00(?::00)?(?: am)?)?",
    re.IGNORECASE,
)
_DAY_COUNT = re.compile(r"4[0-9]{4}")
_DAY_ZERO = date(1899, 12, 30)


def undated(rows: Sequence[Cells]) -> list[Cells]:
    """The rows with such ranges put back. A column of real dates is left as it is."""
    mended = [Cells(line, list(cells)) for line, cells in rows]
    columns: dict[int, dict[int, str]] = {}
    for n, row in enumerate(rows):
        for column, cell in enumerate(row.cells):
            if cell:
                columns.setdefault(column, {})[n] = cell
    first = min(columns, default=0)
    for column, cells in columns.items():
        under_die = any(map(heads_numbers, cells.values()))
        if under_die or (column == first and len(columns) > 1):
            for n, (low, high) in _ranges(cells, under_die=under_die).items():
                mended[n].cells[column] = f"{low}-{high}"
    return mended


def _ranges(cells: dict[int, str], *, under_die: bool) -> dict[int, Span]:
    """With no die over them, dates are ranges only if each begins where the last one ended."""
    found: dict[int, Span] = {}
    top = 0
    for n, cell in cells.items():
        spans = read_spans(cell)
        is_day_count = bool(_DAY_COUNT.fullmatch(cell)) and top < 12
        if spans and not is_day_count:
            top = spans[-1][1]
        elif readings := _readings(cell, under_die=under_die):
            following = [span for span in readings if span[0] == top + 1]
            if not (following or under_die or (top == 0 and readings[0][0] == 2)):
                return {}
            found[n] = (following or readings)[0]
            top = found[n][1]
        elif not found and cell.lower() in ("date", "day", "when"):
            return {}
        else:
            top = 0  # A heading or a title, so another table may begin.
    return found


def _readings(cell: str, *, under_die: bool) -> list[Span]:
    """`1/11/2020` was typed as 1-11, or as 11-20. Day and month may come in either order."""
    if _DAY_COUNT.fullmatch(cell):
        cell = (_DAY_ZERO + timedelta(int(cell))).isoformat()
    if not (found := _DATE.fullmatch(cell)):
        return []
    parts = [part for part in found.groups() if part]
    if len(parts[0]) == 4 and parts[0].isdigit():
        parts = [*parts[1:], parts[0]]
    numbers = list(map(_number, parts))
    is_fraction = len(parts) == 2 and "".join(parts).isdigit()
    if 0 in numbers[:2] or (is_fraction and not (under_die and "/" in cell)):
        return []
    low, high = sorted(numbers[:2])
    if len(numbers) == 2:
        return [(low, high % 100)] if low <= min(12, high % 100) else []
    year = numbers[2] % 100
    by_year = [(high, year)] if low == 1 and high <= 12 < year else []
    by_day = [(low, high)] if low <= 12 and low < high <= 31 else []
    return by_year + by_day if year > 31 else by_day + by_year


def _number(part: str) -> int:
    """0 for a word that is no month."""
    if part.isdigit():
        return int(part)
    return next((n for n, name in enumerate(_MONTHS, 1) if re.match(name, part.lower())), 0)
