"""The player's files that the browser keeps: adding one, listing them, and removing one."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import count
from pathlib import Path
from threading import Lock
from typing import Any

from oracle.engine.errors import OracleError, Refusal
from oracle.engine.names import listed
from oracle.journal.shelf import summary
from oracle.store import adventures, checkpoints, disk
from oracle.store.folder import sessions_in
from oracle.store.log import Reader
from oracle.store.shelving import bin_in
from oracle.store.survey import survey
from oracle.web.folders import KINDS, Folders, removal_mark

_KEEPING = Lock()


def keep(folders: Folders, kind: str, name: str, data: bytes) -> str:
    """The name that it is kept under. If another file has that one, it is numbered: `bo-2.toml`."""
    stem, ending = Path(name).stem, Path(name).suffix
    try:
        with _KEEPING:
            # A line names an upload by its name alone, and some disks ignore letter case.
            taken = {path.name.casefold(): path for path in _every_file(folders)}
            for number in count(1):
                path = folders.uploads(kind) / (f"{stem}-{number}{ending}" if number > 1 else name)
                if not (other := taken.get(path.name.casefold())):
                    break
                if other.is_file() and other.read_bytes() == data:
                    removal_mark(other).unlink(missing_ok=True)
                    return other.name
            path.parent.mkdir(parents=True, exist_ok=True)
            disk.create(path, data)
    except OSError as error:
        raise OracleError(f"Cannot keep {name}: {error.strerror}.") from None
    return path.name


def _every_file(folders: Folders) -> list[Path]:
    return [path for kind in KINDS for path in sorted(folders.uploads(kind).glob("[!.]*"))]


def listing(folders: Folders) -> list[dict[str, Any]]:
    return [
        {"id": path.name, "kind": path.parent.name, "removed": removal_mark(path).exists()}
        | _contents(path, path.stat().st_mtime_ns)
        for path in _every_file(folders)
        if path.is_file()
    ]


def set_removed(folders: Folders, name: str, removed: bool) -> None:
    """A removed file is offered no more. It stays on disk, for the stories that use it."""
    try:
        for mark in map(removal_mark, _named(folders, name)):
            if removed:
                mark.touch()
            else:
                mark.unlink(missing_ok=True)
    except OSError as error:
        raise OracleError(f"Cannot change the library: {error.strerror}.") from None


def erase(folders: Folders, name: str) -> None:
    """Delete a file for good, unless a story uses it."""
    found = _named(folders, name)
    if users := list(_stories_using(folders, found)):
        raise Refusal(f"{name} is used by {listed(users)}. Take it out there first, under Files.")
    try:
        for path in found:
            path.unlink()
            removal_mark(path).unlink(missing_ok=True)
    except OSError as error:
        raise OracleError(f"Cannot delete {name}: {error.strerror}.") from None


def _named(folders: Folders, name: str) -> list[Path]:
    if not (found := [path for path in _every_file(folders) if path.name == name]):
        raise Refusal("That is not one of the files in the library.")
    return found


def _stories_using(folders: Folders, paths: list[Path]) -> Iterator[str]:
    """The title of each, with those in the bin, which may yet be restored."""
    wanted = {*paths, *(path.parent for path in paths)}
    for folder, where in ((folders.sessions, ""), (bin_in(folders.sessions), " (in the bin)")):
        for files in sessions_in(folder):
            with suppress(OracleError):
                if wanted.intersection(map(Path, checkpoints.load(Reader(files.log)).content)):
                    yield f"“{summary(files)['title']}”{where}"


def for_stories(folders: Folders) -> dict[str, Path]:
    """The files with tables, foes or a setting in them, by name."""
    files = folders.uploaded("parties") | folders.uploaded("tables") | folders.uploaded("content")
    return {name: path for name, path in sorted(files.items()) if adds(path)}


def adventure_titles(folders: Folders) -> dict[str, str]:
    files = folders.uploaded("adventures").items()
    titles = {name: _contents(path, path.stat().st_mtime_ns).get("title") for name, path in files}
    return {name: title for name, title in titles.items() if title}


def adds(path: Path) -> str:
    """What a file would add to a story, in a few words. It is "" if there is nothing."""
    return str(_contents(path, path.stat().st_mtime_ns)["adds"]) if path.is_file() else ""


@lru_cache(maxsize=1000)
def _contents(path: Path, edited: int) -> dict[str, Any]:
    """`about` is all that it holds, and `rules` names the rule set that it needs, if any."""
    try:
        if path.parent.name == "adventures":
            title = adventures.read_adventure(str(path)).title
            return {"about": f"an adventure: {title}", "title": title, "adds": "", "rules": None}
        found = survey(str(path), None)
    except Refusal:
        return {"about": "It can no longer be read.", "adds": "", "rules": None}
    rules, setting = found.ruleset.name, found.setting
    added = {
        "a setting" if setting and (setting.premise or not setting.lore) else "lore": setting,
        f"foes for {rules}": found.foes,
        "tables" if found.tables[1:] else "a table": found.tables,
    }
    whole = {
        f"a party for {rules}: {listed(character.name for character in found.party)}": found.party,
        f"house rules for {rules}": found.rules is not None,
    }
    return {
        "about": ", ".join(words for words, held in (whole | added).items() if held),
        "adds": ", ".join(words for words, held in added.items() if held),
        "rules": rules if found.party or found.foes or found.rules is not None else None,
    }
