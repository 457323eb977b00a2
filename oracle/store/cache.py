"""What was worked out from a log, kept in the player's cache folder to save doing it again.

Each file is plain JSON and can be deleted at any time. It is believed only while the log begins
with the bytes that it was made from, and the code that made it is the same.
"""

import inspect
from functools import cache
from hashlib import sha256
from pathlib import Path

from oracle import __version__
from oracle.engine.ruleset import ruleset_class
from oracle.engine.story_events import Placed
from oracle.engine.world import World
from oracle.store import disk
from oracle.store.config import cache_folder
from oracle.store.log import Reader

_MOST_FILES = 60
"""Past this many, the oldest is dropped."""


class LogCache:
    """The cache of one log, as a reader found it. A `maker` is the class whose code made a file."""

    def __init__(self, reader: Reader) -> None:
        self._log, self._ruleset = reader.held, reader.header()["rules"]["ruleset"]
        # By the header, so that it is found when the session has been moved or renamed.
        self._name = sha256(reader.first_line).hexdigest()[:32]

    def read(self, maker: type) -> list[bytes]:
        """The lines that were written. Raises OSError or ValueError if none fit this log."""
        size, seal, *lines = self._path(maker).read_bytes().split(b"\n")
        if not 0 < int(size) <= len(self._log) or seal != self._seal(maker, int(size), lines):
            raise ValueError("the log, the code or the file has changed")
        return lines

    def write(self, maker: type, lines: list[bytes]) -> None:
        """Raises OSError."""
        path, size = self._path(maker), len(self._log)
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        disk.create(path, b"\n".join((b"%d" % size, self._seal(maker, size, lines), *lines)))
        latest_first = sorted(path.parent.iterdir(), key=lambda each: -each.stat().st_mtime)
        for old in latest_first[_MOST_FILES:]:
            old.unlink()

    def drop(self) -> None:
        """Raises OSError."""
        for path in (cache_folder() / "sessions").glob(f"{self._name}-*"):
            path.unlink()

    def _path(self, maker: type) -> Path:
        return cache_folder() / "sessions" / f"{self._name}-{maker.__name__.lower()}.jsonl"

    def _seal(self, maker: type, size: int, lines: list[bytes]) -> bytes:
        seal = sha256(memoryview(self._log)[:size])
        for part in (_code(self._ruleset, maker), *lines):
            seal.update(part)
        return f'"{seal.hexdigest()}"'.encode()


@cache
def _code(ruleset: str, maker: type) -> bytes:
    """A hash of the source of the engine, the rule set and the maker's package."""
    rules = ruleset_class(ruleset)
    kinds = (World, Placed, maker, rules, *rules.events.values())
    code = sha256(__version__.encode())
    for folder in sorted({Path(inspect.getfile(kind)).parent for kind in kinds}):
        for path in sorted(folder.glob("*.py")):
            code.update(path.read_bytes())
    return code.digest()
