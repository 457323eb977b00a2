"""From a log's records to a history. Nothing here rolls, asks a GM or writes."""

import gc
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from oracle.engine.errors import Refusal
from oracle.game.history import FAULTS, History, Misfit, Played
from oracle.store import codec
from oracle.store.log import Damage, Reader, Record


@dataclass(frozen=True, slots=True)
class Change:
    """Something that the transcript must show: a turn, its prose, or its undoing."""

    record: str
    played: Played
    prose: str = ""
    """As it was before the change."""
    new_prose: str = ""


@dataclass
class Loaded:
    header: Record
    rules: dict[str, Any]
    content: list[str]
    history: History = field(init=False)
    last_number: int = 0
    transcript_size: int = 0
    unwritten: list[Change] = field(default_factory=list)
    """What the log gained after the transcript was last known to be written."""


def load(reader: Reader) -> Loaded:
    return fold(reader.path, reader.header, reader.records())


def fold(path: Path, header: Record, records: Iterable[tuple[int, Record]]) -> Loaded:
    loaded = Loaded(header, header["rules"], header.get("content", []))
    turns: list[Played] = []
    lines: dict[int, int] = {}
    # The collector would walk every event again and again, and there is no garbage to find.
    collecting = gc.isenabled()
    gc.disable()
    try:
        for line, record in records:
            try:
                _read(loaded, turns, record)
            except FAULTS:
                raise Damage(path, line, "its record makes no sense here") from None
            lines.setdefault(loaded.last_number, line)
        loaded.history = History(turns)
    except Misfit as misfit:
        raise Damage(path, lines[misfit.played.number], "its turn cannot follow the last") from None
    finally:
        if collecting:
            gc.enable()
    if not turns:
        raise Refusal(f"{path}, line 2, is damaged: the party is missing.")
    return loaded


def _read(loaded: Loaded, turns: list[Played], record: Record) -> None:
    kind, ruleset = record["record"], loaded.rules["ruleset"]
    if kind == "written":
        loaded.transcript_size = int(record["size"])
        loaded.unwritten.clear()
    elif kind == "turn":
        if record["turn"] != loaded.last_number + 1:
            raise ValueError("a turn is missing or doubled")
        loaded.last_number += 1
        dice, picks, house = record["counts"]
        events = codec.load(ruleset, record["events"])
        turns.append(Played(record["turn"], record["text"], events, (dice, picks, house)))
        loaded.unwritten.append(Change(kind, turns[-1]))
    elif kind == "prose":
        played = next((p for p in reversed(turns) if p.number == record["turn"]), None)
        if played is None:
            raise ValueError("prose for a turn that does not stand")
        loaded.unwritten.append(Change(kind, played, played.prose, record["text"]))
        played.prose, played.named = record["text"], codec.load(ruleset, record["events"])
        played.tellings += 1
    elif kind == "undo" and turns[-1].number == record["turn"]:
        played = turns.pop()
        loaded.unwritten.append(Change(kind, played, played.prose))
    elif kind == "rules":
        loaded.rules, loaded.content = dict(record["rules"]), list(record["content"])
    else:
        raise ValueError("an unknown record")
