"""Datasworn's oracles. A row has `min` and `max` up to version 0.0.10, and a `roll` from 0.1."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import AliasChoices, AliasPath, Field

from oracle.engine import limits
from oracle.store.imports.imported import Foreign, Imported, count, some
from oracle.store.imports.table_pages import Page, import_pages, title

_LINK = re.compile(r"\[([^\[\]]*)\]\((?:id:|datasworn:)?([^()]*)\)")
_EMBED = re.compile(r"\{\{[^{}]*\}\}|\*+|__")
_OTHER_PARTS = ("moves", "assets", "npcs", "atlas", "truths", "rarities", "delve_sites")


class _FurtherRoll(Foreign):
    oracle: str = ""
    """Empty for the row's own table."""
    auto: bool = False
    number_of_rolls: int = Field(1, ge=0, le=20)


class _Row(Foreign):
    min: int | None = Field(None, validation_alias=AliasChoices(AliasPath("roll", "min"), "min"))
    max: int | None = Field(None, validation_alias=AliasChoices(AliasPath("roll", "max"), "max"))
    text: str = Field("", validation_alias=AliasChoices("text", "result"))
    text2: str = ""
    text3: str = ""
    template: dict[str, Any] = Field({})
    oracle_rolls: tuple[_FurtherRoll, ...] = ()


class _Oracle(Foreign):
    id: str = Field("", validation_alias=AliasChoices("_id", "id"))
    dice: str = "1d100"
    rows: list[_Row]


class _Found(NamedTuple):
    names: tuple[str, ...]
    """Those of the collections that hold it, and then its own."""
    credit: str
    oracle: _Oracle


def import_oracles(data: Any) -> Imported:
    found = list(_oracles(data, (), ""))
    names = _names_apart([each.names for each in found])
    by_id = {each.oracle.id: name for each, name in zip(found, names, strict=True)}
    pages, unrolled = [], 0
    for (_, credit, oracle), name in zip(found, names, strict=True):
        pages.append(Page(name, oracle.dice, credit=credit))
        for row in oracle.rows:
            if row.min is None or row.max is None or row.min > row.max:
                unrolled += 1
            else:
                pages[-1].rows.append((row.min, row.max, _text(row, by_id)))
    left_out = [f"{count(unrolled, 'row')} that no roll gives"] if unrolled else []
    if parts := [part for part in _OTHER_PARTS if isinstance(data, dict) and data.get(part)]:
        left_out.append(f"all but the tables of its {some(parts)}")
    return import_pages(pages, left_out)


def _oracles(data: Any, names: tuple[str, ...], credit: str, depth: int = 0) -> Iterator[_Found]:
    """Moves and truths hold tables too, so every part is searched."""
    if isinstance(data, dict):
        names = (*names, title(data["name"])) if isinstance(data.get("name"), str) else names
        credit = _credit(data.get("_source") or data) or credit
        if isinstance(data.get("rows"), list):
            yield _Found(names or ("Table",), credit, _Oracle.model_validate(data))
        data = [value for key, value in data.items() if key != "rows"]
    for each in data if isinstance(data, list) and depth < limits.NESTING else ():
        yield from _oracles(each, names, credit, depth + 1)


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
    seen, names = Counter[str](), []
    for path in paths:
        endings = [": ".join(path[-n:]) for n in range(1, len(path) + 1)]
        name = next((each for each in endings if uses[each.lower()] == 1), endings[-1])
        seen[name.lower()] += 1
        names.append(name if seen[name.lower()] == 1 else f"{name} {seen[name.lower()]}")
    return names


def _text(row: _Row, names: dict[str, str]) -> str:
    """A further roll that Datasworn makes by itself becomes a link. One it suggests stays words."""
    rolls = {each.oracle: each.number_of_rolls for each in row.oracle_rolls if each.auto}
    again = rolls.pop("", 0)

    def link(found: re.Match[str]) -> str:
        if row.template and found[2] not in names and found[1] in names.values():
            return f"[[{found[1]}]]"  # Some published templates have stale ids.
        if found[2] in names and (found[2] in rolls or row.template):
            return "; ".join([f"[[{names[found[2]]}]]"] * rolls.pop(found[2], 1))
        return found[1]

    text = " — ".join(filter(None, (row.text, row.text2, row.text3)))
    parts = [_EMBED.sub("", _LINK.sub(link, text)).strip()]
    parts += [f"[[{names[id_]}]]" for id_, n in rolls.items() if id_ in names for _ in range(n)]
    if again and not re.search(r"\broll\b", text, re.IGNORECASE):
        parts.append({1: "roll again", 2: "roll twice"}.get(again, "roll three times"))
    return "; ".join(parts)
