"""Imported tables, as a page of markdown that reads back with the same rows and odds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from oracle.engine import limits
from oracle.engine.errors import Refusal
from oracle.engine.telling import printable
from oracle.store.imports.imported import Imported, count, some
from oracle.store.tables import parse_tables
from oracle.store.tables.dice import can_roll, die_over

_MARKS = re.compile(r"(\[\[[^\[\]]*\]\])|[|*_<]")


@dataclass(slots=True)
class Page:
    name: str
    dice: str
    rows: list[tuple[int, int, str]] = field(default_factory=list)
    credit: str = ""


def title(name: str) -> str:
    """A name that a link can hold."""
    return " ".join(re.sub(r"[\[\]|#^*_<`]", " ", printable(name)).split())[:150] or "Table"


def import_pages(pages: Sequence[Page], left_out: list[str]) -> Imported:
    if empty := [page.name for page in pages if not page.rows]:
        left_out.append(f"tables with no rows: {some(empty)}")
    if not (pages := [page for page in pages if page.rows]):
        raise Refusal("It holds no table with rows.")
    text = "\n".join(_markdown(page, left_out) for page in pages)
    made = count(len(parse_tables(text, "the tables.md")), "table")
    return Imported(text, ".md", made, "oracle table {} --list", left_out)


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
    parts = []
    for start, stop in pairwise(edges):
        if texts := [text for low, high, text in rows if low <= start <= high]:
            parts.append((start, stop - 1, "; ".join(texts)))
    return parts


def _cell(text: str) -> str:
    text = " ".join(printable(text.encode("utf-8", "replace").decode()).split())
    return _MARKS.sub(lambda mark: mark[1] or f"\\{mark[0]}", text)
