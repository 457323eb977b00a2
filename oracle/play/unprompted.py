"""Under the house GM, the world acts by itself when it has been quiet for some lines."""

from itertools import takewhile

from oracle.engine.events import Offered
from oracle.engine.story_events import Queried, Stirred
from oracle.engine.turn import AnyTurn
from oracle.play.context import PlayContext
from oracle.story import moves
from oracle.story.campaign import pressing
from oracle.world.apply import take_in

_LULL, _LONGEST = 8, 12
"""After so many lines it takes the first gap, and after so many it does not wait for one."""
_BUSY = ("stirred", "fight_began", "fight_ended", "adventure_ended")


def act(context: PlayContext, turn: AnyTurn) -> None:
    """At the end of a line. A model that runs the game has its own dice for this."""
    world = turn.world
    is_open_play = world.up and not (world.fight or world.story.questing or context.is_led)
    is_story = any(not event.aside for event in turn.events)
    if not (is_open_play and is_story) or any(event.type in _BUSY for event in turn.events):
        return
    latest = context.session.history.latest(_LONGEST)
    quiet = takewhile(lambda played: not any(e.type in _BUSY for e in played.events), latest)
    lull = sum(1 for _ in quiet)
    is_waiting = any(isinstance(event, Queried | Offered) for event in turn.events)
    if lull < (_LONGEST if is_waiting else _LULL):
        return
    turn.step_start = len(turn.events)
    story = world.story
    if not pressing.bring(context, turn) and (story.premise or story.open_threads):
        moves.random_event(context, turn)
        turn.emit(Stirred("chance"))
    take_in(turn)
