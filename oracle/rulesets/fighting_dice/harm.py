"""Damage: rolling it, taking it, and going down."""

from dataclasses import replace
from typing import Literal

from oracle.engine import notation
from oracle.engine.world import fight_of
from oracle.rulesets import fiction, mercy
from oracle.rulesets.fighting_dice.events.fights import FoesFell
from oracle.rulesets.fighting_dice.events.heroes import (
    DamageRolled,
    Hurt,
    Injured,
    Threatened,
    WentDown,
)
from oracle.rulesets.fighting_dice.rulebook import Rulebook
from oracle.rulesets.fighting_dice.state import Blow, Hero, HeroTurn, protection


def suffer(book: Rulebook, turn: HeroTurn, hero: Hero, blow: Blow, *, equipped: bool) -> None:
    """Roll the blow's damage. It waits for the player if `hero` can fight, and else lands."""
    dice = fight_of(turn.world).foes[blow.source].damage if blow.source else book.rolls.danger
    rolled = notation.parse(dice).roll(turn.dice, f"damage to {hero.name}")
    armor = protection(book, hero)
    amount = max(rolled.total - armor, 0)
    turn.emit(DamageRolled(hero.name, blow.source, rolled.detail, armor, amount))
    if amount and equipped and hero.fd:
        turn.emit(Threatened(hero.name, replace(blow, amount=amount)))
    else:
        hurt(turn, hero, amount, "blow", blow.source)
        fall(book, turn, hero)


def fell(
    turn: HeroTurn, by: str, how: Literal["action", "takedown"], kind: str, count: int
) -> None:
    foes = fight_of(turn.world).foes[kind]
    alive = turn.world.arena.sparing and foes.nature == "mundane"
    turn.emit(FoesFell(by, how, kind, foes.nature, count, foes.standing - count, alive))
    mercy.lose_leader(turn, kind, foes.standing > 0, fiction.words_tried(turn))


def hurt(
    turn: HeroTurn, hero: Hero, amount: int, cause: Literal["blow", "mishap"], source: str = ""
) -> None:
    if amount > 0:
        turn.emit(Hurt(hero.name, cause, source, amount, hero.hp, max(hero.hp - amount, 0)))


def fall(book: Rulebook, turn: HeroTurn, hero: Hero) -> None:
    """The last step of an action, so that a blow and its Mishap count as one fall."""
    if not hero.down:
        return
    wounds = [e for e in turn.latest if isinstance(e, Hurt) and e.who == hero.name]
    past_zero = sum(wound.amount - (wound.before - wound.after) for wound in wounds)
    turn.emit(WentDown(hero.name, dead=past_zero >= hero.max_hp))
    if not hero.dead:
        injure(book, turn, hero)


def injure(book: Rulebook, turn: HeroTurn, hero: Hero) -> None:
    face = turn.dice.roll(6, f"{hero.name}'s injury")
    turn.emit(Injured(hero.name, face, book.rolls.injuries[face - 1]))
