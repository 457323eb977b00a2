"""Words that give only a direction, such as "we go down". They never lead the other way."""

from dataclasses import replace

from oracle.engine import changes
from oracle.engine.action import Action
from oracle.engine.entities import Place, Way
from oracle.engine.errors import Refusal
from oracle.engine.story_state import Story
from oracle.interpret import matching
from oracle.interpret.scene import Doubt, Part
from oracle.world import describe, plot, ways
from oracle.world.describe import name_of

_DIRECTIONS = {
    "up": "up upstairs upward upwards ascend ascends higher",
    "down": "down downstairs downward downwards descend descends",
    "in": "in inside indoors",
    "out": "out outside outdoors",
    **{way: f"{way} {way}ward {way}wards" for way in ("north", "south", "east", "west")},
}
_MOVING = frozenset(
    "go goes going head heads walk walks climb climbs continue carry keep press move run hurry "  # noqa: SIM905
    "make way further farther right ok okay level floor one more time carefully slowly".split()
)
_FLIGHTS = frozenset(("stair", "stairs", "steps", "staircase", "ladder"))
_LEVELS = {
    -1: "cellar crypt basement dungeon pit undercroft catacombs depths bottom sewer",
    1: "attic loft hayloft garret roof rooftop tower belfry summit upstairs",
}


def _level(place: Place) -> int:
    noun = matching.head(place.name)
    return next((level for level, nouns in _LEVELS.items() if noun in nouns.split()), 0)


def of(story: Story, way: Way) -> str:
    """As it is marked, or as the names at its two ends show: a cellar is down."""
    rise = _level(story.the(way.to, Place)) - _level(story.spot)
    return way.direction or ("up" if rise > 0 else "down" if rise < 0 else "")


def _only_a_direction(story: Story, text: str) -> str:
    words = describe.plain_words(text)
    named = {way: words & set(said.split()) for way, said in _DIRECTIONS.items()}
    named = {way: said for way, said in named.items() if said}
    if len(named) > 1:  # "Down in we go."
        named = {way: said for way, said in named.items() if way not in ("in", "out")}
    party = matching.words_of(" ".join(story.party))
    others = set(matching.words_of(text)).difference(_MOVING, _FLIGHTS, party, *named.values())
    return next(iter(named)) if len(named) == 1 and not others else ""


def follow(story: Story, part: Part) -> Action | None:
    """None unless the words are only a direction, in a place that an author has mapped."""
    text = part.text or part.thing
    if not (plot.is_authored(story) and (direction := _only_a_direction(story, text))):
        return None
    exits, words = ways.ways_from(story), describe.plain_words(text)

    def is_named(way: Way) -> bool:
        return not (words & _FLIGHTS).isdisjoint(describe.plain_words(" ".join(way.called)))

    def rank(way: Way) -> tuple[bool, ...]:
        is_awry = way.to != story.came_from if "back" in words else way.to in story.visited
        return not is_named(way), not ways.is_open(story, way), is_awry

    if marked := [way for way in exits if of(story, way) == direction]:
        return _go(story, part, min(marked, key=rank), direction)
    if direction in ("in", "out"):
        return None
    # Where an author has marked any way, the others are level.
    is_marked = any(e.direction for p in story.plot.adventure.place.values() for e in p.exits)
    unknown = [] if is_marked else [way for way in exits if not of(story, way)]
    if not unknown:
        raise Refusal(f"No way leads {direction} from here. {describe.ways_on(story)}".strip())
    onward = [
        way
        for way in unknown
        if (way.to == story.came_from if "back" in words else way.to not in story.visited)
    ]
    onward = [way for way in onward if is_named(way)] or onward
    if len(onward) == 1:
        return _go(story, part, onward[0], direction)
    readings = [_go(story, part, way, direction) for way in onward or unknown]
    raise Doubt(f"Which way is {direction}?", [(go.label, [go]) for go in readings])


def _go(story: Story, part: Part, way: Way, direction: str) -> Action:
    """A way that has been taken in a direction keeps it."""
    there = story.the(way.to, Place)
    sides = ((story.spot, there.id, direction), (there, story.here, ways.OPPOSITE[direction]))
    marks = tuple(
        changes.Revise(
            replace(
                place,
                ways=tuple(replace(w, direction=side) if w.to == to else w for w in place.ways),
            )
        )
        for place, to, side in sides
        if not way.direction
    )
    return part.action("go", way.to, given=marks, label=f"going to {name_of(there)}")
