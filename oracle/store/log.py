"""The log: a header, then one numbered, checksummed record a line. It is only ever appended to."""

import json
import os
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from copy import copy
from functools import cached_property
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from pydantic_core import from_json

from oracle.engine.errors import OracleError, Refusal
from oracle.store import disk
from oracle.store.folder import Files

FORMAT = 2
MOST_BYTES = 1_000_000_000
Record = dict[str, Any]
_SEAL = b',"crc":"%08x"}'
_SEAL_SIZE = len(_SEAL % 0)
_SEALED = re.compile(rb'"crc": *"[^"]{8}"\}')
_COMPARED = 65_536
"""How many of the log's last bytes are checked before each write."""
_HEADER = {"seed": int, "rules": dict, "title": str, "created": str, "content": list}


class Damage(Refusal):
    """A line of a log that cannot be trusted, and that no crash explains."""

    def __init__(self, path: Path, line: int, cause: str) -> None:
        name = path.stem if re.fullmatch(r"[\w.-]+", path.stem) else f'"{path.stem}"'
        super().__init__(
            f"{path}, line {line}, is damaged: {cause}. The file was left alone. "
            f"`oracle verify {name} --recover` writes a copy with all that can be saved."
        )
        self.line, self.cause = line, cause


def encode(record: Record, number: int) -> bytes:
    """`number` counts records from the header's 1, so that a missing one is noticed."""
    text = json.dumps(record | {"n": number}, ensure_ascii=False, separators=(",", ":"))
    # These end a line for some readers, and a record must be one line to all of them.
    for mark in "\x85\u2028\u2029":
        text = text.replace(mark, f"\\u{ord(mark):04x}")
    body = text.encode("utf-8", "replace")[:-1]
    return body + _SEAL % crc32(body) + b"\n"


def decode(line: bytes) -> Record | None:
    """The record, if the line is just as it was written."""
    body = line[:-_SEAL_SIZE]
    if line[-_SEAL_SIZE:] != _SEAL % crc32(body):
        return None
    try:
        record: Record = from_json(body + b"}")
    except ValueError:
        return None
    return record


class Position(NamedTuple):
    """How much of a log comes before the start of a line."""

    size: int
    lines: int
    records: int


class Reader:
    """Reads a log without changing it. After `records`, `tail` is what a crash left behind."""

    def __init__(self, path: Path) -> None:
        self.path, self.tail = path, b""
        self.at = 0
        """Where in `held` the record that was last given begins."""
        try:
            if path.stat().st_size > MOST_BYTES:
                raise Refusal(f"{path} is larger than the limit of {MOST_BYTES:,} bytes.")
            self.held = path.read_bytes()
        except OSError as error:
            raise OracleError(f"Cannot read {path}: {error.strerror}.") from None
        self._after_header = len(first := BytesIO(self.held).readline())
        self.first_line = first.removeprefix(BOM_UTF8).removesuffix(b"\n")
        # Before any checksum, since a later format may seal its lines in another way.
        found = re.search(rb'"format": *([0-9]{1,9})', self.first_line)
        self.format = int(found[1]) if found else FORMAT if b'"entity_placed"' in self.held else 1
        if self.format > FORMAT:
            raise Refusal(
                f"{path} was written by a newer oracle (format {self.format}, where this one "
                f"reads up to {FORMAT}). Upgrade to open it."
            )

    @cached_property
    def lines(self) -> list[bytes]:
        return self.held.removeprefix(BOM_UTF8).split(b"\n")

    def with_lines(self, lines: list[bytes]) -> "Reader":
        """A reader of the same file, as if these were its lines."""
        other = copy(self)
        other.held, other.lines = b"\n".join(lines), lines
        other.first_line = lines[0] if lines else b""
        other._after_header = len(other.first_line) + 1
        return other

    def header(self) -> Record:
        header = decode(self.first_line.rstrip(b"\r\0 "))
        if not header or header.get("format") not in (1, FORMAT) or not _is_header(header):
            raise Damage(self.path, 1, "it is not the header of a session, as one is written")
        return header

    def records(self, after: Position | None = None) -> Iterator[tuple[int, Record]]:
        """Those after the header, or after a position, each with its line."""
        end, skipped, records = after or (self._after_header, 1, 1)
        broken, expected = 0, records + 1
        for line, text in enumerate(self.held[end:].split(b"\n"), skipped + 1):
            self.at, end = end, end + len(text) + 1
            record = decode(text) or decode(text.rstrip(b"\r\0 "))
            if record and not broken:
                if record.get("n") != expected:
                    raise Damage(self.path, line, "a line is missing, doubled or out of order")
                expected += 1
                yield line, record
            elif text.startswith(b"<<<<<<<") and not broken:
                raise Damage(self.path, line, "a merge left its conflict marker there")
            elif text.strip():
                broken = broken or line
                # A crash cuts a line short or leaves NUL bytes. It never alters a whole one.
                if record or (_SEALED.search(text) and b"\0" not in text):
                    raise Damage(self.path, broken, "it is not as it was written")
        if broken:
            self.tail = b"\n".join(self.lines[broken - 1 :])
        else:
            self.tail = self.held[len(self.held.rstrip(b"\0")) :]


