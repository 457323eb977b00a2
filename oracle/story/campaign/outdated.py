"""The premise tells how things began. Where play has moved on, its sentences say so."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from oracle.actions.trails import thread_for
from oracle.engine import changes
from oracle.engine.entities import Person
from oracle.engine.events import Event
from oracle.engine.keywords import keywords
from oracle.engine.story_events import ClockSet, ClockStopped, Promised, Recorded, ThreadClosed
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.world.apply import change

_SINCE = " Since then, "
_LOST = keywords("vanished missing disappeared kidnapped abducted taken lost gone")
News = tuple[Callable[[str], bool], str]
"""Which sentences it outdates, and what has happened."""


def follow(turn: AnyTurn) -> None:
    story: Story = turn.world.story
    events = list(turn.latest)
    for aim in filter(None, map(_aim_ended, events)):
        for person in [p for p in story.living if p.want and _holding(aim)(p.want)]:
            change(turn, changes.Revise(replace(person, want="")))
    for is_outdated, news in list(_news(story, events)) if story.premise else ():
        for fact in [f for f in story.facts.values() if f.id.startswith("premise-")]:
            said = fact.text.partition(_SINCE)[0]
            if not is_outdated(said) or fact.text == (now := f"{said}{_SINCE}{news}."):
                continue
            turn.emit(Recorded(replace(fact, text=now)))
            for entity in (story.entities[key] for key in fact.about if key in story.entities):
                if fact.text in entity.text:
                    told = replace(entity, text=entity.text.replace(fact.text, now))
                    change(turn, changes.Revise(told))


def _news(story: Story, events: list[Event]) -> Iterator[News]:
    full = {
        e.clock.id for e in events if isinstance(e, ClockSet) and e.clock.filled == e.clock.size
    }
    for event in events:
        if isinstance(event, ClockStopped) and (aim := _aim_ended(event)):
            how = "has come to pass" if event.id in full else "has come to nothing"
            yield _holding(aim), f"that {how}"
        elif isinstance(event, Promised) and (owed := event.promise).sum:
            creditor = story.entities.get(owed.creditor)
            if creditor and (event.kept or event.news.startswith("Still owed")):
                how = "has been settled" if event.kept else f"has come down to {owed.sum}"
                yield _holding(f"owe {creditor.name.split()[-1]}"), f"the debt {how}"
        elif isinstance(event, ThreadClosed):
            for person in (p for p in story.people.values() if thread_for(p) == event.text):
                yield _of_the_lost(person), f"{person.name} has been found"


def _aim_ended(event: Event) -> str:
    name = event.name if isinstance(event, ClockStopped) else ""
    return name.partition(" plan to ")[2].partition(" on day ")[0]


def _holding(words: str) -> Callable[[str], bool]:
    return lambda sentence: keywords(words) <= keywords(sentence)


def _of_the_lost(person: Person) -> Callable[[str], bool]:
    return lambda sentence: person.name in sentence and not _LOST.isdisjoint(keywords(sentence))
