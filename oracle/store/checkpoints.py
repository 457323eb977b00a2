"""Opening a long session quickly, from a note of what the first part of its log came to.

A checkpoint is made only by reading the log, never from the game in hand. With none that fits,
the whole log is read.
"""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import from_json, to_json

from oracle.engine.errors import OracleError
from oracle.engine.ruleset import ruleset_class
from oracle.engine.world import AnyWorld
from oracle.store import loading
from oracle.store.cache import LogCache
from oracle.store.history import FAULTS, Played
from oracle.store.loading import Loaded, Resumption, Rulebook
from oracle.store.log import FORMAT, Position, Reader, decode

WORTH_SAVING = 1000
"""A new checkpoint is made once the log has this many records more than the last one covers."""


def load(reader: Reader) -> Loaded:
    """What `loading.load` gives, without reading again what a checkpoint covers."""
    loaded = None
    with suppress(OSError, OracleError, *FAULTS), loading.no_collecting():
        loaded = loading.load(reader, _read(reader))
    loaded = loaded or loading.load(reader)
    if loaded.records - loaded.covered >= WORTH_SAVING:
        with suppress(OSError, *FAULTS), loading.no_collecting():
            _save(reader, loaded)
    loaded.cache = None if loaded.upgraded else LogCache(reader)
    return loaded


def refresh(log: Path) -> None:
    """Bring a session's checkpoint up to date, if that can be done."""
    with suppress(OracleError):
        load(Reader(log))


class _Unread(Played):
    """A turn whose records are read from the log's bytes when they are first wanted."""

    __slots__ = ("_log", "_places", "_ruleset")

    def __init__(self, log: bytes, ruleset: str, row: list[int]) -> None:
        self.number, self.tellings, turn_at, prose_at = row
        self._log, self._ruleset, self._places = log, ruleset, (turn_at, prose_at)

    def __getattr__(self, name: str) -> Any:
        turn_at, prose_at = self._places
        if name == "prose":
            self.prose = self._record(prose_at)["text"] if prose_at else ""
        elif name in ("text", "events", "counts"):
            read = loading.read_turn(self._ruleset, self._record(turn_at))
            self.text, self.events, self.counts = read.text, read.events, read.counts
        return object.__getattribute__(self, name)

    def _record(self, at: int) -> Any:
        return decode(self._log[at : self._log.index(b"\n", at)].rstrip(b"\r\0 "))


def _read(reader: Reader) -> Resumption:
    """Raises OSError or ValueError if there is no checkpoint that fits this log."""
    notes, world = LogCache(reader).read(Resumption)
    header, saved = reader.header(), from_json(notes)
    ruleset, position = header["rules"]["ruleset"], Position(*saved["position"])
    rulebooks = [Rulebook(*each) for each in saved["rulebooks"]]
    loaded = Loaded(header, rulebooks[-1].rules, rulebooks[-1].content, rulebooks=rulebooks)
    loaded.records = loaded.covered = position.records
    loaded.last_number, loaded.transcript_size = saved["last_number"], saved["transcript_size"]
    for number, _, turn_at, prose_at in (*saved["turns"], *saved["undone"]):
        loaded.turn_at[number], loaded.prose_at[number] = turn_at, prose_at
    loaded.undone = [_Unread(reader.held, ruleset, row) for row in saved["undone"]]
    turns: list[Played] = [_Unread(reader.held, ruleset, row) for row in saved["turns"]]
    return Resumption(
        loaded, position, turns, saved["folded"], _worlds(ruleset).validate_json(world)
    )


def _save(reader: Reader, loaded: Loaded) -> None:
    """Only a log that ends cleanly, with its transcript up to date, gets a checkpoint."""
    if reader.format != FORMAT or reader.tail or loaded.unwritten or reader.held[-1:] != b"\n":
        return

    def rows(turns: list[Played]) -> list[tuple[int, ...]]:
        turn_at, prose_at = loaded.turn_at, loaded.prose_at
        return [(p.number, p.tellings, turn_at[p.number], prose_at.get(p.number, 0)) for p in turns]

    ruleset, (folded, before) = loaded.rules["ruleset"], loaded.history.oldest_copy()
    world = _worlds(ruleset).dump_json(before, warnings="error")
    if _worlds(ruleset).validate_json(world) != before:
        raise ValueError("this world does not come back from JSON as it was")
    position = Position(len(reader.held), reader.held.count(b"\n"), loaded.records)
    notes = to_json(
        {
            "position": position,
            "rulebooks": loaded.rulebooks,
            "last_number": loaded.last_number,
            "transcript_size": loaded.transcript_size,
            "turns": rows(loaded.history.turns),
            "undone": rows(loaded.undone),
            "folded": folded,
        }
    )
    LogCache(reader).write(Resumption, [notes, world])
    loaded.covered = loaded.records


@cache
def _worlds(ruleset: str) -> TypeAdapter[AnyWorld]:
    return TypeAdapter(ruleset_class(ruleset).world_type)
