"""Plans move as days pass, and the party meets the result of each step.

A front is a clock with an owner. Whatever ticks it, a day or a failed roll or the player, its
result is met here. While a fight or an adventure holds the stage, the results wait.
"""

from dataclasses import replace

from oracle.actions.context import Context
from oracle.engine import changes
from oracle.engine.entities import PARTY, Person
from oracle.engine.events import Tried
from oracle.engine.story_events import ClockSet, Entered, Stirred
from oracle.engine.story_state import Clock, Story
from oracle.engine.turn import AnyTurn
from oracle.story.campaign import dues, plans, signs, whereabouts
from oracle.story.campaign.signs import Owner
from oracle.world.apply import change, tick

_IDLE_DAYS = 6
"""On average, before a faction with no plan makes one."""


def follow(context: Context, turn: AnyTurn, day: int) -> None:
    """After a step of play that began on `day`."""
    story: Story = turn.world.story
    if turn.world.fight or story.questing:
        return
    days = story.day - day
    drop_the_moot(turn)
    if days > 0:
        whereabouts.go_home(turn)
    for clock in [clock for clock in story.clocks.values() if clock.owner]:
        _keep_pace(turn, clock, day)
    dues.fall_due(context, turn)
    # News of a step that a failed roll cost reaches the party when it next moves or rests.
    has_moved_on = days > 0 or any(isinstance(event, Entered) for event in turn.latest)
    was_rolled = any(isinstance(event, Tried) for event in turn.latest)
    is_ticked = any(isinstance(event, ClockSet) for event in turn.latest) and not was_rolled
    meet_the_results(context, turn, all_of_them=has_moved_on or is_ticked or not context.describes)
    if days > 0 or any(event.type == "fight_ended" for event in turn.latest):
        dues.nurse_grudges(turn)
    for owner in plans.the_idle(story) if days > 0 and context.describes else ():
        if turn.picks.roll(_IDLE_DAYS) <= days:
            plans.roll_one(turn, owner)


def drop_the_moot(turn: AnyTurn) -> None:
    """The dead have no plans, a paid creditor has no claim, and a foe who is met is back."""
    story: Story = turn.world.story
    for clock in [c for c in story.clocks.values() if c.owner in story.entities]:
        owner = dues.able(story, clock.owner)
        is_paid = clock.cause == "debt" and not dues.is_overdue(
            story, story.promises.get(clock.about)
        )
        is_back = clock.cause == "grudge" and owner and (owner.at or owner.attitude != "hostile")
        if (not owner and not story.is_character(clock.owner)) or is_paid or is_back:
            change(turn, changes.Remove(clock.id))
        if owner and is_paid:
            signs.call_off(turn, owner)


def _keep_pace(turn: AnyTurn, clock: Clock, day: int) -> None:
    """However long the party was away, a plan stops one step short, so that they can act on it.

    One with a day of its own keeps to that."""
    since = clock.moved or day
    steps = (turn.world.story.day - since) // clock.pace
    left = clock.size - clock.filled
    if 0 < clock.due <= turn.world.story.day:
        tick(turn, replace(clock, moved=clock.due), left)
    elif steps > 0:
        tick(turn, replace(clock, moved=since + steps * clock.pace), min(steps, max(left - 1, 1)))
    elif not clock.moved:
        turn.emit(ClockSet(replace(clock, moved=since), quiet=True))


def meet_the_results(context: Context, turn: AnyTurn, *, all_of_them: bool = True) -> None:
    """Only what has come to pass, unless `all_of_them`."""
    story: Story = turn.world.story
    ticked = {e.clock.id: e.clock for e in turn.latest if isinstance(e, ClockSet)}
    full = [clock for clock in ticked.values() if clock.filled == clock.size]
    for clock in (*full, *(story.clocks.values() if all_of_them else ())):
        if clock.filled > clock.met and (owner := dues.able(story, clock.owner)):
            if clock.id in story.clocks:
                turn.emit(ClockSet(replace(clock, met=clock.filled), quiet=True))
            turn.emit(Stirred(clock.id))
            _meet(context, turn, owner, clock)
    if any(event.type in ("clock_stopped", "adventure_ended") for event in turn.latest):
        signs.reopen(turn)


def _meet(context: Context, turn: AnyTurn, owner: Owner, clock: Clock) -> None:
    if clock.cause == "debt":
        dues.collect(context, turn, owner, clock)
    elif clock.cause == "grudge" and isinstance(owner, Person):
        dues.come_back(context, turn, owner, clock)
    elif steps := clock.steps[clock.met : clock.filled]:
        for step in steps:
            context.passage(turn, step)
            change(turn, changes.Fact(step, about=(owner.id,), quiet=True))
    elif clock.filled == clock.size:
        if clock.about == PARTY:
            signs.hunters(context, turn, owner)
    elif not context.describes:
        context.passage(turn, f"A sign reaches the party that this has gone further: {clock.name}.")
    else:
        _roll_a_sign(context, turn, owner, clock)


def _roll_a_sign(context: Context, turn: AnyTurn, owner: Owner, clock: Clock) -> None:
    """It begins as talk, and comes nearer. Only those who think ill of the party act against it."""
    late = clock.filled * 2 > clock.size
    nearer = [signs.visitor] * (clock.filled % 2 == 0)
    nearer += [signs.closed_door] * (late and owner.attitude in ("hostile", "wary"))
    nearer += [signs.price] * (late and owner.attitude == "hostile")
    any(sign(context, turn, owner, clock) for sign in (*turn.picks.shuffled(nearer), signs.rumour))
