"""The events that move things, split piles and join them. `apply.change` has checked each first."""

from dataclasses import replace

from oracle.engine.amounts import pile
from oracle.engine.entities import Person, Place, Thing
from oracle.engine.names import capital, the
from oracle.engine.story_events import Attended, Moved, Placed, Removed, Seen
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.world import ids, reach


def add(turn: AnyTurn, thing: Thing) -> None:
    story: Story = turn.world.story
    owner = story.entities[thing.at].name if story.is_character(thing.at) else ""
    _put(turn, thing, owner and f"{owner} now has: {thing.label}")


def move(turn: AnyTurn, thing: Thing, to: str, count: int) -> None:
    story: Story = turn.world.story
    count = count or (1 if thing.unlimited else thing.count)
    part = replace(thing, count=count, unlimited=False)
    news = _receipt(story, part, to)
    part = replace(
        part,
        at=to,
        price=None if story.is_character(to) else part.price,
        traits=tuple(trait for trait in part.traits if trait != "scenery"),
        states=tuple(state for state in part.states if state not in ("worn", "hidden")),
    )
    if thing.unlimited or count < thing.count:
        if not thing.unlimited:
            turn.emit(Placed((replace(thing, count=thing.count - count),)))
        part = replace(part, id=ids.fresh(story, thing.origin), part_of=thing.origin)
    _put(turn, part, news)


def _put(turn: AnyTurn, thing: Thing, news: str) -> None:
    """It joins a pile of its like, if there is one there."""
    story: Story = turn.world.story
    alike = (other for other in story.at(thing.at, Thing) if _are_alike(story, thing, other))
    if other := next(alike, None):
        if thing.id in story.entities:
            turn.emit(Removed(thing.id))
        thing = replace(other, count=other.count + thing.count)
    turn.emit(Placed((thing,), news))
    if news:
        turn.emit(Seen((thing.id,)))
        turn.emit(Attended(thing.id))


def _are_alike(story: Story, one: Thing, other: Thing) -> bool:
    same = (one.name, one.text, one.states) == (other.name, other.text, other.states)
    loose = not (one.price or other.price or other.has("scenery") or story.contents.get(one.id))
    authors = story.plot.adventure.thing
    # An author's thing keeps its own id, since clues and needs name it.
    kin = one.origin == other.origin or not (one.origin in authors or other.origin in authors)
    return same and loose and kin and one.id != other.id and one.id not in authors


def _receipt(story: Story, thing: Thing, to: str) -> str:
    giver, taker = reach.bearer(story, thing), story.entities.get(to)
    gives = giver if giver and story.is_character(giver.id) else None
    if story.is_character(to) and taker:
        handed = f"{gives.name} gives: {thing.label}\n" if gives and gives.id != to else ""
        return f"{handed}{taker.name} now has: {thing.label}"
    if not gives:
        return ""
    if isinstance(taker, Person):
        return (
            f"{gives.name} gives: {thing.label}\n{capital(the(taker.name))} now has: {thing.label}"
        )
    if isinstance(taker, Thing):
        where = "in" if taker.has("container") else "at"
        return f"{gives.name} leaves {where} {the(taker.name)}: {thing.label}"
    return f"{gives.name} {'drops' if isinstance(taker, Place) else 'loses'}: {thing.label}"


def remove(turn: AnyTurn, thing: Thing, count: int, how: str) -> None:
    """Whatever it held is left where it was."""
    story: Story = turn.world.story
    label, owner = pile(thing.name, count or thing.count), reach.bearer(story, thing)
    news = f"No more: {label}" if thing.id in reach.in_view(story) else ""
    if owner and story.is_character(owner.id):
        news = f"{owner.name} {how}: {label}"
    if 0 < count < thing.count:
        turn.emit(Placed((replace(thing, count=thing.count - count),), news))
    elif not (count and thing.unlimited):
        if spilled := story.contents.get(thing.id):
            turn.emit(Moved(spilled, thing.at))
        turn.emit(Removed(thing.id, news))
