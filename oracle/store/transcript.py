"""The transcript is the player's file too.

So it is reopened by path for each write, only appended to, and cut only where it still ends with
exactly what was written.
"""

from codecs import getincrementaldecoder
from collections.abc import Callable
from dataclasses import dataclass, field
from errno import EILSEQ
from pathlib import Path
from typing import NamedTuple

from oracle.store import disk

_LANDMARKS = (2000, 200, 40)
"""How many of the file's last bytes are looked for in the clean text. An edit spoils the longer."""
_PIECE = 65_536
"""Bytes decoded at a time. A long story, decoded whole, would fill megabytes for nothing."""


class Edit(NamedTuple):
    """Add `text`. First take back `old`, or, if it is no longer at the end, add `note`."""

    text: str
    old: str = ""
    note: str = ""


@dataclass
class Transcript:
    """Its methods raise OSError, and keep in `pending` what they could not write."""

    path: Path
    clean: Callable[[int | None], str]
    """The transcript as the log has it: at least so many of its last letters, or all of it."""
    pending: list[Edit] = field(default_factory=list)
    """What the log holds and the file may not."""
    had_text: bool = False
    news: str = ""
    """What was put back that the player may have taken out, until they have been told."""
    _left: tuple[int, ...] | None = None
    """The file's stamp when it was last known to be UTF-8."""

    def flush(self) -> None:
        if not self.path.exists() or not self.path.stat().st_size:
            if self.had_text:
                self.news = f"{self.path} was missing or empty, so it was written afresh."
            self.path.touch()
            self.pending[:] = [Edit(self.clean(None))]
        self._check_encoding()
        while self.pending:
            text, old, note = self.pending[0]
            if old and not disk.cut(self.path, self._in_its_style(_bytes(old))):
                text = note + text
            self.pending[0] = Edit(text)
            if text:
                gap = b"" if disk.end(self.path, 1) in (b"\n", b"") else b"\n"
                self._append(gap + _bytes(text))
            del self.pending[0]
        self.had_text, self._left = True, disk.stamp(self.path)

    def catch_up(self, size: int) -> None:
        """On resume: work out what is missing. The file had `size` bytes before `pending`."""
        if not self.path.is_file():
            return
        self._check_encoding()
        if disk.end(self.path, 1) == b"\0":  # What a power cut leaves of a write.
            held = self.path.read_bytes()
            disk.cut(self.path, held[len(held.rstrip(b"\0")) :])
        lost = size - self.path.stat().st_size
        # A retelling alone can be made and leave the size as it was.
        retold = any(edit.old and edit.text for edit in self.pending)
        if (not lost and not retold) or lost == size or (lost < 0 and not self.pending):
            return
        held = self.path.read_bytes().replace(b"\r\n", b"\n").removesuffix(b"\r")
        missing = self._missing(held, max(lost, 0) + sum(len(_bytes(e.text)) for e in self.pending))
        if missing is not None:
            disk.cut(self.path, b"\r")
            self._append(missing)
            if missing.strip() and lost > 0:
                self.news = (
                    f"The end of {self.path} was missing, so it was written again from the log. "
                    "To take a turn out of the story, use /undo."
                )
            self.pending.clear()
        while self.pending and _shows(held, self.pending[0]):
            del self.pending[0]

    def _check_encoding(self) -> None:
        """Adding UTF-8 to what an editor has saved in another encoding would garble it."""
        if (stamp := disk.stamp(self.path)) == self._left:
            return
        # A crash may leave half a letter at the end, and NUL bytes after it.
        held, decoder = self.path.read_bytes().rstrip(b"\0"), getincrementaldecoder("utf-8")()
        try:
            for at in range(0, len(held), _PIECE):
                decoder.decode(held[at : at + _PIECE])
        except UnicodeDecodeError:
            cause = "it was saved in another encoding, and must be saved as UTF-8 again"
            raise OSError(EILSEQ, cause) from None
        self._left = stamp

    def _missing(self, held: bytes, most: int) -> bytes | None:
        """What follows the file's last words in the clean text, if that is at most `most` bytes."""
        clean = _bytes(self.clean(most + _LANDMARKS[0]))
        for landmark in (held[-length:] for length in _LANDMARKS):
            at = clean.rfind(landmark, max(0, len(clean) - most - len(landmark)))
            if at >= 0:
                rest = clean[at + len(landmark) :]
                return None if not self.pending and self._trimmed(rest) else rest
        return None

    def _trimmed(self, rest: bytes) -> bool:
        """Whether the player took off the last newline or the last narration, and no more."""
        block, _, narration = _bytes(self.clean(1)).rpartition(b"```\n")
        return rest.strip() in (b"", narration.strip() if block else b"")

    def _append(self, data: bytes) -> None:
        disk.append(self.path, self._in_its_style(data), sync=False)

    def _in_its_style(self, data: bytes) -> bytes:
        """Some editors save with CRLF."""
        return data.replace(b"\n", b"\r\n") if b"\r\n" in disk.end(self.path, 4096) else data


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "replace")


def _shows(held: bytes, edit: Edit) -> bool:
    """Whether an edit was made before a crash, in a file that the player has since added to."""
    return (
        _bytes(edit.text or edit.note).strip() in held[held.rfind(_bytes(edit.old or "\0")) + 1 :]
    )
