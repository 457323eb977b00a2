"""`oracle adventure`: the shipped adventures, and new ones."""

import secrets
import shlex
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from oracle.cli import options as o
from oracle.cli import output
from oracle.cli.model_options import takes_model
from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.game.setup import Setup, make_gm
from oracle.gm.model.settings import ModelSettings
from oracle.interpret.content_notes import clash, notes_line, notes_on
from oracle.play import authoring
from oracle.store import adventures
from oracle.store.config import read_config
from oracle.store.settings import read_setting
from oracle.store.text import check_new, read_text, write_new

adventure = typer.Typer(no_args_is_help=True, help="List the shipped adventures, or make one.")


@adventure.command("list")
def list_shipped(plain: o.Plain = False, as_json: o.Json = False) -> None:
    """List the adventures that come with the program."""
    for key, each in adventures.shipped().items():
        if as_json:
            output.say_json(
                {"id": key, "title": each.title, "kind": each.kind, "blurb": each.blurb}
                | {"content_notes": notes_on(each)}
            )
        else:
            output.say(f"{key}: {each.title} (a {each.kind})\n  {each.blurb}\n  {notes_line(each)}")
    if not as_json:
        output.say("To play one: oracle play --adventure ID")


@adventure.command("new")
@takes_model()
def new(
    out: Annotated[Path, typer.Option(metavar="FILE", help="The new file.", show_default=False)],
    kind: Annotated[
        str, typer.Option(metavar="mystery|job|delve", help="By default, as the premise suggests.")
    ] = "",
    premise: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Its people, places and question are cast.")
    ] = None,
    module: Annotated[
        Path | None,
        typer.Option(
            "--from", metavar="FILE", help="A module's text, for a model to turn into one."
        ),
    ] = None,
    seed: o.Seed = None,
    lines: o.Lines = None,
    veils: o.Veils = None,
    plain: o.Plain = False,
    as_json: o.Json = False,
    model: ModelSettings | None = None,
) -> None:
    """Make a new adventure. Reading the file spoils it."""
    check_new(out)
    if module and (kind or premise):
        raise Refusal("--from takes its kind and its setting from the module, so give it alone.")
    text = read_text(module) if module else ""
    seed = secrets.randbits(32) if seed is None else seed
    picks = Stream(seed, "adventure")
    setting, doubts = read_setting(premise) if premise else (None, [])
    casting = authoring.casting_for(setting.premise if setting else "", kind, picks)
    if setting:
        casting = authoring.with_people(casting, setting.people)
    preferences = o.preferences_of(read_config(), lines=lines, veils=veils)
    with closing(make_gm(Setup(model=model, preferences=preferences))) as gm:
        output.warn([authoring.WRITING] if not module and authoring.has_an_author(gm) else [])
        if module:
            made = authoring.from_a_module(text, gm)
        else:
            made = authoring.make(casting, picks, gm, preferences)
        output.warn([*doubts, *gm.notices()])
    output.warn(filter(None, [clash(made.adventure, preferences.lines, preferences.veils)]))
    write_new(out, adventures.as_text(made.adventure))
    title, cast = made.adventure.title, [] if module else list(casting.lines())
    kind = (made.adventure.kind or "job") if module else casting.kind
    if as_json:
        found = {"ok": True, "out": str(out), "title": title, "kind": kind, "seed": seed}
        found |= {"content_notes": notes_on(made.adventure)}
        output.say_json(
            found | {"casting": cast, "by_model": int(made.by_model), "left_out": made.left_out}
        )
        return
    output.say(
        f"Wrote {out}: {title}, a {kind} ({'by the model' if made.by_model else f'seed {seed}'})."
    )
    for line in (
        *cast,
        *(f"Left out: {each}" for each in made.left_out),
        notes_line(made.adventure),
    ):
        output.say(f"  {line}")
    output.say(f"To play it: oracle play --adventure {shlex.quote(out.as_posix())}")
