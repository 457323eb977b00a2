"""CSV and TSV, as spreadsheets save them: any separator, titles, several tables down one sheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import takewhile

from oracle.engine.errors import Refusal
from oracle.store.tables.dates import undated
from oracle.store.tables.draft import Draft
from oracle.store.tables.grid import Cells, heads_column, heads_numbers, is_prose, read_grid
from oracle.store.tables.lists import is_title
from oracle.store.tables.ranges import read_spans

_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'"?sep=([^\n"])"?[,;\t]*\n', re.IGNORECASE)
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_STAMP = re.compile(r"(?:exported|generated|created|updated|source|author|date) ?:", re.IGNORECASE)
_FORMULA = re.compile(r'="(.*)"')


def read_sheet(text: str) -> list[Draft]:
    text = _FENCE.sub("", text)
    declared = _DECLARED.match(text)
    text = "\n" + text[declared.end() :] if declared else text
    separator = declared[1] if declared else max(_SEPARATORS, key=lambda each: _fit(text, each))
    drafts = []
    every_row = undated(_rows(text, separator))
    if _is_one_column(every_row, text, separator):
        glue = f"{separator.strip()} "
        every_row = [Cells(line, [glue.join(filter(None, cells))]) for line, cells in every_row]
    lone = all(sum(map(bool, row.cells)) < 2 for row in every_row)
    for title, rows in [_titled_column(every_row)] if lone else _blocks(every_row):
        for draft in read_grid(_rejoined(rows, separator)):
            draft.name = "" if _STAMP.match(title) else title
            draft.bare = lone and len(draft.heads) == 1
            drafts.append(draft)
    return drafts


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How many of the first lines the separator parts from a range, and how many it cuts alike."""
    lines = [line.split(separator) for line in text[:20_000].split("\n")[:50] if separator in line]
    alike = max(Counter(map(len, lines)).values(), default=0)
    return sum(bool(read_spans(cells[0])) for cells in lines), alike + (separator == ",")


def _rows(text: str, separator: str) -> list[Cells]:
    # Text between tabs is seldom quoted, so a quote there is usually part of the result.
    for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE):
        reader = csv.reader(
            io.StringIO(text), delimiter=separator, quoting=quoting, skipinitialspace=True,
            strict=True,
        )  # fmt: skip
        try:
            return [Cells(reader.line_num, [_cell(cell) for cell in row]) for row in reader]
        except (csv.Error, ValueError) as error:
            fault = f"line {reader.line_num}: {error}."
    raise Refusal(fault)


def _is_one_column(rows: list[Cells], text: str, separator: str) -> bool:
    """Typed by hand, with commas in some of its sentences. Only a title would be a lone cell."""
    rows = [row for row in rows if any(row.cells)]
    cut = [len(row.cells) > 1 for row in rows]
    numbered = sum(any(map(read_spans, row.cells)) for row in rows) * 2 >= sum(cut) + 1
    if not any(cut) or numbered or any(heads_numbers(row.cells[0]) for row in rows[:1]):
        return False
    if sum(any(row.cells[1:]) for row in rows) == 1 < len(rows) - 1 and any(rows[0].cells[1:]):
        return is_prose(rows[0].cells)  # A spreadsheet has opened it, and cut the one sentence.
    spaced = not re.search(rf"{re.escape(separator)}(?! |[0-9]{{3}})", text)
    return spaced and not all(cut[cut.index(True) :])


def _cell(text: str) -> str:
    text = " ".join(text.split())
    return found[1] if (found := _FORMULA.fullmatch(text)) else text


def _titled_column(rows: list[Cells]) -> tuple[str, list[Cells]]:
    """What stands above a column's heading, or apart from its results, is a title and notes."""
    places = [n for n, row in enumerate(rows) if any(row.cells)]
    filled = [rows[n] for n in places]
    texts = ["".join(row.cells) for row in filled]
    gaps = [n for n in range(1, len(places)) if places[n] > places[n - 1] + 1]
    start = next((n for n, text in enumerate(texts[:4]) if heads_column(text)), None)
    if start is None or start > len(texts) - 3:
        # Empty rows further down say that any one of them is only an empty row.
        apart = gaps and gaps[-1] <= min(3, len(texts) - gaps[-1] - 1) and is_title(texts[0])
        marked = takewhile(lambda text: text.startswith("# ") or text.endswith(":"), texts[:-1])
        start = gaps[-1] if apart else len(list(marked))
    if not start:
        return "", filled
    column = [Cells(row.line, [text]) for row, text in zip(filled, texts, strict=True)]
    return texts[0].strip("#: "), column[start:]


def _blocks(rows: list[Cells]) -> Iterator[tuple[str, list[Cells]]]:
    """Each table of a sheet, with the title above it."""
    rows = [row for row in rows if any(row.cells)]
    filled = [[cell for cell in row.cells if cell] for row in rows]
    if sum(len(cells) > 1 for cells in filled) * 3 < len(rows):
        yield "", rows
        return
    title, block, notes = "", list[Cells](), list[Cells]()
    for n, (row, cells) in enumerate(zip(rows, filled, strict=True)):
        if len(cells) == 1 and not read_spans(cells[0]):
            notes.append(row)
            continue
        if not block or _starts_anew(filled, n, block):
            if block:
                yield title, block
            title = next(filter(None, notes[0].cells)).lstrip("# ") if notes else ""
            block, notes = [], []
        block += [*notes, row]
        notes = []
    yield title, block + notes


def _starts_anew(filled: list[list[str]], n: int, block: list[Cells]) -> bool:
    """At headings or a title, if the numbers then start again."""
    headings = heads_numbers(filled[n][0]) and not any(map(read_spans, filled[n]))
    if not headings and len(filled[n - 1]) > 1:
        return False
    first = read_spans(filled[min(n + headings, len(filled) - 1)][0])
    last = read_spans(next(filter(None, block[-1].cells)))
    return bool(first and last and first[0][0] < last[0][0]) or (headings and not last)


def _rejoined(rows: list[Cells], separator: str) -> list[Cells]:
    """A file typed by hand leaves the commas in its results unquoted."""
    if not rows or separator == "\t":
        return rows
    width = len(rows[0].cells)
    if read_spans(rows[0].cells[0]) or width == 1:
        width = min(width, max(2, min(len(row.cells) for row in rows)))
    glue = f"{separator} "
    return [
        Cells(line, [*cells[: width - 1], glue.join(filter(None, cells[width - 1 :]))])
        for line, cells in rows
    ]
