"""The things that a fight can make use of, and what the foes do to them. It changes no number."""

from typing import Literal

from oracle.engine import changes
from oracle.engine.arena_events import FeatureChanged
from oracle.engine.entities import WRECKED, Thing
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld
from oracle.world import reach
from oracle.world.apply import change

_MOST = 5
_USEFUL = ("solid", "heavy", "burns", "breaks", "light")
Cause = Literal["deed", "blocks", "wrecks", "kindles", "spreads"]


def at_hand(world: AnyWorld) -> list[Thing]:
    """The things here that a fight could make use of."""
    story = world.story
    things = (t for t in story.at(story.here, Thing) if reach.is_visible(story, t))
    return [t for t in things if t.has("scenery") and t.has(*_USEFUL)][-_MOST:]


def is_whole(thing: Thing) -> bool:
    return not thing.is_(*WRECKED, "overturned")


def label(thing: Thing) -> str:
    return thing.name if is_whole(thing) else f"{thing.name} ({', '.join(thing.states)})"


def _whole(turn: AnyTurn, trait: str) -> Thing | None:
    return next((t for t in at_hand(turn.world) if t.has(trait) and is_whole(t)), None)


def _wreck(turn: AnyTurn, thing: Thing, state: str, cause: Cause, source: str = "") -> None:
    turn.emit(FeatureChanged(thing.name, state, cause, source))
    change(turn, changes.Set(thing.id, add=(state,)))


def block_the_way(turn: AnyTurn) -> None:
    if heavy := _whole(turn, "heavy"):
        _wreck(turn, heavy, "overturned", "blocks")


def worsen(turn: AnyTurn) -> None:
    """A fire spreads or starts; failing that, something is wrecked, if anything is left."""
    fire = next((thing for thing in at_hand(turn.world) if thing.is_("burning")), None)
    fuel, flame = _whole(turn, "burns"), _whole(turn, "light")
    if fuel and fire:
        _wreck(turn, fuel, "burning", "spreads", fire.name)
    elif fuel and flame and not flame.is_("unlit"):
        _wreck(turn, flame, "overturned", "deed")
        _wreck(turn, fuel, "burning", "kindles", flame.name)
    elif frail := _whole(turn, "breaks"):
        _wreck(turn, frail, "broken", "wrecks")
