"""Armor that is come by in the story. It has its drawbacks, so the player says if it is worn."""

from oracle.actions.context import Context
from oracle.engine.entities import Thing
from oracle.engine.events import Offered
from oracle.engine.story_events import Placed
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.world import sorts
from oracle.world.describe import name_of, words_in

_KINDS = ("none", "light", "medium", "heavy")
_ARMOR = ("armor", "armour", "mail", "chainmail", "hauberk", "cuirass", "breastplate", "brigandine")
_LIGHT = ("leather", "padded", "hide", "light", "gambeson", "brigandine")


def offer_to_wear(context: Context, turn: AnyTurn) -> None:
    story: Story = turn.world.story
    placed = (e.entities[0] for e in turn.latest if isinstance(e, Placed) and e.news)
    for thing in (each for each in placed if isinstance(each, Thing)):
        wearer = next((c for c in turn.world.up if story.party[c.name] == thing.at), None)
        if not wearer or sorts.noun_in(thing.name.lower()) not in (*_ARMOR, "shirt", "gambeson"):
            continue
        words = words_in(thing.name)
        kind = (
            "light" if words.intersection(_LIGHT) else "heavy" if words.intersection(_ARMOR) else ""
        )
        worn = context.ruleset.profile(wearer).json.get("armor")
        if kind and worn in _KINDS[: _KINDS.index(kind)]:
            label = f"{wearer.name} wears {name_of(thing)}, as {kind} armor"
            turn.emit(Offered(label, f"/set {wearer.name} armor {kind}"))
