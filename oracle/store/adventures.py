"""Adventure files: the shipped ones, and the player's own."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import tomli
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from oracle.engine import adventure as parts
from oracle.engine.adventure import TABLES, Adventure
from oracle.engine.errors import Refusal
from oracle.engine.names import find, hint
from oracle.engine.record import record
from oracle.shipped import RULES
from oracle.store.document import Document, from_toml
from oracle.store.text import CARD_SUFFIXES, is_file, read_text
from oracle.story.adventure import options, proof, rehearsal, shape

FOLDER = RULES / "adventures"
_MOST_ENTRIES = 1_000
_HEADING = re.compile(
    r"^[ \t]*(?:\[[ \t]*places?[ \t]*[.\]]|places?[ \t]*(?:\.|=[ \t]*\{))", re.I | re.M
)
_PLURALS = {f"{table}s": table for table in TABLES} | {"people": "person"}
_KEYS = sorted(
    {
        field.alias or name
        for kind in vars(parts).values()
        if isinstance(kind, type) and issubclass(kind, parts.Part)
        for name, field in kind.model_fields.items()
    }
)


@record
class Checked:
    adventure: Adventure
    warnings: list[str]
    walkthrough: list[str]


@cache
def shipped() -> dict[str, Adventure]:
    return {path.stem: _shipped(path.stem) for path in sorted(FOLDER.glob("*.toml"))}


def _shipped(key: str) -> Adventure:
    """The tests prove these, so play need not wait for that."""
    data = tomli.loads((FOLDER / f"{key}.toml").read_text(encoding="utf-8"))
    return shape.completed(Adventure.model_validate(data))


def shipped_id(source: str) -> str | None:
    return None if is_file(source) else find(source, (path.stem for path in FOLDER.glob("*.toml")))


def is_adventure(source: str) -> bool:
    if not is_file(source):
        return is_file(FOLDER / f"{source}.toml")
    return not source.lower().endswith(CARD_SUFFIXES) and bool(_HEADING.search(read_text(source)))


def read_adventure(source: str) -> Adventure:
    """A file, or a shipped one by its id. One that cannot be won is refused."""
    if key := shipped_id(source):
        return _shipped(key)
    document = _document(source)
    try:
        adventure = _validated(document)
        proof.prove(adventure)
    except shape.Fault as fault:
        raise document.refusal(fault.where, str(fault)) from None
    return adventure


def check_adventure(source: str) -> Checked:
    document = _document(str(FOLDER / f"{key}.toml") if (key := shipped_id(source)) else source)
    try:
        adventure = _validated(document)
        moves = proof.prove(adventure)
    except shape.Fault as fault:
        raise document.refusal(fault.where, str(fault)) from None
    doubts = [f"{document.where(at)}: {doubt}" for at, doubt in proof.doubts(adventure, moves)]
    lines = list(options.walkthrough(rehearsal.begun(adventure), moves))
    return Checked(adventure, doubts, lines)


def proven(parts: dict[str, Any]) -> Adventure:
    """One that a model wrote. Raises Refusal, which names the key at fault."""
    try:
        adventure = _validated(Document("", parts))
        proof.prove(adventure)
    except shape.Fault as fault:
        raise Refusal(f"{'.'.join(map(str, fault.where)) or 'As a whole'}: {fault}") from None
    return adventure


def as_text(adventure: Adventure) -> str:
    """The file that reads back as this adventure."""
    from oracle.store.imports.imported import as_toml

    data = adventure.model_dump(by_alias=True, exclude_defaults=True)
    return f"# Reading on spoils the adventure.\n\n{as_toml(data)}"


def _document(source: str) -> Document:
    path = Path(source).expanduser() if source.startswith("~/") else source
    if not is_file(path) and not re.search(r"[./\\]", source):
        ids = [path.stem for path in sorted(FOLDER.glob("*.toml"))]
        raise Refusal(f"There is no adventure '{source[:60]}'.{hint(source, ids)}")
    document = from_toml(read_text(path), source)
    for plural, table in _PLURALS.items():
        if plural in document.data:
            if table in document.data:
                raise document.refusal((plural,), f"write [{table}.ID] for all of them.")
            document.data[table] = document.data.pop(plural)
            moved = {(table, *at[1:]): n for at, n in document.lines.items() if at[0] == plural}
            document.lines |= moved
    return document


def _validated(document: Document) -> Adventure:
    data: dict[str, Any] = document.data
    if sum(len(v) for v in data.values() if isinstance(v, dict)) > _MOST_ENTRIES:
        raise shape.Fault((), f"an adventure holds at most {_MOST_ENTRIES:,} entries.")
    try:
        return shape.completed(Adventure.model_validate(data))
    except ValidationError as error:
        fault = error.errors()[0]
        raise shape.Fault(fault["loc"], _cause(fault)) from None


def _cause(fault: ErrorDetails) -> str:
    key = next(part for part in reversed(fault["loc"]) if isinstance(part, str))
    if fault["type"] == "extra_forbidden":
        others = [known for known in _KEYS if known != key]
        return f"'{key[:60]}' does not belong here.{hint(key, others)}"
    if fault["type"] == "missing":
        return f"'{key}' is missing."
    return f"{key[:60]}: {fault['msg'][0].lower()}{fault['msg'][1:]}."
