"""Imported tables, as a page of markdown that reads back with the same rows and odds."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from oracle.engine import limits
from oracle.engine.errors import Refusal
from oracle.store.imports.imported import Imported, Tally, count, some, visible
from oracle.store.tables import parse_tables
from oracle.store.tables.dice import can_roll, die_over

_LINK = re.compile(r"\[\[([^\[\]]*)\]\]")
_MARKS = re.compile(r"(\[\[[^\[\]]*\]\])|[|*_<]")


@dataclass(slots=True)
class Page:
    name: str
    dice: str
    rows: list[tuple[int, int, str]] = field(default_factory=list)
    credit: str = ""
    unrolled: list[str] = field(default_factory=list)
    """The rows that no roll gives."""

    def add(self, low: int | None, high: int | None, text: str) -> None:
        if low is None or high is None or low > high:
            self.unrolled.append(text or "(blank)")
        else:
            self.rows.append((low, high, visible(text) or "Nothing"))


def title(name: str) -> str:
    """A name that a link can hold."""
    return " ".join(re.sub(r"[\[\]|#^*_<`]", " ", visible(name)).split())[:150] or "Table"


def numbered_apart(names: list[str]) -> list[str]:
    """ "Loot" and "Loot 2", so that each can be drawn."""
    seen, apart = Counter[str](), []
    for name in names:
        seen[name.lower()] += 1
        apart.append(name if seen[name.lower()] == 1 else f"{name} {seen[name.lower()]}")
    return apart


def import_pages(pages: Sequence[Page], left_out: list[str]) -> Imported:
    given, rows = len(pages), sum(len(page.rows) for page in pages)
    if unrolled := [text for page in pages for text in page.unrolled]:
        left_out.append(f"{count(len(unrolled), 'row')} that no roll gives: {some(unrolled)}")
    if empty := [page.name for page in pages if not page.rows]:
        left_out.append(f"tables with no rows: {some(empty)}")
    if not (pages := [page for page in pages if page.rows]):
        raise Refusal("It holds no table with rows.")
    text = "\n".join(_markdown(page, left_out) for page in pages)
    written = {table.name.lower() for table in parse_tables(text, "the tables.md")}
    if lost := [page for page in pages if page.name.lower() not in written]:
        left_out.append(f"tables that are not read as such: {some([page.name for page in lost])}")
    links = (name for page in pages for *_, row in page.rows for name in _LINK.findall(row))
    if missing := [name for name in links if name.lower() not in written]:
        left_out.append(f"linked tables that are not in the file: {some(missing)}")
    tables = Tally("tables", given, len(pages) - len(lost))
    results = Tally("rows", rows + len(unrolled), rows - sum(len(page.rows) for page in lost))
    made, use = count(tables.written, "table"), "oracle table {} --list"
    return Imported(text, ".md", made, use, left_out, tallies=[tables, results])


def _markdown(page: Page, left_out: list[str]) -> str:
    # To both tools a d66 has 66 sides, which we write d066.
    dice = re.sub(r"d(666?)\b", r"d0\1", page.dice.replace(" ", ""))
    if not can_roll(dice) or die_over(dice).lower() != dice.lower().replace("d%", "d100"):
        low, high = min(row[0] for row in page.rows), max(row[1] for row in page.rows)
        if high - low >= limits.SIDES:
            raise Refusal(f"{page.name} passes the limit of {limits.SIDES:,} sides.")
        dice = re.sub(r"d(666?)\b", r"d0\1", f"d{high - low + 1}{low - 1:+}").removesuffix("+0")
        if page.dice:
            left_out.append(f"the formula {page.dice[:60]} of {page.name}, which rolls {dice} here")
    lines = [f"## {page.name}", "", f"| {dice} | Result |", "|---|---|"]
    for low, high, text in _apart(page.rows):
        numbers = str(low) if low == high else f"{low}-{high}" if low >= 0 else f"{low} to {high}"
        lines.append(f"| {numbers} | {_cell(text)} |")
    return "\n".join([*lines, *(["", f"{_cell(page.credit)}."] if page.credit else []), ""])


def _apart(rows: list[tuple[int, int, str]]) -> list[tuple[int, int, str]]:
    """Where ranges overlap, a roll gives all of their results."""
    edges = sorted({edge for low, high, _ in rows for edge in (low, high + 1)})
    texts: list[list[str]] = [[] for _ in edges]
    for low, high, text in rows:
        for at in range(bisect_left(edges, low), bisect_left(edges, high + 1)):
            texts[at].append(text)
    spans = zip(pairwise(edges), texts, strict=False)
    return [(start, stop - 1, "; ".join(each)) for (start, stop), each in spans if each]


def _cell(text: str) -> str:
    text = " ".join(visible(text).split())
    return _MARKS.sub(lambda mark: mark[1] or f"\\{mark[0]}", text)
