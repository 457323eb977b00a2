"""Standard output and error, for any text under any locale."""

import errno
import io
import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress

from oracle.engine import limits
from oracle.engine.errors import OracleError
from oracle.engine.telling import printable


def prepare_streams() -> None:
    """A letter that the locale lacks is never a crash."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(
                encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace"
            )
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")


def write(text: str) -> None:
    """If the pipe's reader has gone, as `head` does, the program ends quietly."""
    try:
        print(text, end="", flush=True)
    except OSError as error:
        # Windows reports a closed pipe as an invalid argument.
        if error.errno in (errno.EPIPE, errno.EINVAL):
            sys.exit(0)
        raise OracleError(f"Cannot write the output: {error.strerror}.") from None


def say(text: str = "") -> None:
    write(f"{printable(text)}\n")


def say_json(value: object) -> None:
    write(f"{json.dumps(value)}\n")


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        complain(f"Warning: {warning}")


def complain(error: object) -> None:
    if sys.stderr:
        with suppress(OSError):
            print(printable(str(error)), file=sys.stderr, flush=True)


def finish() -> None:
    """Drop what cannot be written, or Python would complain as it flushes on exit."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def mended(argument: str) -> str:
    """An argument as it was typed, where an ASCII locale has mangled its UTF-8."""
    return _decoded(argument.encode("utf-8", "surrogateescape"))


def _decoded(raw: bytes) -> str:
    text = raw.decode("utf-8-sig", "replace")
    if text.count("\ufffd") > raw.count("\ufffd".encode()):
        warn([f"'{text.strip()[:60]}' was not sent as UTF-8, so it has \ufffd for some letters."])
    return text


def input_lines() -> Iterator[str]:
    """Piped lines as they come, without the empty ones and comments."""
    most = 4 * limits.LINE_CHARS + 8
    while sys.stdin and (raw := sys.stdin.buffer.readline(most)):
        rest = raw
        # An overlong line is refused for its length, and never held whole.
        while len(rest) == most and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(most)
        line = _decoded(raw).strip()
        if rest is not raw:
            line = line.ljust(limits.LINE_CHARS + 1, "…")
        if line and not line.startswith("#"):
            yield line