def _is_header(record: Record) -> bool:
    typed = all(isinstance(record.get(key), kind) for key, kind in _HEADER.items())
    return typed and "ruleset" in record["rules"]


def _unstyled(log: bytes) -> bytes:
    """Git or an editor may change these, and no record with them."""
    return log.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n")


class Writer:
    def __init__(
        self, path: Path, records: int = 0, upgraded: bytes = b"", held: bytes = b""
    ) -> None:
        """`records` is how many the log holds, with its header. `held` is its bytes, if known."""
        self.path, self.records, self._upgraded = path, records, upgraded
        is_known = not records or path.stat().st_size == len(held)
        self._start, self._added = held if is_known else path.read_bytes(), bytearray()
        """The whole log, since a sync folder or git may replace the file during play."""
        self._rescued: Files | None = None
        self._left = disk.stamp(path)

    @classmethod
    def create(cls, path: Path, header: Record, *records: Record) -> "Writer":
        """The log appears whole, with its first records, or not at all."""
        first = {"format": FORMAT} | header | {"format": FORMAT}
        try:
            disk.create(path, b"".join(map(encode, (first, *records), count(1))))
        except OSError as error:
            raise OracleError(f"Cannot write {path}: {error.strerror}.") from None
        return cls(path, 1 + len(records))

    def append(self, record: Record, *, sync: bool = True) -> bool:
        """Returns whether the file had lost earlier records, which were written again."""
        line = encode(record, self.records + 1)
        try:
            restored = not self._is_as_left() and self._reconcile()
            if self._upgraded:
                self._upgrade()
            disk.append(self.path, line, sync=sync)
        except OSError as error:
            raise OracleError(f"Cannot save to {self.path}: {error.strerror}.") from None
        self._added += line
        self.records, self._left = self.records + 1, disk.stamp(self.path)
        return restored

    @property
    def _written(self) -> bytes:
        return self._start + self._added

    @property
    def is_untouched(self) -> bool:
        """Whether nothing else has written to the file since this last did."""
        return disk.stamp(self.path) == self._left

    def _upgrade(self) -> None:
        """The old bytes are safe beside the log before it is replaced, in one step."""
        names = (self.path.with_suffix(f".format-1{f'-{n}' if n > 1 else ''}") for n in count(1))
        old = self._written
        disk.create(next(n for n in names if not os.path.lexists(n) or n.read_bytes() == old), old)
        disk.create(Path(os.path.realpath(self.path)), self._upgraded)
        self._start, self._added, self._upgraded = self._upgraded, bytearray(), b""

    def _is_as_left(self) -> bool:
        size = len(self._start) + len(self._added)
        end = self._start[-_COMPARED:] + self._added[-_COMPARED:]
        same_size = self.path.exists() and self.path.stat().st_size == size
        return same_size and end.endswith(disk.end(self.path, _COMPARED))

    def _reconcile(self) -> bool:
        """Make the file ours again, unless it holds turns that were played somewhere else."""
        held = self.path.read_bytes() if self.path.exists() else b""
        found, ours = _unstyled(held), _unstyled(self._written)
        if found.startswith(ours) and b"\n" not in found[len(ours) :]:
            # Some full disks refuse even to take a failed write back. Nothing may be joined to it.
            self.mend_tail(held.rpartition(b"\n")[2])
            self._start, self._added = self.path.read_bytes(), bytearray()
            return False
        if ours.startswith(found):
            disk.create(Path(os.path.realpath(self.path)), self._written)
            return True
        changed = f"{self.path} was changed from outside this game, so nothing more is saved here."
        if found.startswith(ours):
            raise Refusal(f"{changed} It has every turn so far. Quit, and open it again.")
        if not self._rescued:
            rescued = Files.unused(self.path.parent, f"{self.path.stem[:170]}-rescued")
            disk.create(rescued.log, self._written)
            self._rescued = rescued
        raise Refusal(
            f"{changed} Your turns are safe in a session of their own. Quit, and carry on with: "
            f'oracle play "{self._rescued.name}"'
        )

    def mend_tail(self, tail: bytes) -> Path | None:
        """Move a damaged tail to a file of its own, which is returned, and end on a newline."""
        aside = None
        try:
            with self.path.open("r+b", buffering=0) as file:
                if tail:
                    names = (self.path.with_suffix(f".damaged-{n}") for n in count(1))
                    aside = next(name for name in names if not os.path.lexists(name))
                    disk.create(aside, tail)
                    file.truncate(file.seek(-len(tail), os.SEEK_END))
            if disk.end(self.path, 1) != b"\n":
                disk.append(self.path, b"\n", sync=False)
        except OSError as error:
            raise OracleError(f"Cannot write to {self.path}: {error.strerror}.") from None
        return aside
