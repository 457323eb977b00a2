"""Writes that happen whole or not at all. Each raises OSError."""

import os
import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)


def _retried(use: Callable[Concatenate[Path, P], T]) -> Callable[Concatenate[Path, P], T]:
    """Windows refuses a file for a moment while a virus scanner or a sync folder has it open."""

    @wraps(use)
    def patiently(path: Path, /, *args: P.args, **options: P.kwargs) -> T:
        for pause in _PAUSES:
            try:
                return use(path, *args, **options)
            except PermissionError:
                if not os.access(path if path.exists() else path.parent, os.W_OK):
                    raise  # Read-only, which no wait will change.
                time.sleep(pause)
        return use(path, *args, **options)

    return patiently


@_retried
def create(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{path.name}.new")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    _sync_folder(path.parent)


@_retried
def append(path: Path, data: bytes, *, sync: bool) -> None:
    """To a file that exists."""
    with path.open("r+b", buffering=0) as file:
        size = file.seek(0, os.SEEK_END)
        try:
            left = memoryview(data)
            while left:
                left = left[file.write(left) :]
            if sync:
                os.fsync(file.fileno())
        except BaseException:
            with suppress(OSError):
                file.truncate(size)
            raise


@_retried
def cut(path: Path, ending: bytes) -> bool:
    """Take `ending` off the file, if that is how it ends."""
    # One handle for the look and the cut, since an editor may replace the file in between.
    with path.open("r+b") as file:
        at = file.seek(max(0, file.seek(0, os.SEEK_END) - len(ending)))
        if file.read() != ending:
            return False
        file.truncate(at)
    return True


@_retried
def end(path: Path, count: int) -> bytes:
    with path.open("rb", buffering=0) as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - count))
        return file.readall()


def stamp(path: Path) -> tuple[int, ...]:
    """Differs once the file has been written to or replaced. It is empty if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Ctrl-C and the like wait until the files, and what is known of them, agree again."""
    caught: list[int] = []
    handlers = {}
    try:
        if threading.current_thread() is threading.main_thread():
            for stop in STOPS:
                if callable(handler := signal.getsignal(stop)):
                    handlers[stop] = handler
                    signal.signal(stop, lambda number, frame: caught.append(number))
        yield
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)
        for number in caught:
            handlers[number](number, None)


def _sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and does not need to.
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
