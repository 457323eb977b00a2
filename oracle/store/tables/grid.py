"""Tables that come in cells, from markdown or a spreadsheet: which columns are the numbers?"""

import re
from itertools import pairwise
from typing import NamedTuple

from oracle.engine.errors import Refusal
from oracle.store.tables.dice import die_in, die_over
from oracle.store.tables.draft import Draft, Entry
from oracle.store.tables.ranges import read_spans
from oracle.store.tables.weights import (
    IN_UNITS,
    is_load,
    is_total,
    weight_column,
    weight_doubt,
    weighted,
)

_COLUMNS = 100
_CELLS = 200_000
_ROLL_HEAD = re.compile(
    r"(?:di(?:c?e)[: ]*)?(?:roll|di(?:c?e)|range|#|no\.?)?[ :(]*(?:\d*d(?:[\d%]|f\b).*)?"
)
_RESULT_HEAD = re.compile(r"(?:result|name|item|entry|description|text|outcome|value)s?")
_BOUNDS = (["min", "max"], ["from", "to"], ["low", "high"], ["floor", "ceiling"])
_BLANK = ("", "-", "–", "—")


class Cells(NamedTuple):
    line: int
    cells: list[str]


def heads_numbers(cell: str) -> bool:
    """Whether a cell reads like "d20", "Roll (2d6)" or "dice: 1d300"."""
    return 0 < len(cell) < 40 and bool(_ROLL_HEAD.fullmatch(cell.lower().strip("`")))


def heads_column(cell: str) -> bool:
    """Whether a cell reads like the heading of a lone column: "Result", "Name" or "d20"."""
    return bool(_RESULT_HEAD.fullmatch(cell.lower())) or (heads_numbers(cell) and " " not in cell)


def read_grid(rows: list[Cells], *, headed: bool | None = None) -> list[Draft]:
    """`headed` says whether the first row is headings, where the format tells."""
    rows = _squared(rows)
    if rows and not any(rows[0].cells):
        rows, headed = rows[1:], None if heads_numbers(rows[1].cells[0]) else False
    if not rows:
        return []
    if _has_upper_headings(rows):
        rows, headed = (
            [Cells(rows[1].line, [c.strip("*_") for c in rows[1].cells]), *rows[2:]],
            True,
        )
    if [cell.lower() for cell in rows[0].cells[:2]] in _BOUNDS:
        rows = [Cells(line, ["-".join(filter(None, c[:2])), *c[2:]]) for line, c in rows]
        rows[0].cells[0] = "Roll"
    if guessed := headed is None:
        headed = _looks_headed(rows)
    heads = rows[0].cells if headed else [""] * len(rows[0].cells)
    body = [row for row in rows[bool(headed) :] if any(row.cells) and row.cells != heads]
    if not body:
        return []
    weights = weight_column(heads, [row.cells for row in body])
    numbers = _number_columns(heads, body)
    if weights is None or numbers not in ([], [weights]):
        weights = None
    load = weights is not None and is_load(weights, heads, [row.cells for row in body])
    if weights is not None and not load:
        drafts = [weighted(weights, heads, list(body))]
    elif load or not numbers or len(heads) == 1:
        die = die_in(heads[0]) if heads_numbers(heads[0]) else ""
        drafts = [Draft(0, [Entry((), row.cells) for row in body], heads, die)]
        if guessed and headed and is_prose(heads):
            doubt = f"takes '{', '.join(heads)[:60]}' for headings. If it is a result, quote it"
            drafts[0].faults.append((rows[0].line, doubt))
    elif square := _square(heads, body) or _two_dice(heads, body):
        drafts = [square]
    else:
        drafts = _joined([_numbered(n, numbers, heads, body) for n in numbers])
    for draft in drafts:
        draft.line = rows[0].line
    if weights is not None:
        doubt = weight_doubt(weights, heads, [row.cells for row in body], load=load)
        drafts[0].faults += [(rows[0].line, doubt)] if doubt else []
    return [draft for draft in drafts if draft.entries]


def _squared(rows: list[Cells]) -> list[Cells]:
    """Rows of one length, without the columns that are empty all the way down."""
    used = sorted({n for row in rows for n, cell in enumerate(row.cells) if cell})
    if len(used) > _COLUMNS or len(used) * len(rows) > _CELLS:
        limit = f"{_COLUMNS} columns or {_CELLS:,} cells"
        raise Refusal(f"line {rows[0].line}: this table passes the limit of {limit}.")
    return [
        Cells(line, [cells[n] if n < len(cells) else "" for n in used])
        for line, cells in rows
        if used
    ]


