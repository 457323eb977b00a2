"""Which place some words name."""

import re

from oracle.engine.entities import Place, Thing
from oracle.engine.names import bare, is_proper
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_state import Story
from oracle.interpret import (
    bars,
    gist,
    matching,
    referents,
)
from oracle.world import plot, reach, ways

BACK = lazy_regex(r"\b(?:back|return\w*|leaves?|out|outside|exit)\b", re.IGNORECASE)
ONWARD = lazy_regex(r"\b(?:on|onwards?|deeper|further|forward|ahead|next|in|inside|enter)\b", re.I)
_PURSUIT = lazy_regex(r"\b(?:after|follow|chase|pursue) (?:him|her|them)\b|\bgive chase\b", re.I)
_DIRECTION = lazy_regex(
    r"\b(?:(up)(?:stairs|wards?)?|(down)(?:stairs|wards?)?|(north|south|east|west)(?:wards?)?"
    r"|(a)scend\w*|(d)escend\w*)\b",
    re.IGNORECASE,
)
_REJOINING = lazy_regex(
    r"\b(?:the (?:others|rest|party|group)|(?:my|his|her) (?:friends|companions))\b"
)
REMEMBERED = 30
"""Places that answer to other words than their name."""
_PASSAGES = ("stairs", "door", "passage", "path", "ladder", "tunnel", "downstairs", "upstairs")
_OUT_OF = {
    "up": ("cellar", "basement", "downstairs", "crypt", "vault"),
    "down": ("upstairs", "attic", "loft", "roof", "garret"),
}
_ANY_PLACE = ("house", "home", "building", "room", "rooms", "place", "premises")


def is_here(story: Story, typed: str) -> bool:
    near = [*reach.around(story), story.spot]
    person = not matching.is_pronoun(typed) and referents.person(story, typed) in reach.company(
        story
    )
    found = matching.named(typed, {entity: entity.names for entity in near}, matching.SAME)
    return found is not None or bool(person) or bool(referents.clues_about(story, typed))


def is_only_alike(story: Story, typed: str, key: str) -> bool:
    """ "The cider shed" is the one that is described here, and not a Carrier's Shed far off."""
    said, place = set(matching.words_of(typed)), story.the(key, Place)
    is_described = bool(said) and matching.shared(typed, story.spot.text) == len(said)
    is_its_name = matching.shared(typed, " ".join(place.names)) == len(said)
    return is_described and not (is_its_name or key == story.here or ways.way_to(story, key))


def is_another_name(story: Story, typed: str, key: str) -> bool:
    """In an adventure, the Servant's Home is not the Customs House, however like it that sounds."""
    said = matching.words_of(typed)
    if not (said and plot.is_authored(story)):
        return False
    place, way = story.the(key, Place), ways.way_to(story, key)
    own = matching.words_of(" ".join((*place.names, *(way.called if way else ()))))
    if set(said) <= set(own):
        return False
    if any(said == matching.words_of(p.name) for p in story.plot.adventure.place.values()):
        return True
    is_a_name = said[1:] and (is_proper(bare(typed)) or re.search(r"\w['’]s ", typed))
    there = (*reach.people_at(story, key), *story.at(key, Thing))
    told = (*own, place.text, way.text if way else "", *(n for each in there for n in each.names))
    is_someones = referents.mentioned(typed, referents.cast(story))
    return bool(is_a_name) and not (is_someones or matching.shared(said[0], " ".join(told)))


def searched_elsewhere(story: Story, typed: str) -> str | None:
    """The mapped place that a search names. "The house" is wherever the party is."""
    places = (story.the(key, Place) for key in ways.on_the_map(story))
    place = referents.best(typed, places, 0.95)
    if not place or is_only_alike(story, typed, place.id):
        return None
    is_its_name = matching.words_of(typed) == matching.words_of(place.name)
    return place.id if is_its_name or not is_any_place(typed) else None


def is_any_place(typed: str) -> bool:
    return bare(typed).casefold().removeprefix("whole ") in _ANY_PLACE


