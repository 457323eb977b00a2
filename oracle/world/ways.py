"""The ways between places: which are open, and the route from one place to another."""

from collections import deque
from dataclasses import replace
from itertools import pairwise

from oracle.engine.adventure import holds
from oracle.engine.entities import FASTENED, PARTY, Place, Thing, Way
from oracle.engine.story_state import Story
from oracle.engine.world import AnyWorld
from oracle.world import plot, reach

OPPOSITE = {"up": "down", "in": "out", "north": "south", "east": "west"}
OPPOSITE |= {back: forth for forth, back in OPPOSITE.items()}


def has_key(story: Story, thing: Thing) -> bool:
    return thing.key == PARTY or any(t.origin == thing.key for t in reach.in_hand(story))


def is_open(story: Story, way: Way) -> bool:
    door = story.get(way.door, Thing)
    if way.barred or (door and door.is_("open", "broken", "burnt")):
        return not way.barred
    if way.needs:
        return holds(way.needs, plot.held(story))
    return not (way.secret or (door and door.is_(*FASTENED) and not has_key(story, door)))


def all_from(story: Story, key: str = "") -> tuple[Way, ...]:
    """From a place, or from here."""
    return (story.get(key, Place) or story.spot).ways


def ways_from(story: Story, key: str = "") -> list[Way]:
    """Those that the party can see."""
    return [way for way in all_from(story, key) if not way.secret or is_open(story, way)]


def way_to(story: Story, goal: str, start: str = "") -> Way | None:
    return next((way for way in all_from(story, start) if way.to == goal), None)


def on_the_map(story: Story) -> list[str]:
    """The places that have been visited, and those next to them."""
    beyond = (way.to for key in story.visited for way in ways_from(story, key))
    return list(dict.fromkeys([*story.visited, *beyond]))


def route(
    story: Story, goal: str, *, start: str = "", barred_too: bool = False
) -> list[str] | None:
    """The places to go through. Known ground is preferred, even where it is further."""
    start, known = start or story.here, {goal, *story.visited}
    for known_only in (True, False):
        before, queue = {start: ""}, deque([start])
        while queue and goal not in before:
            here = queue.popleft()
            for way in ways_from(story, here):
                allowed = way.to not in before and (not known_only or way.to in known)
                if allowed and (barred_too or is_open(story, way)):
                    before[way.to] = here
                    queue.append(way.to)
        if goal in before:
            path = [goal]
            while path[-1] != start:
                path.append(before[path[-1]])
            return path[-2::-1]
    return None


def days_to(story: Story, goal: str, here: str) -> int:
    """How long the way is. 0 if it is a walk, or if there is none."""
    path = [here, *(route(story, goal, start=here, barred_too=True) or ())]
    return sum(way.days for start, to in pairwise(path) if (way := way_to(story, to, start)))


def known_route(story: Story, goal: str) -> list[str] | None:
    """As `route`, but never round a bar by ground that the party has yet to find."""
    path = route(story, goal)
    if not path or set(path[:-1]) <= set(story.visited):
        return path
    to_the_bar = route(story, goal, barred_too=True) or []
    return None if set(to_the_bar[:-1]) <= set(story.visited) else path


def first_bar(story: Story, goal: str) -> tuple[str, Way] | None:
    """Where the way to a place is barred, and by what."""
    start = story.here
    for key in route(story, goal, barred_too=True) or ():
        if (way := way_to(story, key, start)) and not is_open(story, way):
            return start, way
        start = key
    return None


def days_away(story: Story) -> list[str]:
    """The characters who could not get here today."""
    places = {name: story.entities[key].at for name, key in story.party.items()}
    return [
        name for name, at in places.items() if at != story.here and days_to(story, story.here, at)
    ]


def with_those_near(world: AnyWorld) -> AnyWorld:
    """The world as foes should be sized for it."""
    far = days_away(world.story)
    near = [character for character in world.party if character.name not in far]
    return replace(world, party=near) if far and any(not c.down for c in near) else world
