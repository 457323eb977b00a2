"""What the party knows of the world: for `/world`, and for `state.world`."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from oracle.actions.context import Context
from oracle.engine.entities import PARTY, Entity, Faction, Person, Thing
from oracle.engine.keywords import pick_out
from oracle.engine.names import capital, listed
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.world import describe, ledger, reach

_MOST = 200
_LISTED = 30
_HEADINGS = {"person": "People", "place": "Places", "faction": "Factions", "thing": "Things"}


def known(story: Story) -> list[Entity]:
    """Past 200, what is here and the latest."""
    keys = list(story.seen)
    if len(keys) > _MOST:
        near = (reach.in_view(story) | {*story.party.values()}) & story.seen.keys()
        latest = islice(
            (key for key in reversed(keys) if key not in near), max(_MOST - len(near), 0)
        )
        keys = [*reversed(list(latest)), *sorted(near)]
    return [story.entities[key] for key in keys]


def world_json(story: Story) -> list[dict[str, Any]]:
    return [
        {
            "id": entity.id,
            "kind": getattr(entity, "kind"),  # noqa: B009
            "name": entity.name,
            "at": entity.at if entity.at in story.seen else None,
            "states": list(entity.states),
            "count": (None if entity.unlimited else entity.count)
            if isinstance(entity, Thing)
            else 1,
        }
        for entity in known(story)
        if not (
            entity.has("unnamed") and entity.id != story.here and not story.contents.get(entity.id)
        )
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
        for owed in story.promises.values()
        if PARTY in (owed.debtor, owed.creditor)
    ]


def factions_json(story: Story) -> list[dict[str, str]]:
    found = (story.entities[key] for key in story.seen)
    return [{"name": f.name, "standing": f.attitude} for f in found if isinstance(f, Faction)]


def show(context: Context, turn: AnyTurn, text: str) -> None:
    story: Story = turn.world.story
    seen = [story.entities[key] for key in story.seen if not story.entities[key].has("unnamed")]
    if text:
        # Of several with one name, the one in sight is meant.
        near = reach.in_view(story)
        named = {entity.name: entity for entity in sorted(seen, key=lambda e: e.id in near)}
        turn.notices += _about(story, named[pick_out(text, named, "person, place or thing")])
        return
    for kind, heading in _HEADINGS.items():
        names = dict.fromkeys(e.name for e in seen if getattr(e, "kind") == kind)  # noqa: B009
        turn.notices += [f"{heading}: {listed(list(names)[-_LISTED:])}."] if names else []
    ours = (p for p in story.promises.values() if PARTY in (p.debtor, p.creditor))
    turn.notices += [f"{ledger.in_words(story, promise)}." for promise in ours]
    turn.notices.append("/world NAME tells what is known of one.")


def _about(story: Story, entity: Entity) -> Iterator[str]:
    states = f" ({', '.join(entity.states)})" if entity.states else ""
    plain = f"{capital(entity.name)}{states}. {describe.text_of(story, entity)}".strip()
    yield entity.card() if isinstance(entity, Person) else plain
    if isinstance(entity, Person | Thing):
        yield from filter(None, [describe.whereabouts(story, entity)])
    elif here := [
        story.entities[k].name for k in story.contents.get(entity.id, ()) if k in story.seen
    ]:
        yield f"There: {listed(here[-_LISTED:])}."
    facts = [fact.text for fact in story.known_facts if entity.id in fact.about]
    yield from (text for text in facts[-_LISTED:] if text not in entity.text)
    owed = (p for p in story.promises.values() if {p.debtor, p.creditor} == {PARTY, entity.id})
    yield from (f"{ledger.in_words(story, promise)}." for promise in owed)
