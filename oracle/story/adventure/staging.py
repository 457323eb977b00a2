"""Putting an adventure into the world: its places, things and people become entities."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from oracle.engine import adventure as written
from oracle.engine import changes
from oracle.engine.adventure import Adventure
from oracle.engine.amounts import amount
from oracle.engine.entities import ESTABLISHED, SCHEMER, AnyEntity, Person, Place, Thing, Way
from oracle.engine.names import bare, singular
from oracle.engine.pronouns import pronoun_in
from oracle.engine.story_events import AdventureBegan, Rekeyed
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.world import describe, ids, plot, sorts
from oracle.world.apply import change, with_states
from oracle.world.ways import days_to

STAGED = "staged"
"""The trait of a place of the story's own that an adventure has used."""
KEEPER = "keeper"
"""The trait of an adventure's shopkeeper, who stays on in the story's town."""
_LOCKED = {"locked", "padlocked", "bolted"}


def feature_id(place: str, feature: written.Feature) -> str:
    return f"{place}.{ids.slug(feature.name)}"


def entities_of(adventure: Adventure) -> dict[str, AnyEntity]:
    return {entity.id: entity for entity in _entities(adventure)}


def _entities(adventure: Adventure) -> Iterator[AnyEntity]:
    scripted = _scripted_words(adventure)
    for key, place in adventure.place.items():
        things = [_thing(feature_id(key, f), f, key, scripted) for f in place.features]
        things += [_thing(k, t, key, scripted) for k, t in adventure.thing.items() if t.at == key]
        ways = tuple(
            Way(e.to, e.called, e.direction, e.needs, e.door, e.text, e.opens, e.secret)
            for e in place.exits
        )
        shows = tuple(thing.id for thing in things if describe.speaks_of(place.text, thing))
        yield Place(
            key, place.name, "", place.called, place.text, tuple(place.when.items()), place.traits,
            place.states, ways=ways, shows=shows,
        )  # fmt: skip
        yield from things
    for key, role in adventure.person.items():
        yield Person(
            key, role.name, role.at, role.called, role.text, tuple(role.when.items()),
            (*role.traits, "authored"), role.states, attitude=role.attitude, ties=role.ties,
            pronoun=role.pronoun or pronoun_in(role.text), strength=role.strength,
        )  # fmt: skip
    for key, thing in adventure.thing.items():
        if thing.at not in adventure.place:
            yield _thing(key, thing, thing.at, scripted)


def _scripted_words(adventure: Adventure) -> frozenset[str]:
    deeds = (wording for trigger in adventure.trigger.values() for wording in trigger.wordings)
    bars = (way.text for place in adventure.place.values() for way in place.exits)
    return describe.words_in(" ".join((*deeds, *bars)))


def _thing(key: str, piece: written.Feature, at: str, scripted: frozenset[str]) -> Thing:
    """A feature stays where it is and a thing can be carried, unless its traits say otherwise."""
    traits = [trait for trait in piece.traits or sorts.traits_of(piece.name) if trait != "fixed"]
    thing = Thing(
        key, piece.name, at, piece.called, piece.text, tuple(piece.when.items()), tuple(traits),
        with_states((), piece.states, ()), key=piece.key, code=piece.code,
    )  # fmt: skip
    is_unscripted = scripted.isdisjoint(describe.words_in(" ".join(thing.names)))
    says_locked = _LOCKED & describe.words_in(f"{thing.name} {thing.text}")
    if thing.has("door", "container") and not piece.states and is_unscripted and says_locked:
        thing = replace(thing, states=("closed", "locked"))
    if not isinstance(piece, written.Thing):
        # Any unknown noun passes for portable, so only what is known to be small stays so.
        is_loose = piece.traits or (
            thing.has("worn", "fragile") and singular(thing.name) == thing.name
        )
        kept = (trait for trait in traits if is_loose or trait != "portable")
        return replace(thing, traits=(*kept, "scenery"))
    traits += ["heals"] if piece.heals else []
    traits += [] if "fixed" in piece.traits else ["portable"]
    return replace(
        thing,
        traits=tuple(dict.fromkeys(traits)),
        states=(*thing.states, "hidden") if piece.hidden else thing.states,
        count=piece.count or 1,
        price=amount(piece.price),
        unlimited=bool(piece.price and not piece.count),
    )


