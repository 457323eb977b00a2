"""`oracle verify`."""

from typing import Annotated

import typer

from oracle.cli import options as o
from oracle.cli import output
from oracle.cli.commands.sessions import Name
from oracle.game import recovery
from oracle.store import loading, merges
from oracle.store.folder import Files
from oracle.store.log import Damage, Reader
from oracle.store.rulebook import read_rules


def verify(
    name: Name,
    recover: Annotated[bool, typer.Option("--recover", help="Write a sound copy.")] = False,
    party: Annotated[
        str | None,
        typer.Option(metavar="FILE|PRESET", help="The first party, if its line is damaged."),
    ] = None,
    sessions: o.Sessions = None,
    plain: o.Plain = False,
    as_json: o.Json = False,
) -> None:
    """Check a session's log from end to end. The log itself is never changed."""
    files = Files.existing(o.sessions_folder(sessions), name)
    reader = Reader(files.log)
    try:
        loaded = loading.load(reader)
    except Damage as damage:
        if recover:
            copies = [recovery.recover(files, each, party) for each in merges.histories(reader)]
            _report(damage, copies, as_json)
            return
        if as_json:
            output.say_json({"ok": False, "line": damage.line, "recovered": None})
        raise
    read_rules(None, (), (), loaded.rules)
    turns = len(loaded.history.turns) - 1
    if as_json:
        output.say_json({"ok": True, "turns": turns, "cut_short": bool(reader.tail)})
    else:
        output.say(f"{files.log} is sound: {turns} turn{'s' * (turns != 1)}.")
    if reader.tail:
        output.warn(["Its last line was cut short. `oracle play` will set that aside."])


def _report(damage: Damage, copies: list[recovery.Recovered], as_json: bool) -> None:
    output.warn(list(dict.fromkeys(doubt for copy in copies for doubt in copy.doubts)))
    if as_json:
        each = [{"recovered": c.files.name, "turns": c.kept, "lost": c.lost} for c in copies]
        merged = {"histories": each} if len(copies) > 1 else {}
        output.say_json({"ok": False, "line": damage.line} | each[0] | merged)
        return
    output.say(f"Line {damage.line} is damaged: {damage.cause}.")
    if len(copies) > 1:
        output.say(f"The log holds {len(copies)} histories. Each becomes a session of its own.")
    for copy in copies:
        output.say(f"Wrote {copy.files.log}. Turns saved: {copy.kept}. Turns lost: {copy.lost}.")
        output.say(f'To carry on: oracle play "{copy.files.name}"')
