"""A sound copy of a damaged log, with every turn that can still follow the ones before it."""

import json
import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from oracle import __version__
from oracle.engine.errors import Refusal
from oracle.engine.events import Event
from oracle.engine.world import AnyWorld, World
from oracle.game.setup import Setup, unsaved
from oracle.store import codec
from oracle.store.folder import Files
from oracle.store.history import FAULTS, Played
from oracle.store.loading import in_todays_format, read_prose, read_turn
from oracle.store.log import Damage, Reader, Record, Writer, decode
from oracle.store.rulebook import installed, read_rules
from oracle.store.session import prose_record, turn_record

_UNREADABLE = (*FAULTS, codec.Unknown, RecursionError)
_TURN = re.compile(rb'\{"record":"(?:turn|prose)","turn":([0-9]{1,9}),')


@dataclass
class Recovered:
    files: Files
    kept: int = 0
    lost: int = 0
    """Turns that were damaged, or could not follow on from those that are left."""
    doubts: list[str] = field(default_factory=list)


def recover(files: Files, reader: Reader, party: str | None = None) -> Recovered:
    """`party` is a file or preset, to stand in for a first turn that is damaged."""
    result = Recovered(Files.unused(files.folder, f"{files.name[:170]}-recovered"))
    header = _header(files, reader, result.doubts)
    ruleset = header["rules"]["ruleset"]
    reader = in_todays_format(reader, ruleset)
    turns, missing = _turns(reader, header)
    if 1 not in turns:
        turns[1] = _first_turn(reader, ruleset, party, result.doubts)
    kept = list(_fitting([turns[number] for number in sorted(turns)]))
    if not kept or kept[0].number != 1:
        raise Refusal(f"The party cannot be read from {files.log}, so no copy was written.")
    records = []
    for number, played in enumerate(kept, 1):
        records.append(turn_record(replace(played, number=number)))
        records += [prose_record(number, played.prose)] * bool(played.prose)
    Writer.create(result.files.log, header, *records)
    result.kept, result.lost = len(kept) - 1, len(turns) - len(kept) + missing
    return result


def _records(reader: Reader) -> Iterator[Record]:
    """Every record whose checksum holds, even on a line that has run into another."""
    for line in reader.lines:
        for piece in re.split(rb'(?=\{"record":")', line):
            if record := decode(piece[: piece.rfind(b'"}') + 2]):
                yield record


def _turns(reader: Reader, header: Record) -> tuple[dict[int, Played], int]:
    """The turns that stand, and how many more there must have been. Updates the header's rules."""
    ruleset, turns, undone = header["rules"]["ruleset"], dict[int, Played](), set()
    for record in _records(reader):
        with suppress(*_UNREADABLE):
            if record["record"] == "turn":
                turns[int(record["turn"])] = read_turn(ruleset, record)
            elif record["record"] == "prose":
                read_prose(record, turns[record["turn"]])
            elif record["record"] == "undo":
                undone.add(int(record["turn"]))
            elif record["record"] == "rules" and record["rules"]["ruleset"] == ruleset:
                read_rules(ruleset, (), (), record["rules"])
                header |= {"rules": record["rules"], "content": list(record["content"])}
    # The last turn leaves no gap when it is lost, but what is left of its lines still names it.
    named = (_TURN.match(line) for line in reader.lines)
    seen = {1, *turns, *undone}
    last = max(
        *seen, *(n for each in named if each and (n := int(each[1])) <= len(reader.lines)), 1
    )
    return {n: played for n, played in turns.items() if n not in undone}, last - len(seen)


def _fitting(turns: list[Played]) -> Iterator[Played]:
    world: AnyWorld = World()
    for played in turns:
        trial = world.fork()
        with suppress(*FAULTS):
            for event in played.events:
                event.apply(trial)
            if trial.party:
                world = trial
                yield played


def _values(line: bytes, opening: str) -> Iterator[Any]:
    """The JSON values that can still be read from a damaged line, each just after `opening`."""
    text = line.decode(errors="replace")
    for found in re.finditer(opening, text):
        with suppress(ValueError, RecursionError):
            yield json.JSONDecoder(strict=False).raw_decode(text, found.end())[0]


def _header(files: Files, reader: Reader, doubts: list[str]) -> Record:
    with suppress(Damage, *FAULTS):
        header = reader.header()
        read_rules(None, (), (), header["rules"])
        return header

    def salvaged(key: str, default: object) -> Any:
        values = _values(reader.lines[0], f'"{key}": *')
        return next((value for value in values if type(value) is type(default)), default)

    try:
        rules = read_rules(None, (), (), salvaged("rules", {}) or {"ruleset": ""})[0].data
        doubts.append("The rules were read from the damaged header. Check any that you changed.")
    except FAULTS:
        rules = read_rules(_likeliest_rules(reader), (), ())[0].data
        doubts.append(
            f"The header is lost, so the copy has the {rules['ruleset']} rules as they are "
            "shipped. Give your --rules, --house and --content again when you resume."
        )
    return {
        "oracle": __version__,
        "title": files.name,
        "created": salvaged("created", date.today().isoformat()),
        "seed": salvaged("seed", secrets.randbits(32)),
        "content": salvaged("content", []),
        "rules": rules,
    }


def _likeliest_rules(reader: Reader) -> str:
    readable = {
        name: len(_turns(in_todays_format(reader, name), {"rules": {"ruleset": name}})[0])
        for name in installed()
    }
    if not any(readable.values()):
        raise Refusal(f"{reader.path} holds no turn that can be saved.")
    return max(readable, key=readable.__getitem__)


def _first_turn(reader: Reader, ruleset: str, party: str | None, doubts: list[str]) -> Played:
    if party:
        return unsaved(Setup(ruleset, party)).game.session.history.turns[0]
    events: list[Event] = []
    # A sound second line is some later turn, and what made the party is gone altogether.
    line = b"".join(line for line in reader.lines[:2] if not decode(line.rstrip()))
    for event in _values(line, r'(?=\{"type":")'):
        with suppress(*_UNREADABLE):
            events += codec.load(ruleset, [event])
    played = Played(1, "", tuple(events), (0, 0, 0))
    if not list(_fitting([played])):
        raise Refusal("The party's line is lost. Add --party FILE, with the party as it began.")
    doubts.append(
        "The party was read from a damaged line. Check it with /status; if someone is wrong or "
        "missing, recover again with --party FILE, with the party as it began."
    )
    return played
