"""What the rules do to gear. Their own events tell of it, so these changes have no receipt."""

from dataclasses import replace

from oracle.engine import changes
from oracle.engine.entities import Thing
from oracle.engine.story_state import backwards
from oracle.engine.turn import AnyTurn
from oracle.world import gear
from oracle.world.apply import change


def steal(turn: AnyTurn, who: str, item: str) -> None:
    if thing := gear.find(turn.world.story, who, item):
        change(turn, changes.Revise(replace(thing, at="", states=(*thing.states, "stolen"))))


def give_back(turn: AnyTurn, who: str, item: str, spoiled: str) -> None:
    story = turn.world.story
    things = (entity for entity in backwards(story.entities.values()) if isinstance(entity, Thing))
    if thing := next((t for t in things if t.is_("stolen") and t.label == item), None):
        states = tuple(state for state in thing.states if state != "stolen")
        if spoiled == "broken":
            states += (spoiled,)
        elif spoiled:
            thing = replace(thing, name=f"{thing.name} ({spoiled})")
        change(turn, changes.Revise(replace(thing, at=story.party[who], states=states)))


def break_one(turn: AnyTurn, who: str, item: str) -> None:
    if thing := gear.find(turn.world.story, who, item):
        change(turn, changes.Revise(replace(thing, states=(*thing.states, "broken"))))
