"""Bringing a character into the party, and into the world with their gear."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from string import capwords
from typing import Any

from pydantic import ValidationError

from oracle.engine import changes, limits
from oracle.engine.entities import Person, Thing
from oracle.engine.errors import Refusal
from oracle.engine.keywords import person_called
from oracle.engine.names import capital
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.story_events import Enlisted
from oracle.engine.story_state import Story
from oracle.engine.turn import Absent, AnyTurn
from oracle.engine.world import Character
from oracle.world import gear, ids
from oracle.world.apply import begin, change

Sheet = Mapping[str, Any]

_LEVELS = {"weak": "1", "mighty": "4"}


def enlist(ruleset: AnyRuleset, turn: AnyTurn, sheets: Sequence[Sheet]) -> None:
    if not turn.world.story.here:
        begin(turn)
    for sheet in sheets:
        character, warnings = character_of(ruleset, sheet)
        _admit(ruleset, turn, character)
        turn.notices += warnings


def _admit(ruleset: AnyRuleset, turn: AnyTurn, character: Character) -> None:
    if any(c.name.casefold() == character.name.casefold() for c in turn.world.party):
        raise Refusal(f"{character.name} is in the party already.")
    if character.name in ruleset.foes(turn.world):
        raise Refusal(f"{character.name} is a foe in this fight.")
    if len(turn.world.party) >= limits.PARTY:
        raise Refusal(f"A party holds at most {limits.PARTY} characters.")
    ruleset.join(turn, character)
    _embody(turn, character.name, list(character.gear))


def _embody(turn: AnyTurn, name: str, labels: list[str]) -> None:
    """Someone from the story keeps what they hold, and what they know."""
    story: Story = turn.world.story
    known = person_called(story, name)
    if known and known.present:
        for ware in [thing for thing in story.at(known.id, Thing) if thing.price]:
            change(turn, changes.Revise(replace(ware, at=known.at)))
        had = story.gear_of(known.id)
        labels = [label for label in labels if label not in had]
        person = replace(known, name=name, at=story.here, states=(), talking=True)
        change(turn, changes.Revise(person))
    else:
        person = Person(ids.fresh(story, name), name, story.here)
        change(turn, changes.Bring((person,)))
    turn.emit(Enlisted(name, person.id))
    if labels:
        change(turn, changes.Bring(gear.things_for(story, person.id, labels), known=True))


def recruit(ruleset: AnyRuleset, turn: AnyTurn, person: Person, tag: str) -> None:
    """They come with a tag, so that their stunts can count, or else as they were before."""
    if (known := turn.world.former.get(person.name)) and not known.down:
        _admit(ruleset, turn, replace(known, gear=[]))
        return
    calling = tag or person.text.partition(",")[0].rpartition(" ")[2].strip(".") or "Companion"
    given = {
        "name": [capital(person.name)],
        **ruleset.builder.recruit_flags(capwords(calling)[:40]),
    }
    if person.strength in _LEVELS and "level" in ruleset.builder.flags:
        given["level"] = [_LEVELS[person.strength]]
    enlist(ruleset, turn, [ruleset.builder.build(Absent(), given) | {"about": person.text}])


def character_of(ruleset: AnyRuleset, sheet: Sheet) -> tuple[Any, list[str]]:
    try:
        return ruleset.character(sheet)
    except ValidationError as error:
        fault = error.errors()[0]
        raise Refusal(f"{' '.join(map(str, fault['loc']))}: {fault['msg']}.") from None
