"""Foundry VTT's roll tables. Up to version 12 a result has `text`; from 13, a `name` and more."""

import re
from html.parser import HTMLParser
from typing import Any

from pydantic import AliasChoices, Field

from oracle.store.imports.imported import Foreign, Imported, some
from oracle.store.imports.table_pages import Page, import_pages, title

_REFERENCE = re.compile(r"[@&]\w+\[([^\[\]]*)\](?:\{([^{}]*)\})?")
_INLINE_ROLL = re.compile(r"\[\[(?:/\w+ )?([^\[\]#]*)[^\[\]]*\]\](?:\{[^{}]*\})?")
_INLINE_TAGS = ("a", "b", "code", "em", "i", "s", "span", "strong", "sub", "sup", "u")


class _Result(Foreign):
    range: tuple[int, ...] = ()
    """Foundry draws by this. A `weight` only helps it to work the ranges out, and goes stale."""
    text: str = ""
    name: str = ""
    description: str = ""
    leads_to: str = Field(
        "", validation_alias=AliasChoices("documentUuid", "documentCollection", "collection")
    )
    img: str = ""


class _Table(Foreign):
    name: str
    formula: str = ""
    description: str = ""
    replacement: bool = True
    results: list[_Result]


class _Words(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.text, self._in_code = "", False
        self.feed(html)
        self.close()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)
        self._in_code = tag in ("script", "style")

    def handle_endtag(self, tag: str) -> None:
        self._in_code = False
        self.text += "" if tag in _INLINE_TAGS else " "

    def handle_data(self, data: str) -> None:
        self.text += "" if self._in_code else data


def import_tables(data: Any) -> Imported:
    tables = [_Table.model_validate(each) for each in (data if isinstance(data, list) else [data])]
    results = [result for table in tables for result in table.results]
    names = {title(table.name) for table in tables}
    linked = [_text(r) for r in results if r.leads_to and title(r.name or r.text) not in names]
    dropped = {
        "results with no range": [_text(result) for result in results if not _is_ranged(result)],
        "the documents behind these results, which keep their names": linked,
        "drawing without replacement, in": [t.name for t in tables if not t.replacement],
        "the description of": [table.name for table in tables if table.description],
    }
    left_out = [f"{what}: {some(each)}" for what, each in dropped.items() if each]
    left_out += ["pictures"] if any(result.img for result in results) else []
    return import_pages([_page(table) for table in tables], left_out)


def _page(table: _Table) -> Page:
    # Foundry's r rerolls once, and its x explodes.
    formula = re.sub(r"(?<=\d)r(?!r)", "ro", table.formula)
    rows = [(r.range[0], r.range[1], _text(r)) for r in table.results if _is_ranged(r)]
    return Page(title(table.name), re.sub(r"(?<=\d)x", "!", formula), rows)


def _is_ranged(result: _Result) -> bool:
    return len(result.range) == 2 and result.range[0] <= result.range[1]


def _text(result: _Result) -> str:
    parts = (_plain(html) for html in (result.name, result.description or result.text))
    words = list(dict.fromkeys(filter(None, parts)))
    if words and "RollTable" in result.leads_to:
        words[0] = f"[[{title(words[0])}]]"
    return ": ".join(words)


def _plain(html: str) -> str:
    def label(found: re.Match[str]) -> str:
        name = found[2] or found[1].rpartition(".")[2]
        return f"[[{title(name)}]]" if "RollTable" in found[0] else name

    return " ".join(_REFERENCE.sub(label, _INLINE_ROLL.sub(r"\1", _Words(html).text)).split())