def _same_places(story: Story, adventure: Adventure, on_our_map: bool) -> dict[str, str]:
    """An adventure that was made for this setting is played in the story's own places."""
    if on_our_map:
        ours = [e for e in story.entities.values() if isinstance(e, Place)]
    elif adventure.is_set_in(story.premise):
        ours = [place for place in story.known_places if place.has(ESTABLISHED)]
    else:
        return {}
    known = {bare(place.name).casefold(): place.id for place in ours}
    ids_ = {place.id for place in ours if on_our_map}
    found = {
        key: key if key in ids_ else known.get(bare(place.name).casefold())
        for key, place in adventure.place.items()
    }
    by_name = {old: key for key, old in found.items() if old}
    return by_name | {key: key for key, old in found.items() if old == key}


def _strike_the_set(turn: AnyTurn, back: dict[str, str]) -> None:
    """What the last adventure put in a place to be found there is not there for the next."""
    story: Story = turn.world.story
    for key, place in story.quest.adventure.place.items() if story.quest else ():
        for feature in place.features if key in back else ():
            if (thing := story.get(feature_id(key, feature), Thing)) and thing.at == key:
                change(turn, changes.Revise(replace(thing, at="")))


def _recast(story: Story, old: AnyEntity, new: AnyEntity, on_our_map: bool) -> AnyEntity:
    """As the adventure has them, with what the story had settled."""
    traits = (*new.traits, *(trait for trait in old.traits if trait in (ESTABLISHED, SCHEMER)))
    if isinstance(old, Place) and isinstance(new, Place):
        # Only the ways out of the adventure's map are kept, so that none of its bars is passed.
        beyond = (way for way in old.ways if way.to not in story.plot.adventure.place)
        kept = (way for way in beyond if on_our_map or story.entities[way.to].has(ESTABLISHED))
        called = tuple(dict.fromkeys((*old.called, *new.called)))
        exits, traits = (*new.ways, *kept), (*traits, STAGED)
        return replace(new, called=called, traits=traits, states=old.states, ways=exits)
    assert isinstance(old, Person)
    assert isinstance(new, Person)
    new = replace(new, traits=traits, memory=old.memory, serves=old.serves)
    if not old.has(ESTABLISHED):
        return new
    called, ties = tuple(dict.fromkeys((*old.called, *new.called))), new.ties or old.ties
    return replace(new, called=called, ties=ties, want=old.want)


def _as_far_as_ever(
    story: Story, new: dict[str, AnyEntity], ours: Collection[str], start: str
) -> Iterator[Place]:
    """An adventure is no short cut. Each new place lies by the nearest of the story's own."""
    places = {key: each for key, each in new.items() if isinstance(each, Place)}
    own = [key for key in places if key in ours]
    found = sorted(own, key=lambda key: days_to(story, key, start if start in own else story.here))
    beside = {key: key for key in found}
    for key in found:
        for way in (way for way in places[key].ways if way.to not in beside):
            beside[way.to] = beside[key]
            found.append(way.to)
    for key in found:
        exits = (
            replace(way, days=days_to(story, beside[way.to], beside[key]))
            for way in places[key].ways
        )
        yield replace(places[key], ways=tuple(exits))


def stage(turn: AnyTurn, adventure: Adventure, *, on_our_map: bool = False) -> None:
    """The party is left for the caller to bring to its start.

    A model writes one `on_our_map`: a place with the id or the name of one of the story's is it.
    """
    story: Story = turn.world.story
    new, known = entities_of(adventure), story.people
    # Someone who comes back from an earlier story keeps their record, under the author's id.
    back = {
        known[role.name].id: key for key, role in adventure.person.items() if role.name in known
    }
    back |= _same_places(story, adventure, on_our_map)
    _strike_the_set(turn, back)
    sellers = {thing.at for thing in adventure.thing.values() if thing.price}
    for key in (old for old, new_key in back.items() if new_key in sellers):
        stock = [thing for thing in story.at(key, Thing) if thing.price]
        change(turn, *(changes.Revise(replace(thing, at="")) for thing in stock))
    moved = dict(back)
    in_use = {*story.entities, *story.facts}
    in_use |= {entity.part_of for entity in story.entities.values() if isinstance(entity, Thing)}
    for key in sorted((in_use & (new.keys() | plot.own_ids(adventure))) - back.keys()):
        moved[key] = ids.fresh(story, f"{key}-earlier", {*new, *moved.values()})
    if moved:
        turn.emit(Rekeyed(moved))
    new |= {each.id: each for each in _as_far_as_ever(story, new, back.values(), adventure.start)}
    turn.emit(AdventureBegan(adventure.title, adventure))
    for key in back.values():
        change(turn, changes.Revise(_recast(story, story.entities[key], new.pop(key), on_our_map)))
    change(turn, changes.Bring(tuple(new.values())))
    for key, role_written in adventure.person.items():
        change(turn, *(changes.Fact(text, known_by=(key,)) for text in role_written.knows))
