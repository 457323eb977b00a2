"""What the dice add to a turn, as loose prompts. A model left alone never surprises itself."""

from collections.abc import Iterator
from dataclasses import replace

from oracle.actions.context import Context
from oracle.engine.dice import Stream
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.store.history import History
from oracle.world import plot
from oracle.world.apply import tick

_ONE_IN = 7
"""Lines, on average, between the world's own moves."""
_LULL = 3
_QUIET = (
    "Nothing has been at risk for some turns. Unless the story is landing, have the opposition "
    "strike, so that this turn ends in a danger that only a bold deed can meet."
)


def is_a_lull(history: History) -> bool:
    """Whether the last few lines have passed with no die."""
    rolled = [played.counts[0] for played in history.latest(_LULL + 1)]
    return len(rolled) > _LULL and len(set(rolled)) == 1


def prompts(context: Context, turn: AnyTurn, picks: Stream, quiet: bool) -> Iterator[str]:
    """A plan that moves has its clock ticked here. An author's places have a clock of their own."""
    story: Story = turn.world.story
    if turn.world.fight or plot.is_authored(story):
        return
    if quiet:
        yield _QUIET
    attitudes = context.tables()["attitudes"]
    yield f"A new stranger would be {attitudes[picks.roll(6) + picks.roll(6) - 2]}."
    if picks.roll(_ONE_IN) > 1:
        return
    spark = " and ".join(context.suggest(turn.world, picks, t) for t in ("qualities", "themes"))
    plans = [clock for clock in story.clocks.values() if clock.owner and clock.cause == "aim"]
    if plans and picks.roll(3) > 1:
        plan = picks.pick(plans)
        tick(turn, replace(plan, met=plan.filled + 1, moved=story.day))
        has_come = "has come to pass" if plan.id not in story.clocks else "takes a step"
        yield f"The plan of {plan.owner} {has_come}: {plan.name}. Let the party meet a sign of it."
        return
    movers = [
        *(f"{person.id} acts on what they want" for person in story.living[-8:]),
        *(f"the promise {key} presses" for key in list(story.promises)[-3:]),
        *(f"this loose end stirs: {thread}" for thread in story.open_threads[-3:]),
    ]
    what = picks.pick(movers) if movers and picks.roll(4) > 1 else "something new breaks in"
    turn_of_luck = picks.pick(["for the worse", "for the worse", "for the better", "either way"])
    yield f"The world moves, {turn_of_luck}: {what}. A spark: {spark}."
