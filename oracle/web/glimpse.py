"""The last turns of a session, from the end of its log, to be read while the rest is loading."""

from contextlib import suppress

from oracle.engine.ruleset import load
from oracle.store import codec, disk, loading, log
from oracle.store.folder import Files
from oracle.store.history import FAULTS, Played
from oracle.web import story

_TAIL_BYTES = 40_000
_HEADER_BYTES = 2_000_000
_TURNS = 10


def glimpse(files: Files) -> list[story.Entry]:
    """Nothing, if the log is short or amiss. Opening the session is what says why."""
    with suppress(OSError, codec.Unknown, *FAULTS):
        with files.log.open("rb") as file:
            header = log.decode(file.readline(_HEADER_BYTES).rstrip())
            if (
                not header
                or header.get("format") != log.FORMAT
                or files.log.stat().st_size - file.tell() < 10 * _TAIL_BYTES
            ):
                return []
        ruleset = load(header["rules"])
        # Their places in the session are not known, and 0 and 1 would be set as its opening.
        return [story.entry(ruleset, played, 2) for played in _last_turns(files, ruleset.name)]
    return []


def _last_turns(files: Files, rules: str) -> list[Played]:
    turns: dict[int, log.Record] = {}
    prose: dict[int, str] = {}
    for record in filter(None, map(log.decode, disk.end(files.log, _TAIL_BYTES).splitlines())):
        if record["record"] == "turn":
            turns[record["turn"]] = record
        elif record["record"] == "prose":
            prose[record["turn"]] = str(record["text"])
        elif record["record"] == "undo":
            turns.pop(record["turn"], None)
    last = [loading.read_turn(rules, record) for record in list(turns.values())[-_TURNS:]]
    for played in last:
        played.prose = prose.get(played.number, "")
    return last
