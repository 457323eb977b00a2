"""Steps that rule sets have in common: starting a rest, paying for a defeat, and `/set`."""

import re
from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import cast

from oracle.engine import changes
from oracle.engine.entities import Thing
from oracle.engine.errors import Refusal
from oracle.engine.events import (
    ConditionGained,
    ConditionLost,
    Described,
    Lost,
    PricePaid,
    Rested,
    RestKind,
)
from oracle.engine.names import find, match
from oracle.engine.pronouns import read_pronoun
from oracle.engine.turn import AnyTurn
from oracle.engine.words import short_name
from oracle.engine.world import Character

_DAYS = {"short": 0, "night": 1, "haven": 7}


def begin_rest(turn: AnyTurn, typed: str) -> RestKind:
    typed = {"": "short", "long": "night"}.get(typed.lower(), typed)
    kind = cast(RestKind, match(typed, _DAYS, "kind of rest"))
    if turn.world.fight:
        raise Refusal("Nobody can rest during a fight. /flee or /end gets out of it.")
    if kind == "haven" and turn.world.story.in_a_delve:
        raise Refusal("There is no haven inside a delve. /delve leave goes back out.")
    turn.emit(Rested(kind, turn.world.story.day + _DAYS[kind]))
    return kind


def has_slept(turn: AnyTurn, day: int, own: Collection[str]) -> bool:
    """Whether the story has let nights pass since `day`, with no rest, or `own` event after."""
    since = takewhile(lambda event: event.type != "days_passed", reversed(turn.events))
    is_undisturbed = not turn.world.fight and all(event.type not in own for event in since)
    has_rested = any(event.type == "rested" for event in turn.latest)
    return is_undisturbed and not has_rested and turn.world.story.day - day > 1


def pay_price(turn: AnyTurn, waking: Sequence[Character], prices: Sequence[str]) -> None:
    """Roll what a defeat costs. `prices` has one entry for each face of a d6."""
    face = turn.dice.roll(6, "the price of defeat")
    turn.emit(PricePaid(face, prices[face - 1]))
    if prices[face - 1] == "robbed":
        for character in waking:
            if character.gear:
                item = turn.picks.pick(character.gear)
                turn.emit(Lost(character.name, item))
                turn.then(*(changes.Move(key) for key in _ids_of(turn, character, item)))


def _ids_of(turn: AnyTurn, character: Character, item: str) -> list[str]:
    story = turn.world.story
    things = story.at(story.party.get(character.name, ""), Thing)
    return [thing.id for thing in things if thing.label == item][:1]


def setting(text: str) -> tuple[str, str]:
    """ "force 3", "force=3" or "+wounded" as a key and a value."""
    if text[:1] in ("+", "-"):
        return "condition", text
    key, value = [*re.split(r"\s*=\s*|\s+", text, maxsplit=1), ""][:2]
    return key.lower(), value


def set_shared(
    turn: AnyTurn, character: Character, key: str, value: str, conditions: Collection[str]
) -> bool:
    """`/set` for conditions, gear and `about`. False if `key` is none of them."""
    name, removing = character.name, value.startswith("-")
    typed = value.lstrip("+-").strip().strip('"')
    if key == "about":
        turn.emit(Described(name, value))
    elif key in ("pronoun", "pronouns"):
        turn.emit(Described(name, character.about, read_pronoun(value)))
    elif key in ("gear", "item") and removing:
        item = match(typed, character.gear, f"item of {name}'s")
        turn.then(*(changes.Move(key, "here") for key in _ids_of(turn, character, item)))
    elif key in ("gear", "item"):
        turn.then(changes.Equip(name, (short_name(typed, "item"),)))
    elif key in ("condition", "conditions") and removing:
        if not (condition := find(typed, character.conditions)):
            raise Refusal(f"{name} is not {typed[:60]}.")
        turn.emit(ConditionLost(name, condition))
    elif key in ("condition", "conditions"):
        turn.emit(ConditionGained(name, match(typed, conditions, "condition")))
    else:
        return False
    return True
