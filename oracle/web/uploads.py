"""Files from the browser: checked as `oracle check` would, and kept only if they pass."""

import os
from functools import lru_cache
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock
from typing import Any

from oracle.engine.errors import OracleError, Refusal
from oracle.interpret.content_notes import notes_line
from oracle.store import adventures, disk
from oracle.store.contents import survey_lines
from oracle.store.folder import Files
from oracle.store.survey import survey
from oracle.store.tables.files import SUFFIXES
from oracle.store.text import WITHIN
from oracle.web.folders import KINDS, Folders

ENDINGS = (".toml", *SUFFIXES)
_KEEPING = Lock()


def upload(folders: Folders, name: str, data: bytes) -> dict[str, Any]:
    """Keep a file, and say what it holds. No story changes until it is chosen for one."""
    _check_name(name)
    with TemporaryDirectory() as temporary:
        path = Path(temporary).resolve() / name
        path.write_bytes(data)
        WITHIN.set([path.parent, *folders.within_reach])

        def unnamed(text: str) -> str:
            return folders.unnamed(text.replace(f"{path.parent}{os.sep}", ""))

        try:
            report = _check(folders, path)
        except Refusal as refusal:
            raise Refusal(unnamed(str(refusal))) from None
    kept = keep(folders, report["kind"], name, data)
    return report | {"name": kept, "warnings": list(map(unnamed, report["warnings"]))}


def keep(folders: Folders, kind: str, name: str, data: bytes) -> str:
    """The name that it is kept under. If another file has that one, it is numbered: `bo-2.toml`."""
    stem, ending = Path(name).stem, Path(name).suffix
    try:
        with _KEEPING:
            # A line names an upload by its name alone, and some disks ignore letter case.
            taken = {n.casefold(): p for each in KINDS for n, p in folders.uploaded(each).items()}
            for number in count(1):
                path = folders.uploads(kind) / (f"{stem}-{number}{ending}" if number > 1 else name)
                if not (other := taken.get(path.name.casefold())):
                    break
                if other.is_file() and other.read_bytes() == data:
                    return other.name
            path.parent.mkdir(parents=True, exist_ok=True)
            disk.create(path, data)
    except OSError as error:
        raise OracleError(f"Cannot keep {name}: {error.strerror}.") from None
    return path.name


def for_stories(folders: Folders) -> dict[str, Path]:
    """The uploads with tables, foes or a setting in them, by name."""
    files = folders.uploaded("parties") | folders.uploaded("tables") | folders.uploaded("content")
    return {name: path for name, path in sorted(files.items()) if about(path)}


def about(path: Path) -> str:
    """What a file would add to a story, in a few words. It is "" if there is nothing."""
    return _about(path, path.stat().st_mtime_ns) if path.is_file() else ""


@lru_cache(maxsize=1000)
def _about(path: Path, edited: int) -> str:
    try:
        found = survey(str(path), None)
    except Refusal:
        return ""
    parts = {
        "a setting": found.setting,
        f"foes for {found.ruleset.name}": found.foes,
        "tables" if found.tables[1:] else "a table": found.tables,
    }
    return ", ".join(words for words, held in parts.items() if held)


def _check_name(name: str) -> None:
    try:
        Files.named(Path(), name)
    except Refusal:
        raise Refusal(
            'A file needs a short, plain name, with none of / \\ : * ? " < > |.'
        ) from None
    if not name.lower().endswith(ENDINGS):
        raise Refusal(f"{name} is not a kind of file that oracle reads: {' '.join(ENDINGS)}.")


def _check(folders: Folders, path: Path) -> dict[str, Any]:
    """`rules` names the rule set that the file needs, if it needs one."""
    if adventures.is_adventure(str(path)):
        checked = adventures.check_adventure(str(path))
        tale = checked.adventure
        lines = [f"An adventure: {tale.title}", "  It can be won.", f"  {notes_line(tale)}"]
        return {"kind": "adventures", "rules": None, "lines": lines, "warnings": checked.warnings}
    found = survey(str(path), None, [*folders.own, *for_stories(folders).values()])
    needs_rules = found.party or found.foes or found.rules is not None
    return {
        "kind": "parties" if found.party else "content" if found.rules is None else "rules",
        "rules": found.ruleset.name if needs_rules else None,
        "lines": list(survey_lines(found)),
        "warnings": found.warnings,
    }
