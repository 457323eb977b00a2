"""How fights end: victory, defeat, flight, a bargain, or the player's say."""

from oracle.engine.events import ConditionLost, FightEnded, Offered, Outcome
from oracle.rulesets.fighting_dice import equipped, harm, holding, rulings
from oracle.rulesets.fighting_dice.events.fights import FlightBegan, Ran
from oracle.rulesets.fighting_dice.events.heroes import Beaten
from oracle.rulesets.fighting_dice.rulebook import Rulebook
from oracle.rulesets.fighting_dice.state import (
    BLINDED,
    Blow,
    HeroTurn,
    fight_of,
    living,
    opponent,
    standing,
    threatened,
)

KILLABLE = ("mundane", "uncanny")
"""Death, a nightmare and a prejudice are beaten, but leave no body."""


def after_action(book: Rulebook, turn: HeroTurn) -> None:
    if standing(turn.world):
        holding.count_action(turn)
    carry_on(book, turn)


def carry_on(book: Rulebook, turn: HeroTurn) -> None:
    """End the fight if it is over. A flight goes on until damage waits for the player."""
    world = turn.world
    while (fight := world.fight) and not threatened(world):
        if not fight.standing():
            end(turn, "victory")
        elif not world.up:
            end(turn, "defeat")
        elif fight.fleeing is None:
            return
        elif fight.fleeing:
            _run(book, turn, *next(iter(fight.fleeing.items())))
        else:
            end(turn, "flight")
    if not world.up and (sleepers := living(world)):
        fresh = any(hero.rested_on != world.story.day for hero in sleepers)
        turn.emit(Offered("come round", f"/rest {'short' if fresh else 'night'}"))


def flee(book: Rulebook, turn: HeroTurn) -> None:
    world = turn.world
    fight_of(world)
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


def end(turn: HeroTurn, outcome: Outcome, reason: str = "") -> None:
    world, foes = turn.world, fight_of(turn.world).foes
    slain = tuple(kind for kind, each in foes.items() if each.fallen and each.nature in KILLABLE)
    turn.emit(FightEnded(outcome, slain, reason))
    for hero in living(world):
        if BLINDED in hero.conditions:
            turn.emit(ConditionLost(hero.name, BLINDED))
    if outcome == "defeat":
        turn.emit(Beaten(tuple(hero.name for hero in living(world))))
