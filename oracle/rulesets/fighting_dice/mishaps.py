"""The six Mishaps, one function each."""

from collections.abc import Callable
from dataclasses import replace

from oracle.engine import notation
from oracle.engine.events import ConditionGained
from oracle.rulesets import belongings
from oracle.rulesets.fighting_dice import harm, pool
from oracle.rulesets.fighting_dice.events.dice import MishapRolled
from oracle.rulesets.fighting_dice.events.fights import BloodSprayed
from oracle.rulesets.fighting_dice.events.heroes import Broke
from oracle.rulesets.fighting_dice.rulebook import Mishap, Rulebook
from oracle.rulesets.fighting_dice.state import BLINDED, BRISTLING, BROKEN, HeroTurn, standing
from oracle.rulesets.fighting_dice.wager import Wager, pass_on


def strike(book: Rulebook, turn: HeroTurn, wager: Wager) -> None:
    face = turn.dice.roll(6, "the Mishap")
    mishap = book.mishaps.table[face - 1]
    turn.emit(MishapRolled(wager.hero.name, face, mishap))
    _MISHAPS[mishap](book, turn, wager)


def _break(book: Rulebook, turn: HeroTurn, wager: Wager) -> None:
    hero = wager.hero
    item = wager.weapon or next(iter(hero.gear), None)
    if item in hero.gear and item and not item.endswith(BROKEN):
        turn.emit(Broke(hero.name, item))
        belongings.break_one(turn, hero.name, item)
    else:
        turn.notices.append(f"{hero.name} has no whole weapon in hand to break.")


def _damage(book: Rulebook, turn: HeroTurn, wager: Wager) -> None:
    amount = notation.parse(book.mishaps.damage).roll(turn.dice, "the Mishap's damage").total
    harm.hurt(turn, wager.hero, amount, "mishap")


def _blinded(book: Rulebook, turn: HeroTurn, wager: Wager) -> None:
    turn.emit(ConditionGained(wager.hero.name, BLINDED))
    if kinds := list(standing(turn.world)):
        face = turn.dice.roll(6, "whether a foe is blinded too")
        caught = turn.picks.pick(kinds) if face <= book.mishaps.blinds_foe_on else ""
        turn.emit(BloodSprayed(face, caught))


def _bristling(book: Rulebook, turn: HeroTurn, wager: Wager) -> None:
    turn.emit(ConditionGained(wager.hero.name, BRISTLING))


def _injured(book: Rulebook, turn: HeroTurn, wager: Wager) -> None:
    harm.injure(book, turn, wager.hero)


def _winded(book: Rulebook, turn: HeroTurn, wager: Wager) -> None:
    hero = wager.hero
    pool.change(turn, hero, "winded", replace(hero.pool, winded=True))
    pass_on(turn, wager, hero.pool.own, for_an_hour=True)


_MISHAPS: dict[Mishap, Callable[[Rulebook, HeroTurn, Wager], None]] = {
    "break": _break,
    "damage": _damage,
    "blinded": _blinded,
    "bristling": _bristling,
    "injured": _injured,
    "winded": _winded,
}
