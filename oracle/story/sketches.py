"""A place that nobody has written yet: the GM proposes it, and the engine checks and keeps it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from oracle.engine import limits
from oracle.engine.adventure import Entry, Place, Thing
from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.names import bare, find, singular
from oracle.engine.question import Field, Proposal, Question
from oracle.engine.reading import Reader
from oracle.engine.ruling import Prose
from oracle.engine.story_events import Drew, PlaceSet
from oracle.engine.story_state import Person
from oracle.engine.turn import AnyTurn
from oracle.story import answers, people, places
from oracle.story.context import StoryContext, fresh


class Sketch(Proposal):
    look: Prose
    features: Prose = ""
    person: Prose = ""
    about: Prose = ""
    wants: Prose = ""
    stock: Prose = ""


_FIELDS = (
    Field("look", "What is seen on arriving, in one or two sentences, with no people", lean=True),
    Field("features", "Up to four things in it to look at or use, as nouns with commas between"),
    Field("person", "The name of one new person who is there; empty if nobody is"),
    Field("about", "Who that person is, in a few words"),
    Field("wants", "What that person wants, in a few words"),
    Field("stock", "If it is a shop, up to four things for sale, with commas between; else empty"),
)


def kind_of(context: StoryContext, name: str) -> Mapping[str, Any] | None:
    words = [singular(word) for word in re.findall(r"\w+", name.lower())]
    kinds = context.tables()["places"].values()
    return next((k for word in words[::-1] for k in kinds if word in k["words"].split()), None)


def _items(text: str) -> list[str]:
    names = (bare(part.strip(" .")) for part in text.split(","))
    return [name for name in names if 0 < len(name) <= limits.NAME_CHARS and name != "none"][:4]


def _question(context: StoryContext, turn: AnyTurn, place: Place) -> Question[Sketch]:
    world, kind = turn.world, kind_of(context, " ".join(place.names)) or {}
    taken = [*(c.name for c in world.party), *world.story.people]

    def check(sketch: Sketch) -> Sketch:
        person = "" if sketch.person.lower() in ("none", "nobody") else sketch.person
        if re.search(r"\d", f"{person} {sketch.features} {sketch.stock}"):
            raise Refusal("Give no numbers and no prices.")
        if len(person.split()) > 4 or len(person) > limits.NAME_CHARS:
            raise Refusal("A person's name has at most four words.")
        if find(person, taken, prefix=False):
            raise Refusal(f"{person} is known already. Name someone new, or nobody.")
        return sketch.model_copy(update={"person": person})

    def guess(read: Reader, picks: Stream) -> Iterator[Sketch]:
        look, _, features = fresh(
            world, picks, kind.get("looks") or context.rows(world, "details")
        ).partition(" | ")
        bare_place = Sketch(look=look, features=features)
        free = [
            name for name in context.rows(world, "names") if not find(name, taken, prefix=False)
        ]
        if kind.get("keepers") and free:
            keeper = {"person": picks.pick(free), "about": fresh(world, picks, kind["keepers"])}
            yield bare_place.model_copy(update=keeper | {"stock": kind.get("stock", "")})
        yield bare_place

    return Question("story/place", Sketch, _FIELDS, check, guess, {"place": place.name})


def draw_up(turn: AnyTurn, name: str) -> str:
    """Returns the id of the new place, which adjoins this one."""
    places.somewhere(turn)
    return places.add(turn, Place(name=name))


def fill_in(context: StoryContext, turn: AnyTurn, key: str) -> None:
    """Give a place that has only a name its look, as the party arrives."""
    place = turn.world.story.places[key]
    sketch = turn.ask(_question(context, turn, place))
    features = tuple(Entry(name=feature) for feature in _items(sketch.features))
    turn.emit(PlaceSet(key, place.model_copy(update={"text": sketch.look, "features": features})))
    turn.emit(Drew(f"{sketch.look} | {sketch.features}".removesuffix(" | ")))
    if sketch.person:
        people.note(turn, Person(sketch.person, sketch.about, want=sketch.wants, at=key))
    for ware in _items(sketch.stock):
        price = answers.price_of(context, turn.world.story, ware)
        places.put(turn, Thing(name=ware, at=sketch.person or key, price=price))
