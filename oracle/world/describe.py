"""Descriptions, made from an entity's text and its present states and contents."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from oracle.engine.amounts import pile
from oracle.engine.entities import CLOSED_DOWN, WRECKED, Entity, Person, Place, Thing
from oracle.engine.names import bare, capital, counted, is_proper, listed, singular, the
from oracle.engine.story_state import Story
from oracle.world import reach, ways

_BELIED_BY = {
    "closed": {"open", "ajar", "gapes"},
    "open": {"closed", "shut", "locked", "sealed", "barred", "padlocked", "bolted"},
    "unlocked": {"locked", "padlocked", "bolted"},
    "lit": {"unlit", "cold", "dark", "out"},
    "unlit": {"lit", "burns", "burning", "glows", "glowing", "alight", "flickers", "gutters"},
    "overturned": {"stands", "stand"},
}
"""Words that a state makes untrue of its bearer."""
_QUIET = ("hidden", "unlocked")
PUNCTUATION = str.maketrans(dict.fromkeys(',.;:!?"“”()', " "))


def plain_words(text: str) -> set[str]:
    return set(text.lower().translate(PUNCTUATION).split())


@lru_cache(maxsize=1024)
def words_in(text: str) -> frozenset[str]:
    return frozenset(map(singular, plain_words(text)))


def speaks_of(text: str, entity: Entity) -> bool:
    noun = bare(entity.name).lower().partition(" of ")[0].rpartition(" ")[2]
    return singular(noun) in words_in(text)


def _sentences(text: str) -> list[str]:
    for stop in ".!?":
        text = text.replace(f"{stop} ", f"{stop}\n")
    return text.splitlines()


def _belies(entity: Entity, sentence: str) -> bool:
    words = plain_words(sentence)
    return any(words & _BELIED_BY.get(state, set()) for state in entity.states)


def text_of(story: Story, entity: Entity) -> str:
    """Its text, less whatever has stopped being true."""
    by_state = dict(entity.texts)
    if state := next((s for s in reversed(entity.states) if s in by_state), None):
        return by_state[state]
    kept = _sentences(entity.text)
    # "altered" marks a change of state since the text was written.
    if entity.has("altered") and not entity.has("redescribed"):
        is_ruined = entity.is_(*WRECKED, "dead", CLOSED_DOWN)
        kept = [part for part in kept if not (is_ruined or _belies(entity, part))]
    for key in entity.shows if isinstance(entity, Place) else ():
        shown = story.entities.get(key)
        if not shown or shown.at != entity.id or (shown.has("altered") and shown.is_(*WRECKED)):
            name = Thing(key, shown.name if shown else key.rpartition(".")[2].replace("-", " "))
            kept = [part for part in kept if not speaks_of(part, name)]
        elif shown.has("altered"):
            kept = [part for part in kept if not (speaks_of(part, shown) and _belies(shown, part))]
    return " ".join(kept)


def _is_plural(entity: Entity) -> bool:
    several = isinstance(entity, Thing) and entity.count > 1
    return several or (not is_proper(entity.name) and singular(entity.name) != entity.name)


def name_of(entity: Entity, count: int = 0) -> str:
    """ "the gate", "the 3 candles", "the Mill"."""
    if isinstance(entity, Thing) and (count := count or entity.count) > 1:
        return f"the {pile(entity.name, count)}"
    return f"the {entity.name[4:]}" if entity.name.startswith("The ") else the(entity.name)


def is_now(entity: Entity, what: str) -> str:
    return f"{capital(name_of(entity))} {'are' if _is_plural(entity) else 'is'} {what}."


def _states(entity: Entity) -> str:
    states = [s for s in entity.states if s not in _QUIET and s not in dict(entity.texts)]
    return listed(s for s in states if not (s == "closed" and entity.is_("locked")))


def one(thing: Thing) -> str:
    """A thing as it is first told of: "a crowbar", "some sacks", "3 candles (lit)"."""
    name, states = pile(thing.name, thing.count), _states(thing)
    if not (is_proper(name) or bare(name) != name or name[:1].isdigit()):
        name = f"some {name}" if singular(name) != name else counted(name, 1)
    return f"{name} ({states})" if states else name


def _joined(parts: Iterable[str]) -> str:
    return " ".join(filter(None, parts))


def _contents(story: Story, holder: Entity) -> str:
    held = [
        one(t) for t in story.at(holder.id, Thing) if reach.is_visible(story, t) and not t.price
    ]
    if isinstance(holder, Person):
        return f"{capital(name_of(holder))} has {listed(held)}." if held else ""
    if not held or reach.is_shut(holder):
        return ""
    return f"{'In' if holder.has('container') else 'At'} {name_of(holder)}: {listed(held)}."


def close_up(story: Story, entity: Thing | Person) -> str:
    """Empty if nothing is known of it beyond its name."""
    text, states = text_of(story, entity), _states(entity)
    mood = ""
    if isinstance(entity, Person):
        text = f"{capital(name_of(entity))}: {text.rstrip('.')}." if text[:1].islower() else text
        is_moody = entity.attitude and entity.present
        mood = f"{capital(name_of(entity))} seems {entity.attitude}." if is_moody else ""
    return _joined((text, states and is_now(entity, states), mood, _contents(story, entity)))


def place(story: Story, *, fully: bool) -> str:
    """The party's place as it is now. On a return, only what is in it and what has changed."""
    spot = story.spot
    here = [thing for thing in story.at(spot.id, Thing) if reach.is_visible(story, thing)]
    scenery = [thing for thing in here if thing.has("scenery")]
    lying = [one(thing) for thing in here if not (thing.has("scenery") or thing.price)]
    text, states = text_of(story, spot), _states(spot)
    return _joined(
        (
            text if fully or spot.states else "",
            states and is_now(spot, states),
            *(is_now(thing, _states(thing)) for thing in scenery if _has_news(thing, text)),
            *_people(story, fully),
            f"In reach: {listed(lying)}." if lying else "",
            *(_contents(story, thing) for thing in here),
            for_sale(story),
        )
    )


