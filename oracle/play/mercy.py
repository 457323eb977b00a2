"""`/parley` and `/spare`, under any rule set."""

from oracle.actions import deeds
from oracle.engine import words
from oracle.engine.arena_events import SparingSet
from oracle.engine.errors import Refusal
from oracle.engine.names import find
from oracle.engine.turn import AnyTurn
from oracle.interpret import stunts
from oracle.interpret.scene import Part
from oracle.play.context import PlayContext
from oracle.play.prompts import Cancelled, Misread
from oracle.story import persons

_EVERYONE = ("", "them", "all", "them all", "on")


def parley(context: PlayContext, turn: AnyTurn, text: str) -> None:
    """`/parley [WHO:] WORDS`."""
    world = turn.world
    if not world.fight:
        raise Refusal("There is no fight to end. Outside one, just say what is said.")
    actor = world.lead()
    named = words.leading(text, [character.name for character in world.party])
    if named and text.split()[0].lower().rstrip(":") in named[0].lower().split():
        actor = world.named(named[0])
        text = named[1] if text[: len(text) - len(named[1])].rstrip().endswith(":") else text
    if not text:
        raise Refusal('Give the terms, such as: /parley "Drop your weapons, and you can live."')
    try:
        terms = Part("press", text, actor.name, guessed=False)
        deeds.attempt(context, turn, stunts.offer(context.scene(turn), terms))
    except Misread:
        raise Cancelled from None


def spare(context: PlayContext, turn: AnyTurn, text: str) -> None:
    """A recorded person is spared at once. Any other foes are spared as they fall."""
    world, off = turn.world, text.lower() in ("off", "none", "nobody")
    if text.lower() in ("him", "her", "it") or not (text or world.fight):
        offered = (offer.command for offer in turn.offers if offer.command.startswith("/spare "))
        text = next(offered, "").removeprefix("/spare ")
    if not (off or text.lower() in _EVERYONE):
        foes = find(text, context.ruleset.foes(world)) or find(text, [world.arena.leader])
        if find(text, world.story.people) or not (world.fight and foes):
            persons.spare(context, turn, text)
            return
    if not world.fight:
        raise Refusal("There is no fight. /spare WHO spares someone after one.")
    if context.ruleset.data.get("house", {}).get("knockouts") == "off":
        raise Refusal("The house rule knockouts is off, so foes who fall are killed.")
    turn.emit(SparingSet(not off))
