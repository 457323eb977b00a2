"""A prompt to go with the pen: a word of the oracle's, and something from this story."""

from oracle.actions.context import Context
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.world import factions
from oracle.world.describe import name_of

_LATEST = 8


def prompt(context: Context, turn: AnyTurn, asks: str, but: str = "") -> str:
    """`asks` is "who", "where", "why" and so on."""
    table = f"ideas_{asks}" if f"ideas_{asks}" in context.tables() else "ideas_why"
    return f"If you want a spark: “{context.draw(turn, table)}”, or {theme(context, turn, but)}."


def theme(context: Context, turn: AnyTurn, but: str = "") -> str:
    """One of the story's own people or threads, if it has any."""
    story: Story = turn.world.story
    own = [name_of(person) for person in story.living[-_LATEST:] if person.id != but]
    own += [name_of(side) for side in factions.known(story)[-_LATEST:]]
    own += [f"“{thread}”" for thread in story.open_threads[-_LATEST:]]
    return turn.picks.pick(own) if own else context.draw(turn, "themes")
