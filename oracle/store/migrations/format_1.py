"""A format 1 log as format 2, line for line. A line that is not sound is left as it is."""

from contextlib import suppress

from oracle.engine.world import World
from oracle.store import codec
from oracle.store.history import FAULTS
from oracle.store.log import FORMAT, Reader, decode, encode
from oracle.store.migrations.old_events import Translator


def upgraded(reader: Reader, ruleset: str) -> Reader:
    records = [decode(line.rstrip(b"\r\0 ")) for line in reader.lines]
    undone = {r.get("turn") for r in records if r and r.get("record") == "undo"}
    named = {r.get("turn"): r.get("events") for r in records if r and r.get("record") == "prose"}
    translator, earlier = Translator(ruleset, World()), list[Translator]()
    lines = list(reader.lines)
    for at, record in enumerate(records):
        if not record or type(number := record.pop("n", None)) is not int:
            continue
        record.pop("crc", None)
        with suppress(*FAULTS, codec.Unknown):
            kind = record.get("record")
            if kind == "turn":
                if record["turn"] in undone:
                    earlier.append(translator.fork())
                events = translator.turn([*record["events"], *(named.get(record["turn"]) or ())])
                record["events"] = list(map(codec.dump, events))
            elif kind == "undo":
                translator = earlier.pop()
            elif kind == "prose":
                del record["events"]
            elif "format" in record:
                record["format"] = FORMAT
            lines[at] = encode(record, number).rstrip(b"\n")
    return reader.with_lines(lines)
