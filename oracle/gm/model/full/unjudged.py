"""The few checks that need no judge, for an assistant's prose and for `--judge none`."""

from collections.abc import Sequence
from dataclasses import replace

from oracle.engine.entities import Person
from oracle.engine.events import Event
from oracle.engine.story_events import Placed
from oracle.engine.story_state import Story
from oracle.engine.telling import Telling
from oracle.gm.check.prose import ProseCheck
from oracle.gm.check.sentences import split
from oracle.gm.model.full import truth
from oracle.gm.model.full.judge import Fault
from oracle.gm.protocol import Brief, NarrationPreferences

_KINDS = {
    "outcome": "outcome",
    "death": "record",
    "dead": "record",
    "secret": "secret",
    "line": "line",
}


def secrets_of(story: Story) -> tuple[str, ...]:
    quest = story.plot
    revelations = quest.adventure.revelation.items()
    unsolved = (each.text for key, each in revelations if key not in quest.known and each.text)
    return (*unsolved, *truth.to_keep(story))


def fault_in(
    telling: Telling,
    events: Sequence[Event],
    brief: Brief,
    preferences: NarrationPreferences,
    passage: str,
) -> Fault | None:
    # Someone who dies in this turn may act before they do, and be told of as dying.
    placed = (each for event in events if isinstance(event, Placed) for each in event.entities)
    dying = {each.name for each in placed if isinstance(each, Person) and each.is_("dead")}
    cast = replace(
        brief.cast,
        down=tuple(name for name in brief.cast.down if name not in dying),
        people=tuple(name for name in brief.cast.people if name not in dying),
    )
    check = ProseCheck(telling, replace(brief, cast=cast), preferences)
    for sentence in split(passage):
        if kind := _KINDS.get(check.fault(sentence) or ""):
            return Fault(kind, sentence)
    return None