def goal_of(story: Story, to: str, text: str) -> str | None:
    """A place next door comes before one further off that has the same name."""
    if story.get(to, Place):
        return to
    if _REJOINING.search(text) and (apart := _where_the_others_are(story)):
        return apart
    exits = ways.ways_from(story)
    near = {way.to: (*story.the(way.to, Place).names, *way.called) for way in exits}
    far, heading = _far_places(story, to), _heading(story, text)
    if _DIRECTION.fullmatch(to) and (beyond := text.partition(f"{to} for ")[2]):
        return goal_of(story, beyond.strip(" .!"), beyond)  # "North for the mine".
    if heading and (matching.is_pronoun(to) or _is_a_passage(to) or _DIRECTION.fullmatch(to)):
        return heading
    if not matching.is_pronoun(to):
        for least in (0.995, 0.95, 0.85, 0.75):
            if found := matching.named(to, near, least) or matching.named(
                to, far, max(least, 0.85)
            ):
                return found
            there = where_they_are(story, to) if least == 0.85 else None
            if there and there != story.here:
                return there
    mapped = {key: far[key] for key in ways.on_the_map(story) if key in far}
    if found := matching.named(to, mapped, 0.8) or matching.mentioned(text, near, 0.85):
        return found
    if (sought := text.partition("find ")[2]) and (there := where_they_are(story, sought)):
        return there
    if way := to and bars.barred_way(story, to):
        return way.to
    vague = matching.is_pronoun(to) or BACK.fullmatch(to) or ONWARD.fullmatch(to)
    leaving = vague or (f"to {to}" not in text and matching.named(to, {"": story.spot.names}) == "")
    if leaving and BACK.search(text):
        return (
            story.came_from if story.came_from in near else exits[0].to if len(exits) == 1 else None
        )
    unseen = [way.to for way in exits if way.to not in story.visited]
    if (vague or _is_a_passage(to)) and len(unseen) == 1:
        return unseen[0]
    if not plot.is_authored(story) or is_here(story, to):
        return None
    ways_on = [way.to for way in exits if way.to in unseen and ways.is_open(story, way)]
    if not to and len(ways_on) == 1:
        return ways_on[0]
    known = {key: (names, story.the(key, Place).text) for key, names in mapped.items()}
    if len(matching.words_of(to)) == 1 and f"to {to}" in text and not vague:
        # A bathhouse that the map lacks is not the place that is most like one.
        return gist.nearest(to, known, 0.6)
    return gist.nearest(to, known, 0.6) or _by_description(story, text)


def _where_the_others_are(story: Story) -> str:
    """Nothing, unless the rest of the party is all in one other place."""
    places = {story.entities[key].at for key in story.party.values()} - {story.here}
    return places.pop() if len(places) == 1 else ""


def _is_a_passage(typed: str) -> bool:
    return matching.named(typed, {"": _PASSAGES}, matching.SAME) is not None


def direction_in(text: str) -> str:
    found = _DIRECTION.search(text)
    word = next(filter(None, found.groups())).lower() if found else ""
    return {"a": "up", "d": "down"}.get(word, word)


def _heading(story: Story, text: str) -> str | None:
    """The one way that leads in the direction that the words name."""
    direction = direction_in(text)
    fitting = [way.to for way in ways.ways_from(story) if direction and way.direction == direction]
    unseen = [key for key in fitting if key not in story.visited]
    if not fitting and bare(story.spot.name).lower() in _OUT_OF.get(direction, ()):
        fitting = [way.to for way in ways.ways_from(story)]
    return next(iter(unseen or fitting), None)


def _by_description(story: Story, text: str) -> str | None:
    """ "Where the bees are kept", or "back out to the hall" when there is one way back."""
    about = {
        way.to: (story.the(way.to, Place).names, f"{way.text} {story.the(way.to, Place).text}")
        for way in ways.ways_from(story)
    }
    unseen = {key: words for key, words in about.items() if key not in story.visited}
    about[story.here] = (story.spot.names, story.spot.text)
    if found := gist.nearest(text, about, 0.42):
        return found
    return story.came_from or None if BACK.search(text) else gist.nearest(text, unseen, 0.42)


def _far_places(story: Story, typed: str) -> dict[str, tuple[str, ...]]:
    """Off an adventure's map a place must be asked for by its name. A delve has to be explored."""
    if not plot.is_authored(story):
        known = [place for place in story.known_places if place.id != story.here]
        name = bare(typed).casefold()
        older = [place for place in known[:-REMEMBERED] if bare(place.name).casefold() == name]
        return {place.id: place.names for place in (*older, *known[-REMEMBERED:])}
    mapped, words = ways.on_the_map(story), matching.words_of(typed)
    return {
        key: place.names
        for key, place in story.plot.adventure.place.items()
        if key != story.here
        if key in mapped or (not story.in_a_delve and words in map(matching.words_of, place.names))
    }


def where_they_ran(story: Story, text: str) -> str | None:
    """For "after him!": the place that was named when someone last made off."""
    if not _PURSUIT.search(text):
        return None
    adventure = story.plot.adventure
    triggers = (adventure.trigger[key] for key in story.plot.known if key in adventure.trigger)
    exits = [trigger.text for trigger in triggers if trigger.removes]
    others = {key: (place.name,) for key, place in adventure.place.items() if key != story.here}
    return matching.mentioned(" ".join(exits[-1].split()[-8:]) if exits else "", others, 0.95)


def where_they_are(story: Story, typed: str) -> str | None:
    person = referents.person(story, typed) or referents.best(typed, referents.cast(story))
    if not (person and person.present and person.at) or person.is_("missing"):
        return None
    is_unexplored = story.in_a_delve and person.at not in ways.on_the_map(story)
    return None if is_unexplored else person.at
