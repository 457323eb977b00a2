"""Text files as editors save them: any common encoding, any line ending."""

import codecs
import os
from collections.abc import Collection
from pathlib import Path

from oracle.engine import limits
from oracle.engine.errors import Refusal

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
LINES = 20_000
_DOCUMENTS = (b"%PDF-", b"PK\x03\x04", b"{\\rtf")


def read_text(path: Path | str) -> str:
    """The file's text, with "\\n" for every line ending."""
    try:
        if Path(path).is_dir():
            raise Refusal(f"{path} is a folder, not a file.")
        with Path(path).open("rb") as file:
            raw = file.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        raise Refusal(f"There is no file {path}.") from None
    except (OSError, ValueError) as error:
        raise Refusal(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    return decode(raw, str(path))


def decode(raw: bytes, source: str) -> str:
    if len(raw) > limits.FILE_BYTES:
        raise Refusal(f"{source} is larger than the limit of {limits.FILE_BYTES:,} bytes.")
    for encoding in () if raw.startswith(_DOCUMENTS) else _encodings(raw):
        try:
            text = raw.removeprefix(codecs.BOM_UTF8).decode(encoding)
        except UnicodeDecodeError:
            continue
        if not any(chr(code) in text for code in range(7)):
            # Files that were joined end to end have marks in the middle, too.
            text = text.replace("\ufeff", "").rstrip("\x1a")
            return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    raise Refusal(f"{source} is not plain text. Save it as a text file, in UTF-8.")


def _encodings(raw: bytes) -> tuple[str, ...]:
    for mark, encoding in _MARKS:
        if raw.startswith(mark):
            return (encoding,)
    if b"\0" in raw:
        # With no mark, UTF-16 shows in the zero bytes of its spaces, digits and Latin letters.
        even, odd = raw[::2].count(0), raw[1::2].count(0)
        if (even + odd) * 20 < len(raw):
            return ()  # A stray NUL, in a file that UTF-16 would garble.
        return ("utf-16-le",) if odd > 4 * even else ("utf-16-be",) if even > 4 * odd else ()
    return ("utf-8", "cp1252")


def check_lines(text: str, source: str) -> None:
    """Keep the work of parsing a file short, whatever is in it."""
    if text.count("\n") > LINES:
        raise Refusal(f"{source} is longer than the limit of {LINES:,} lines.")
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > limits.LINE_CHARS:
            limit = f"{limits.LINE_CHARS:,} characters"
            raise Refusal(f"{source}, line {number}: this is longer than the limit of {limit}.")


def is_file(name: Path | str) -> bool:
    """Whether a name that may be anything, however long or odd, is that of a file."""
    return os.path.exists(name) and not is_folder(name)  # noqa: PTH110


def is_folder(name: Path | str) -> bool:
    return os.path.isdir(name)  # noqa: PTH112


def files_in(folder: Path, suffixes: Collection[str]) -> list[Path]:
    """The files under a folder, but for hidden ones and the transcripts of sessions."""
    found = []
    for root, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        logs = {name.removesuffix(".jsonl") for name in names if name.endswith(".jsonl")}
        for path in (Path(root, name) for name in sorted(names) if not name.startswith(".")):
            if path.suffix.lower() in suffixes and path.stem not in logs and path.is_file():
                found.append(path)
    return found
