"""The world by id, one line for each thing, as a GM reads it."""

from collections.abc import Iterable, Iterator, Set
from itertools import compress, islice
from operator import attrgetter, not_

from oracle.engine.entities import PARTY, Entity, Fact, Faction, Person, Place, Promise, Thing, Way
from oracle.engine.story_state import Clock, Story
from oracle.world import describe, reach, ways

Record = Entity | Fact | Promise | Clock
_TRAITS = ("container", "door", "light", "scenery", "heals")


def all_of(story: Story) -> dict[str, Record]:
    return {**story.entities, **story.facts, **story.promises, **story.clocks}


def known_to_the_party(story: Story) -> dict[str, Record]:
    ours = (*story.party.values(), *(thing.id for thing in reach.carried(story)))
    known = {story.here, *story.seen, *story.visited, *ours}
    return {
        **dict(compress(story.entities.items(), map(known.__contains__, story.entities))),
        **story.known_by_id,
        **{key: p for key, p in story.promises.items() if PARTY in (p.debtor, p.creditor)},
        **story.clocks,
    }


def here(story: Story) -> list[str]:
    """The ids of the place, the party and all that is with them, hidden or not."""
    found = [story.here, *story.party.values()]
    for key in found:
        found += (each for each in story.contents.get(key, ()) if not story.is_character(each))
    return found


def near(story: Story) -> list[str]:
    """The ids of all that is here or next door, and of what is known about it."""
    found = here(story)
    return [*found, *(way.to for way in ways.all_from(story)), *facts_about(story, set(found), 40)]


def facts_about(story: Story, keys: Set[str], most: int) -> list[str]:
    """The ids of the latest facts about any of these, the latest last."""
    subjects = map(attrgetter("about"), reversed(story.facts.values()))
    found = compress(reversed(story.facts), map(not_, map(keys.isdisjoint, subjects)))
    return list(islice(found, most))[::-1] if keys else []


def line(story: Story, record: Record, *, secrets: bool, was: Record | None = None) -> str:
    """If the GM knows how it `was`, a text that has not changed is left out."""
    marks: tuple[str, ...]
    match record:
        case Fact():
            knowers = f"known by {', '.join(record.known_by) or 'nobody'}" if secrets else ""
            marks = ("HIDDEN" * (not record.is_known), "a lie" * (record.lie and secrets), knowers)
            return _line(record.id, "fact", marks, record.text)
        case Promise():
            owed = f"{record.debtor} owes {record.creditor} {record.sum or ''}".strip()
            due = f"due on day {record.due}" if record.due else ""
            return _line(record.id, "promise", (owed, due), record.text)
        case Clock():
            filled = f"{record.filled} of {record.size}"
            whose = record.owner and f"the plan of {record.owner}"
            return _line(record.id, "clock", (filled, whose), record.name)
    assert isinstance(record, Place | Thing | Person | Faction)
    text = (
        ""
        if isinstance(was, Entity) and was.text == record.text
        else describe.text_of(story, record)
    )
    is_unmet = record.id not in story.seen and record.id not in story.visited
    if isinstance(record, Place) and not (secrets or record.id in (story.here, *story.visited)):
        text = "" if record.id in story.plot.adventure.place else text
    marks = (
        record.name if not record.has("unnamed") else "no name yet",
        record.at and f"at {record.at}" if secrets or record.at in story.seen else "",
        ", ".join(record.states),
        "unknown to the party" * (is_unmet and isinstance(record, Person) and not was),
        *_particulars(story, record, secrets),
    )  # fmt: skip
    if story.is_character(record.id):
        return _line(record.id, "character", (record.name, f"at {record.at}", *record.states), "")
    return _line(record.id, record.kind, marks, text)


def _line(key: str, kind: str, marks: Iterable[str], text: str) -> str:
    return f"{key} [{'; '.join((kind, *filter(None, marks)))}] {text}".strip()


def _particulars(story: Story, entity: Entity, secrets: bool) -> Iterator[str]:
    if isinstance(entity, Thing):
        yield ", ".join(trait for trait in _TRAITS if entity.has(trait))
        yield f"count {entity.count}" * (entity.count > 1)
        yield f"price {entity.price}" if entity.price else ""
        yield f"key {entity.key}" if secrets and entity.key else ""
        yield f"HIDDEN code {entity.code}" if secrets and entity.code else ""
    elif isinstance(entity, Person | Faction):
        yield from (entity.attitude, entity.want and f"wants {entity.want}")
    if isinstance(entity, Person):
        yield from (entity.pronoun, *entity.ties, *entity.memory[-3:])
    elif isinstance(entity, Place) and (secrets or entity.id in (story.here, *story.visited)):
        known = entity.ways if secrets else ways.ways_from(story, entity.id)
        yield f"ways to {', '.join(_way(story, way, secrets) for way in known)}" if known else ""


def _way(story: Story, way: Way, secrets: bool) -> str:
    is_shut = not ways.is_open(story, way)
    marks = (
        way.direction,
        f"{way.days} days" if way.days else "",
        way.door and f"door {way.door}",
        "HIDDEN" * (way.secret and is_shut),
        f"barred: {way.text}".rstrip(": ") if is_shut else "",
        f"needs {' and '.join(way.needs)}" if is_shut and way.needs and secrets else "",
    )
    return f"{way.to} ({notes})" if (notes := ", ".join(filter(None, marks))) else way.to
