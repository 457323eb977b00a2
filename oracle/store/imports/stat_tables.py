"""Stat blocks that are laid out as tables or in columns, rewritten with one statistic to a line."""

import csv
import html
import re
from collections.abc import Iterator
from typing import NamedTuple

ARMOR = r"(?:A?AC|armou?r class)"
HIT_DICE = r"(?:HD|hit dic?e)"
CHALLENGE = r"(?:CR|challenge(?: rating)?)"
_LABELS = (
    rf"{ARMOR}|{HIT_DICE}|{CHALLENGE}|(?:no\.? of |# ?)?(?:attacks?|att?k?s?)|damage(?:/attacks?)?|"
    r"dmg|dam|move(?:ment)?|mv|morale|ml|thac0|saves?(?: as)?|saving throws?|alignment|xp|hp|"
    r"hit points|speed|treasure(?: type)?|(?:no\.?|number) (?:appearing|enc\.?)|frequency|size"
)
LABEL = re.compile(rf"(?:{_LABELS})(?!\w)", re.IGNORECASE)
_ASIDE = r"(?: ?[(\[][^()\[\]]*[)\]])?[:.]?"
_BARE_LABEL = re.compile(rf"(?:{_LABELS}){_ASIDE}", re.IGNORECASE)
_RATING = re.compile(rf"(?:{HIT_DICE}|{CHALLENGE})(?!\w)", re.IGNORECASE)
_NAME_HEAD = re.compile(r"(?:name|monster|creature|foe|enemy|npc|beast)s?(?: name)?:?", re.I)
_NO_NAME = re.compile(r"(?:stat(?:istic)?|attribute|value|field|property|trait)s?|[\W_]*", re.I)
_NAME_FIELD = re.compile(r"""^(?:name|title): +["']?([^:"|]+?)["']?$""", re.IGNORECASE)
_VALUE = re.compile(r"[-–−]?[\d½¼⅛]")
_NOT_A_NAME = re.compile(r":|\.$|(?: \S+){7}")
_MOST_COLUMNS = 50
_MOST_CELL_LINES = 30
_RULE = re.compile(r"[\s|+:=-]*")
_EMPHASIS = re.compile(r"[*_`]+|</?[bi]>|\\")
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)|\[\[([^\[\]]*)\]\]")


class Line(NamedTuple):
    number: int
    text: str
    names: bool = False
    """It is the name of a row or a column of a table, and so begins a block."""


class _Row(NamedTuple):
    number: int
    cells: list[str]


def straightened(text: str) -> Iterator[Line]:
    """Every line, without emphasis. The cells of a table are gathered under their creatures."""
    table: list[_Row] = []
    header: _Row | None = None
    """The last that had a creature on each row. Its rows may go on after a gap or a subheading."""
    gap: list[Line] = []
    for row in _rows(text):
        is_row = len(row.cells) > 1
        if table and not any(row.cells):
            gap.append(Line(row.number, ""))
            continue
        if not (is_row and table) or (gap and not _goes_on(table, row)):
            yield from (*_read(table), *gap)
            table = [header] if header and _fits(header, row) else []
        gap = []
        if is_row:
            header = row if _heads_rows(row) else header
            table.append(row)
        else:
            yield Line(row.number, "".join(row.cells))
    yield from _read(table)


def _rows(text: str) -> Iterator[_Row]:
    lines = [_plain(line[:2000]) for line in text.split("\n")]
    separator, at = "", 0
    while at < len(lines):
        line, taken = lines[at], 1
        separator = separator or _separator(line)
        if separator and separator in line:
            cells, taken = _record(lines[at : at + _MOST_CELL_LINES], separator)
        elif "|" in line:
            cells = line.strip().removeprefix("|").removesuffix("|").split("|")
        else:
            cells = re.split(r"\t+| {2,}", _NAME_FIELD.sub(r"# \1", line).strip())
        if not (line.strip() and _RULE.fullmatch(line)):
            yield _Row(at + 1, [" ".join(cell.split()) for cell in cells])
        at += taken


def _plain(line: str) -> str:
    return _EMPHASIS.sub("", _LINK.sub(r"\1\2", html.unescape(line))).lstrip(">").rstrip()


