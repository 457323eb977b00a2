"""Reading a deed that changes a thing's state: opening, lighting, wearing, breaking."""

import re
from dataclasses import replace
from typing import cast

from oracle.actions import fittings
from oracle.engine.action import Verb
from oracle.engine.entities import FASTENED, Entity
from oracle.interpret import (
    bars,
    codes,
    matching,
    referents,
    taking,
    things,
)
from oracle.interpret.grammar import Parse
from oracle.interpret.scene import Part, Scene
from oracle.interpret.things import Reading
from oracle.world import plot, reach, sorts


def fit_out(scene: Scene, part: Part, parse: Parse) -> Reading:
    """The actions that change a thing's state."""
    story, verb = scene.story, parse.verb
    if verb == "hide" and parse.other:
        return taking.put(scene, part, parse)
    if verb in ("open", "unlock", "force", "break") and (
        through := bars.at_a_bar(scene, part, parse)
    ):
        return through
    if (
        verb in ("burn", "put out")
        and story.place
        and referents.fit(parse.thing, story.spot) >= 0.85
    ):
        return [part.action(cast(Verb, verb), story.here)]
    if verb == "burn" and matching.head(parse.thing) in ("place", "building", "room"):
        return [part.action("burn", story.here)]
    if verb == "put out" and matching.head(parse.thing) in ("fire", "flames", "blaze"):
        ablaze = [each for each in (*reach.in_reach(story), story.spot) if each.is_("burning")]
        if ablaze:
            return [part.action("put out", ablaze[0].id)]
    return things.for_each(
        scene, parse.thing, lambda phrase, count: _fit_one(scene, part, parse, phrase, count)
    )


def _fit_one(scene: Scene, part: Part, parse: Parse, phrase: str, count: int) -> Reading:
    story, verb = scene.story, parse.verb
    needs = ("door", "container") if verb == "force" else fittings.RULES[verb].needs
    if verb == "force" and matching.head(phrase) in ("lock", "padlock"):
        locked = [thing for thing in reach.around(story) if thing.is_(*FASTENED)]
        if locked or plot.is_authored(story):
            return [part.action("force", locked[0].id)] if len(locked) == 1 else None
        shut = referents.thing(story, "it", [t for t in reach.around(story) if t.has(*needs)])
        return [part.action("force", shut.id)] if shut and not shut.is_("open") else None
    if verb == "light" and (stores := things.from_the_stores(scene, part, phrase, count)):
        return stores
    if not (found := things.fixture(scene, phrase, *needs)):
        is_gear = verb in ("light", "put out", "wear", "hide") or (
            things.OURS.match(phrase) and verb != "overturn"
        )
        is_that_sort = not needs or not set(needs).isdisjoint(sorts.traits_of(phrase))
        could_be = things.is_tangible(phrase) and is_that_sort and not scene.world.fight
        could_be &= things.would_be_listed(story, part, phrase)
        if could_be and (is_gear or plot.is_authored(story) or referents.elsewhere(story, phrase)):
            raise referents.no_such_thing(story, phrase, carried=bool(is_gear))
        return None
    thing, given = found
    if verb == "wear" and phrase.casefold() in referents.IT and not thing.has("portable"):
        raise referents.no_such_thing(story, phrase, carried=True)
    verb = _verb_for(thing, parse)
    if not verb:
        return None
    is_a_way_in = verb == "break" and re.search(r"\bit (?:in|down)\b", part.text)
    if is_a_way_in and reach.is_carried(story, thing):
        return None  # "It" is some door that is not on record, and none of the party's gear.
    is_unkeyed = thing.is_("locked") and not (thing.key or thing.code or plot.is_authored(story))
    if verb == "unlock" and is_unkeyed and (key := referents.best("key", reach.in_hand(story))):
        return [part.action("force", thing.id, tool=key.id)]  # The dice say whether it fits.
    has_code = codes.is_given(thing.code, part.text)
    clues = (
        referents.clues_about(story, thing.name, 0.9)
        if verb in ("open", "force", "overturn")
        else ()
    )
    tool = referents.mentioned(parse.tail, reach.in_hand(story))
    manner = "by its code" if has_code else ""
    action = part.action(
        cast(Verb, verb), thing.id, count=count, given=given, clues=clues, manner=manner
    )
    return [replace(action, tool=tool.origin if tool else "")]


def _verb_for(thing: Entity, parse: Parse) -> str:
    """An action turns into another because of what the thing is. Empty if it is none of them."""
    verb = parse.verb
    if verb == "light" and not thing.has("light"):
        return "" if parse.said in ("turn", "switch", "click", "fire", "get") else "burn"
    if verb == "force":
        is_a_blow = parse.said in ("break", "smash", "bash", "batter", "kick")
        if thing.has("door", "container") and not (
            thing.is_("open") or (is_a_blow and not thing.is_(*FASTENED))
        ):
            return (
                "force"
                if parse.said != "pick" or "lock" in parse.thing + parse.tail or thing.is_("locked")
                else ""
            )
        return "break" if is_a_blow else ""
    if verb == "overturn":
        return verb if thing.has("heavy", "light", "breaks", "container") else ""
    if verb == "take off":
        return verb if thing.is_("worn") else ""
    if verb == "wear":
        return verb if thing.has("worn") or parse.said in ("wear", "don") else ""
    if verb in ("open", "close", "lock", "unlock") and not thing.has("door", "container"):
        return ""
    return verb
