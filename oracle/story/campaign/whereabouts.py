"""People go out on errands, and home again. Nobody crosses days of country in an hour."""

from dataclasses import replace

from oracle.engine import changes
from oracle.engine.entities import ESTABLISHED, Person, Place, Thing
from oracle.engine.story_state import Story, until_the_people_change
from oracle.engine.turn import AnyTurn
from oracle.world import factions, ways
from oracle.world.apply import change


def town_of(story: Story) -> Place | None:
    return next((place for place in story.known_places if "town" in place.called), None)


def around(story: Story, start: str) -> list[str]:
    """The known places that are within a walk of one, which comes first."""
    found = [start]
    for key in found:
        near = (way.to for way in ways.ways_from(story, key) if not (way.days or way.needs))
        found += [to for to in near if to not in found and to in story.seen]
    return found


def haunts(story: Story, start: str = "") -> list[Place]:
    """Named places about the town, or about `start`, other than where the party is."""
    start = start or (town.id if (town := town_of(story)) else story.here)
    places = (story.get(key, Place) for key in around(story, start) if key != story.here)
    return [p for p in places if p and is_frequented(p) and "town" not in p.called]


def landmarks(story: Story, start: str = "") -> list[Place]:
    """The haunts that the setting itself names, if there are any."""
    found = haunts(story, start)
    return [place for place in found if place.has(ESTABLISHED)] or found


def is_frequented(place: Place) -> bool:
    """The premise has it, or it is a common kind of place. A ledge or a camp is nobody's haunt."""
    is_common = bool(place.shows) and not place.has("unnamed", "authored")
    return place.has(ESTABLISHED) or is_common


def is_in_reach(story: Story, person: Person | None = None) -> bool:
    """Whether they could call on the party today. With no place of their own, they are in town."""
    start = (person and person.at) or (town.id if (town := town_of(story)) else story.here)
    return not story.in_a_delve and start in around(story, story.here)


def can_go_out(story: Story, person: Person) -> bool:
    """Whoever is with the party, or minds a shop, stays put."""
    has_wares = any(thing.price for thing in story.at(person.id, Thing))
    return factions.is_free(person) and person.at != story.here and not has_wares


def send(turn: AnyTurn, person: Person, to: str) -> None:
    change(turn, changes.Revise(replace(person, at=to, home=person.home or person.at)))


@until_the_people_change
def _away_from_home(story: Story) -> list[Person]:
    return [person for person in story.living if person.home]


def go_home(turn: AnyTurn) -> None:
    story: Story = turn.world.story
    for person in _away_from_home(story):
        if factions.is_free(person) and person.at != story.here:
            change(turn, changes.Revise(replace(person, at=person.home, home="")))
