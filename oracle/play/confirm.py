"""Showing how a step was read, so that the player can accept it or change it."""

from oracle.engine.steps import Step
from oracle.play.context import PlayContext
from oracle.play.prompts import REREAD, Card, Misread, Part, Value


def show_reading(context: PlayContext, step: Step, reading: str) -> None:
    """A guess that risks nothing is not asked about. `/reread` changes it afterwards."""
    if step.guessed and context.player.attended:
        context.show("detail", f"Read as {reading}")


def confirm(context: PlayContext, step: Step, reading: str, go: str, *parts: Part) -> Value:
    """Raises Misread or Cancelled. A step that is no guess is asked about only for its parts."""
    if not (step.guessed or parts):
        return None
    context.show("ruling", f"Read as {reading}")
    reply: Value = context.player.ask(Card(reading, go, step.who, step.text, parts=parts))
    if reply == REREAD:
        raise Misread
    return reply
