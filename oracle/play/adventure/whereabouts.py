"""Where someone or something is, as far as that is no secret."""

from oracle.engine.names import capital, the
from oracle.engine.story_state import Story
from oracle.interpret import matching
from oracle.story import places
from oracle.story.adventure import state


def of(story: Story, words: str, asked_of: str = "", least: float = 0.85) -> str:
    """A sentence, or nothing if the words name nobody and nothing in a place on the map."""
    adventure, walk = state.quest_of(story).adventure, state.walk_from(story)
    found: dict[tuple[str, str], tuple[str, ...]] = {}
    for key, role in adventure.person.items():
        if key not in (asked_of, *walk.absent):
            found[role.name, role.at] = role.names
    for key, thing in walk.things.items():
        if not thing.hidden and walk.place_of(key) in story.visited:
            found[thing.name, walk.place_of(key)] = thing.names
    mapped = places.on_the_map(story)
    for key in mapped:
        found |= {(feature.name, key): (feature.name,) for feature in story.places[key].features}
    sought = matching.mentioned(words, found, least)
    if not sought or sought[1] not in mapped or sought[1] == story.here:
        return ""
    there = places.title_in_a_sentence(story.places[sought[1]].name)
    return (
        f"For {the(sought[0])}, try {there}."
        if asked_of
        else f"{capital(the(sought[0]))}: at {there}."
    )