def _has_news(thing: Thing, text: str) -> bool:
    """A state that the place's own text does not already tell."""
    return bool(_states(thing)) and (thing.has("altered") or not speaks_of(text, thing))


def unmentioned(story: Story) -> str:
    """The scenery that a description of the place leaves out."""
    told = place(story, fully=True)
    found = (
        t for t in story.at(story.here, Thing) if t.has("scenery") and reach.is_visible(story, t)
    )
    names = [name_of(thing) for thing in found if not speaks_of(told, thing)]
    return f"You can see {listed(names)}." if names else ""


def _people(story: Story, fully: bool) -> Iterator[str]:
    others = []
    for person in reach.people_at(story, story.here):
        text, name, states = text_of(story, person), capital(name_of(person)), _states(person)
        is_cast = person.id in story.plot.adventure.person
        if states:
            yield is_now(person, f"here, {states}")
        elif fully and text and (is_cast or text[0].islower()):
            yield f"{name} is here{'.' if is_cast else ':'} {text.rstrip('.')}."
        else:
            others.append(person)
    if len(others) == 1:
        yield is_now(others[0], "here")
    elif others:
        yield f"{capital(listed(map(name_of, others)))} are here."


def carried_by(story: Story, key: str) -> Iterator[str]:
    """For an inventory: each thing with its states, and what is in it."""
    for thing in story.at(key, Thing):
        notes = [state for state in thing.states if state not in ("broken", "unlocked")]
        notes += [f"with {listed(inner)}"] if (inner := list(carried_by(story, thing.id))) else []
        yield f"{thing.label} ({', '.join(notes)})" if notes else thing.label


def for_sale(story: Story) -> str:
    stock = [f"{thing.name} ({thing.price})" for thing in reach.wares(story)]
    return f"For sale: {listed(stock)}." if stock else ""


def ways_on(story: Story) -> str:
    names = [
        name_of(story.entities[way.to]) + ("" if ways.is_open(story, way) else " (barred)")
        for way in ways.ways_from(story)
    ]
    return f"Ways on: {listed(names)}." if names else ""


def has_left(person: Person) -> str:
    return is_now(person, "somewhere else by now")


def whereabouts(story: Story, entity: Entity) -> str:
    """Where the party knows something to be, as a sentence. Empty if it does not know."""
    holder, place = reach.bearer(story, entity), reach.place_of(story, entity.id)
    is_cast = entity.id in story.plot.adventure.person and place in ways.on_the_map(story)
    if isinstance(entity, Person) and entity.fate == "gone":
        return has_left(entity)
    if isinstance(entity, Person) and (not entity.present or entity.is_("missing")):
        return is_now(entity, "missing" if entity.present else entity.fate)
    if not ((entity.id in story.seen and place in story.seen) or is_cast):
        return ""
    there = "here" if place == story.here else f"at {name_of(story.entities[place])}"
    if holder and isinstance(entity, Thing) and entity.price:
        return f"{capital(name_of(holder))} sells {name_of(entity)} {there}, for {entity.price}."
    if holder:
        return f"{capital(name_of(holder))} has {name_of(entity)}."
    return is_now(entity, there)
