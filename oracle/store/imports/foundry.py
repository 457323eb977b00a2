"""Foundry VTT's roll tables. Up to version 12 a result has `text`; from 13, a `name` and more."""

import re
from typing import Any

from pydantic import AliasChoices, Field

from oracle.store.imports.foundry_text import Teller
from oracle.store.imports.imported import Foreign, Imported, some
from oracle.store.imports.table_pages import Page, import_pages, numbered_apart, title


class _Result(Foreign, coerce_numbers_to_str=True):
    range: tuple[int | None, ...] = ()
    """Foundry draws by this. A `weight` only helps it to work the ranges out, and goes stale."""
    text: str = ""
    name: str = ""
    description: str = ""
    leads_to: str = Field(
        "", validation_alias=AliasChoices("documentUuid", "documentCollection", "collection")
    )
    document: str = Field(
        "", validation_alias=AliasChoices("documentUuid", "documentId", "resultId")
    )
    img: str = ""

    @property
    def document_id(self) -> str:
        return self.document.rpartition(".")[2]


class _Table(Foreign):
    id: str = Field("", alias="_id")
    name: str
    formula: str = ""
    description: str = ""
    replacement: bool = True
    results: list[_Result]


def is_table(document: Any) -> bool:
    return isinstance(document, dict) and {"name", "results"} <= document.keys()


def documents_in(data: Any) -> list[Any]:
    """The file's own, with the tables of any Adventure in its place."""
    found = []
    for each in data if isinstance(data, list) else [data]:
        inner = each.get("tables") if isinstance(each, dict) else None
        found += inner if isinstance(inner, list) and inner else [each]
    return found


def import_tables(data: Any) -> Imported:
    documents = documents_in(data)
    tables = [_Table.model_validate(each) for each in documents if is_table(each)]
    names = numbered_apart([title(table.name) for table in tables])
    by_id = {table.id: name for table, name in zip(tables, names, strict=True) if table.id}
    teller, pages, linked = Teller(by_id), [], []
    for table, name in zip(tables, names, strict=True):
        # Foundry's r rerolls once, and its x explodes.
        formula = re.sub(r"(?<=\d)x", "!", re.sub(r"(?<=\d)r(?!r)", "ro", table.formula))
        pages.append(page := Page(name, formula))
        for result in table.results:
            low, high, *_ = (*result.range, None, None)
            page.add(low, high, text := _text(result, teller, by_id))
            if result.leads_to and not text.startswith("[["):
                linked.append(teller.plain(result.name or result.text))
    others = [each for each in documents if isinstance(each, dict) and not is_table(each)]
    dropped = {
        "documents that are not roll tables": [str(each.get("name", "?")) for each in others],
        "the documents behind these results, which keep their names": linked,
        "what these links lead to, since they have no names": teller.nameless,
        "drawing without replacement, in": [t.name for t in tables if not t.replacement],
        "the description of": [table.name for table in tables if table.description],
    }
    left_out = [f"{what}: {some(each)}" for what, each in dropped.items() if each]
    left_out += ["pictures"] if any(r.img for table in tables for r in table.results) else []
    return import_pages(pages, left_out)


def _text(result: _Result, teller: Teller, tables: dict[str, str]) -> str:
    parts = map(teller.plain, (result.name, result.description or result.text))
    words = list(dict.fromkeys(filter(None, parts)))
    if name := tables.get(result.document_id):
        words[:1] = [f"[[{name}]]"]
    elif words and "RollTable" in result.leads_to:
        words[0] = f"[[{title(words[0])}]]"
    return ": ".join(words)
