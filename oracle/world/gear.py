"""A character's gear by its labels, which is how the rule sets know it."""

from collections.abc import Iterable

from oracle.engine.amounts import unpiled
from oracle.engine.entities import Thing
from oracle.engine.story_state import Story
from oracle.world import ids, sorts

_BROKEN = " (broken)"


def find(story: Story, who: str, label: str) -> Thing | None:
    """A simulated fight has labels with no things behind them."""
    return next((t for t in story.at(story.party.get(who, ""), Thing) if t.label == label), None)


def things_for(story: Story, holder: str, labels: Iterable[str]) -> tuple[Thing, ...]:
    """The things that a sheet's list of gear stands for."""
    things: dict[str, Thing] = {}
    for label in labels:
        name, count = unpiled(label.removesuffix(_BROKEN))
        key, states = ids.fresh(story, name, things), ("broken",) if label.endswith(_BROKEN) else ()
        traits = tuple(dict.fromkeys((*sorts.traits_of(name), "portable")))
        things[key] = Thing(key, name, holder, traits=traits, states=states, count=count)
    return tuple(things.values())
