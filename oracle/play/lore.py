"""A player's own setting in play: taking it in, and bringing its lore up."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from oracle.engine import changes
from oracle.engine.dice import Stream
from oracle.engine.entities import Person
from oracle.engine.lore import USER, Opening, Setting, called_up, in_force
from oracle.engine.names import find
from oracle.engine.story_events import Attended, Happened, LoreAdded, PremiseSet, SceneOpened
from oracle.engine.story_state import Lore
from oracle.engine.turn import AnyTurn
from oracle.interpret import prose
from oracle.play import setting_out
from oracle.play.memory import passages
from oracle.store.session import Session
from oracle.world import ids
from oracle.world.apply import change

_QUIET_TURNS = 15
"""An entry is not shown again while its keys keep coming up within so many turns."""
_SHOWN = 2
_KEY_LISTS = ("keys", "also", "also_all", "unless", "unless_all")


def adopt(turn: AnyTurn, premise: str, settings: Sequence[Setting], casts: bool = True) -> None:
    """Whatever the story lacks of them. A card's `{{user}}` is the first character.

    Unless it `casts`, the people and places of the premise are left for a model to bring in.
    """
    story, party = turn.world.story, [character.name for character in turn.world.party]

    def filled(text: str) -> str:
        return text.replace(USER, party[0])

    def filled_in(entry: Lore) -> Lore:
        keys: dict[str, Any] = {k: tuple(map(filled, getattr(entry, k))) for k in _KEY_LISTS}
        return replace(entry, text=filled(entry.text), **keys)

    premises = (premise, story.premise, *(each.premise for each in settings))
    premise = filled(next(filter(None, premises), ""))
    if new := premise != story.premise:
        turn.emit(PremiseSet(premise))
    brought_in = list[Person]()
    for person in (person for each in settings for person in each.people):
        if not find(person.name, [*party, *story.people], prefix=False):
            about = " ".join(filled(person.about).split())
            brought = Person(
                ids.fresh(story, person.name), person.name, text=about, traits=("established",)
            )
            brought_in.append(brought)
            change(
                turn,
                changes.Bring((brought,), known=True),
                changes.Revise(brought, f"Person: {person.name}"),
            )
    # A setting with an opening has said who is in it, so its words are not searched for more.
    has_an_opening = any(each.opening and filled(each.premise) == premise for each in settings)
    if new and casts and not has_an_opening:
        cast(turn)
    lore = tuple(filled_in(entry) for each in settings for entry in each.lore)
    if not set(lore) <= set(story.lore):
        turn.emit(LoreAdded(lore))
        if casts:
            _take_factions(turn, lore)
    for brought in brought_in if casts else ():
        setting_out.take_affairs(turn, _as_ours(brought.text, party[0]), brought)
    if new and casts and has_an_opening:
        setting_out.take_factions(turn, premise)
        setting_out.take_affairs(turn, _as_ours(premise, party[0]))


def _as_ours(text: str, name: str) -> str:
    """A card speaks of the player's character by name, where a premise says "I" and "me"."""
    text = text.replace(f"{name} owes", "I owe").replace(f"{name} must", "I must")
    return text.replace(f"{name}'s", "my").replace(f" {name}", " me")


def _take_factions(turn: AnyTurn, lore: Sequence[Lore]) -> None:
    """An entry that opens by naming a faction is about it. Other lore waits for its keys."""
    ours = turn.world.party[0].name
    for entry in (each for each in lore if not each.after and each.chance == 100):
        opening = " ".join(entry.text.split()[:6])
        for side in setting_out.take_factions(turn, opening, entry.text):
            setting_out.take_affairs(turn, _as_ours(entry.text, ours), side)


def cast(turn: AnyTurn) -> None:
    setting_out.cast(turn, turn.world.story.premise)


def opening_of(premise: str, settings: Sequence[Setting]) -> Opening | None:
    """The first that there is, unless the player has given some other premise."""
    fitting = (each.opening for each in settings if premise in ("", each.premise))
    return next(filter(None, fitting), None)


def open_on(turn: AnyTurn, opening: Opening) -> None:
    """Begin in a setting's own scene, with its people there."""
    story, text = turn.world.story, opening.text.replace(USER, turn.world.party[0].name)
    change(turn, changes.Set(story.here, name=opening.title, text=prose.scenery_of(text)))
    turn.emit(SceneOpened(opening.title))
    for name in opening.people:
        if known := find(name, story.people, prefix=False):
            change(turn, changes.Move(story.people[known].id, story.here))
            turn.emit(Attended(story.people[known].id))
    turn.emit(Happened("", text or story.premise))


def reminders(session: Session) -> Iterator[str]:
    """With no model to weave it in, lore is shown when the last turn has brought it up."""
    history = session.history
    if lore := in_force(history.world.story.lore, len(history.turns) - 1, Stream(session.seed, "")):
        now, *earlier = (" ".join(passages(played)) for played in history.latest(_QUIET_TURNS))
        found = called_up(lore, f"{history.turns[-1].text} {now}")
        if found:
            # The first turn only lists the setting's people.
            stale = called_up(found, " ".join(earlier[: len(history.turns) - 2]))
            yield from [f"Lore: {entry.card()}" for entry in found if entry not in stale][:_SHOWN]
