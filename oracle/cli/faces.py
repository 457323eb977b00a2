"""`--faces`: real dice for a command that rolls outside any session."""

import secrets
from typing import Annotated

import typer

from oracle.cli import output
from oracle.engine.dice import RealDice, Stream, split_faces

FacesOption = Annotated[
    str, typer.Option("--faces", metavar="FACES", help='What your own dice show, such as "3 5".')
]


def dice_for(faces: str, seed: int | None) -> RealDice:
    stream = Stream(secrets.randbits(63) if seed is None else seed, "dice")
    return RealDice(split_faces(faces), stream)


def note_spare(dice: RealDice) -> None:
    if dice.spare:
        output.warn([f"These faces were not needed: {' '.join(dice.spare)}."])
