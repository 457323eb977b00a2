"""Under the house GM, the world acts by itself when it has been quiet for some lines."""

from collections.abc import Sequence
from itertools import takewhile

from oracle.actions import gains, progress
from oracle.engine.events import Event, Offered
from oracle.engine.story_events import AdventureEnded, Happened, Queried, Stirred
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.play import sequels
from oracle.play.context import PlayContext
from oracle.story import moves
from oracle.story.campaign import pressing
from oracle.world.apply import take_in

_LULL, _LONGEST = 6, 9
"""After so many lines it takes the first gap, and after so many it does not wait for one."""
_STEPS_LEFT = 4
_UPHEAVALS = ("fight_began", "fight_ended", "adventure_ended")
_BUSY = ("stirred", *_UPHEAVALS)


def act(context: PlayContext, turn: AnyTurn) -> None:
    """At the end of a line. A model that runs the game has its own dice for this."""
    world = turn.world
    if not world.up or world.fight or context.is_led or all(event.aside for event in turn.events):
        return
    if world.story.questing:
        _oppose(context, turn)
    if any(isinstance(event, AdventureEnded) and event.won for event in turn.events):
        sequels.leave_a_lead(context, turn)
    # The other side's step may have ended the adventure, or started a fight.
    if world.story.questing or any(event.type in _BUSY for event in turn.events):
        return
    latest = context.session.history.latest(_LONGEST)
    quiet = takewhile(lambda played: not _has_news(played.events), latest)
    lull = sum(1 for _ in quiet)
    # The line after a fight or an ending is the player's, to pick up what is left.
    just_now = (event for played in context.session.history.latest(1) for event in played.events)
    if any(event.type in _UPHEAVALS for event in just_now):
        return
    is_waiting = any(isinstance(event, Queried | Offered) for event in turn.events)
    if lull < (_LONGEST if is_waiting else _LULL):
        return
    turn.step_start = len(turn.events)
    story = world.story
    if not pressing.bring(context, turn) and (story.premise or story.open_threads):
        moves.random_event(context, turn)
        turn.emit(Stirred("chance"))
    take_in(turn)


def _oppose(context: PlayContext, turn: AnyTurn) -> None:
    """In a campaign's adventure the other side moves, however well the party does.

    It never takes the last steps, so nobody loses by this alone."""
    story: Story = turn.world.story
    quest = story.plot
    steps = max((len(clock.steps) for clock in quest.adventure.clock.values()), default=0)
    if not quest.adventure.is_set_in(story.premise):
        return
    lately = [turn.events, *(p.events for p in context.session.history.latest(_LONGEST - 1))]
    turn.step_start = len(turn.events)
    has_only_begun = any(
        event.type == "adventure_began" for events in lately[:2] for event in events
    )
    has_had_word = has_only_begun or any(map(_has_news, lately[:_LULL]))
    if not has_had_word and not story.in_a_delve and pressing.send_word(context, turn):
        return
    # Underground no word comes, so the other side is heard from sooner.
    lately = lately[: _LULL if story.in_a_delve else None]
    has_moved = any(_is_a_step(event) for events in lately for event in events)
    if not has_moved and quest.time < steps - _STEPS_LEFT:
        gains.step_the_clock(context, turn)
        progress.settle(context, turn)


def _has_news(events: Sequence[Event]) -> bool:
    is_asked = any(isinstance(event, Stirred) and event.asked for event in events)
    return not is_asked and any(isinstance(event, Stirred) for event in events)


def _is_a_step(event: Event) -> bool:
    is_timed = isinstance(event, Happened) and event.label.startswith("Time passes")
    return is_timed or event.type == "adventure_began"
