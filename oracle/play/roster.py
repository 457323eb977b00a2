"""Who is in the party: `/join` and `/leave`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from typing import Any

from pydantic import ValidationError

from oracle.engine import limits, words
from oracle.engine.adventure import PARTY
from oracle.engine.errors import Refusal
from oracle.engine.events import Left, Took
from oracle.engine.names import find, listed, match
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.story_events import PersonRecorded
from oracle.engine.story_state import Person
from oracle.engine.turn import AnyTurn, Player
from oracle.play.context import PlayContext
from oracle.store.party import presets, read_newcomers, read_party
from oracle.store.text import is_file
from oracle.story import people, places
from oracle.engine.keywords import person_called

Sheet = Mapping[str, Any]
_EARLIER = "of an earlier party"
_FATES = _LEFT, _STAY, _DIE = (
    "they are left behind, alive",
    "they stay in the party, and come round with a rest",
    "they die",
)


def enlist(ruleset: AnyRuleset, turn: AnyTurn, sheets: Sequence[Sheet]) -> None:
    for sheet in sheets:
        character, warnings = character_of(ruleset, sheet)
        if any(c.name.casefold() == character.name.casefold() for c in turn.world.party):
            raise Refusal(f"{character.name} is in the party already.")
        if character.name in ruleset.foes(turn.world):
            raise Refusal(f"{character.name} is a foe in this fight.")
        if len(turn.world.party) >= limits.PARTY:
            raise Refusal(f"A party holds at most {limits.PARTY} characters.")
        ruleset.join(turn, character)
        turn.notices += warnings
        if person := person_called(turn.world.story, character.name):
            _bring_along(turn, person, character.name)


def _bring_along(turn: AnyTurn, person: Person, name: str) -> None:
    """Someone from the story keeps what they hold, and what they know."""
    for key, thing in turn.world.story.things_at(person.key).items():
        if not thing.price:
            places.alter(turn, key, at=PARTY)
            turn.emit(Took(name, thing.name))
    if person.present:
        people.change(turn, person, "", at=PARTY, talking=True)


def character_of(ruleset: AnyRuleset, sheet: Sheet) -> tuple[Any, list[str]]:
    try:
        return ruleset.character(sheet)
    except ValidationError as error:
        fault = error.errors()[0]
        raise Refusal(f"{' '.join(map(str, fault['loc']))}: {fault['msg']}.") from None


def build_party(ruleset: AnyRuleset, player: Player) -> list[Sheet]:
    sheets: list[Sheet] = []
    while not sheets or player.choose("Another character?", ["no", "yes"]):
        sheets.append(ruleset.build(player, {}))
    return sheets


def ask_for_party(
    ruleset: AnyRuleset,
    player: Player,
    taken: Sequence[str] = (),
    new_names: Iterable[str] = (),
) -> Sequence[Sheet]:
    parties = {about: read_party(name, ruleset)[0] for name, about in presets(ruleset.name).items()}
    ready = {
        about: sheets
        for about, sheets in parties.items()
        if not any(sheet["name"] in taken for sheet in sheets)
    }
    if not ready:  # Every ready-made party has been through here, so the first lends its numbers.
        unused = (name for name in new_names if name not in taken)
        first = zip(next(iter(parties.values())), unused, strict=False)
        sheets = [sheet | {"name": name, "about": ""} for sheet, name in first]
        ready = {f"{listed(sheet['name'] for sheet in sheets)}, who are new to this": sheets}
    chosen = player.choose("Who goes in?", [*ready, "build my own", "from a file"])
    if chosen < len(ready):
        return list(ready.values())[chosen]
    if chosen == len(ready):
        return build_party(ruleset, player)
    return read_newcomers(player.write("The party file?"), ruleset)


def join(context: PlayContext, turn: AnyTurn, text: str) -> None:
    world, ruleset = turn.world, context.ruleset
    if text:
        sheets = _named(ruleset, turn.player, text)
    else:
        taken = [*(c.name for c in world.party), *world.story.people]
        sheets = ask_for_party(ruleset, turn.player, taken, _new_names(context))
    if not world.up:
        _make_way(turn, [sheet["name"] for sheet in sheets])
    enlist(ruleset, turn, sheets)


def _make_way(turn: AnyTurn, newcomers: Sequence[str]) -> None:
    """All have fallen. The world remembers them, and the player says what becomes of the living."""
    party = list(turn.world.party)
    living = [c.name for c in party if c.can_come_round and c.name not in newcomers]
    question = f"Down, but alive: {listed(living)}. What becomes of them?"
    choice = _FATES[turn.player.choose(question, _FATES)] if living else _DIE
    for name in (c.name for c in party if c.name not in living or choice != _STAY):
        turn.emit(Left(name))
        if name in living and choice == _LEFT:
            turn.emit(PersonRecorded(Person(name, _EARLIER), f"{name} is left behind, alive"))
        elif name not in newcomers:
            turn.emit(PersonRecorded(Person(name, _EARLIER, fate="dead"), ""))


def _new_names(context: PlayContext) -> Iterator[str]:
    names = context.tables()["names"]
    yield from names
    yield from map(" ".join, permutations(names, 2))


def _named(ruleset: AnyRuleset, player: Player, text: str) -> Sequence[Sheet]:
    """`FILE_OR_PRESET [WHO]`, or `NAME [flag=value ...]` for the builder."""
    source, *rest = [text] if is_file(text) else words.split(text)
    if (
        is_file(source)
        or find(source, presets(ruleset.name), prefix=False)
        or re.search(r"\.\w+$", source)
    ):
        sheets = {sheet["name"]: sheet for sheet in read_newcomers(source, ruleset)}
        return [sheets[match(" ".join(rest), sheets, "character")]] if rest else [*sheets.values()]
    flags = list(ruleset.builder_flags)
    given = words.options([f"name={source}", *rest], flags, flags)
    return [ruleset.build(player, {flag: [value] for flag, value in given.items()})]


def leave(context: PlayContext, turn: AnyTurn, text: str) -> None:
    character = turn.world.who(text)
    if turn.world.fight or context.ruleset.waiting(turn.world):
        raise Refusal("Nobody can leave the party during a fight.")
    if len(turn.world.party) == 1:
        raise Refusal(f"{character.name} is the whole party. /join someone else first.")
    turn.emit(Left(character.name))
    if not character.down:
        before = turn.world.story.people.get(character.name)
        person = before or Person(character.name, "once of the party", "friendly")
        people.note(turn, replace(person, at=turn.world.story.here if person.role else ""))