def _has_upper_headings(rows: list[Cells]) -> bool:
    """Whether the die or the weights are headed in the second row, and the first only groups."""
    if len(rows) < 4 or len(rows[0].cells) < 2 or read_spans(rows[0].cells[0]):
        return False
    body = [row.cells for row in rows[2:]]

    def heads(row: Cells) -> bool:
        cells = [cell.strip("*_") for cell in row.cells]
        over_ranges = heads_numbers(cells[0]) and bool(read_spans(body[0][0]))
        return over_ranges or weight_column(cells, body) is not None

    return heads(rows[1]) and not heads(rows[0])


def _looks_headed(rows: list[Cells]) -> bool:
    first = rows[0].cells
    return heads_column(first[0]) if len(first) == 1 else not read_spans(first[0])


def is_prose(heads: list[str]) -> bool:
    """Headings are short, and begin alike."""
    cases = {head[0].isupper() for head in heads if head[:1].isalpha()}
    return len(cases) > 1 or any(len(head.split()) > 2 or head.endswith(".") for head in heads)


def _number_columns(heads: list[str], body: list[Cells]) -> list[int]:
    """A column of prices or head counts is a result, though it holds numbers too."""
    found: list[int] = []
    top = 0
    for n, head in enumerate(heads):
        cells = [row.cells[n] for row in body if row.cells[n] not in _BLANK]
        spans = [each for cell in cells if (each := read_spans(cell))]
        if not spans or len(spans) * 2 < len(cells) or IN_UNITS.search(head):
            continue
        rising = all(one[-1][1] < other[0][0] for one, other in pairwise(spans))
        ranged = any(each[0][0] < each[0][1] for each in spans)
        has_results = n + 1 < len(heads)
        carries_on = bool(found) and rising and head == heads[found[0]] and spans[0][0][0] > top
        parallel = found[-1:] == [n - 1] and rising and ranged and spans[0][0][0] <= 1
        named = heads_numbers(head) and (not found or (has_results and head not in ("#", "No.")))
        first = n == 0 and not (head and any(map(die_in, filter(heads_numbers, heads[1:]))))
        if first or named or (has_results and (carries_on or parallel)):
            found.append(n)
            top = spans[-1][-1][1]
    return found if len(found) < len(heads) else found[:1]


def _numbered(column: int, numbers: list[int], heads: list[str], body: list[Cells]) -> Draft:
    """The results are the columns up to the next numbers, or all others for a lone set."""
    results = [n for n in range(len(heads)) if n not in numbers]
    if len(numbers) > 1 and (first := next((n for n in results if n > column), None)):
        end = next((n for n in numbers if n > first), len(heads))
        results = list(range(first, end))
    draft = Draft(0, [], [heads[n] for n in results], die_over(heads[column]))
    draft.variant = heads[results[0] if heads_numbers(heads[column]) else column]
    for line, cells in body:
        texts = [cells[n] for n in results]
        if spans := read_spans(cells[column]):
            draft.entries.append(Entry(spans, texts))
        elif cells[column] not in _BLANK:
            draft.faults.append((line, f"leaves out '{cells[column][:40]}', which is no range"))
        elif len(numbers) == 1 and draft.entries and not cells[column] and not is_total(cells):
            last = draft.entries[-1]
            if len(last.cells[0]) < 5000:
                last.cells = [f"{a} {b}".strip() for a, b in zip(last.cells, texts, strict=True)]
    return draft


def _joined(drafts: list[Draft]) -> list[Draft]:
    """1-10 beside 11-20 is one table. 1-10 beside 1-10 is two."""
    joined = drafts[:1]
    for draft in drafts[1:]:
        if not joined[-1].absorb(draft):
            joined.append(draft)
    return joined


def _square(heads: list[str], body: list[Cells]) -> Draft | None:
    """A d66 laid out with one die down the side and the other along the top."""
    faces = list("123456")
    if heads[1:] != faces or [row.cells[0] for row in body] != faces:
        return None
    entries = [
        Entry(((tens * 10 + ones, tens * 10 + ones),), [cell])
        for tens, row in enumerate(body, 1)
        for ones, cell in enumerate(row.cells[1:], 1)
    ]
    return Draft(0, entries, die="d66")


def _two_dice(heads: list[str], body: list[Cells]) -> Draft | None:
    """A d66 with a column for each die. The first is often written only where it changes."""
    if len(heads) < 3 or [die_in(head).removeprefix("1") for head in heads[:2]] != ["d6", "d6"]:
        return None
    entries, tens = [], None
    for _, cells in body:
        tens, ones = read_spans(cells[0]) or tens, read_spans(cells[1])
        if not tens or not ones:
            return None
        faces = [face for face in range(1, 7) if any(low <= face <= high for low, high in tens)]
        spans = tuple((n * 10 + low, n * 10 + high) for n in faces for low, high in ones)
        entries += [Entry(spans, cells[2:])] if spans else []
    return Draft(0, entries, heads[2:], "d66")
