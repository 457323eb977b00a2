"""`oracle import`: another tool's file, as one of ours."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from oracle.cli import options as o
from oracle.cli import output
from oracle.engine.errors import Refusal
from oracle.store.importing import account, imported
from oracle.store.rulebook import read_rules
from oracle.store.text import write_new


def import_file(
    file: Annotated[Path, typer.Argument(help="A card, lorebook, dungeon, table or stat block.")],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The new file. By default, one here.")
    ] = None,
    who: Annotated[
        str, typer.Option("--as", metavar="WHO", help="Who a card's {{user}} is.")
    ] = "the party",
    rules: o.Rules = None,
    plain: o.Plain = False,
    as_json: o.Json = False,
) -> None:
    """Turn another tool's file into one of ours, and say what was left out."""
    kind, made = imported(file, read_rules(rules, (), ())[0], output.mended(who))
    out = out or Path(file.stem + made.suffix)
    if out.suffix.lower() not in (made.suffix, ".txt"):
        better = out.parent / (out.stem + made.suffix)
        raise Refusal(f"{file} is {kind}, which becomes a {made.suffix} file. Use --out {better}.")
    write_new(out, made.text)
    if as_json:
        found = {"ok": True, "kind": kind.partition(" ")[2], "out": str(out), "made": made.made}
        found["counts"] = [tally._asdict() for tally in made.tallies]
        output.say_json(found | {"left_out": made.left_out, "added": made.added})
        return
    output.say(f"Read {kind}, and wrote {out}: {made.made}.")
    for line in account(made):
        output.say(line)
    output.say(f"To use it: {made.use.format(shlex.quote(out.as_posix()))}")
