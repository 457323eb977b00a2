"""The transcript is the player's file too.

So it is reopened by path for each write, only appended to, and cut only where it still ends with
exactly what was written.
"""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from oracle.store.log import append_whole


class Edit(NamedTuple):
    """Add `text`. First take back `old`, or, if it is no longer at the end, add `note`."""

    text: str
    old: str = ""
    note: str = ""


@dataclass
class Transcript:
    path: Path
    pages: Callable[[], Sequence[str]]
    """A clean transcript: the front matter, then each turn."""
    pending: list[Edit] = field(default_factory=list)
    """What the log holds and the file may not."""

    def flush(self) -> int:
        """Write what is pending, and return the file's size. Raises OSError."""
        if not self.path.exists():
            self.path.touch()
            self.pending[:] = [Edit("".join(self.pages()))]
        while self.pending:
            text, old, note = self.pending[0]
            if old and not self._cut(old.encode()):
                text = note + text
            self.pending[0] = Edit(text)
            if text:
                gap = b"" if self._end(1) in (b"\n", b"") else b"\n"
                append_whole(self.path, gap + text.encode(), sync=False)
            del self.pending[0]
        return self.path.stat().st_size

    def catch_up(self, size: int) -> None:
        """On resume: work out what is missing. The file had `size` bytes before `pending`."""
        if not self.path.is_file() or (not self.pending and self.path.stat().st_size >= size):
            return
        held = self.path.read_bytes()
        added = "".join(edit.text for edit in self.pending).encode()
        if (
            not any(edit.old for edit in self.pending)
            and size <= len(held)
            and added.startswith(held[size:])
        ):
            self._complete(added[len(held) - size :])
        elif (missing := self._missing(held)) is not None:
            self._complete(missing)
        else:
            self.pending[:] = [e for e in self.pending if not e.text or e.text.encode() not in held]

    def _complete(self, missing: bytes) -> None:
        """Bytes, because a write may have been cut off inside a letter."""
        append_whole(self.path, missing, sync=False)
        self.pending.clear()

    def _missing(self, held: bytes) -> bytes | None:
        """The rest, if the file is an earlier or cut-off copy and not one that was trimmed."""
        pages = [page.encode() for page in self.pages()]
        clean = b"".join(pages)
        if clean.startswith(held):
            rest = clean[len(held) :]
            trimmed = rest.startswith(b"\n") and len(rest) < len(pages[-1]) and not self.pending
            return None if trimmed else rest
        for number in reversed(range(1, len(pages))):
            if len(pages[number]) > 1 and held.endswith(pages[number]):
                undone = any(edit.old and held.endswith(edit.old.encode()) for edit in self.pending)
                return None if undone else b"".join(pages[number + 1 :])
        return None

    def _end(self, count: int) -> bytes:
        with self.path.open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - count))
            return file.read()

    def _cut(self, old: bytes) -> bool:
        if self._end(len(old)) != old:
            return False
        os.truncate(self.path, self.path.stat().st_size - len(old))
        return True
