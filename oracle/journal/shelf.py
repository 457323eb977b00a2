"""What tells one saved story from another: its title, party, place and last words."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from oracle.engine.errors import OracleError
from oracle.engine.names import capital
from oracle.engine.telling import printable
from oracle.journal.title import title_of
from oracle.store import checkpoints, titles
from oracle.store.folder import Files
from oracle.store.history import Played
from oracle.store.log import Reader

_LAST_CHARS = 160


def summary(files: Files) -> dict[str, Any]:
    """A session that cannot be read has an `error`, and only its name, title and time besides."""
    status, title = files.log.stat(), titles.given(files)
    known = {"name": files.name, "saved": status.st_mtime, "title": title or files.name}
    return known | _from_the_log(files, (status.st_size, status.st_mtime_ns, title))


@lru_cache(maxsize=2000)
def _from_the_log(files: Files, version: object) -> dict[str, Any]:
    """`version` changes with the session, so a server reads each log once."""
    try:
        loaded = checkpoints.load(Reader(files.log))
    except OracleError as error:
        return {"error": str(error)}
    turns, world = loaded.history.turns, loaded.history.world
    return {
        "title": title_of(files, turns, world),
        "rules": loaded.rules["ruleset"],
        "turns": len(turns) - 1,
        "party": [character.name for character in world.party],
        "place": capital(printable(world.story.place or world.story.scene)),
        "last": _ending(_last_passage(turns)),
    }


def _last_passage(turns: Sequence[Played]) -> str:
    for played in reversed(turns):
        shown = [text for event in played.events for mark, text in event.lines() if mark == ">"]
        if passage := " ".join(printable(" ".join((*shown, played.prose))).split()):
            return passage
    return ""


def _ending(passage: str) -> str:
    """As many of the last sentences as fit, or else the last words."""
    if len(passage) <= _LAST_CHARS:
        return passage
    end = passage[-_LAST_CHARS:]
    start = re.search(r"[.!?…][\"”]? (?=.{20})", end)
    return end[start.end() :] if start else f"…{end.split(' ', 1)[-1]}"
