"""Datasworn's oracles. A row has `min` and `max` up to version 0.0.10, and a `roll` from 0.1."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import AliasChoices, AliasPath, Field

from oracle.engine import limits
from oracle.engine.names import listed
from oracle.store.imports.imported import Foreign, Imported, some
from oracle.store.imports.table_pages import Page, import_pages, numbered_apart, title

_LINK = re.compile(r"\[[⏵▶]?\s*([^\[\]]*)\]\(((?:[^()]|\([^()]*\))*+)\)")
_POSSESSIVE = re.compile(r"['’]s$")
_EMBED = re.compile(r"\{\{[^{}]*\}\}|\*+|__")
_OTHER_PARTS = (
    "moves",
    "assets",
    "npcs",
    "atlas",
    "truths",
    "rarities",
    "delve_sites",
    "site_themes",
    "site_domains",
)


class _FurtherRoll(Foreign):
    oracle: str = ""
    """Empty for the row's own table."""
    auto: bool = False
    number_of_rolls: int = Field(1, ge=0, le=20)


class _Row(Foreign, coerce_numbers_to_str=True):
    min: int | None = Field(None, validation_alias=AliasChoices(AliasPath("roll", "min"), "min"))
    max: int | None = Field(None, validation_alias=AliasChoices(AliasPath("roll", "max"), "max"))
    text: str = Field("", validation_alias=AliasChoices("text", "result"))
    text2: str = Field("", validation_alias=AliasChoices("text2", "detail"))
    text3: str = ""
    template: dict[str, Any] = Field({})
    oracle_rolls: tuple[_FurtherRoll, ...] = ()


class _Oracle(Foreign):
    id: str = Field("", validation_alias=AliasChoices("_id", "id"))
    dice: str = "1d100"
    rows: list[_Row] = Field(validation_alias=AliasChoices("rows", "table"))


class _Place(NamedTuple):
    """Where something is in a package."""

    keys: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    """Those of the collections that hold it, and then its own."""
    credit: str = ""


def import_oracles(data: Any) -> Imported:
    package = data if isinstance(data, dict) else {}
    top = package.get("_id") or package.get("id")
    found = list(_oracles(data, _Place((top if isinstance(top, str) else "",)), set()))
    names = _names_apart([place.names or ("Table",) for place, _ in found])
    # The YAML sources have no ids, which are made from the keys when a package is built.
    ids = (_plain_id(oracle.id or "/".join(place.keys)) for place, oracle in found)
    linker, pages = _Linker(dict(zip(ids, names, strict=True))), []
    for (place, oracle), name in zip(found, names, strict=True):
        pages.append(page := Page(name, oracle.dice, credit=place.credit))
        for row in oracle.rows:
            page.add(row.min, row.max, linker.text(row))
    left_out = []
    if parts := [part.replace("_", " ") for part in _OTHER_PARTS if package.get(part)]:
        left_out.append(f"its {listed(parts)}, apart from any oracles in them")
    if linker.missing:
        left_out.append(f"further rolls on tables that are not in the file: {some(linker.missing)}")
    return import_pages(pages, left_out)


def _oracles(data: Any, place: _Place, seen: set[int]) -> Iterator[tuple[_Place, _Oracle]]:
    """Moves and truths hold tables too, so every part is searched, but a YAML alias only once."""
    if not isinstance(data, dict | list) or id(data) in seen or len(place.keys) > limits.NESTING:
        return
    seen.add(id(data))
    if isinstance(data, dict):
        if isinstance(data.get("name"), str):
            place = place._replace(names=(*place.names, title(_words(data["name"]))))
        if credit := _credit(data.get("_source") or data.get("source") or data):
            place = place._replace(credit=credit)
        if isinstance(data.get("rows", data.get("table")), list):
            yield place, _Oracle.model_validate(data)
    for key, each in data.items() if isinstance(data, dict) else enumerate(data):
        if key != "rows":
            yield from _oracles(each, place._replace(keys=(*place.keys, str(key))), seen)


def _plain_id(id_: str) -> str:
    """The same for an id of any version, and for the keys that lead to its oracle."""
    steps = id_.rpartition(":")[2].split("/")
    return "/".join(step for step in steps if step not in ("oracles", "contents", "collections"))


def _words(markdown: str) -> str:
    return _LINK.sub(r"\1", markdown)


def _credit(source: Any) -> str:
    """Licences differ within one package, so each table keeps its own."""
    if not isinstance(source, dict) or "license" not in source:
        return ""
    authors = source["authors"] if isinstance(source.get("authors"), list) else []
    by = "".join(f", {author.get('name')}" for author in authors if isinstance(author, dict))
    return f"From {source.get('title', 'Datasworn')}{by}. Licence: {source['license'] or 'none'}"


def _names_apart(paths: list[tuple[str, ...]]) -> list[str]:
    """ "Action", but "Desert World: Feature" and "Ice World: Feature"."""
    uses = Counter(": ".join(path[-n:]).lower() for path in paths for n in range(1, len(path) + 1))
    endings = ([": ".join(path[-n:]) for n in range(1, len(path) + 1)] for path in paths)
    return numbered_apart([next((n for n in e if uses[n.lower()] == 1), e[-1]) for e in endings])


class _Linker:
    def __init__(self, names: dict[str, str]) -> None:
        self._names = names
        self.missing: list[str] = []

    def text(self, row: _Row) -> str:
        """A roll that Datasworn makes by itself becomes a link. One it suggests stays words."""
        rolls = {_plain_id(r.oracle): r.number_of_rolls for r in row.oracle_rolls if r.auto}
        again = rolls.pop("", 0)
        self.missing += [id_ for id_ in rolls if id_ not in self._names]

        def link(found: re.Match[str]) -> str:
            id_, owns = _plain_id(found[2]), _POSSESSIVE.search(found[1])
            if id_ in self._names and (id_ in rolls or row.template):
                links = "; ".join([f"[[{self._names[id_]}]]"] * rolls.pop(id_, 1))
                return links + (owns[0] if owns else "")
            if row.template and found[1] in self._names.values():
                return f"[[{found[1]}]]"  # Some published templates have stale ids.
            self.missing += [id_] if row.template else []
            return found[1]

        text = " — ".join(filter(None, (row.text, row.text2, row.text3)))
        parts = [_LINK.sub(link, _EMBED.sub("", text)).strip()]
        known = ((self._names[id_], n) for id_, n in rolls.items() if id_ in self._names)
        parts += [f"[[{name}]]" for name, times in known for _ in range(times)]
        if again and not re.search(r"\broll\b", text, re.IGNORECASE):
            parts.append({1: "roll again", 2: "roll twice"}.get(again, "roll three times"))
        return "; ".join(filter(None, parts))
