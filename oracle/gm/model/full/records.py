"""The world by id, one line for each thing, as a GM reads it."""

from collections.abc import Iterable, Iterator, Mapping, Set
from itertools import chain, compress, islice
from operator import attrgetter, not_

from oracle.engine.entities import PARTY, Entity, Fact, Faction, Person, Place, Promise, Thing, Way
from oracle.engine.story_state import Clock, Story, backwards
from oracle.world import describe, reach, ways

Record = Entity | Fact | Promise | Clock
_TRAITS = ("container", "door", "light", "scenery", "heals")


def _tables(story: Story) -> tuple[Mapping[str, Record], ...]:
    return story.entities, story.facts, story.promises, story.clocks


def _with_the_party(story: Story) -> set[str]:
    return {story.here, *story.party.values(), *(thing.id for thing in reach.carried(story))}


def find(story: Story, keys: Iterable[str], *, secrets: bool) -> dict[str, Record]:
    """Those of these ids that are on record. Without `secrets`, only what the party knows of."""
    ours = _with_the_party(story)

    def is_known(record: Record) -> bool:
        match record:
            case Entity():
                return record.id in story.seen or record.id in ours or record.id in story.visited
            case Fact():
                return record.is_known
            case Promise():
                return PARTY in (record.debtor, record.creditor)
        return True

    tables = _tables(story)
    found = ((key, table[key]) for key in keys for table in tables if key in table)
    return {key: record for key, record in found if secrets or is_known(record)}


def all_ids(story: Story) -> Iterator[str]:
    return chain(*_tables(story))


def in_order(story: Story, keys: Set[str]) -> list[str]:
    """As `all_ids` has them. A table is walked only if two of them are in it."""
    ordered: list[str] = []
    for table in _tables(story):
        held = [key for key in keys if key in table]
        ordered += filter(keys.__contains__, table) if len(held) > 1 else held
    return list(dict.fromkeys(ordered))


def touched(before: Story, after: Story) -> set[str]:
    """Every id for which `find` may answer differently. A table that both share is not read."""
    keys = _with_the_party(before) ^ _with_the_party(after)
    for old, new in zip(
        (*_tables(before), before.seen), (*_tables(after), after.seen), strict=True
    ):
        if old is not new:
            keys.update(key for key, _ in old.items() ^ new.items())
    if before.visited is not after.visited:
        keys |= set(before.visited) ^ set(after.visited)
    return keys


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
    subjects = map(attrgetter("about"), backwards(story.facts.values()))
    found = compress(backwards(story.facts), map(not_, map(keys.isdisjoint, subjects)))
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
