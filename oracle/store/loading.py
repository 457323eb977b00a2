"""From a log's records to a history. Nothing here rolls, asks a GM or writes."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from oracle.engine.errors import Refusal
from oracle.engine.ruleset import ruleset_class
from oracle.engine.world import AnyWorld
from oracle.store import codec
from oracle.store.cache import LogCache
from oracle.store.history import FAULTS, History, Misfit, Played
from oracle.store.log import FORMAT, Damage, Position, Reader, Record


class Change(NamedTuple):
    """Something that the transcript must show: a turn, its prose, or its undoing."""

    record: str
    played: Played
    prose: str = ""
    """As it was before the change."""
    new_prose: str = ""


class Rulebook(NamedTuple):
    rules: dict[str, Any]
    content: list[str]
    after: int
    """The last turn that was played before it came into force."""


@dataclass
class Loaded:
    header: Record
    rules: dict[str, Any]
    content: list[str]
    history: History = field(init=False)
    records: int = 1
    upgraded: bytes = b""
    """The log in today's format, if the file is in an older one."""
    last_number: int = 0
    transcript_size: int = 0
    unwritten: list[Change] = field(default_factory=list)
    """What the log gained after the transcript was last known to be written."""
    rulebooks: list[Rulebook] = field(default_factory=list)
    """`rules` and `content` as they began, and after each change."""
    undone: list[Played] = field(default_factory=list)
    """The turns that `/redo` can bring back, the next one last."""
    cache: LogCache | None = None
    covered: int = 0
    """How many of the records a checkpoint covers."""
    turn_at: dict[int, int] = field(default_factory=dict)
    """Where in the log's bytes each turn's record begins, by the turn's number."""
    prose_at: dict[int, int] = field(default_factory=dict)
    """The same, for its latest prose."""


class Resumption(NamedTuple):
    """What a log came to as far as `position`, from which reading can go on."""

    loaded: Loaded
    position: Position
    turns: list[Played]
    folded: int
    """How many of the turns `world` has had applied."""
    world: AnyWorld


def load(reader: Reader, start: Resumption | None = None) -> Loaded:
    header, path = reader.header(), reader.path
    loaded = Loaded(header, header["rules"], list(map(str, header["content"])))
    loaded.rulebooks.append(Rulebook(loaded.rules, loaded.content, 0))
    turns: list[Played] = []
    if start:
        loaded, turns = start.loaded, list(start.turns)
    line = 1
    lines: dict[int, int] = {}
    try:
        with no_collecting():
            ruleset_class(loaded.rules["ruleset"])
            if header["format"] < FORMAT:
                original, reader = reader, in_todays_format(reader, loaded.rules["ruleset"])
                loaded.header = header | {"format": FORMAT}
            for line, record in reader.records(start.position if start else None):
                loaded.records += 1
                _read(loaded, turns, record)
                lines.setdefault(loaded.last_number, line)
                if record["record"] in ("turn", "prose"):
                    places = loaded.turn_at if record["record"] == "turn" else loaded.prose_at
                    places[record["turn"]] = reader.at
            loaded.history = History(turns, _still_true(start, turns))
            if header["format"] < FORMAT:
                original.tail = reader.tail
                loaded.upgraded = b"".join(
                    text + b"\n" for text in reader.lines[:line] if text.strip()
                )
    except Damage:
        raise
    except FAULTS:
        raise Damage(path, line, "its record makes no sense here") from None
    except Misfit as misfit:
        raise Damage(path, lines[misfit.played.number], "its turn cannot follow the last") from None
    except codec.Unknown as kind:
        raise Refusal(
            f"{path}, line {line}, holds '{kind}', which only a newer oracle can have written. "
            "Upgrade to open it."
        ) from None
    if not loaded.history.world.party:
        raise Damage(path, 2, "the party is missing")
    return loaded


def _still_true(start: Resumption | None, turns: list[Played]) -> dict[int, AnyWorld]:
    """The world that reading went on from, unless a turn that it holds was undone since."""
    if not start or not 0 < start.folded <= len(turns):
        return {}
    last = start.folded - 1
    return {start.folded: start.world} if turns[last] is start.turns[last] else {}


def in_todays_format(reader: Reader, ruleset: str) -> Reader:
    from oracle.store.migrations import format_1

    return format_1.upgraded(reader, ruleset) if reader.format == 1 else reader


@contextmanager
def no_collecting() -> Iterator[None]:
    """The collector would walk every event again and again, and there is no garbage to find."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


def _read(loaded: Loaded, turns: list[Played], record: Record) -> None:
    kind, ruleset = record["record"], loaded.rules["ruleset"]
    if kind == "written":
        loaded.transcript_size = int(record["size"])
        loaded.unwritten.clear()
    elif kind == "turn":
        if record["turn"] != loaded.last_number + 1:
            raise ValueError("a turn is missing or doubled")
        loaded.last_number += 1
        turns.append(read_turn(ruleset, record))
        loaded.undone = loaded.undone[:-1] if record.get("redone") else []
        loaded.unwritten.append(Change(kind, turns[-1]))
    elif kind == "prose":
        played = _standing(turns, record["turn"])
        loaded.unwritten.append(Change(kind, played, played.prose, record["text"]))
        loaded.undone = [] if played.tellings else loaded.undone
        read_prose(record, played)
    elif kind == "undo":
        if turns[-1].number != record["turn"] or len(turns) < 2:
            raise ValueError("only the last turn can be undone, and never the first")
        loaded.undone.append(played := turns.pop())
        loaded.unwritten.append(Change(kind, played, played.prose))
    elif kind == "rules":
        if record["rules"]["ruleset"] != ruleset:
            raise ValueError("a session keeps its rule set")
        loaded.rules, loaded.content = record["rules"], list(map(str, record["content"]))
        loaded.rulebooks.append(Rulebook(loaded.rules, loaded.content, loaded.last_number))
        loaded.undone = []
    else:
        raise codec.Unknown(kind[:60])


def read_turn(ruleset: str, record: Record) -> Played:
    dice, picks, house = record["counts"]
    events = codec.load(ruleset, record["events"])
    if not (events and type(record["text"]) is str and type(dice + picks + house) is int):
        raise ValueError("not a turn")
    return Played(record["turn"], record["text"], events, (dice, picks, house))


def read_prose(record: Record, played: Played) -> None:
    if type(record["text"]) is not str:
        raise ValueError("not prose")
    played.prose = record["text"]
    played.tellings += 1


def _standing(turns: list[Played], number: int) -> Played:
    for played in reversed(turns):
        if played.number == number:
            return played
    raise ValueError("prose for a turn that does not stand")
