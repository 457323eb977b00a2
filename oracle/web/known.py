"""What the party knows of the world, as the page lists it and opens it.

An author's id can say more than the party knows, so each is given as `#N`, which `/correct` takes.
"""

from typing import Any

from oracle.engine.entities import ATTITUDES, AnyEntity, Faction, Person, Place, Thing
from oracle.engine.story_state import Story
from oracle.story import lookup
from oracle.world import describe, ledger, reach

_MOST_HOLDERS = 100


def listing(story: Story) -> list[dict[str, Any]]:
    numbers = {key: at for at, key in enumerate(story.seen, 1)}
    return [
        _row(story, entity, numbers[entity.id])
        for entity in lookup.known(story)
        if not (entity.has("unnamed") or story.is_character(entity.id))
    ]


def _row(story: Story, entity: AnyEntity, number: int) -> dict[str, Any]:
    holder = story.entities.get(lookup.last_seen_at(story, entity))
    return {
        "key": f"#{number}",
        "kind": entity.kind,
        "name": entity.label if isinstance(entity, Thing) else entity.name,
        "words": entity.name,
        "states": list(entity.states),
        "at": holder.name if holder and not holder.has("unnamed") else "",
        "here": reach.place_of(story, entity.id) == story.here,
        "carried": reach.is_carried(story, entity),
    }


def promises(story: Story) -> list[dict[str, Any]]:
    return [
        {"key": f"promise {number}", "words": ledger.in_words(story, owed)} | listed
        for number, (owed, listed) in enumerate(
            zip(lookup.our_promises(story), lookup.promises_json(story), strict=True), 1
        )
    ]


def about(story: Story, key: str) -> dict[str, Any]:
    """All that is known of one, and what its form for corrections starts with."""
    entity = lookup.meant(story, key)
    numbers = {each: f"#{at}" for at, each in enumerate(story.seen, 1)}
    kinds = (Place, Person) if isinstance(entity, Thing) else (Place,)
    holders: list[AnyEntity] = [e for e in lookup.known(story) if isinstance(e, kinds)]
    holders = holders[-_MOST_HOLDERS:]
    at = lookup.last_seen_at(story, entity)
    holders += [story.entities[at]] if at and story.entities[at] not in holders else []
    has_an_attitude = isinstance(entity, Person | Faction)
    return {
        "name": entity.name,
        "lines": list(lookup.about(story, entity)),
        "states": ", ".join(entity.states),
        "text": describe.text_of(story, entity) if lookup.is_described(story, entity) else "",
        "at": numbers.get(at, ""),
        "holders": [(numbers[e.id], e.name) for e in holders]
        if isinstance(entity, Person | Thing)
        else [],
        "attitude": getattr(entity, "attitude", ""),
        "attitudes": ATTITUDES if has_an_attitude else (),
    }
