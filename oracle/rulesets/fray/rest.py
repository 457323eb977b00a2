"""Rest. Healing comes first, then the chance of an encounter."""

from oracle.engine.events import ConditionLost, EncounterRolled
from oracle.engine.shared_rules import begin_rest
from oracle.rulesets.fray.events import Healed
from oracle.rulesets.fray.rulebook import Rulebook
from oracle.rulesets.fray.state import Fighter, FrayTurn


def rest(book: Rulebook, turn: FrayTurn, typed: str) -> None:
    kind = begin_rest(turn, typed)
    for character in turn.world.up:
        force = _after_short_rest(book, character) if kind == "short" else character.max_force
        if force > character.force:
            turn.emit(Healed(character.name, character.force, force))
        for name in list(character.conditions):
            if kind == "haven" and book.conditions[name].ends != "never":
                turn.emit(ConditionLost(character.name, name))
    if kind != "haven":
        face = turn.dice.roll(6, "an encounter")
        turn.emit(EncounterRolled(face, face <= book.rolls.encounter_on))


def sleep_it_off(turn: FrayTurn) -> None:
    for hurt in (each for each in turn.world.up if each.force < each.max_force):
        turn.emit(Healed(hurt.name, hurt.force, hurt.max_force))


def _after_short_rest(book: Rulebook, character: Fighter) -> int:
    half = (character.max_force + 1) // 2
    if book.house.short_rest == "to_half":
        return half
    return min(character.force + half, character.max_force)
