"""A line that was typed and is not yet a turn, kept beside its session in case the server stops."""

from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from oracle.play.prompts import Value
from oracle.store import disk
from oracle.store.folder import Files


class Unfinished(BaseModel):
    after: int
    """The last turn when it was typed. With any other, it has been played or passed by."""
    line: str
    answers: list[Value]
    paused: bool = True
    """It had come to a question. If not, the GM was still thinking."""
    faces: list[str]
    ask_dice: bool


def _path(files: Files) -> Path:
    return files.folder / f".{files.name}.unfinished"


def keep(files: Files, unfinished: Unfinished) -> None:
    # Nothing has been rolled for good, so a full disk is for the turn's own save to report.
    with suppress(OSError):
        disk.create(_path(files), unfinished.model_dump_json().encode())


def drop(files: Files) -> None:
    with suppress(OSError):
        _path(files).unlink()


def read(files: Files, last_turn: int) -> Unfinished | None:
    try:
        found = Unfinished.model_validate_json(_path(files).read_bytes())
    except (OSError, ValidationError):
        return None
    return found if found.after == last_turn else None
