"""Playing actions: the world's own verbs, and those that belong to the table."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from oracle.actions import deeds, going, people, verbs
from oracle.actions.enact import enact
from oracle.engine.action import Action
from oracle.engine.errors import Refusal
from oracle.engine.events import Offered, Tried
from oracle.engine.story_events import Attended, Declared, Noted, Spoke, Wrote
from oracle.engine.turn import AnyTurn
from oracle.interpret import line
from oracle.interpret.commands import foes_named
from oracle.interpret.scene import Doubt, Part
from oracle.play import asking, commands
from oracle.play.context import PlayContext
from oracle.world import reach

_HARMLESS = ("go", "look", "talk", "take", "drop", "give")
"""A guess at one of these is played at once, and `/reread` changes it afterwards."""


def _write(context: PlayContext, turn: AnyTurn, action: Action) -> None:
    context.confirm(action, "your own prose", "keep it")
    turn.emit(Wrote(action.quote))
    before = reach.company(turn.world.story)
    enact(context, turn, *action.given)
    known = {person.id for person in before}
    for comer in [p for p in reach.company(turn.world.story) if p.id not in known][-1:]:
        turn.emit(Attended(comer.id))


def _refrain(context: PlayContext, turn: AnyTurn, action: Action) -> None:
    turn.emit(Declared(action.who or turn.world.lead().name, action.quote))
    if action.target:  # So that "it" means this in the next step.
        turn.emit(Attended(action.target))
    if not action.manner and (action.arguments or len(context.reports) == 1):
        turn.notices.append(action.arguments or "Nothing is done.")


def _muse(context: PlayContext, turn: AnyTurn, action: Action) -> None:
    """A question, a wish or a thought does nothing."""
    if not action.manner:
        turn.notices.append("That is yours to decide. Nothing is done until you say that it is.")
    elif len(context.reports) == 1:
        turn.notices.append("It may be so. What do you do about it?")
    if trigger := turn.world.story.plot.adventure.trigger.get(action.target):
        turn.emit(Offered(trigger.wordings[0], f"/try {trigger.wordings[0]}"))


def _aside(context: PlayContext, turn: AnyTurn, action: Action) -> None:
    turn.emit(Noted(action.quote.strip("()[] "), wish=True))
    if not context.has_model:
        turn.notices.append("Noted. If it was meant as a deed, start the line with @.")


def _command(context: PlayContext, turn: AnyTurn, action: Action) -> None:
    command, arguments = commands.lookup(context, action.target), action.arguments
    if action.guessed and command.name == "quit":
        turn.notices.append("Everything is saved. /quit leaves the game.")
        return
    if action.label:
        context.confirm(action, action.label, "do it")
        turn.emit(Declared(action.who or turn.world.lead().name, action.quote))
    if command.name in ("fight", "ambush") and (foe := foes_named(context.scene(turn), arguments)):
        arguments = deeds.foes_for(context, turn, people.at_hand(turn.world.story, foe.id))
    command.run(turn, arguments)


def _play(context: PlayContext, turn: AnyTurn, action: Action) -> None:
    """Words that could not be read until a doubt was settled."""
    enact(context, turn, *action.given)
    words = f"{action.who}: {action.quote}" if action.who else action.quote
    left: Sequence[Part] = line.cut(context.scene(turn), words)
    while left:
        try:
            step = line.bind(context.scene(turn), left)
        except Doubt as doubt:
            raise Refusal(f"Not done: {left[0].text} Say it in other words.") from doubt
        play(context, turn, step.actions)
        left = step.rest


_AT_THE_TABLE: dict[str, Callable[[PlayContext, AnyTurn, Action], None]] = {
    "write": _write,
    "refrain": _refrain,
    "muse": _muse,
    "aside": _aside,
    "ask": asking.ask,
    "command": _command,
    "play": _play,
}


def turn_to(turn: AnyTurn, who: str) -> None:
    if who and not turn.world.fight:
        going.turn_to(turn, who)


def play(context: PlayContext, turn: AnyTurn, actions: Sequence[Action]) -> bool | None:
    """These, and all that they lead to. Whether the last that could fail worked."""
    worked, left = None, [*actions, *turn.further]
    turn.further = []
    while left:
        action = left.pop(0)
        if not isinstance(action, Action):
            enact(context, turn, action)
        elif action.verb in _AT_THE_TABLE:
            _AT_THE_TABLE[action.verb](context, turn, action)
        elif (result := _perform(context, turn, action)) is not None:
            worked = result
        left, turn.further = [*turn.further, *left], []
    return worked


def _perform(context: PlayContext, turn: AnyTurn, action: Action) -> bool | None:
    world, start = turn.world, len(turn.events)
    action = replace(action, who=action.who or world.lead().name)
    if world.named(action.who).down and action.verb not in ("attempt", "look"):
        raise Refusal(f"{action.who} is down.")
    if action.guessed and action.label and action.verb in _HARMLESS and context.player.attended:
        context.show("detail", f"Read as {action.label}")
    worked = verbs.perform(context, turn, action)
    # The player's words lead on the page, once.
    said = (event for event in turn.latest if isinstance(event, Tried | Spoke | Declared))
    is_said = any(event.text == action.quote for event in said)
    if action.quote and (turn.events[start:] or turn.further) and not is_said:
        turn.emit(Declared(action.who, action.quote))
        turn.events.insert(start, turn.events.pop())
    return worked
