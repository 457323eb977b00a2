"""Reading a deed that takes a way, or gets past what bars one."""

import re

from oracle.engine.action import Action
from oracle.engine.entities import Place, Way
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_state import Story
from oracle.interpret import (
    grammar,
    matching,
    referents,
    samples,
)
from oracle.interpret.cues import has_cue
from oracle.interpret.grammar import Parse
from oracle.interpret.scene import Part, Scene
from oracle.world import plot, reach, ways

_THROUGH = lazy_regex(r"\b(?:climb|go|get|swim|squeeze|crawl|jump|sneak|slip)", re.IGNORECASE)


def barred_way(story: Story, text: str) -> Way | None:
    """The barred way from here that the words are about."""
    barred = [way for way in ways.ways_from(story) if not ways.is_open(story, way)]
    others = " ".join(way.text for way in ways.ways_from(story) if way not in barred)
    own = " ".join(" ".join((way.text, *way.called)) for way in barred)
    if "door" in text and "door" in others and "door" not in own:
        return None  # That door would open, and a hatch is not it.
    is_a_door = not own.strip() or has_cue(own, "doorway")  # A flood is not.
    usual = ("lock", "door", "gate") if len(barred) == 1 and is_a_door else ()

    def signs(way: Way) -> list[str]:
        nouns = [word for word in matching.words_of(way.text) if matching.sort_of(word)]
        return [*story.the(way.to, Place).names, *way.called, *nouns, *usual]

    return matching.mentioned(text, {way: signs(way) for way in barred}, matching.SAME)


def at_a_bar(scene: Scene, part: Part, parse: Parse) -> list[Action] | None:
    """Opening or forcing what bars a way, where the author has not made that a thing."""
    story = scene.story
    if parse.said == "pick" and parse.thing.startswith("up "):
        return None
    thing = referents.thing(story, parse.thing, reach.in_reach(story))
    if scene.world.fight or (
        thing and not thing.has("door") and thing.has("container", "portable")
    ):
        return None
    if not (way := barred_way(story, f"{parse.thing} {parse.tail}")) or way.door:
        return None
    is_an_open_way = thing and any(
        referents.fit(name, thing) >= 0.95
        for w in ways.ways_from(story)
        if w != way
        for name in w.called
    )
    if is_an_open_way:
        return None
    return (
        [part.action("go", way.to)]
        if parse.verb in ("open", "unlock")
        else [force(story, part, way)]
    )


def force(story: Story, part: Part, way: Way) -> Action:
    """An author's own deed for opening it stands for any other that does not wreck it."""
    due = plot.triggers_due(story) if not samples.wrecks(part.text) else {}
    for key in (key for key in way.needs if key in due):
        parses = (p for wording in due[key].wordings for p in grammar.parses(wording, ()))
        if any(p.verb in ("open", "force") and matching.shared(p.thing, part.text) for p in parses):
            return part.action("trigger", key)
    tool = referents.mentioned(part.text, reach.in_hand(story))
    manner = "through" if _THROUGH.search(part.text) else ""
    return part.action("force", way.to, tool=tool.id if tool else "", manner=manner)


def open_way(story: Story, text: str) -> Way | None:
    """The open way that a deed takes: "I squeeze into the crack" needs no roll."""
    verb, _, rest = grammar.from_the_verb(text, story.party).lower().partition(" ")
    moving = "climb clamber crawl squeez slid swim wade descend cross sneak creep slip "
    moving += "scrambl enter follow"
    exits = [way for way in ways.ways_from(story) if ways.is_open(story, way)]
    unseen = [way for way in exits if way.to not in story.visited]
    if verb.startswith(("smash", "break", "bash")) and rest.startswith("through "):
        # The author has told how it gives way.
        return next(
            (way for way in unseen if matching.shared(matching.head(rest), way.opens)), None
        )
    if not verb.startswith(tuple(moving.split())):
        return None
    if len(unseen) == 1 and rest in ("up", "down", "in", "through"):
        return unseen[0]
    return matching.mentioned(
        text, {w: (*story.the(w.to, Place).names, *w.called) for w in exits}, 0.95
    )
