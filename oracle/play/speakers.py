"""Who "I" is. `Tam: I pick the lock` makes it Tam, and `Tam picks the lock` does not."""

from oracle.engine.events import Tried
from oracle.engine.story_events import Declared, Spoke
from oracle.engine.turn import AnyTurn
from oracle.interpret.subjects import is_first_person
from oracle.play.context import PlayContext

_LASTS = 30
"""Turns."""


def first_person(context: PlayContext, turn: AnyTurn) -> str:
    able = [character.name for character in turn.world.up or turn.world.party]
    for played in context.session.history.latest(_LASTS) if able[1:] else ():
        for event in (e for e in played.events if isinstance(e, Declared | Tried | Spoke)):
            is_picked = played.text.casefold().startswith(f"{event.who.casefold()}:")
            if event.who in able and (is_picked or is_first_person(event.text)):
                return event.who
    return str(able[0])


def at_hand(context: PlayContext, turn: AnyTurn) -> str:
    """The same, but nobody in a fight or if play has gone elsewhere with another character."""
    story = turn.world.story
    if turn.world.fight or not turn.world.up[1:]:
        return ""
    who = first_person(context, turn)
    return who if story.entities[story.party[who]].at == story.here else ""
