"""What only a GM may know: an adventure's plot, and the secrets of open play."""

from collections.abc import Iterable, Iterator

from oracle.engine.adventure import Adventure, Clue, Trigger
from oracle.engine.entities import Entity
from oracle.engine.story_state import Story
from oracle.gm.model.full import records
from oracle.world import plot, reach


def _line(key: str, marks: dict[str, object], text: str) -> str:
    def words(value: object) -> str:
        return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)

    notes = "; ".join(f"{name} {words(value)}".strip() for name, value in marks.items() if value)
    return f"{key} [{notes}] {text}".strip()


def plot_of(adventure: Adventure) -> Iterator[str]:
    """All that the author wrote, apart from what the world's records hold."""
    yield from filter(None, [adventure.truth and f"The truth: {adventure.truth}"])
    for key, role in adventure.person.items():
        marks = {"wants": role.wants, "pleased by": role.pleased_by, "greets with": role.greeting}
        marks |= {"small talk": " ".join(chat.text for chat in role.chats)}
        yield _line(key, {"": "person", **marks, "if accused says": role.denies}, role.did)
    for key, clue in adventure.clue.items():
        needs = {"at": clue.at, "on": clue.about[:3], "needs": clue.needs, "roll": clue.roll}
        kept = {"shows": clue.shows, "until the roll says": clue.holds_back}
        yield _line(key, {"": "clue", **needs, **kept}, clue.text or clue.name)
    for key, each in adventure.revelation.items():
        proof = {"culprit": each.culprit, "clues needed": each.clues}
        yield _line(key, {"": "revelation", **proof}, each.text or each.name)
    for key, trigger in adventure.trigger.items():
        when = {
            "at": trigger.at,
            "needs": trigger.needs,
            "if the player would": trigger.wordings[:2],
        }
        then = {"roll": trigger.roll, "code": trigger.code, "fight": trigger.fight}
        touched = tuple(f"{c.op} {getattr(c, 'id', '')}".strip() for c in trigger.changes)
        then |= {"sends away": ", ".join(trigger.removes), "also": ", ".join(touched)}
        kind = "trigger" if trigger.wordings else "happens by itself"
        yield _line(key, {"": kind, **when, **then, "gives": trigger.gives}, trigger.text)
    for key, clock in adventure.clock.items():
        steps = (f"({number}) {step.text}" for number, step in enumerate(clock.steps, 1))
        yield _line(key, {"": "the author's clock"}, " ".join(steps))
    for key, ending in adventure.ending.items():
        kind = "winning ending" if ending.win else "losing ending"
        yield _line(key, {"": kind, "needs": ending.needs}, ending.text)


def clues_in_reach(story: Story) -> dict[str, Clue]:
    holders = (
        h for h in plot.open_clues(story).items() if reach.place_of(story, h[0]) == story.here
    )
    return {
        key: clue
        for holder, clues in holders
        for key, clue in clues.items()
        if not any(each.is_("locked") for each in reach.holders(story, story.entities[holder]))
    }


def within_reach(story: Story, *, secrets: bool) -> Iterator[str]:
    """The clues and triggers that could be had here now. Without `secrets`, by their topics."""
    seen = reach.in_view(story)
    clues = {k: c for k, c in clues_in_reach(story).items() if secrets or c.at in seen}
    due = plot.triggers_due(story) | (plot.coded_triggers(story) if secrets else {})
    for label, entries in (("Clues in reach", clues), ("Triggers", due)):
        shown = (
            _entry(key, each, secrets)
            for key, each in entries.items()
            if isinstance(each, Clue) or each.wordings
        )
        if listing := ", ".join(shown):
            yield f"{label}: {listing}"


def _entry(key: str, entry: Clue | Trigger, secrets: bool) -> str:
    if isinstance(entry, Clue):
        topic = f"at {entry.at}, on {' / '.join(entry.about[:3]) or 'a search'}"
    else:
        topic = entry.wordings[0]
    notes = ", ".join(filter(None, ("" if secrets else topic, entry.roll and f"{entry.roll} roll")))
    return f"{key} ({notes})" if notes else key


def to_keep(story: Story) -> list[str]:
    """The secrets about anyone or anything here, apart from an adventure's."""
    here = set(records.here(story))
    facts = (f for f in story.secrets if not here.isdisjoint((*f.about, *f.known_by)))
    hidden = (story.entities.get(key) for key in sorted(here))
    return [
        *(fact.text for fact in facts),
        *(_lies_hidden(story, e) for e in hidden if e and not reach.is_visible(story, e)),
    ]


def _lies_hidden(story: Story, entity: Entity) -> str:
    holder = story.entities.get(entity.at)
    return f"Hidden at {holder.name if holder else 'this place'}: {entity.name}."


def answers(adventure: Adventure, known: Iterable[str] = ()) -> Iterator[str]:
    """What would spoil an adventure, each after its id, less what is `known`."""
    had = set(known)
    yield from filter(None, [adventure.truth and f"the truth: {adventure.truth}"])
    yield from (f"the truth of {r.name}: {r.did}" for r in adventure.person.values() if r.did)
    for key, entry in (*adventure.revelation.items(), *adventure.clue.items()):
        if key not in had:
            holder = adventure.person.get(entry.at) if isinstance(entry, Clue) else None
            yield f"{key}: {f'({holder.name} knows) ' if holder else ''}{entry.text or entry.name}"
    codes = [each.code for each in adventure.trigger.values()]
    codes += [each.code for each in adventure.thing.values()]
    yield from (f"a code: {code}" for code in codes if code)