def _record(lines: list[str], separator: str) -> tuple[list[str], int]:
    """A spreadsheet's first row, and how many lines it takes, since a cell may hold several."""
    reader = csv.reader(
        (f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return lines[0].split(separator), 1


def _goes_on(table: list[_Row], row: _Row) -> bool:
    """Whether a row after a blank line is more of the same table."""
    if _heads_rows(table[0]):
        return _fits(table[0], row)
    label = LABEL.match(row.cells[0])
    return bool(label and not any(each.cells[0].startswith(label[0]) for each in table[-30:]))


def _fits(header: _Row, row: _Row) -> bool:
    under = (
        cell for label, cell in zip(header.cells, row.cells, strict=False) if _RATING.match(label)
    )
    is_as_wide = len(row.cells) == len(header.cells) and not LABEL.match(row.cells[0])
    return is_as_wide and any(map(_VALUE.match, under))


def _separator(line: str) -> str:
    """That of a spreadsheet, if the line is its header."""
    if not _RATING.search(line):
        return ""
    heads = {mark: [cell.strip(' "') for cell in line.split(mark)] for mark in ",;"}
    return next((m for m in heads if sum(map(_is_label, heads[m])) > 1), "")


def _is_label(cell: str) -> bool:
    return bool(_BARE_LABEL.fullmatch(cell))


def _read(table: list[_Row]) -> Iterator[Line]:
    """Each part of a table. One begins at a header of labels, or at a row of names."""
    start = 0
    for at, row in enumerate(table):
        if at and (
            _heads_rows(row)
            or (_heads_columns(table[at : at + 2]) and not _heads_rows(table[start]))
        ):
            yield from _part(table[start:at])
            start = at
    yield from _part(table[start:]) if table else ()


def _part(table: list[_Row]) -> Iterator[Line]:
    if _heads_rows(table[0]):
        return _by_rows(table)
    return _by_columns(table)


def _heads_rows(row: _Row) -> bool:
    labels = [cell for cell in row.cells if _is_label(cell)]
    valued = any(map(_VALUE.match, row.cells))
    return len(labels) > 1 and any(map(_RATING.match, labels)) and not valued


def _heads_columns(rows: list[_Row]) -> bool:
    """A row of names, with a statistic under it."""
    first = rows[0].cells[0]
    return (
        len(rows) > 1
        and bool(LABEL.match(rows[1].cells[0]))
        and bool(_NO_NAME.fullmatch(first) or _NAME_HEAD.fullmatch(first))
    )


def _by_rows(table: list[_Row]) -> Iterator[Line]:
    """A creature on each row, under a header of labels."""
    heads = table[0].cells
    for number, cells in table[1:]:
        # In aligned text, the header may have nothing over the names.
        labels = [""] * (len(cells) > len(heads) and _is_label(heads[0])) + heads
        pairs = list(zip(labels, cells, strict=False))
        named = [cell for label, cell in pairs if _NAME_HEAD.fullmatch(label)]
        named += [cell for label, cell in pairs if not _is_label(label) and cell[:1].isalpha()]
        if named and (
            len(table) > 2 or not _is_label(labels[0]) or any(map(_NAME_HEAD.fullmatch, heads))
        ):
            yield Line(number, named[0], names=True)
        for label, cell in pairs:
            if _is_label(label):
                yield Line(number, f"{LABEL.findall(label)[0]}: {cell}")


def _by_columns(table: list[_Row]) -> Iterator[Line]:
    """A statistic on each row, for one creature or for several side by side."""
    rated = [_paired(row.cells) for row in table if any(map(_RATING.match, row.cells))]
    width = max((sum(map(bool, map(_RATING.match, pairs))) for pairs in rated), default=0)
    head, names = table[0], []
    if (
        width
        and not any(map(LABEL.match, head.cells))
        and not any(map(_NOT_A_NAME.search, head.cells))
    ):
        cells = [cell for cell in head.cells if not _NO_NAME.fullmatch(cell)]
        names = [c for c in cells if not _NAME_HEAD.fullmatch(c) and c[0].isalpha()]
        width = max(width, len(names) - 1)
        table = table[1:]
    names = names[-width:] if len(names) >= width else []
    if not 1 < width <= _MOST_COLUMNS:
        yield from (Line(head.number, name, names=True) for name in names)
        for number, cells in table:
            is_stats = width and (LABEL.match(cells[0]) or ":" in cells[0])
            yield from (
                Line(number, t) for t in (_paired(cells) if is_stats else [" ".join(cells)])
            )
        return
    for column in range(width):
        yield Line(head.number, names[column] if names else "", names=True)
        for number, cells in table:
            # A value that they share may be written once.
            if pairs := _paired(cells):
                yield Line(number, pairs[column] if len(pairs) >= width else pairs[0])


def _paired(cells: list[str]) -> list[str]:
    """Each value with its label, which is the nearest on its left."""
    pairs, label = [], ""
    for at, cell in enumerate(cells):
        if _is_label(cell) or cell.endswith(":") or (not at and not re.search(r"[:\d]", cell)):
            label = (LABEL.findall(cell)[0] if _is_label(cell) else cell.rstrip(":")) + ": "
        elif re.match(r"[^\W\d][\w. /]*:", cell) or LABEL.match(cell):
            pairs.append(cell)
            label = cell.partition(":")[0] + ": " if ":" in cell else ""
        elif cell:
            pairs.append(label + cell)
    return pairs
