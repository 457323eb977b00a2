"""How fights end: victory, defeat, flight, a bargain, or the player's say."""

from oracle.engine.arena import Terms
from oracle.engine.events import ConditionLost, FightEnded, Offered, Outcome
from oracle.engine.world import fight_of
from oracle.rulesets import mercy, stunts
from oracle.rulesets.fighting_dice import equipped, harm, holding, rulings
from oracle.rulesets.fighting_dice.events.fights import FlightBegan, Ran
from oracle.rulesets.fighting_dice.events.heroes import Beaten
from oracle.rulesets.fighting_dice.rulebook import Rulebook
from oracle.rulesets.fighting_dice.state import (
    BLINDED,
    KILLABLE,
    Blow,
    HeroTurn,
    counts,
    living,
    opponent,
    standing,
    threatened,
)


def after_action(book: Rulebook, turn: HeroTurn) -> None:
    if standing(turn.world):
        holding.count_action(turn)
    carry_on(book, turn)


def carry_on(book: Rulebook, turn: HeroTurn) -> None:
    """End the fight if it is over. A flight goes on until damage waits for the player."""
    world = turn.world
    if not threatened(world):
        # A setback lasts until the blow that it let in is answered.
        stunts.end_marks(turn, lambda mark: mark.role == "setback")
    while (fight := world.fight) and not threatened(world):
        if not fight.standing():
            end(turn, "victory")
        elif not world.up:
            end(turn, "defeat")
        elif fight.fleeing is None:
            _check_morale(book, turn)
            return
        elif fight.fleeing:
            _run(book, turn, *next(iter(fight.fleeing.items())))
        else:
            end(turn, "flight")
    if not world.up and (sleepers := living(world)):
        fresh = any(hero.rested_on != world.story.day for hero in sleepers)
        turn.emit(Offered("come round", f"/rest {'short' if fresh else 'night'}"))


def _check_morale(book: Rulebook, turn: HeroTurn) -> None:
    foes = fight_of(turn.world).foes.values()
    shaken = sum(each.hd * (each.fallen - each.standing) for each in foes) >= 0
    living_foes = all(each.nature == "mundane" for each in foes if each.standing)
    if book.house.morale == "on" and shaken and living_foes and (terms := mercy.roll_nerve(turn)):
        on_terms(turn, terms)


def on_terms(turn: HeroTurn, terms: Terms, words: str = "") -> None:
    bodies = tuple(k for k, foes in standing(turn.world).items() if foes.nature == "mundane")
    mercy.agree(turn, terms, counts(turn.world), words)
    end(turn, "ended", mercy.TERMS[terms], bodies if terms == "surrender" else ())


def flee(book: Rulebook, turn: HeroTurn) -> None:
    world = turn.world
    turn.emit(FlightBegan({h.name: not holding.may_leave_freely(world, h) for h in world.up}))
    carry_on(book, turn)


def _run(book: Rulebook, turn: HeroTurn, name: str, at_risk: bool) -> None:
    world, foe = turn.world, opponent(turn.world, None)
    if not at_risk:
        turn.emit(Ran(name, foe))
        return
    hero = world.named(name)
    needs = rulings.needs(book, world, hero, foe)
    face = turn.dice.roll(6, f"{name}'s flight, {needs}+")
    turn.emit(Ran(name, foe, face >= needs, face, needs))
    if face < needs:
        able = equipped.unruled(book, world, hero, standing(world)[foe].nature)
        harm.suffer(book, turn, hero, Blow(0, foe), equipped=able)


def end(turn: HeroTurn, outcome: Outcome, reason: str = "", yielded: tuple[str, ...] = ()) -> None:
    world, foes = turn.world, fight_of(turn.world).foes
    slain = tuple(
        kind
        for kind, each in foes.items()
        if each.fallen > each.stunned and each.nature in KILLABLE
    )
    held = [kind for kind, each in foes.items() if each.stunned or kind in yielded]
    turn.emit(
        FightEnded(outcome, slain, reason, tuple(held) if outcome == "victory" or yielded else ())
    )
    for hero in living(world):
        if BLINDED in hero.conditions:
            turn.emit(ConditionLost(hero.name, BLINDED))
    if outcome == "defeat":
        turn.emit(Beaten(tuple(hero.name for hero in living(world))))
