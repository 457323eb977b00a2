"""Text files as editors save them: any common encoding, any line ending."""

import os
import re
from collections.abc import Collection, Sequence
from contextvars import ContextVar
from pathlib import Path

from oracle.engine import limits
from oracle.engine.errors import OracleError, Refusal
from oracle.engine.patterns import lazy_regex
from oracle.shipped import RULES
from oracle.store import disk
from oracle.store.doubts import doubt

_NARROW, _WIDE = ["utf_8", "cp1252"], ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_WIDE_SIGN = re.compile(rb"\0|\A(?:\xff\xfe|\xfe\xff)")
LINES = 20_000
CARD_SUFFIXES = (".json", ".png", ".charx")
JSON = lazy_regex(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
_YAML_KEY = lazy_regex(r"^[ -]*(?:results|oracles|rows|_id|_key|datasworn_version):", re.MULTILINE)
LEVELDB = (
    "is from a LevelDB database, as a Foundry compendium is, and cannot be read. In Foundry, "
    "right-click the roll table and choose Export Data, or unpack the compendium with "
    "`fvtt package unpack`. Then give the JSON or YAML to `oracle import`."
)
_NOT_TEXT = lazy_regex(r"[\x00-\x06]|\A(?:%PDF-|\{\\rtf)")
WITHIN: ContextVar[Sequence[Path] | None] = ContextVar("within", default=None)
"""If set, the only folders and files that a name can lead to. A browser's player gets no others."""


def read_text(path: Path | str) -> str:
    """The file's text, with "\\n" for every line ending."""
    return decode(read_bytes(path), str(path))


def read_bytes(path: Path | str, most: int = limits.FILE_BYTES) -> bytes:
    if str(path).lower().endswith(".ldb"):
        raise Refusal(f"{path} {LEVELDB}")
    try:
        if is_folder(path):
            raise Refusal(f"{path} is a folder, not a file.")
        with located(path).open("rb") as file:
            raw = file.read(most + 1)
    except FileNotFoundError:
        raise Refusal(f"There is no file {path}.") from None
    except (OSError, ValueError) as error:
        raise Refusal(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    if len(raw) > most:
        raise Refusal(f"{path} is larger than the limit of {most:,} bytes.")
    return raw


def decode(raw: bytes, source: str) -> str:
    """Bytes as text. Any that are not Unicode are read as Windows-1252, with a `doubt`."""
    from charset_normalizer import from_bytes

    # Tables and dice look like noise to the library, whose own best guess then garbles some UTF-8.
    # Almost any bytes would pass for UTF-16, so that needs its mark or a NUL.
    encodings = _NARROW + _WIDE if _WIDE_SIGN.search(raw) else _NARROW
    fits = from_bytes(raw, cp_isolation=encodings, threshold=1.0)
    best = max(fits, key=lambda fit: "utf_8" in fit.could_be_from_charset, default=None)
    if best is None or _NOT_TEXT.search(text := str(best)):
        raise Refusal(
            f"{source} is not plain text in Unicode or Windows-1252. Save it as text, in UTF-8."
        )
    # Files that were joined end to end have byte-order marks in the middle, too.
    text = re.sub(r"\r{1,2}\n|\r", "\n", text.replace("\ufeff", "").rstrip("\x1a"))
    if "utf_8" not in best.could_be_from_charset and best.encoding == "cp1252":
        doubt(_not_unicode(text, source))
    return text


def _not_unicode(text: str, source: str) -> str:
    """Nothing in a short file tells one code page from another, so the player is shown a word."""
    at = next((n for n, letter in enumerate(text) if not letter.isascii()), 0)
    line = text.count("\n", 0, at) + 1
    before, after = text[max(at - 20, 0) : at], text[at : at + 20]
    sample = (before.rpartition("\n")[2] + after.partition("\n")[0]).strip()
    return (
        f"{source} is not Unicode, so it was read as Windows-1252, and line {line} has "
        f"'{sample}'. If that is wrong, save the file as UTF-8."
    )


def is_foreign_yaml(text: str, source: str) -> bool:
    """Whether it is Foundry's or Datasworn's, whose lists would otherwise pass for tables."""
    return source.lower().endswith((".yml", ".yaml")) and bool(_YAML_KEY.search(text))


def check_new(path: Path) -> None:
    if os.path.lexists(path):
        raise Refusal(f"{path} already exists. Choose another name.")


def write_new(path: Path, text: str) -> None:
    """Whole or not at all, and never over another file."""
    check_new(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        disk.create(path, text.encode("utf-8", "replace"))
    except OSError as error:
        raise OracleError(f"Cannot write {path}: {error.strerror}.") from None


def check_lines(text: str, source: str, most: int = LINES) -> None:
    """Keep the work of parsing a file short, whatever is in it."""
    if text.count("\n") > most:
        raise Refusal(f"{source} is longer than the limit of {most:,} lines.")
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > limits.LINE_CHARS:
            limit = f"{limits.LINE_CHARS:,} characters"
            raise Refusal(f"{source}, line {number}: this is longer than the limit of {limit}.")


def located(name: Path | str) -> Path:
    """A path typed in play has been through no shell, so its `~` is still there."""
    if (roots := WITHIN.get()) is not None:
        return _confined(name, roots)
    return Path(os.path.expanduser(name) if str(name)[:2] in ("~/", "~\\") else name)  # noqa: PTH111


def _confined(name: Path | str, roots: Sequence[Path]) -> Path:
    """A bare name is looked for in each root. Any name that leads outside them is of no file."""
    for root in roots:
        path = Path(os.path.normpath(root / name))
        if path.is_relative_to(root) and os.path.exists(path):  # noqa: PTH110
            return path
    return RULES / "no such file"


def is_file(name: Path | str) -> bool:
    """Whether a name that may be anything, however long or odd, is that of a file."""
    return bool(name) and os.path.exists(located(name)) and not is_folder(name)  # noqa: PTH110


def is_folder(name: Path | str) -> bool:
    return bool(name) and os.path.isdir(located(name))  # noqa: PTH112


def files_in(folder: Path, suffixes: Collection[str]) -> list[Path]:
    """The files under a folder, but for hidden ones and the transcripts of sessions."""
    found = []
    for root, folders, names in os.walk(located(folder)):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        logs = {name.removesuffix(".jsonl") for name in names if name.endswith(".jsonl")}
        for path in (Path(root, name) for name in sorted(names) if not name.startswith(".")):
            if path.suffix.lower() in suffixes and path.stem not in logs and path.is_file():
                found.append(path)
    return found
