"""Looking back, with no model: `/recap`, `/recall` and `/forget`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from oracle.engine.errors import Refusal
from oracle.engine.lore import called_up
from oracle.engine.names import find
from oracle.engine.story_events import Forgot, PersonRecorded
from oracle.engine.turn import AnyTurn
from oracle.play import status
from oracle.play.context import PlayContext
from oracle.story import places
from oracle.story.adventure import notebook
from oracle.engine.keywords import keywords, people_in

_BRIEFLY = 300


def _clipped(text: str) -> str:
    return text if len(text) <= _BRIEFLY else text[:_BRIEFLY].rsplit(" ", 1)[0] + " …"


def recap(context: PlayContext) -> Iterator[str]:
    story = context.world.story
    if story.premise:
        yield _clipped(story.premise)
    yield from status.whereabouts(context.world)
    if story.questing:
        yield from map(_clipped, notebook.in_brief(story))
        yield from filter(None, [places.describe(story, False), places.ways_on(story)])
        return
    yield from (f"Person: {_clipped(p.card())}" for p in list(story.people.values())[-5:])
    yield from (f"Settled: {_clipped(fact)}" for fact in story.facts[-5:])
    yield from (f"Lately: {_clipped(turn)}" for turn in context.memory.recent(10)[-3:])


def recall(context: PlayContext, turn: AnyTurn, text: str) -> None:
    if not keywords(text):
        raise Refusal("Give a word or a name to look for, such as /recall ferryman.")
    cards = [f"Person: {person.card()}" for person in people_in(turn.world.story, text)]
    lore = [f"Lore: {entry.card()}" for entry in called_up(turn.world.story.lore, text)]
    found = context.memory.search(text, 10, whole=True) or context.memory.search(text, 5)
    found = [passage for passage in found if not (cards and passage.startswith("Person: "))]
    turn.notices += [*cards, *lore, *found] or ["Nothing like that is remembered."]


def forget(context: PlayContext, turn: AnyTurn, text: str) -> None:
    story, words = turn.world.story, keywords(text)
    if not words:
        raise Refusal("Give words from what is to be retracted, such as /forget red door.")
    facts = tuple(fact for fact in story.facts if words <= keywords(fact))
    holders = [thread for thread in story.threads if words <= keywords(thread)]
    holders += filter(None, [find(text, story.people, prefix=False)])
    for person in list(story.people.values()):
        parts = re.split(r"(?<=[.;]) ", person.about)
        kept = [part for part in parts if not words <= keywords(f"{person.name} {part}")]
        if kept != parts and not words <= keywords(person.name):
            person = replace(person, about=" ".join(kept).rstrip(";"))
            turn.emit(PersonRecorded(person, f"Person: {person.card()}"))
    if not (facts or holders or turn.events or context.memory.search(text, 1, whole=True)):
        raise Refusal("Nothing that is remembered holds all those words.")
    turn.emit(Forgot(text, facts, tuple(holders)))
