"""The commands by which the player records people, and settles their fates."""

from dataclasses import replace
from typing import cast

from oracle.actions import people
from oracle.actions.context import Context, happen
from oracle.engine import changes
from oracle.engine.entities import ATTITUDES, Fate, Person
from oracle.engine.errors import Refusal
from oracle.engine.keywords import person_called, pick_out
from oracle.engine.names import bare, capital, find
from oracle.engine.standing import as_described
from oracle.engine.story_events import Attended, Seen
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.engine.words import short_name
from oracle.world import ids
from oracle.world.apply import change
from oracle.world.describe import name_of

_FATES = ("alive", "spared", "dead", "gone")


def record(turn: AnyTurn, name: str, about: str) -> Person:
    """Add a person, or add to what is known of them. A fuller name for someone becomes theirs."""
    story: Story = turn.world.story
    name = short_name(bare(name) if name.lower().startswith("the ") else name, "person")
    if find(name, story.party, prefix=False):
        raise Refusal(f"{name} is in the party. /set {name} about TEXT describes them.")
    known = person_called(story, name)
    shorter = (
        story.people.get(name.split()[0]) if name.istitle() and not name[-1].isdigit() else None
    )
    if not known and shorter:
        change(turn, changes.Set(shorter.id, name=name))
        known = story.the(shorter.id, Person)
    person = known or Person(ids.fresh(story, name), name)
    person = as_described(replace(person, text="; ".join(filter(None, (person.text, about)))))
    if not known:
        change(turn, changes.Bring((person,)))
    change(turn, changes.Revise(person, f"Person: {person.card()}"))
    turn.emit(Seen((person.id,)))
    return person


def _named(story: Story, text: str) -> Person:
    return story.people[pick_out(text, story.people, "person")]


def npc(context: Context, turn: AnyTurn, text: str) -> None:
    story: Story = turn.world.story
    name, colon, about = text.partition(":")
    first, _, last = text.rpartition(" ")
    last = last.lower()
    if not text:
        turn.notices += [p.card() for p in story.people.values()] or ["Nobody is recorded yet."]
    elif colon:
        record(turn, name, about.strip())
    elif known := find(text, story.people, prefix=False):
        turn.notices.append(story.people[known].card())
    elif first and last in ("here", *_FATES, *ATTITUDES):
        key = (_named(story, first) if find(first, story.people) else record(turn, first, "")).id
        if last in _FATES:
            people.set_fate(turn, key, cast(Fate, last))
        elif last in ATTITUDES:
            people.revise(turn, key, f"is {last}", attitude=last)
        else:
            states = tuple(s for s in story.entities[key].states if s not in ("missing", "gone"))
            people.revise(turn, key, "is here", at=story.here, states=states)
            turn.emit(Attended(key))
    else:
        record(turn, text, "")


def _is_fighting(context: Context, turn: AnyTurn, person: Person) -> bool:
    story = turn.world.story
    return any(person_called(story, name) == person for name in context.ruleset.foes(turn.world))


def spare(context: Context, turn: AnyTurn, text: str) -> None:
    """Ends a fight with this person alone, or lets them live after one."""
    person = _named(turn.world.story, text)
    fighting = _is_fighting(context, turn, person)
    if not any(offer.command == f"/spare {person.name}" for offer in turn.offers):
        people.check_alive(person)
    if fighting and len(context.ruleset.foes(turn.world)) > 1:
        raise Refusal("Others are still fighting. /end closes the fight for all of them.")
    if fighting:
        context.ruleset.run(turn, "end", f"{name_of(person)} is spared")
    people.set_fate(turn, person.id, "spared")
    happen(turn, "", f"{capital(name_of(person))} is left alive, and will remember it.")


def kill(context: Context, turn: AnyTurn, text: str) -> None:
    person = _named(turn.world.story, text)
    people.check_alive(person)
    if _is_fighting(context, turn, person):
        raise Refusal(f"{capital(name_of(person))} is still fighting.")
    people.set_fate(turn, person.id, "dead")
