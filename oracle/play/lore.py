"""A player's own setting in play: taking it in, and bringing its lore up."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from oracle.engine.lore import USER, Setting, called_up
from oracle.engine.names import find
from oracle.engine.story_events import LoreAdded, PersonRecorded, PremiseSet
from oracle.engine.turn import AnyTurn
from oracle.play.memory import passages
from oracle.play.world import writing
from oracle.store.history import History

_QUIET_TURNS = 15
"""An entry is not shown again while its keys keep coming up within so many turns."""
_SHOWN = 2


def adopt(turn: AnyTurn, premise: str, settings: Sequence[Setting]) -> None:
    """Whatever the story lacks of them. A card's `{{user}}` is the first character."""
    story, party = turn.world.story, [character.name for character in turn.world.party]

    def filled(text: str) -> str:
        return text.replace(USER, party[0])

    premises = (premise, story.premise, *(each.premise for each in settings))
    premise = filled(next(filter(None, premises), ""))
    if new := premise != story.premise:
        turn.emit(PremiseSet(premise))
    for person in (person for each in settings for person in each.people):
        if not find(person.name, [*party, *story.people], prefix=False):
            person = replace(person, about=" ".join(filled(person.about).split()))
            turn.emit(PersonRecorded(person, f"Person: {person.name}"))
    if new:
        writing.cast(turn, premise)
    lore = tuple(
        replace(entry, text=filled(entry.text), keys=tuple(map(filled, entry.keys)))
        for each in settings
        for entry in each.lore
    )
    if not set(lore) <= set(story.lore):
        turn.emit(LoreAdded(lore))


def reminders(history: History) -> Iterator[str]:
    """With no model to weave it in, lore is shown when the last turn has brought it up."""
    if lore := history.world.story.lore:
        now, *earlier = (" ".join(passages(played)) for played in history.latest(_QUIET_TURNS))
        found = called_up(lore, f"{history.turns[-1].text} {now}")
        if found:
            # The first turn only lists the setting's people.
            stale = called_up(found, " ".join(earlier[: len(history.turns) - 2]))
            yield from [f"Lore: {entry.card()}" for entry in found if entry not in stale][:_SHOWN]
