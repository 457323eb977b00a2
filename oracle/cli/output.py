"""Standard output and error, for any text under any locale."""

import io
import json
import os
import sys
from collections.abc import Iterable, Iterator

from oracle.engine import limits
from oracle.engine.telling import printable


def prepare_streams() -> None:
    """A letter that the locale lacks is never a crash. Input that is not UTF-8 is decoded later."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(
                encoding=stream.encoding if stream.isatty() else "utf-8", errors="replace"
            )


def say(text: str = "") -> None:
    print(printable(text), flush=True)


def say_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"Warning: {printable(warning)}", file=sys.stderr, flush=True)


def complain(error: object) -> None:
    print(printable(str(error)), file=sys.stderr, flush=True)


def drop_the_rest() -> None:
    """The pipe's reader has gone. Python would complain again as it flushes on exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def mended(argument: str) -> str:
    """An argument as it was typed, where an ASCII locale has mangled its UTF-8."""
    return _decoded(argument.encode("utf-8", "surrogateescape"))


def _decoded(raw: bytes) -> str:
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252", "replace")


def input_lines() -> Iterator[str]:
    """Piped lines as they come, without the empty ones and comments."""
    most = 4 * limits.LINE_CHARS + 8
    while sys.stdin and (raw := sys.stdin.buffer.readline(most)):
        rest = raw
        # An overlong line is refused for its length, and never held whole.
        while rest and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(most)
        if (line := _decoded(raw).strip()) and not line.startswith("#"):
            yield line
