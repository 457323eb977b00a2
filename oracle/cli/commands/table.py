"""`oracle table`: roll on a random table, or list them."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from oracle.cli import options, output
from oracle.cli.faces import FacesOption, dice_for, note_spare
from oracle.engine.errors import Refusal
from oracle.engine.tables import Table, roll_table
from oracle.store.contents import table_line
from oracle.store.tables import TableLibrary
from oracle.store.tables.names import told_apart
from oracle.store.text import is_file, is_folder


def table(
    source: Annotated[
        list[str] | None,
        typer.Argument(metavar="FILE_OR_NAME", help="A file, a folder, or a table's name."),
    ] = None,
    name: Annotated[
        str | None, typer.Option(metavar="TITLE", help="Which of a file's tables.")
    ] = None,
    number: Annotated[
        int | None, typer.Option("--roll", metavar="N", help="Look up this number.")
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="List the tables.")] = False,
    faces: FacesOption = "",
    content: options.Content = None,
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Roll on a random table: one that comes with the program, or your own."""
    typed = " ".join(source or ())
    name = name and output.mended(name)
    if not is_file(typed) and not is_folder(typed):
        typed = output.mended(typed)
    # A folder named like a table, such as ./treasure, is meant only where a folder makes sense.
    folder = [Path(typed)] if is_folder(typed) and (name or listing) else []
    library = TableLibrary([*folder, *options.content_paths(content)])
    if listing or not (typed or name):
        _list(_listed(library, typed, name), as_json)
        return
    found = library.get(name) if name and (folder or not typed) else library.get(typed, name)
    output.warn(found.warnings)
    dice = dice_for(faces, seed)
    drawn = roll_table(found, dice, library.find, number)
    if as_json:
        output.say_json(asdict(drawn) | {"warnings": found.warnings})
    else:
        output.say(f"{drawn.table} [{drawn.roll}]: {drawn.result}")
    note_spare(dice)


def _listed(library: TableLibrary, typed: str, name: str | None) -> list[Table]:
    if not typed:
        return library.tables()
    if name:
        return [library.get(name) if is_folder(typed) else library.get(typed, name)]
    if not is_folder(typed) and not is_file(typed):
        return library.filed(typed) or [library.get(typed)]
    if tables := library.under(Path(typed)):
        return told_apart(tables)
    raise Refusal(f"{typed} holds no tables.")


def _list(tables: list[Table], as_json: bool) -> None:
    for each in tables:
        if as_json:
            output.say_json(table_json(each))
        else:
            output.say(table_line(each))
    output.warn(dict.fromkeys(warning for each in tables for warning in each.warnings))


def table_json(found: Table) -> dict[str, object]:
    rows = len(found.rows)
    return {"table": found.name, "rows": rows, "dice": found.dice, "warnings": found.warnings}
