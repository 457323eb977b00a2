"""`oracle roll`: dice, outside any session."""

from dataclasses import asdict
from typing import Annotated

import typer

from oracle.cli import options, output
from oracle.cli.faces import FacesOption, dice_for, note_spare
from oracle.engine.notation import parse_all

# So that the -1 of `oracle roll d6 -1` is not taken for an option.
SETTINGS = {"ignore_unknown_options": True}


def roll(
    expression: Annotated[list[str], typer.Argument(metavar="EXPR", help="Such as 4d6kh3.")],
    faces: FacesOption = "",
    seed: options.Seed = None,
    as_json: options.Json = False,
) -> None:
    """Roll dice."""
    dice = dice_for(faces, seed)
    rolls = [each.roll(dice) for each in parse_all(output.mended(" ".join(expression)))]
    for rolled in rolls:
        if as_json:
            output.say_json({key: it for key, it in asdict(rolled).items() if it is not None})
        else:
            output.say(str(rolled))
    note_spare(dice)
