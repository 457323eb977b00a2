"""Renaming a session, putting it in the bin, taking it out again, and erasing it."""

import os
import re
from contextlib import ExitStack, suppress
from pathlib import Path

from oracle.engine.errors import OracleError, Refusal
from oracle.store import disk, titles
from oracle.store.cache import LogCache
from oracle.store.folder import Files
from oracle.store.history import FAULTS
from oracle.store.log import Reader

_ENDINGS = r"\.(?:jsonl|md|title|unfinished|damaged-\d+|format-\d+(?:-\d+)?)"


def bin_in(folder: Path) -> Path:
    return folder / "bin"


def rename(files: Files, title: str) -> Files:
    """Give a story a new title, and its files a name to match."""
    title = titles.checked(title)
    renamed = Files(files.folder, titles.file_name(title))
    _move(files, renamed)
    titles.keep(renamed, title)
    return renamed


def delete(files: Files) -> Files:
    """Move a session to the bin. If one of its name is there already, it gets a number."""
    binned = Files.unused(bin_in(files.folder), files.name)
    _move(files, binned)
    return binned


def restore(folder: Path, name: str) -> Files:
    """Move a session out of the bin. If its name has been taken since, it gets a number."""
    binned = Files.existing(bin_in(folder), name)
    restored = Files.unused(folder, binned.name)
    _move(binned, restored)
    return restored


def erase(folder: Path, name: str) -> None:
    """Delete a session that is in the bin for good, with what the cache holds of it."""
    binned = Files.existing(bin_in(folder), name)
    with binned.locked():
        with suppress(OSError, OracleError, *FAULTS):
            LogCache(Reader(binned.log)).drop()
        try:
            # The log goes last, so that the session is still listed if anything is left.
            for path in sorted(_new_paths(binned, binned), key=binned.log.__eq__):
                path.unlink()
        except OSError as error:
            raise OracleError(f"Cannot delete {error.filename}: {error.strerror}.") from None


def _move(old: Files, new: Files) -> None:
    """Move every file of a session, or none. It must not be open, and nothing is overwritten."""
    with ExitStack() as locks:
        locks.enter_context(old.locked())
        if old == new:
            return
        # Where a disk ignores letter case, `tale` and `Tale` are one session with one lock.
        if not (new.log.exists() and new.log.samefile(old.log) and _differ_in_case(old, new)):
            locks.enter_context(new.locked())
            if taken := next(filter(os.path.lexists, (new.log, new.transcript)), None):
                raise Refusal(f"{taken} already exists. Choose another name.")
        try:
            _rename_all(_new_paths(old, new))
        except OSError as error:
            raise OracleError(f"Cannot move {error.filename}: {error.strerror}.") from None


def _differ_in_case(old: Files, new: Files) -> bool:
    return old.folder == new.folder and old.name.casefold() == new.name.casefold()


def _new_paths(old: Files, new: Files) -> dict[Path, Path]:
    owned = re.compile(rf"(\.?){re.escape(old.name)}({_ENDINGS})")
    return {
        path: new.folder / f"{found[1]}{new.name}{found[2]}"
        for path in old.folder.iterdir()
        if (found := owned.fullmatch(path.name))
    }


@disk.uninterrupted()
def _rename_all(moves: dict[Path, Path]) -> None:
    done: list[Path] = []
    try:
        for path, target in moves.items():
            if target.exists() and not target.samefile(path) and not path.name.startswith("."):
                raise FileExistsError(0, f"{target.name} is in the way", str(path))
            path.replace(target)
            done.append(path)
    except OSError:
        for path in done:
            with suppress(OSError):
                moves[path].replace(path)
        raise
