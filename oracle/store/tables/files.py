"""All the tables in one file."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from oracle.engine import limits
from oracle.engine.errors import Refusal
from oracle.engine.sheet_lines import field_of
from oracle.engine.tables import Table
from oracle.store.character_sheets import is_character_sheet
from oracle.store.doubts import gathered
from oracle.store.tables.bare import settle
from oracle.store.tables.draft import Draft, finish
from oracle.store.tables.names import name_key
from oracle.store.tables.pages import read_page
from oracle.store.tables.sheets import read_sheet
from oracle.store.text import JSON, check_lines, is_foreign_yaml, read_text

_MARKDOWN = (".md", ".markdown")
_SHEETS = (".csv", ".tsv")
_SHEET_HEAD = re.compile(r"(?:\d?d\d+|roll)[,;]\S", re.IGNORECASE)
SUFFIXES = (*_MARKDOWN, *_SHEETS, ".txt")


class IsParty(Refusal):
    """Characters, where tables were asked for."""


def read_tables(path: Path | str, *, by_line: bool | None = None) -> list[Table]:
    """A doubt about the file stays with each of its tables, to be shown when that one is used."""
    with gathered() as doubts:
        tables = parse_tables(read_text(path), str(path), by_line=by_line)
    return [_doubted(table, doubts) for table in tables] if doubts else tables


def _doubted(table: Table, doubts: list[str]) -> Table:
    columns = tuple(_doubted(column, doubts) for column in table.columns)
    return replace(table, warnings=(*doubts, *table.warnings), columns=columns)


def parse_tables(
    text: str, source: str = "pasted text", *, by_line: bool | None = None
) -> list[Table]:
    """The ending of `source` tells the format; with none, it is plain text.

    `by_line` says whether bare lines make a table. By default they do, except in markdown.
    """
    if form := "JSON" if JSON.match(text) else "YAML" if is_foreign_yaml(text, source) else "":
        raise Refusal(f"{source} is {form}. If it is another tool's, `oracle import` may read it.")
    check_lines(text, source)
    suffix = Path(source).suffix.lower()
    markdown = suffix in _MARKDOWN
    try:
        if suffix in _SHEETS or _SHEET_HEAD.match(text):
            drafts = read_sheet(text)
        else:
            by_line = not markdown if by_line is None else by_line
            drafts = read_page(text, markdown=markdown, by_line=by_line)
    except Refusal as refusal:
        raise Refusal(f"{source}, {refusal}") from None
    drafts = _rejoined(drafts)
    if is_character_sheet(text) and not (drafts := list(filter(_is_no_sheet, drafts))):
        raise IsParty(f"{source} reads as a party, not a table. If it is a table, number its rows.")
    for draft in drafts:
        if draft.bare:
            settle(draft, Path(source).stem, may_be_premise=suffix not in _SHEETS)
    _name_apart(drafts, Path(source).stem)
    return [finish(draft, source) for draft in drafts]


def _is_no_sheet(draft: Draft) -> bool:
    """A note may hold a character, and then a list under a heading of its own."""
    texts = (cell for entry in draft.entries for cell in entry.cells)
    return bool(draft.aliases) and not field_of(f"{draft.name}:") and not any(map(field_of, texts))


def _rejoined(drafts: list[Draft]) -> list[Draft]:
    """A page break or a paragraph may cut a table in two."""
    whole = drafts[:1]
    for draft in drafts[1:]:
        last = whole[-1]
        same = (draft.name, draft.variant) == (last.name, last.variant)
        if not (same and draft.die in ("", last.die) and last.absorb(draft)):
            whole.append(draft)
    return whole


def _name_apart(drafts: list[Draft], stem: str) -> None:
    """Two tables under one heading become "Loot (Gems)" and "Loot (Art)", or "Loot 2"."""
    for draft in drafts:
        draft.name = (draft.name or stem)[: limits.NAME_CHARS]
    names = Counter(draft.name for draft in drafts)
    variants = Counter((draft.name, draft.variant) for draft in drafts)
    seen = Counter[str]()
    for draft in drafts:
        if names[draft.name] > 1 and draft.variant and variants[draft.name, draft.variant] == 1:
            draft.aliases.append(draft.variant)
            draft.name += f" ({draft.variant[: limits.NAME_CHARS]})"
        name = draft.name
        while seen[name_key(draft.name)]:
            seen[name_key(name)] += 1
            draft.name = f"{name} {seen[name_key(name)]}"
        seen[name_key(draft.name)] += 1
