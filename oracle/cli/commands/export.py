"""`oracle export`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from oracle.cli import options as o
from oracle.cli import output
from oracle.cli.commands.sessions import Name
from oracle.engine.errors import OracleError, Refusal
from oracle.journal import formats
from oracle.journal.title import title_of
from oracle.store import disk, loading
from oracle.store.folder import Files
from oracle.store.log import Reader
from oracle.store.rulebook import read_rules


def export(
    name: Name,
    form: Annotated[
        str,
        typer.Option(
            "--format",
            metavar="|".join(formats.ENDINGS),
            help="The transcript; fiction with no mechanics; one web page; or a forum post.",
            autocompletion=lambda: list(formats.ENDINGS),
        ),
    ] = "markdown",
    last: Annotated[
        int | None, typer.Option("--last", min=1, metavar="N", help="Keep only the last N turns.")
    ] = None,
    out: Annotated[Path | None, typer.Option("--out", "-o", help="A new file to write.")] = None,
    sessions: o.Sessions = None,
    plain: o.Plain = False,
) -> None:
    """Write a session from its log, to standard output or a new file."""
    files = Files.existing(o.sessions_folder(sessions), name)
    loaded = loading.load(Reader(files.log))
    ruleset = read_rules(None, (), (), loaded.rules)[0]
    turns, world = loaded.history.turns, loaded.history.world
    title = title_of(files, turns, world)
    text = formats.export(ruleset, loaded.header, title, turns, world, form.lower(), last)
    if not out:
        output.write(text)
        return
    if os.path.lexists(out):
        raise Refusal(f"{out} already exists. Choose another name.")
    if not out.parent.is_dir():
        raise Refusal(f"There is no folder {out.parent}.")
    try:
        disk.create(out, text.encode())
    except OSError as error:
        raise OracleError(f"Cannot write {out}: {error.strerror}.") from None
    output.say(f"Wrote {out}")
