"""Places: being somewhere, what is there, and the ways between."""

from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from oracle.engine.adventure import Entry, Exit, Place, Thing, holds, way_key
from oracle.engine.names import bare, capital, counted, is_proper, listed, singular, the
from oracle.engine.story_events import Entered, PlaceSet, SceneOpened, ThingSet
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn

_MOST_FEATURES = 40


def held(story: Story) -> set[str]:
    """Every id that a `needs` can count on now."""
    return {*story.visited, *story.carried, *(story.quest.known if story.quest else ())}


def is_open(story: Story, start: str, way: Exit) -> bool:
    if not way.needs:  # Most have none, and `held` goes through a whole campaign's things.
        return True
    now = held(story)
    return way_key(start, way.to) in now or holds(way.needs, now)


def ways_from(story: Story, key: str) -> list[Exit]:
    """Those that the party can see."""
    exits = story.places[key].exits if key in story.places else ()
    return [way for way in exits if not way.secret or is_open(story, key, way)]


def on_the_map(story: Story) -> list[str]:
    """The places that have been visited, and those next to them."""
    beyond = (way.to for key in story.visited for way in ways_from(story, key))
    return list(dict.fromkeys([*story.visited, *beyond]))


def route(story: Story, goal: str, barred_too: bool = False) -> list[str] | None:
    """The places to go through. Known ground is preferred, even where it is further."""
    for known_only in (True, False):
        paths, queue = {story.here: list[str]()}, deque([story.here])
        while queue and goal not in paths:
            start = queue.popleft()
            for way in ways_from(story, start):
                allowed = not known_only or way.to in (goal, *story.visited)
                if way.to not in paths and allowed and (barred_too or is_open(story, start, way)):
                    paths[way.to] = [*paths[start], way.to]
                    queue.append(way.to)
        if goal in paths:
            return paths[goal]
    return None


def known_way(story: Story, goal: str) -> list[str] | None:
    """As `route`, but never round a bar by ground that the party has yet to find."""
    path = route(story, goal)
    if not path or set(path[:-1]) <= set(story.visited):
        return path
    to_the_bar = route(story, goal, barred_too=True) or []
    return None if set(to_the_bar[:-1]) <= set(story.visited) else path


def _fresh_key(name: str, taken: Iterable[str]) -> str:
    key, used = "-".join(bare(name).casefold().split()), set(taken)
    keys = (key + f"-{number}" * (number > 1) for number in range(1, len(used) + 2))
    return next(key for key in keys if key not in used)


def _ids(story: Story) -> Iterator[str]:
    """Ids share one namespace, so that nothing made in play can stand in for an author's."""
    yield from (*story.places, *story.things)
    if story.quest:
        yield from (key for _, key, _ in story.quest.adventure.entries())
        needs = (end.needs for end in story.quest.adventure.ending.values())
        yield from (word for ending in needs for need in ending for word in need.split())


def add(turn: AnyTurn, place: Place, joined: bool = True) -> str:
    """Returns its id. If `joined`, a way leads to it from here."""
    story = turn.world.story
    key = _fresh_key(place.name, _ids(story))
    if joined and story.here:
        change(turn, exits=(*story.spot.exits, Exit(to=key)))
        place = place.model_copy(update={"exits": (Exit(to=story.here),)})
    turn.emit(PlaceSet(key, place))
    return key


def change(turn: AnyTurn, **parts: Any) -> None:
    key = somewhere(turn)
    turn.emit(PlaceSet(key, turn.world.story.spot.model_copy(update=parts)))


def somewhere(turn: AnyTurn) -> str:
    """The id of the party's place, which is made now if the story has not needed one yet."""
    story: Story = turn.world.story
    if not story.here:
        turn.emit(Entered(add(turn, Place(name=story.scene or story.place or "Where it began"))))
    return story.here


def cut_to(turn: AnyTurn, title: str, look: str = "") -> None:
    """A new scene. In an adventure, the party stays where it is."""
    story = turn.world.story
    if not story.questing:
        same = (k for k, place in story.places.items() if place.name.casefold() == title.casefold())
        turn.emit(Entered(next(same, "") or add(turn, Place(name=title, text=look)), cut=True))
    turn.emit(SceneOpened(title, look))


def add_features(turn: AnyTurn, features: Iterable[Entry]) -> None:
    had = turn.world.story.spot.features
    names = {feature.name.casefold() for feature in had}
    if new := {f.name: f for f in features if f.name.casefold() not in names}:
        change(turn, features=(*had, *new.values())[-_MOST_FEATURES:])


def remove_feature(turn: AnyTurn, name: str) -> None:
    change(turn, features=tuple(f for f in turn.world.story.spot.features if f.name != name))


def put(turn: AnyTurn, thing: Thing) -> str:
    key = _fresh_key(thing.name, _ids(turn.world.story))
    turn.emit(ThingSet(key, thing))
    return key


def alter(turn: AnyTurn, key: str, **parts: Any) -> None:
    turn.emit(ThingSet(key, turn.world.story.things[key].model_copy(update=parts)))


def one(name: str) -> str:
    """A thing as it is first told of: "a crowbar", "some sacks"."""
    if is_proper(name) or bare(name) != name or name[:1].isdigit():
        return name
    return f"some {name}" if singular(name) != name else counted(name, 1)


def title_in_a_sentence(name: str) -> str:
    """ "The Mill" as "the Mill"."""
    return f"the {name[4:]}" if name.startswith("The ") else the(name)


def describe(story: Story, fully: bool) -> str:
    """The party's place as it is now. On a return, only what is in it."""
    introduced = [
        p for p in story.company if fully and p.about and (p.role or p.about[0].islower())
    ]
    people = [
        f"{capital(the(p.name))} is here{'.' if p.role else ':'} {p.about.rstrip('.')}."
        for p in introduced
    ]
    others = [the(p.name) for p in story.company if p not in introduced]
    lying = [t for t in story.things_at(story.here).values() if not t.price]
    parts = [story.spot.text * fully, *people]
    if others:
        several = len(others) > 1 or (others[0].islower() and singular(others[0]) != others[0])
        parts.append(f"{capital(listed(others))} {'are' if several else 'is'} here.")
    if lying:
        parts.append(f"In reach: {listed(one(thing.name) for thing in lying)}.")
    return " ".join(filter(None, (*parts, wares(story))))


def for_sale(story: Story) -> dict[str, Thing]:
    holders = (story.here, *(person.key for person in story.company))
    return {k: t for holder in holders for k, t in story.things_at(holder).items() if t.price}


def wares(story: Story) -> str:
    stock = [f"{thing.name} ({thing.price})" for thing in for_sale(story).values()]
    return f"For sale: {listed(stock)}." if stock else ""


def ways_on(story: Story) -> str:
    ways = [
        title_in_a_sentence(story.places[way.to].name)
        + " (barred)" * (not is_open(story, story.here, way))
        for way in ways_from(story, story.here)
    ]
    return f"Ways on: {listed(ways)}." if ways else ""
