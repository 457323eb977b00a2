"""The story's part in a fight: it sets the scene, and keeps the prisoners."""

from oracle.engine.events import FightEnded
from oracle.engine.turn import AnyTurn
from oracle.story.context import StoryContext
from oracle.story.fights import prisoners, staging


def follow(context: StoryContext, turn: AnyTurn) -> None:
    """Called after each step of a line."""
    for event in list(turn.latest):
        if event.type == "fight_began" and turn.world.fight:
            staging.stage(context, turn)
        elif isinstance(event, FightEnded) and event.spared:
            prisoners.take(context, turn, event)
