"""Events as JSON. Pydantic checks each one that is read back."""

from collections.abc import Mapping
from functools import cache
from typing import Any, get_args

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from oracle.engine import arena_events
from oracle.engine import events as shared
from oracle.engine import story_events as story
from oracle.engine.events import Event, declared_in
from oracle.engine.ruleset import ruleset_class
from oracle.engine.world import C, F, K


class Unknown(Exception):
    """A kind of event or record that this version does not have."""


def dump(event: Event) -> dict[str, Any]:
    data = {"type": event.type, **to_jsonable_python(event)}
    if isinstance(event, story.Placed):
        # Most of an entity's parts are empty, and an adventure has hundreds of entities.
        data["entities"] = [
            {k: v for k, v in each.items() if v or k in ("id", "name")} for each in data["entities"]
        ]
    return data


def public(event: Event) -> dict[str, Any]:
    """The event as a player may see it."""
    return {key: value for key, value in dump(event).items() if key not in event.hidden}


@cache
def _kinds(ruleset: str) -> Mapping[str, type[Event]]:
    return declared_in(shared, story, arena_events) | dict(ruleset_class(ruleset).events)


@cache
def _reader(ruleset: str, kind: str) -> Any:
    # Built when first needed, since most sessions hold only a few kinds of event.
    if kind not in _kinds(ruleset):
        raise Unknown(kind[:60])
    event: Any = _kinds(ruleset)[kind]
    # `Joined` holds the rule set's own character, and `KindLearned` its own kind of foe.
    if parameters := getattr(event, "__parameters__", ()):
        own = dict(zip((C, F, K), get_args(ruleset_class(ruleset).world_type), strict=True))
        event = event[tuple(own[each] for each in parameters)]
    return TypeAdapter(event).validator.validate_python


def load(ruleset: str, events: list[dict[str, Any]]) -> tuple[Event, ...]:
    return tuple([_reader(ruleset, event.pop("type"))(event) for event in events])
