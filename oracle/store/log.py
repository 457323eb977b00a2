"""The log: a header, then one checksummed record a line. It is only ever appended to."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any
from zlib import crc32

from pydantic_core import from_json

from oracle.engine.errors import OracleError, Refusal

FORMAT = 1
Record = dict[str, Any]
_SEAL = b',"crc":"%08x"}'
_SEAL_SIZE = len(_SEAL % 0)


class Damage(Refusal):
    """A line in the middle of a log that cannot be trusted."""

    def __init__(self, path: Path, line: int, cause: str) -> None:
        super().__init__(
            f"{path}, line {line}, is damaged: {cause}. The file was left alone. "
            f"`oracle verify {path.stem} --recover` writes a copy with all that can be saved."
        )
        self.line, self.cause = line, cause


def encode(record: Record) -> bytes:
    text = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
    # These end a line for some readers, and a record must be one line to all of them.
    for mark in "\x85\u2028\u2029":
        text = text.replace(mark, f"\\u{ord(mark):04x}")
    body = text.encode("utf-8", "replace")[:-1]
    return body + _SEAL % crc32(body) + b"\n"


def decode(line: bytes) -> Record | None:
    """The record, if the line is just as it was written."""
    line = line.rstrip()
    if line[-_SEAL_SIZE:] != _SEAL % crc32(line[:-_SEAL_SIZE]):
        return None
    try:
        record: Record = from_json(line)
    except ValueError:
        return None
    return record


@dataclass
class Reader:
    """Reads a log without changing it. After `records`, `tail` is what a crash left behind."""

    path: Path
    header: Record = field(init=False)
    tail: bytes = b""
    _lines: list[bytes] = field(init=False)

    def __post_init__(self) -> None:
        try:
            self._lines = self.path.read_bytes().splitlines(keepends=True) or [b""]
        except OSError as error:
            raise OracleError(f"Cannot read {self.path}: {error.strerror}.") from None
        self.header = read_header(self.path, self._lines[0])

    def lines(self) -> Iterator[tuple[int, Record | None]]:
        """Each record with its line number, or None where the line is damaged."""
        for number, line in enumerate(self._lines[1:], 2):
            if line.strip():
                yield number, decode(line)

    def records(self) -> Iterator[tuple[int, Record]]:
        broken = 0
        for number, record in self.lines():
            if record is None:
                broken = broken or number
            elif broken:
                raise Damage(self.path, broken, "it is not as it was written")
            else:
                yield number, record
        self.tail = b"".join(self._lines[broken - 1 :]) if broken else b""


def read_header(path: Path, line: bytes) -> Record:
    header: Any = None
    with suppress(ValueError):
        header = from_json(line.removeprefix(b"\xef\xbb\xbf"))
    if not isinstance(header, dict) or type(header.get("format")) is not int:
        raise Refusal(f"{path}, line 1, is damaged, or this is not a session's log.")
    if header["format"] > FORMAT:
        raise Refusal(
            f"{path} was written by a newer oracle (format {header['format']}, where this one "
            f"reads up to {FORMAT}). Upgrade to open it."
        )
    shape = {"seed": int, "rules": dict, "title": str, "created": str}
    if header["format"] < 1 or not all(isinstance(header.get(k), t) for k, t in shape.items()):
        raise Refusal(f"{path}, line 1, is damaged: the header is incomplete.")
    return header


class Writer:
    def __init__(self, path: Path) -> None:
        self.path = path

    @classmethod
    def create(cls, path: Path, header: Record, *records: Record) -> "Writer":
        """The log appears whole, with its first records, or not at all."""
        draft = path.with_name(f".{path.name}.new")
        try:
            with draft.open("wb") as file:
                file.write(b"".join(map(encode, ({"format": FORMAT} | header, *records))))
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        except OSError as error:
            with suppress(OSError):
                draft.unlink()
            raise OracleError(f"Cannot write {path}: {error.strerror}.") from None
        _sync_folder(path.parent)
        return cls(path)

    def append(self, record: Record, *, sync: bool = True) -> None:
        try:
            append_whole(self.path, encode(record), sync=sync)
        except OSError as error:
            raise OracleError(f"Cannot save to {self.path}: {error.strerror}.") from None

    def mend_tail(self, tail: bytes) -> Path | None:
        """Move a damaged tail to a file of its own, which is returned, and end on a newline."""
        aside = None
        try:
            with self.path.open("r+b") as file:
                if tail:
                    names = (self.path.with_suffix(f".damaged-{n}") for n in count(1))
                    aside = next(name for name in names if not name.exists())
                    aside.touch()
                    append_whole(aside, tail, sync=True)
                    file.truncate(file.seek(-len(tail), os.SEEK_END))
                file.seek(-1, os.SEEK_END)
                if file.read(1) != b"\n":
                    file.write(b"\n")
        except OSError as error:
            raise OracleError(f"Cannot write to {self.path}: {error.strerror}.") from None
        return aside


def append_whole(path: Path, data: bytes, *, sync: bool) -> int:
    """Add all of `data` to a file that exists, or none of it. Returns the new size."""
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
    return size + len(data)


def _sync_folder(folder: Path) -> None:
    # Windows cannot open a folder, and does not need to.
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
