"""A place that nobody has written yet: the GM proposes it, and the engine checks and keeps it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from oracle.actions.context import Context, fresh
from oracle.engine import changes, limits
from oracle.engine.action import Pen
from oracle.engine.amounts import Sum
from oracle.engine.dice import Stream
from oracle.engine.entities import CLOSED_DOWN, Person, Place, Thing
from oracle.engine.errors import Refusal
from oracle.engine.names import bare, find, singular
from oracle.engine.question import Field, Proposal, Question
from oracle.engine.reading import Reader
from oracle.engine.ruling import Prose
from oracle.engine.story_events import Drew
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.world import describe, ids, purse, sorts
from oracle.world.apply import change

UNWRITTEN = "unwritten"
"""The trait of a place that has only a name."""
_DERELICT = frozenset((
    "ruined", "abandoned", "deserted", "derelict", "burnt", "burned", "wrecked", "disused",
    "sunken", "haunted", "empty", "collapsed",
))  # fmt: skip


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


def kind_of(tables: Mapping[str, Any], *names: str) -> Mapping[str, Any] | None:
    """The row of `rules/story/places.toml` by a name's noun: the Harbor Hotel is no dock."""
    nouns = []
    for name in names:
        words = name.lower().partition(" of ")[0].split()
        nouns += words[-2:] if words[-1:] and words[-1] in ("house", "room", "hall") else words[-1:]
    kinds = tables["places"].values()
    spellings = (each for noun in nouns[::-1] for each in (noun, singular(noun)))
    return next(
        (kind for word in spellings for kind in kinds if word in kind["words"].split()), None
    )


def _kind_in(context: Context, story: Story, place: Place) -> Mapping[str, Any]:
    """The docks of a space station have no boats."""
    kind, told = kind_of(context.tables(), *place.names) or {}, describe.words_in(story.premise)
    others = (key for key, words in kind.get("unless", {}).items() if told & set(words.split()))
    return next((context.tables()["places"][key] for key in others), kind)


def listed_rate(tables: Mapping[str, Any], goods: str) -> int:
    """0 if the table of prices does not have it."""
    words, rates = describe.words_in(goods), tables["prices"].items()
    return int(next((rate for rate, names in rates if words & set(names.split())), 0))


def going_rate(tables: Mapping[str, Any], story: Story, goods: str) -> Sum:
    """In the party's own money."""
    count = listed_rate(tables, goods) or 3
    plain = ("coin" if count == 1 else "coins") if story.premise else tables["coin"]
    return Sum(count, purse.coin_of_the_land(story) or plain)


def scenery(story: Story, name: str, at: str, states: tuple[str, ...] = ()) -> changes.Add:
    """A thing that is part of a place, and so is not listed as lying there."""
    key = ids.fresh(story, f"{at}.{ids.slug(name)}")
    traits = (*sorts.traits_of(name), "scenery")
    return changes.Add(key, "thing", name, at, states=states, traits=traits)


def _items(text: str) -> list[str]:
    names = (bare(part.strip(" .")) for part in text.split(","))
    return [name for name in names if 0 < len(name) <= limits.NAME_CHARS and name != "none"][:4]


def _question(context: Context, turn: AnyTurn, place: Place) -> Question[Sketch]:
    world, kind = turn.world, _kind_in(context, turn.world.story, place)
    taken = [*world.story.party, *world.story.people]

    def check(sketch: Sketch) -> Sketch:
        person = "" if sketch.person.lower() in ("none", "nobody") else sketch.person
        if any(map(str.isdigit, f"{person} {sketch.features} {sketch.stock}")):
            raise Refusal("Give no numbers and no prices.")
        if len(person.split()) > 4 or len(person) > limits.NAME_CHARS:
            raise Refusal("A person's name has at most four words.")
        if find(person, taken, prefix=False):
            raise Refusal(f"{person} is known already. Name someone new, or nobody.")
        return sketch.model_copy(update={"person": person})

    def guess(read: Reader, picks: Stream) -> Iterator[Sketch]:
        look, _, features = fresh(world, picks, kind.get("looks", [""])).partition(" | ")
        empty = Sketch(look=look, features=features)
        free = [n for n in context.rows(world, "names") if not find(n, taken, prefix=False)]
        # Whoever the story has put there already may be its keeper, so no other is made up.
        if any(world.story.at(place.id, Person)):
            yield empty.model_copy(update={"stock": kind.get("stock", "")})
        if kind.get("keepers") and free:
            keeper = {"person": picks.pick(free), "about": fresh(world, picks, kind["keepers"])}
            yield empty.model_copy(update=keeper | {"stock": kind.get("stock", "")})
        yield empty

    return Question("story/place", Sketch, _FIELDS, check, guess, {"place": place.name})


def _send_for_its_keeper(turn: AnyTurn, place: Place) -> None:
    """Whoever is said to run it, and was out in the town, is back by the time the party comes."""
    story: Story = turn.world.story
    keeps = [f"{verb} the {bare(place.name).lower()}" for verb in ("runs", "keeps", "owns")]
    towns = (each for each in story.known_places if "town" in each.called)
    out = [p for town in towns for p in story.at(town.id, Person)]
    for person in out:
        if person.present and any(words in person.text.lower() for words in keeps):
            change(turn, changes.Move(person.id, place.id))


def fill_in(context: Context, turn: AnyTurn, key: str) -> None:
    """Give a place that has only a name its look, as the party arrives."""
    story: Story = turn.world.story
    is_derelict = describe.words_in(story.the(key, Place).name) & _DERELICT
    if is_derelict or story.the(key, Place).is_("burnt", CLOSED_DOWN, "wrecked"):
        return  # No table has it so.
    _send_for_its_keeper(turn, story.the(key, Place))
    sketch = turn.ask(_question(context, turn, story.the(key, Place)))
    turn.emit(Drew(f"{sketch.look} | {sketch.features}".removesuffix(" | ")))
    had = {thing.name for thing in story.at(key, Thing)}
    for name, states in map(sorts.states_in, _items(sketch.features)):
        if name not in had:
            change(turn, scenery(story, name, key, states))
    place = story.the(key, Place)
    traits = tuple(trait for trait in place.traits if trait != UNWRITTEN)
    shows = tuple(thing.id for thing in story.at(key, Thing))
    change(turn, changes.Revise(replace(place, text=sketch.look, traits=traits, shows=shows)))
    seller = ids.fresh(story, sketch.person) if sketch.person else key
    if sketch.person:
        kind = _kind_in(context, story, place)
        is_the_keeper = sketch.about in kind.get("keepers", ())
        called = tuple(kind["called"].split()) if is_the_keeper else ()
        change(
            turn,
            changes.Add(
                seller, "person", sketch.person, key, sketch.about, called=called, want=sketch.wants
            ),
        )
    for ware in _items(sketch.stock):
        price = going_rate(context.tables(), story, ware)
        change(turn, changes.Add(ids.fresh(story, ware), "thing", ware, seller, price=price))


def ask_the_player(context: Context, turn: AnyTurn) -> None:
    """Nobody has said what this place is like, and it is of no kind that the house GM knows."""
    story: Story = turn.world.story
    where = describe.name_of(story.spot) if story.place else "this place"
    context.hand_over(turn, Pen(f"What is {where} like?", (story.here,), describes=True))
