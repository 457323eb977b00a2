"""`oracle export`."""

from pathlib import Path
from typing import Annotated

import typer

from oracle.cli import options as o
from oracle.cli import output
from oracle.engine.errors import Refusal
from oracle.game import loading, pages
from oracle.store.folder import Files
from oracle.store.log import Reader
from oracle.store.rulebook import read_rules


def export(
    name: Annotated[str, typer.Argument(help="The session.")],
    out: Annotated[Path | None, typer.Option("--out", "-o", help="A new file to write.")] = None,
    sessions: o.Sessions = None,
) -> None:
    """Write a clean transcript from the log, to standard output or a new file."""
    loaded = loading.load(Reader(Files.existing(o.sessions_folder(sessions), name).log))
    ruleset = read_rules(None, (), (), loaded.rules)[0]
    text = "".join(pages.pages(ruleset, loaded.header, loaded.history.turns))
    if not out:
        output.say(text.removesuffix("\n"))
        return
    try:
        with out.open("xb") as file:
            file.write(text.encode())
    except FileExistsError:
        raise Refusal(f"{out} already exists. Choose another name.") from None
    output.say(f"Wrote {out}")
