"""`oracle verify`."""

from typing import Annotated

import typer

from oracle.cli import options as o
from oracle.cli import output
from oracle.game import loading, recovery
from oracle.store.folder import Files
from oracle.store.log import Damage, Reader
from oracle.store.rulebook import read_rules


def verify(
    name: Annotated[str, typer.Argument(help="The session.")],
    recover: Annotated[bool, typer.Option("--recover", help="Write a sound copy.")] = False,
    sessions: o.Sessions = None,
    as_json: o.Json = False,
) -> None:
    """Check a session's log from end to end. The log itself is never changed."""
    files = Files.existing(o.sessions_folder(sessions), name)
    reader = Reader(files.log)
    try:
        loaded = loading.load(reader)
    except Damage as damage:
        copy, kept, lost = recovery.recover(files, reader) if recover else (None, 0, 0)
        if as_json:
            output.say_json({"ok": False, "line": damage.line, "recovered": copy and copy.name})
        if not copy:
            raise
        if not as_json:
            output.say(f"Line {damage.line} is damaged. {kept} turns were saved to {copy.log}.")
            output.say(f"{lost} more could not follow on. To carry on: oracle play {copy.name}")
        return
    read_rules(None, (), (), loaded.rules)
    turns = len(loaded.history.turns) - 1
    if as_json:
        output.say_json({"ok": True, "turns": turns, "cut_short": bool(reader.tail)})
    else:
        output.say(f"{files.log} is sound: {turns} turns.")
    if reader.tail:
        output.warn(["Its last line was cut short. `oracle play` will set that aside."])
