"""What is open to the party in the adventure under way."""

from collections.abc import Iterable
from dataclasses import replace

from oracle.engine.adventure import (
    PARTY,
    Adventure,
    Clue,
    Entry,
    Thing,
    Trigger,
    alternatives,
    holds,
)
from oracle.engine.story_events import Marked, Progressed
from oracle.engine.story_state import Person, Quest, Story
from oracle.engine.turn import AnyTurn
from oracle.story.adventure.walk import Walk
from oracle.story.places import held


def quest_of(story: Story) -> Quest:
    assert story.quest, "only an adventure's steps ask for it"
    return story.quest


def has_mark(story: Story, *words: str) -> bool:
    return bool(story.quest and " ".join(words) in story.quest.marks)


def mark(turn: AnyTurn, *words: str) -> None:
    if turn.world.story.questing and not has_mark(turn.world.story, *words):
        turn.emit(Marked((" ".join(words),)))


def move_on(turn: AnyTurn, **changes: int | str) -> None:
    quest = replace(quest_of(turn.world.story), **changes)  # type: ignore[arg-type]
    turn.emit(Progressed(quest.time, quest.idle, quest.fighting))


def clues_at(story: Story, holder: str) -> dict[str, Clue]:
    """Those that could be found now in a place, on a thing or from a person."""
    if not (quest := story.questing) or not holder:
        return {}
    now = held(story)
    return {
        key: clue
        for key, clue in quest.adventure.clue.items()
        if clue.at == holder and key not in now and holds(clue.needs, now)
    }


def hidden_here(story: Story) -> dict[str, Thing]:
    """What a search would turn up."""
    holders = (story.here, *(person.key for person in story.company))
    things = ((key, story.things[key]) for at in holders for key in story.holdings.get(at, ()))
    return {key: thing for key, thing in things if thing.hidden}


def known_clues(story: Story) -> dict[str, Clue]:
    clues = story.quest.adventure.clue if story.quest else {}
    return {key: clues[key] for key in (story.quest.known if story.quest else ()) if key in clues}


def feature_of(adventure: Adventure, clue: Clue) -> str:
    """What it was found on, where its words would not say: "It is still damp"."""
    place = adventure.place.get(clue.at)
    names = (feature.name for feature in (place.features if place else ()))
    name = next((name for name in names if name in clue.about[:1]), "")
    return "" if name.casefold() in clue.text.casefold().partition(". ")[0] else name


def triggers_due(story: Story) -> dict[str, Trigger]:
    if not (quest := story.questing):
        return {}
    now = held(story)
    return {
        key: trigger
        for key, trigger in quest.adventure.trigger.items()
        if key not in now
        and trigger.at in ("", story.here)
        and holds(trigger.needs, now)
        and not _is_spent(quest.adventure, key, now)
    }


def loses(story: Story, trigger: str) -> bool:
    adventure = quest_of(story).adventure
    ending = adventure.ending_for({*held(story), trigger, *adventure.trigger[trigger].gives})
    return bool(ending and not adventure.ending[ending].win)


def _is_spent(adventure: Adventure, key: str, held: set[str]) -> bool:
    """The wolves need not be fought once they have been fed: all that it would give is had."""
    trigger = adventure.trigger[key]
    is_had = [word in held for word in trigger.gives]
    prize_is_had = any(word in held and word in adventure.thing for word in trigger.gives)
    if not (trigger.wordings and is_had and (all(is_had) or prize_is_had)):
        return False
    return key not in _needed_ids(adventure.entries())


def _needed_ids(entries: Iterable[tuple[str, str, Entry]]) -> set[str]:
    parts = [part for *_, entry in entries for part in (entry, *getattr(entry, "exits", ()))]
    return {
        one for part in parts for need in getattr(part, "needs", ()) for one in alternatives(need)
    }


def playing(story: Story, role: str) -> Person | None:
    """The person with this id, once they have been met."""
    return next((person for person in story.people.values() if person.role == role), None)


def audience(story: Story) -> list[Person]:
    """Those who can be spoken to, counting any who have joined the party."""
    return [*(person for person in story.living if person.at == PARTY), *story.company]


def is_needed(story: Story, thing: str) -> bool:
    """Whether anything in the adventure still rests on it."""
    if not (quest := story.questing):
        return False
    adventure = quest.adventure
    waiting = [entry for _, key, entry in adventure.entries() if key not in quest.known]
    needs = [need for entry in waiting for need in getattr(entry, "needs", ())]
    needs += [need for p in adventure.place.values() for way in p.exits for need in way.needs]
    unread = any(isinstance(entry, Clue) and entry.at == thing for entry in waiting)
    return unread or any(thing in alternatives(need) for need in needs)


def walk_from(story: Story) -> Walk:
    """The adventure as it stands, for the proof to go on with."""
    quest = quest_of(story)
    adventure = quest.adventure
    absent = {role for role in adventure.person if has_mark(story, "gone", role)}
    absent |= {person.role for person in story.people.values() if not person.present}
    things = {key: thing for key, thing in story.things.items() if key in adventure.thing}
    return Walk(adventure, story.here, held(story), things, absent, quest.time)
