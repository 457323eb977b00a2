"""Which place some words mean."""

import re

from oracle.engine import steps
from oracle.engine.names import bare
from oracle.engine.story_state import Story
from oracle.interpret import gist, matching
from oracle.play.adventure import deeds, finds
from oracle.play.world import whom
from oracle.story import places

BACK = re.compile(r"\b(?:back|return\w*|leaves?|out|outside|exit)\b", re.IGNORECASE)
ONWARD = re.compile(r"\b(?:on|onwards?|deeper|further|forward|ahead|next|in|inside|enter)\b", re.I)
_PURSUIT = re.compile(r"\b(?:after|follow|chase|pursue) (?:him|her|them)\b", re.I)
_REMEMBERED = 30
"""Places that answer to other words than their name."""
_PASSAGES = ("stairs", "door", "passage", "path", "ladder", "tunnel", "downstairs", "upstairs")


def is_here(story: Story, typed: str) -> bool:
    near = [*story.features, *story.things_at(story.here).values(), story.spot]
    person = not matching.is_pronoun(typed) and whom.known(story, typed) in story.company
    found = matching.named(typed, {n: entry.names for n, entry in enumerate(near)}, matching.SAME)
    return found is not None or bool(person) or bool(finds.clues_about(story, typed))


def goal_of(story: Story, step: steps.Go) -> str | None:
    """A place next door comes before one further off that has the same name."""
    if step.to in story.places:
        return step.to
    exits = places.ways_from(story, story.here)
    near = {way.to: (*story.places[way.to].names, *way.called) for way in exits}
    far = _far_places(story, step.to)
    if not matching.is_pronoun(step.to):
        for least in (0.995, 0.95, 0.85, 0.75):
            if found := matching.named(step.to, near, least) or matching.named(
                step.to, far, max(least, 0.85)
            ):
                return found
            there = where_they_are(story, step.to) if least == 0.85 else None
            if there and there != story.here:
                return there
    mapped = {key: far[key] for key in places.on_the_map(story) if key in far}
    if found := matching.named(step.to, mapped, 0.8) or matching.mentioned(step.text, near, 0.85):
        return found
    if (sought := step.text.partition("find ")[2]) and (there := where_they_are(story, sought)):
        return there
    if way := step.to and deeds.barred_way(story, step.to):
        return way.to
    vague = matching.is_pronoun(step.to) or BACK.fullmatch(step.to) or ONWARD.fullmatch(step.to)
    bound_for = re.search(rf"to {re.escape(step.to)}", step.text)
    leaving = vague or (not bound_for and matching.named(step.to, {"": story.spot.names}) == "")
    if leaving and BACK.search(step.text):
        return story.came_from or (exits[0].to if len(exits) == 1 else None)
    unseen = [way.to for way in exits if way.to not in story.visited]
    passing = vague or matching.named(step.to, {"": _PASSAGES}, matching.SAME) is not None
    if passing and len(unseen) == 1:
        return unseen[0]
    if not story.questing or is_here(story, step.to):
        return None
    ways_on = [w.to for w in exits if w.to in unseen and places.is_open(story, story.here, w)]
    if not step.to and step.guessed and len(ways_on) == 1:
        return ways_on[0]
    known = {key: (names, story.places[key].text) for key, names in mapped.items()}
    return (
        gist.nearest(step.to, known, 0.6)
        or _by_description(story, step)
        or matching.named(step.to, near)
    )


def _by_description(story: Story, step: steps.Go) -> str | None:
    """ "Where the bees are kept", or "back out to the hall" when there is one way back."""
    about = {
        way.to: (story.places[way.to].names, f"{way.text} {story.places[way.to].text}")
        for way in places.ways_from(story, story.here)
    }
    unseen = {key: words for key, words in about.items() if key not in story.visited}
    about[story.here] = (story.spot.names, story.spot.text)
    if found := gist.nearest(step.text, about, 0.42):
        return found
    return (
        story.came_from or None if BACK.search(step.text) else gist.nearest(step.text, unseen, 0.42)
    )


def _far_places(story: Story, typed: str) -> dict[str, tuple[str, ...]]:
    """Off an adventure's map, "the stairs" may be any, so a place must be asked for by its name.

    A delve has to be explored.
    """
    far = {key: place.names for key, place in story.places.items() if key != story.here}
    if not story.questing:
        lately, name = list(far)[-_REMEMBERED:], bare(typed).casefold()
        return {k: far[k] for k in far if k in lately or bare(far[k][0]).casefold() == name}
    mapped, words = places.on_the_map(story), matching.words_of(typed)
    return {
        key: names
        for key, names in far.items()
        if key in mapped or (not story.in_a_delve and words in map(matching.words_of, names))
    }


def where_they_ran(story: Story, text: str) -> str | None:
    """For "after him!": the place that was named when someone last made off."""
    if not (story.questing and _PURSUIT.search(text)):
        return None
    triggers = story.questing.adventure.trigger
    exits = [
        triggers[k].text for k in story.questing.known if k in triggers and triggers[k].removes
    ]
    others = {key: (place.name,) for key, place in story.places.items() if key != story.here}
    last_words = " ".join(exits[-1].split()[-8:]) if exits else ""
    return matching.mentioned(last_words, others, 0.95)


def where_they_are(story: Story, typed: str) -> str | None:
    roles = story.questing.adventure.person if story.questing else {}
    if (person := whom.known(story, typed)) and person.present and person.at in story.places:
        return person.at
    role = matching.named(typed, {key: role.names for key, role in roles.items()}, 0.85)
    unexplored = role and story.in_a_delve and roles[role].at not in places.on_the_map(story)
    return roles[role].at or None if role and not unexplored else None
