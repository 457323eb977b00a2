"""What the player is shown after a turn: the fight as it stands, and what is open to them."""

from oracle.engine.events import Offered
from oracle.play import status
from oracle.play.context import PlayContext


def show(context: PlayContext, brief: bool = False) -> None:
    """Between a round's actions, the odds are enough."""
    ruleset, world = context.ruleset, context.world
    if graze := slight_choice(context):
        context.show("notice", graze.label)
    if world.fight and not ruleset.waiting(world):
        brief = brief and bool(ruleset.on_enter(world))
        rows = ruleset.view(world).status.notes if brief else status.situation(ruleset, world)
        context.show_all("status", rows)
    if not context.player.attended:
        _show_choices(context)


def slight_choice(context: PlayContext) -> Offered | None:
    """A choice of the rules that is not worth stopping a model's story for."""
    waiting = context.ruleset.waiting(context.world)
    return waiting.slight if waiting and context.lead and context.lead.is_ready else None


def _show_choices(context: PlayContext) -> None:
    """For a player with no keys to press: the commands that answer what is open."""
    if (waiting := context.ruleset.waiting(context.world)) and not slight_choice(context):
        context.show("notice", waiting.prompt)
        context.show_all("offer", (f"{o.command}  {o.label}" for o in waiting.choices.values()))
        if context.lead and context.lead.is_ready:
            context.show("offer", "Or just say how you meet the blow, and what you do next.")
    if asked := context.asked:
        context.show("notice", asked.text)
        context.show_all(
            "offer", (f"/answer {n}  {each}" for n, each in enumerate(asked.options, 1))
        )
        context.show_all("offer", ["/answer TEXT  say it yourself"] if asked.pen else [])
    for number, offer in enumerate(context.offers, 1):
        context.show("offer", f"/accept{f' {number}' * (number > 1)}  {offer.label}")
