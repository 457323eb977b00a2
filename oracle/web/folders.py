"""The folders that a browser's player can reach, none of which the page is told of."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from oracle.engine.record import record
from oracle.shipped import RULES

KINDS = ("parties", "adventures", "content", "tables", "rules")
"""Of uploads. `content` holds tables, foes and settings.

Version 0.1 kept those in `tables`, and its stories use that folder whole, so nothing joins it.
"""


def removal_mark(upload: Path) -> Path:
    return upload.with_name(f".{upload.name}.removed")


@record
class Folders:
    sessions: Path
    own: tuple[Path, ...]
    """From `--content` and the config file."""
    earlier: set[Path]
    """The content that sessions were begun with, added as each is opened."""

    @classmethod
    def of(cls, sessions: Path, content: Sequence[Path]) -> Self:
        own = tuple(path.expanduser().resolve() for path in content)
        return cls(sessions.resolve(), own, set())

    def uploads(self, kind: str) -> Path:
        return self.sessions / "uploads" / kind

    def uploaded(self, kind: str) -> dict[str, Path]:
        """Those that have not been removed from the library."""
        paths = sorted(self.uploads(kind).glob("[!.]*"))
        return {path.name: path for path in paths if not removal_mark(path).exists()}

    @property
    def within_reach(self) -> list[Path]:
        return [*map(self.uploads, KINDS), *self.own, *self.earlier, RULES]

    def unnamed(self, message: str) -> str:
        """A message with each of our paths cut down to the file's own name."""
        outer = [path.parent for path in (*self.own, *self.earlier)]
        for folder in (*map(self.uploads, KINDS), self.sessions, RULES, *outer, Path.home()):
            if folder != folder.parent:
                message = message.replace(f"{folder}{os.sep}", "")
        return message.replace(str(self.sessions), "the sessions folder")
