"""Who and what is where, as far as the party can see and reach it."""

from collections.abc import Iterator

from oracle.engine.entities import CLOSED_DOWN, Entity, Person, Place, Thing
from oracle.engine.story_state import Story, until_anything_changes


def holders(story: Story, entity: Entity) -> Iterator[Entity]:
    """What it is in or on, from the nearest out to its place."""
    while holder := story.entities.get(entity.at):
        yield (entity := holder)


def place_of(story: Story, key: str) -> str:
    """The id of the place that something is in, however deep. Empty if it is off stage."""
    if not (entity := story.entities.get(key)):
        return ""
    return next((e.id for e in (entity, *holders(story, entity)) if isinstance(e, Place)), "")


def bearer(story: Story, entity: Entity) -> Person | None:
    """The person or character who has it about them."""
    return next((e for e in holders(story, entity) if isinstance(e, Person)), None)


def is_carried(story: Story, entity: Entity) -> bool:
    return bool((person := bearer(story, entity)) and story.is_character(person.id))


def is_visible(story: Story, entity: Entity) -> bool:
    """What the party has hidden, it still knows of."""
    return "hidden" not in entity.states or entity.id in story.seen


def is_shut(thing: Entity) -> bool:
    """A container is taken to be shut until someone has opened it."""
    lidded = thing.has("container") and not thing.has("lidless")
    return not thing.is_("open", "broken", "burnt") and (lidded or thing.is_("closed", "locked"))


def inside(story: Story, holder: str, *, shut_too: bool = False) -> Iterator[Thing]:
    """The things that can be seen at a place, on a person or in a container, at any depth."""
    for key in story.contents.get(holder, ()):
        if isinstance(thing := story.entities[key], Thing) and is_visible(story, thing):
            yield thing
            if story.contents.get(thing.id) and (shut_too or not is_shut(thing)):
                yield from inside(story, thing.id, shut_too=shut_too)


def characters_here(story: Story) -> list[Person]:
    found = (story.the(key, Person) for key in story.party.values())
    return [character for character in found if character.at == story.here]


@until_anything_changes
def people_at(story: Story, place: str) -> list[Person]:
    """The dead too, but none of the party."""
    found = story.at(place, Person)
    return [
        person
        for person in found
        if is_visible(story, person) and not (person.is_("gone") or story.is_character(person.id))
    ]


def company(story: Story, place: str = "") -> list[Person]:
    """The living people at a place, or here."""
    return [person for person in people_at(story, place or story.here) if person.present]


def audience(story: Story, place: str = "") -> list[Person]:
    """Those who can be asked what they know, counting an adventure's people who have joined."""
    cast = story.plot.adventure.person
    return [*(c for c in characters_here(story) if c.id in cast), *company(story, place)]


def carried(story: Story) -> list[Thing]:
    """All that the whole party has."""
    return [thing for key in story.party.values() for thing in _kit(story, key)]


def in_hand(story: Story) -> list[Thing]:
    """What the characters who are here have."""
    return [thing for each in characters_here(story) for thing in _kit(story, each.id)]


@until_anything_changes
def _kit(story: Story, character: str) -> list[Thing]:
    return list(inside(story, character, shut_too=True))


def around(story: Story, place: str = "") -> list[Thing]:
    """What can be seen at a place that the party is not carrying: its doors and wares too."""
    return _around(story, place or story.here)


@until_anything_changes
def _around(story: Story, place: str) -> list[Thing]:
    found = {thing.id: thing for thing in inside(story, place)}
    for person in people_at(story, place):
        found |= {thing.id: thing for thing in inside(story, person.id)}
    for way in (story.get(place, Place) or story.spot).ways:
        if not way.secret and (door := story.get(way.door, Thing)):
            found[door.id] = door
    return list(found.values())


def in_reach(story: Story) -> list[Thing]:
    return [*around(story), *in_hand(story)]


def wares(story: Story) -> list[Thing]:
    is_open = not story.spot.is_(CLOSED_DOWN)
    return [thing for thing in around(story) if thing.price and is_open]


def hidden_at(story: Story, place: str) -> list[Thing]:
    """What a search would turn up."""
    open_things = (thing for thing in around(story, place) if not thing.is_("locked"))
    spots = (place, *(e.id for e in (*people_at(story, place), *open_things)))
    return [t for spot in spots for t in story.at(spot, Thing) if not is_visible(story, t)]


def in_view(story: Story) -> set[str]:
    """Every id that is in sight now."""
    near = (*in_reach(story), *people_at(story, story.here), *characters_here(story))
    return {story.here, *(entity.id for entity in near)}
