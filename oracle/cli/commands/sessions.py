"""`oracle sessions`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from oracle.cli import options as o
from oracle.cli import output
from oracle.engine.errors import OracleError
from oracle.engine.names import listed
from oracle.store import loading
from oracle.store.folder import Files, sessions_in
from oracle.store.log import Reader


def completions(context: typer.Context, incomplete: str) -> list[str]:
    """For the shell's Tab key."""
    try:
        folder = context.params.get("sessions")
        found = sessions_in(o.sessions_folder(folder and Path(folder)))
    except OracleError:
        return []
    return [files.name for files in found if files.name.startswith(incomplete)]


Name = Annotated[str, typer.Argument(help="The session.", autocompletion=completions)]


def sessions(sessions: o.Sessions = None, plain: o.Plain = False, as_json: o.Json = False) -> None:
    """List the sessions, the latest first."""
    folder = o.sessions_folder(sessions)
    found = [_summary(files) for files in sessions_in(folder)]
    width = max((len(each["name"]) for each in found), default=0)
    for each in found:
        if as_json:
            output.say_json(each)
        else:
            about = (
                each.get("error")
                or f"{each['rules']}, {each['turns']} turns: {listed(each['party'])}"
            )
            output.say(f"{each['name']:{width}}  {each['saved']}  {about}")
    if not found and not as_json:
        output.say(f"There are no sessions in {folder} yet. `oracle play` starts one.")


def _summary(files: Files) -> dict[str, Any]:
    saved = datetime.fromtimestamp(files.log.stat().st_mtime).strftime("%Y-%m-%d %H:%M")
    summary: dict[str, Any] = {"name": files.name, "saved": saved}
    try:
        loaded = loading.load(Reader(files.log))
    except OracleError as error:
        return summary | {"error": str(error)}
    party = [character.name for character in loaded.history.world.party]
    turns = len(loaded.history.turns) - 1
    return summary | {"rules": loaded.rules["ruleset"], "turns": turns, "party": party}
