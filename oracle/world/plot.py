"""What holds in the adventure under way, and what that leaves open to the party."""

from collections.abc import Iterable

from oracle.engine.adventure import (
    Adventure,
    Clue,
    Entry,
    Trigger,
    alternatives,
    holds,
    per_adventure,
)
from oracle.engine.amounts import Sum
from oracle.engine.changes import Pay
from oracle.engine.entities import Person
from oracle.engine.story_state import Story
from oracle.world import absences, reach


def held(story: Story) -> set[str]:
    """Every id that a `needs` can count on now."""
    whole = (thing.origin for thing in reach.carried(story) if not thing.is_("broken", "burnt"))
    return {*story.visited, *whole, *(story.quest.known if story.quest else ())}


def is_authored(story: Story) -> bool:
    """Whether an author has said what is here, so that nobody's words add to it in passing."""
    return story.here in story.plot.adventure.place


def is_cast(story: Story, person: Person) -> bool:
    """Whether an author still says what they do. Once their adventure is over, nobody does."""
    return person.id in story.plot.adventure.person


def has_mark(story: Story, *words: str) -> bool:
    return " ".join(words) in story.plot.marks


def open_clues(story: Story, holder: str = "") -> dict[str, dict[str, Clue]]:
    """Those that could be found now, by the id of their place, thing or person."""
    quest = story.plot
    moved, clues = dict(quest.moved), quest.adventure.clue
    if holder:
        clues = {key: clue for key, clue in clues.items() if moved.get(key, clue.at) == holder}
    now = held(story) if clues else set()
    found: dict[str, dict[str, Clue]] = {}
    for key, clue in clues.items():
        if key not in now and holds(clue.needs, now) and (key in moved or not is_lost(story, clue)):
            found.setdefault(moved.get(key, clue.at), {})[key] = clue
    return found


def clues_at(story: Story, holder: str) -> dict[str, Clue]:
    return open_clues(story, holder).get(holder, {}) if holder else {}


def is_lost(story: Story, clue: Clue) -> bool:
    """Its witness is dead or gone, or what it lay in is destroyed."""
    holder = story.entities.get(clue.at)
    if isinstance(holder, Person):
        return not holder.present
    if not holder:
        return bool(clue.at)
    feature = f"{clue.at}.{clue.about[0].lower().replace(' ', '-')}" if clue.about else ""
    states = (*holder.states, *story.entities.get(feature, holder).states)
    return "burning" in states or "burnt" in states


def known_clues(story: Story) -> dict[str, Clue]:
    clues = story.quest.adventure.clue if story.quest else {}
    return {key: clues[key] for key in (story.quest.known if story.quest else ()) if key in clues}


def evidence(story: Story, revelation: str) -> list[str]:
    """The clues and facts that the party has for it, in the order that they came."""
    clues = (key for key, clue in known_clues(story).items() if revelation in clue.shows)
    return [*clues, *(k for k, f in story.facts.items() if revelation in f.shows and f.is_known)]


def is_proven(story: Story, revelation: str) -> bool:
    return len(evidence(story, revelation)) >= story.plot.adventure.revelation[revelation].clues


def unsolved(story: Story) -> dict[str, str]:
    """Each revelation that waits for an accusation, with its culprit."""
    quest = story.plot
    revelations = quest.adventure.revelation.items()
    return {key: r.culprit for key, r in revelations if r.culprit and key not in quest.known}


def triggers_due(
    story: Story, place: str = "", lately_held: Iterable[str] = ()
) -> dict[str, Trigger]:
    adventure = story.plot.adventure
    now = held(story).union(lately_held) if adventure.trigger else set()
    return {
        key: trigger
        for key, trigger in adventure.trigger.items()
        if key not in now
        and trigger.at in ("", place or story.here)
        and holds(trigger.needs, now)
        and not is_spent(adventure, key, now)
        and not (trigger.wordings and absences.takes_the_dead(story, trigger))
    }


def coded_triggers(story: Story) -> dict[str, Trigger]:
    """Those here that lack only knowledge, for which their code will do."""
    adventure, now = story.plot.adventure, held(story)
    known = now | adventure.clue.keys() | adventure.revelation.keys()
    return {
        key: trigger
        for key, trigger in adventure.trigger.items()
        if trigger.code and key not in now and trigger.at in ("", story.here)
        if holds(trigger.needs, known) and not is_spent(adventure, key, now)
    }


def triggers_overtaken(story: Story) -> list[str]:
    """Those whose fight the party has won in its own way."""
    return [
        key
        for key, trigger in story.plot.adventure.trigger.items()
        if absences.is_overtaken(story, trigger)
        if key not in (now := held(story)) and holds(trigger.needs, now)
    ]


def loses(story: Story, trigger: str) -> bool:
    """Whether setting it off would end the adventure in a loss."""
    adventure = story.plot.adventure
    ending = adventure.ending_for({*held(story), trigger, *adventure.trigger[trigger].gives})
    return bool(ending and not adventure.ending[ending].win)


def is_spent(adventure: Adventure, key: str, now: set[str]) -> bool:
    """The wolves need not be fought once they have been fed: all that it would give is had."""
    trigger = adventure.trigger[key]
    is_had = [word in now for word in trigger.gives]
    prize_is_had = any(word in now and word in adventure.thing for word in trigger.gives)
    if not (trigger.wordings and is_had and (all(is_had) or prize_is_had)):
        return False
    return key not in all_needed(adventure)


def needed_ids(entries: Iterable[tuple[str, str, Entry]]) -> set[str]:
    parts = [part for *_, entry in entries for part in (entry, *getattr(entry, "exits", ()))]
    return {
        one for part in parts for need in getattr(part, "needs", ()) for one in alternatives(need)
    }


@per_adventure
def all_needed(adventure: Adventure) -> frozenset[str]:
    return frozenset(needed_ids(adventure.entries()))


@per_adventure
def own_ids(adventure: Adventure) -> frozenset[str]:
    """Those that nothing made in play may have, lest it stand in for an author's."""
    return all_needed(adventure) | {key for _, key, _ in adventure.entries()}


def fee_from(story: Story, key: str) -> Sum | None:
    """What someone pays the party at the best ending of the adventure that is under way."""
    endings = story.plot.adventure.ending.values() if story.questing else ()
    made = (each for ending in endings for each in ending.changes)
    return next((each.sum for each in made if isinstance(each, Pay) and each.source == key), None)
