"""The title that a player gives a story. It may be any words, unlike the name of its files."""

import re
from pathlib import Path

from oracle.engine.errors import OracleError, Refusal
from oracle.engine.telling import printable
from oracle.store import disk
from oracle.store.folder import Files

MOST_CHARS = 200
_NAME_BYTES = 190
"""Leaves room in a session's name for a number."""


def checked(typed: str) -> str:
    title = " ".join(printable(typed.encode("utf-8", "replace").decode()).split())
    if not title:
        raise Refusal("A title cannot be empty.")
    if len(title) > MOST_CHARS:
        raise Refusal(f"A title has at most {MOST_CHARS} characters.")
    return title


def file_name(title: str) -> str:
    """The title without what a file's name cannot hold: `Act 1: Why?` gives `Act 1 Why`."""
    name = " ".join(re.sub(r'[/\\:*?"<>|]', " ", title).split())
    name = name.encode()[:_NAME_BYTES].decode(errors="ignore").strip(". ")
    try:
        return Files.named(Path(), name).name
    except Refusal:
        return "story"


def keep(files: Files, title: str) -> None:
    try:
        disk.create(_path(files), title.encode())
    except OSError as error:
        raise OracleError(f"Cannot keep the title: {error.strerror}.") from None


def given(files: Files) -> str:
    """It is empty if the player has given none."""
    try:
        return checked(_path(files).read_text(encoding="utf-8", errors="replace"))
    except (OSError, Refusal):
        return ""


def _path(files: Files) -> Path:
    return files.folder / f".{files.name}.title"
