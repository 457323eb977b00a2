"""Special Attacks, played from their steps. Armor never helps against them."""

from oracle.engine import notation
from oracle.engine.events import ConditionGained
from oracle.engine.names import the
from oracle.engine.world import fight_of
from oracle.rulesets import belongings
from oracle.rulesets.bestiary import kind_of
from oracle.rulesets.fray import blows
from oracle.rulesets.fray.events import (
    Charmed,
    FoeRegained,
    Maimed,
    SpecialRolled,
    SpecialStruck,
    SpecialWasted,
    Stolen,
)
from oracle.rulesets.fray.rulebook import Rulebook, Step, walk
from oracle.rulesets.fray.skill import SkillRoll, forced_tags
from oracle.rulesets.fray.state import CHARMED, Fighter, FrayTurn, State, exact

Strike = tuple[Fighter, str]
"""A character, and the kind whose special strikes them."""


def has_one(book: Rulebook, world: State, kind: str) -> bool:
    """A charmed character counts as a kind, and has no special."""
    return kind in fight_of(world).ranks and bool(kind_of(book, world, kind).special)


def charms(book: Rulebook, world: State, kind: str) -> bool:
    return any(step.condition == CHARMED for step in walk(kind_of(book, world, kind).special))


def strike(book: Rulebook, turn: FrayTurn, strikes: list[Strike]) -> None:
    """Each strikes if its character is still up and one of its kind still stands."""
    world, fight = turn.world, fight_of(turn.world)
    strikes = [(c, kind) for c, kind in strikes if c.force > 0 and fight.stands(kind)]
    tags = forced_tags(turn, _perils(book, world, strikes)) if turn.gm else {}
    for character, kind in strikes:
        if turn.is_told:
            turn.emit(SpecialStruck(kind, character.name))
        _play(book, turn, (character, kind), kind_of(book, world, kind).special, tags)
        if turn.is_told and isinstance(turn.events[-1], SpecialStruck):
            turn.emit(SpecialWasted())


def _perils(book: Rulebook, world: State, strikes: list[Strike]) -> dict[str, str]:
    """What each character may have to save against."""
    return {
        character.name: f"resist {step.against or the(kind)}"
        for character, kind in strikes
        for step in walk(kind_of(book, world, kind).special)
        if step.save
    }


def _play(
    book: Rulebook,
    turn: FrayTurn,
    blow: Strike,
    steps: tuple[Step, ...],
    tags: dict[str, str | None],
) -> None:
    for step in steps:
        if blow[0].force > 0:
            _play(book, turn, blow, _step(book, turn, blow, step, tags), tags)


def _step(
    book: Rulebook, turn: FrayTurn, blow: Strike, step: Step, tags: dict[str, str | None]
) -> tuple[Step, ...]:
    """Play one step, and return the steps that it leads to."""
    character, kind = blow
    if step.roll:
        face = turn.dice.roll(step.roll, f"{the(kind)}'s special")
        turn.emit(SpecialRolled(step.roll, face))
        return step.row(face)
    if step.save:
        save = SkillRoll(character, step.save, tags.get(character.name))
        return () if save.roll(book, turn, step.against or "save") else step.fail
    if step.regain is not None:
        return () if _regain(turn, kind, str(step.regain)) else step.otherwise
    if step.damage is not None:
        rolled = notation.parse(str(step.damage)).roll(turn.dice, f"{the(kind)}'s special")
        blows.harm(book, turn, character, max(rolled.total, 0), kind, "special", rolled.faces)
    elif step.steal and character.gear:
        item = turn.picks.pick(character.gear)
        turn.emit(Stolen(character.name, item, kind))
        belongings.steal(turn, character.name, item)
    elif step.maim or step.condition == "maimed":
        if limbs := [limb for limb in book.rolls.limbs if limb not in character.limbs_lost]:
            turn.emit(Maimed(character.name, turn.picks.pick(limbs), kind))
    elif step.condition and step.condition not in character.conditions:
        turn.emit(ConditionGained(character.name, step.condition))
        if step.condition == CHARMED:
            turn.emit(Charmed(character.name, kind))
    return ()


def _regain(turn: FrayTurn, kind: str, amount: str) -> bool:
    """The most hurt of a kind heals. False if none is hurt."""
    fight = fight_of(turn.world)
    fray, full = fight.most_hurt(kind), fight.ranks[kind].force
    if (force := fight.frays[fray][kind][0]) >= full:
        return False
    rolled = notation.parse(amount).roll(turn.dice, f"what {the(kind)} regains")
    after = min(exact(force + max(rolled.total, 0)), full)
    turn.emit(FoeRegained(fray, kind, rolled.faces, force, after))
    return True
