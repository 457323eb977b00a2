"""A sound copy of a damaged log, with every turn that can still follow the ones before it."""

from oracle.engine.world import AnyWorld, World
from oracle.game.history import FAULTS
from oracle.store import codec
from oracle.store.folder import Files
from oracle.store.log import Reader, Record, Writer


def recover(files: Files, reader: Reader) -> tuple[Files, int, int]:
    """The copy's files, and how many whole turns were kept and left out."""
    header, turns, prose = dict(reader.header), {}, {}
    for _, record in reader.lines():
        kind, number = (record or {}).get("record"), (record or {}).get("turn")
        if record and kind == "turn":
            turns[number] = record
        elif record and kind == "prose":
            prose[number] = record
        elif kind == "undo":
            turns.pop(number, None)
        elif record and kind == "rules":
            header |= {"rules": record["rules"], "content": record["content"]}

    world: AnyWorld = World()
    kept: list[Record] = []
    count = 0
    for number, turn in turns.items():
        records, trial = [turn, *filter(None, [prose.get(number)])], world.fork()
        try:
            for record in records:
                for event in codec.load(header["rules"]["ruleset"], [*map(dict, record["events"])]):
                    event.apply(trial)
        except FAULTS:
            continue
        world, count = trial, count + 1
        kept += ({k: v for k, v in r.items() if k != "crc"} | {"turn": count} for r in records)

    copy = Files.unused(files.folder, f"{files.name}-recovered")
    Writer.create(copy.log, {k: v for k, v in header.items() if k != "crc"}, *kept)
    return copy, max(count - 1, 0), len(turns) - count
