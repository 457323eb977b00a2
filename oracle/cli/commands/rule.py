"""`oracle rule`."""

from typing import Annotated

import typer

from oracle.cli import options as o
from oracle.cli import output
from oracle.cli.model_options import takes_model
from oracle.engine.errors import Refusal
from oracle.game import ruling
from oracle.game.game import Game
from oracle.game.setup import Setup, unsaved
from oracle.gm.model.settings import ModelSettings
from oracle.play import rolls
from oracle.play.screen import as_text
from oracle.store.config import read_config


@takes_model()
def rule(
    text: Annotated[str, typer.Argument(help="What is tried; - reads one request a line.")],
    who: Annotated[str | None, typer.Option("--as", metavar="WHO", help="Who tries it.")] = None,
    roll: Annotated[bool, typer.Option("--roll", help="Roll it too.")] = False,
    rules: o.Rules = None,
    party: o.Party = None,
    foes: o.Foes = None,
    house: o.House = None,
    content: o.Content = None,
    seed: o.Seed = None,
    plain: o.Plain = False,
    as_json: o.Json = False,
    model: ModelSettings | None = None,
) -> None:
    """Rule on one freeform request. Nothing is stored."""
    config = read_config()
    paths = o.content_paths(content, config)
    setup = Setup(
        rules,
        party,
        foes,
        house or (),
        paths,
        seed,
        model=model,
        preferences=o.preferences_of(config),
    )
    opened = unsaved(setup)
    output.warn(opened.warnings)
    refused = False
    for request in output.input_lines() if text == "-" else [output.mended(text)]:
        try:
            _rule(opened.game, request, who, roll, as_json)
        except Refusal as refusal:
            # One bad request in a batch does not cost the rest their answers.
            if as_json and text == "-":
                output.say_json({"error": str(refusal)})
            output.complain(refusal)
            refused = True
    raise typer.Exit(2 if refused else 0)


def _rule(game: Game, request: str, who: str | None, roll: bool, as_json: bool) -> None:
    ruled = ruling.rule(game, request, who)
    output.warn(ruled.notices)
    reply = ruling.roll(game, ruled) if roll else None
    if as_json:
        rolled = {"text": reply.text, "events": reply.events} if reply else {}
        output.say_json(ruled.as_json() | rolled)
        return
    output.say(f"{ruled.deed.actor}: {ruled.deed.text}")
    for kind, line in rolls.ruling_lines(ruled.preview, ruled.answer.proposal):
        output.say(as_text(kind, line))
    if reply:
        output.say(reply.text)
