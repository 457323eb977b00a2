"""What the party knows of the world: for `/world`, and for `state.world`."""

from collections.abc import Collection, Iterator
from itertools import filterfalse, islice
from typing import Any

from oracle.actions.context import Context
from oracle.engine import words
from oracle.engine.entities import PARTY, AnyEntity, Entity, Faction, Person, Place, Promise, Thing
from oracle.engine.keywords import pick_out
from oracle.engine.names import capital, listed
from oracle.engine.story_state import Story, backwards
from oracle.engine.turn import AnyTurn
from oracle.world import describe, factions, ledger, reach

_MOST = 200
_LISTED = 30
_HEADINGS = {"person": "People", "place": "Places", "faction": "Factions", "thing": "Things"}


def known(story: Story) -> list[AnyEntity]:
    """Past 200, what is here and the latest."""
    keys: Collection[str] = story.seen
    if len(keys) > _MOST:
        near = {key for key in (*reach.in_view(story), *story.party.values()) if key in keys}
        others = filterfalse(near.__contains__, backwards(story.seen))
        latest = islice(others, max(_MOST - len(near), 0))
        keys = [*reversed(list(latest)), *sorted(near)]
    return [story.entities[key] for key in keys]


def last_seen_at(story: Story, entity: Entity) -> str:
    """The id of where the party believes it to be, if it has any idea."""
    at = story.last_seen.get(entity.id, entity.at)
    return at if at in story.seen else ""


def is_described(story: Story, entity: Entity) -> bool:
    """An author's place can be on the map before anyone has seen inside it."""
    is_an_authors = isinstance(entity, Place) and entity.id in story.plot.adventure.place
    return not is_an_authors or entity.id in story.visited


def our_promises(story: Story) -> list[Promise]:
    return [owed for owed in story.promises.values() if PARTY in (owed.debtor, owed.creditor)]


def meant(story: Story, typed: str) -> AnyEntity:
    """By its name, or as `#N` by when the party learnt of it. Of namesakes, the one in sight."""
    keys = list(story.seen)
    if typed.startswith("#"):
        return story.entities[keys[words.whole(typed[1:], "The number", 1, len(keys)) - 1]]
    near, seen = reach.in_view(story), (story.entities[key] for key in keys)
    named = {e.name: e for e in sorted(seen, key=lambda e: e.id in near) if not e.has("unnamed")}
    return named[pick_out(typed, named, "person, place or thing")]


def world_json(story: Story) -> list[dict[str, Any]]:
    return [
        {
            "id": entity.id,
            "kind": entity.kind,
            "name": entity.name,
            "at": last_seen_at(story, entity) or None,
            "states": list(entity.states),
            "count": (None if entity.unlimited else entity.count)
            if isinstance(entity, Thing)
            else 1,
        }
        for entity in known(story)
        if "unnamed" not in entity.traits
        or entity.id == story.here
        or story.contents.get(entity.id)
    ]


def promises_json(story: Story) -> list[dict[str, Any]]:
    def name(key: str) -> str:
        return story.entities[key].name if key in story.entities else PARTY

    return [
        {
            "from": name(owed.debtor),
            "to": name(owed.creditor),
            "text": owed.text,
            "sum": str(owed.sum) if owed.sum else None,
            "due": owed.due or None,
            "overdue": 0 < owed.due < story.day,
        }
        for owed in our_promises(story)
    ]


def factions_json(story: Story) -> list[dict[str, str]]:
    return [{"name": each.name, "standing": each.attitude} for each in story.known_factions]


def show(context: Context, turn: AnyTurn, text: str) -> None:
    story: Story = turn.world.story
    seen = [story.entities[key] for key in story.seen if not story.entities[key].has("unnamed")]
    if text:
        entity = meant(story, text)
        fallen = (c for c in turn.world.party if c.down and story.party[c.name] == entity.id)
        turn.notices += [f"{c.name} has fallen." for c in fallen] or about(story, entity)
        return
    for kind, heading in _HEADINGS.items():
        names = dict.fromkeys(e.name for e in seen if e.kind == kind)
        turn.notices += [f"{heading}: {listed(list(names)[-_LISTED:])}."] if names else []
    ours = enumerate(our_promises(story), 1)
    turn.notices += [f"Promise {number}: {ledger.in_words(story, owed)}." for number, owed in ours]
    turn.notices.append("/world NAME tells what is known of one.")


def about(story: Story, entity: Entity) -> Iterator[str]:
    states = f" ({', '.join(entity.states)})" if entity.states else ""
    text = describe.text_of(story, entity) if is_described(story, entity) else ""
    plain = f"{capital(entity.name)}{states}. {text}".strip()
    yield entity.card() if isinstance(entity, Person) else plain
    if isinstance(entity, Faction):
        yield factions.card(story, entity)
    yield from (f"Plan: {clock}" for clock in factions.plans_of(story, entity.id))
    if entity.id in story.last_seen:
        there = story.entities.get(last_seen_at(story, entity))
        yield from [f"Last seen at {describe.name_of(there)}."] if there else []
    elif isinstance(entity, Person | Thing):
        yield from filter(None, [describe.whereabouts(story, entity)])
    elif here := [
        story.entities[k].name
        for k in story.contents.get(entity.id, ())
        if k in story.seen and k not in story.last_seen
    ]:
        yield f"There: {listed(here[-_LISTED:])}."
    facts = [fact.text for fact in story.known_facts if entity.id in fact.about]
    yield from (text for text in facts[-_LISTED:] if text not in entity.text)
    owed = (p for p in story.promises.values() if {p.debtor, p.creditor} == {PARTY, entity.id})
    yield from (f"{ledger.in_words(story, promise)}." for promise in owed)
