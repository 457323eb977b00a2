"""Files from the browser: checked as `oracle check` would, and kept only if they pass."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from oracle.engine.errors import OracleError, Refusal
from oracle.store import adventures, disk
from oracle.store.contents import survey_lines
from oracle.store.folder import Files
from oracle.store.survey import survey
from oracle.store.tables.files import SUFFIXES
from oracle.store.text import WITHIN
from oracle.web.folders import Folders

ENDINGS = (".toml", *SUFFIXES)


def upload(folders: Folders, name: str, data: bytes) -> dict[str, Any]:
    """It replaces an earlier upload of the same name and kind."""
    _check_name(name)
    with TemporaryDirectory() as temporary:
        path = Path(temporary).resolve() / name
        path.write_bytes(data)
        WITHIN.set([path.parent, *folders.within_reach])

        def unnamed(text: str) -> str:
            return folders.unnamed(text.replace(f"{path.parent}{os.sep}", ""))

        try:
            kind, lines, warnings = _check(folders, path)
        except Refusal as refusal:
            raise Refusal(unnamed(str(refusal))) from None
    try:
        folders.uploads(kind).mkdir(parents=True, exist_ok=True)
        disk.create(folders.uploads(kind) / name, data)
    except OSError as error:
        raise OracleError(f"Cannot keep {name}: {error.strerror}.") from None
    return {"name": name, "kind": kind, "lines": lines, "warnings": list(map(unnamed, warnings))}


def _check_name(name: str) -> None:
    try:
        Files.named(Path(), name)
    except Refusal:
        raise Refusal(
            'A file needs a short, plain name, with none of / \\ : * ? " < > |.'
        ) from None
    if not name.lower().endswith(ENDINGS):
        raise Refusal(f"{name} is not a kind of file that oracle reads: {' '.join(ENDINGS)}.")


def _check(folders: Folders, path: Path) -> tuple[str, list[str], list[str]]:
    if adventures.is_adventure(str(path)):
        checked = adventures.check_adventure(str(path))
        lines = [f"An adventure: {checked.adventure.title}", "  It can be won."]
        return "adventures", lines, checked.warnings
    found = survey(str(path), None, folders.content())
    kind = "parties" if found.party else "tables" if found.rules is None else "rules"
    return kind, list(survey_lines(found)), found.warnings
