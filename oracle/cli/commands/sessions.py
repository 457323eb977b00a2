"""`oracle sessions`."""

import re
import shlex
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from oracle.cli import options as o
from oracle.cli import output
from oracle.engine.errors import OracleError, Refusal
from oracle.engine.names import listed
from oracle.store import shelving
from oracle.store.folder import Files, sessions_in


def completions(context: typer.Context, incomplete: str) -> list[str]:
    """For the shell's Tab key."""
    try:
        folder = context.params.get("sessions")
        found = sessions_in(o.sessions_folder(folder and Path(folder)))
    except OracleError:
        return []
    return [files.name for files in found if files.name.startswith(incomplete)]


Name = Annotated[str, typer.Argument(help="The session.", autocompletion=completions)]


sessions = typer.Typer(invoke_without_command=True, subcommand_metavar="[COMMAND]")


@sessions.callback()
def list_sessions(
    context: typer.Context,
    in_bin: Annotated[bool, typer.Option("--bin", help="List the deleted ones.")] = False,
    sessions: o.Sessions = None,
    plain: o.Plain = False,
    as_json: o.Json = False,
) -> None:
    """List the sessions, the latest first; or rename, delete or restore one."""
    if context.invoked_subcommand:
        # The flags may come before the command as well as after it.
        flags = {"sessions": sessions, "as_json": as_json}
        context.default_map = {context.invoked_subcommand: flags}
        return
    from oracle.journal.shelf import summary

    folder = o.sessions_folder(sessions)
    found = sessions_in(shelving.bin_in(folder) if in_bin else folder)
    for each in map(summary, found):
        each["saved"] = datetime.fromtimestamp(each["saved"]).strftime("%Y-%m-%d %H:%M")
        if as_json:
            output.say_json(each)
        else:
            output.say("\n    ".join(_lines(each)))
    if not found and not as_json:
        none = f"There are no sessions in {folder} yet. `oracle play` starts one."
        output.say("The bin is empty." if in_bin else none)


def _lines(each: dict[str, Any]) -> Iterator[str]:
    heading = f"{each['name']}  {each['saved']}"
    if "error" in each:
        yield f"{heading}  {each['error']}"
        return
    turns = f"{each['turns']} turn{'' if each['turns'] == 1 else 's'}"
    yield f"{heading}  {each['rules']}, {turns}: {listed(each['party'])}"
    yield " · ".join(dict.fromkeys(filter(None, (each["title"], each["place"]))))
    if each["last"]:
        yield each["last"]


@sessions.command()
def rename(
    old: Name,
    new: Annotated[str, typer.Argument(help="Its new name or title.")],
    sessions: o.Sessions = None,
    plain: o.Plain = False,
    as_json: o.Json = False,
) -> None:
    """Give a session another name."""
    folder = o.sessions_folder(sessions)
    if re.search(r"^[/\\]|(^|[/\\])\.\.?([/\\]|$)|\S[/\\]\S", new):
        Files.named(folder, new)  # It looks like a path, and this refuses it as one.
    renamed = shelving.rename(Files.existing(folder, old), output.mended(new))
    _report(renamed, f"Renamed. To carry on: oracle play {shlex.quote(renamed.name)}", as_json)


@sessions.command()
def delete(
    name: Name, sessions: o.Sessions = None, plain: o.Plain = False, as_json: o.Json = False
) -> None:
    """Move a session to the bin."""
    binned = shelving.delete(Files.existing(o.sessions_folder(sessions), name))
    back = f"oracle sessions restore {shlex.quote(binned.name)}"
    _report(binned, f"Moved to {binned.folder}. To bring it back: {back}", as_json)


@sessions.command()
def restore(
    name: Annotated[str, typer.Argument(help="As `oracle sessions --bin` lists it.")],
    sessions: o.Sessions = None,
    plain: o.Plain = False,
    as_json: o.Json = False,
) -> None:
    """Bring a session back from the bin."""
    restored = shelving.restore(o.sessions_folder(sessions), name)
    _report(restored, f"Restored. To carry on: oracle play {shlex.quote(restored.name)}", as_json)


@sessions.command("empty-bin")
def empty_bin(
    yes: Annotated[bool, typer.Option("--yes", help="Without it, nothing is deleted.")] = False,
    sessions: o.Sessions = None,
    plain: o.Plain = False,
    as_json: o.Json = False,
) -> None:
    """Delete the sessions in the bin for good."""
    folder = o.sessions_folder(sessions)
    names = [files.name for files in sessions_in(shelving.bin_in(folder))]
    if names and not yes:
        raise Refusal(f"This deletes {listed(names)} for good. Add --yes to go ahead.")
    for name in names:
        shelving.erase(folder, name)
    if as_json:
        output.say_json({"ok": True, "names": names})
    else:
        output.say("The bin is empty.")


def _report(files: Files, words: str, as_json: bool) -> None:
    if as_json:
        output.say_json({"ok": True, "name": files.name})
    else:
        output.say(words)
