"""Holding and losing Fighting Dice: how many may be rolled, where they go, and their return."""

from dataclasses import replace

from oracle.rulesets.fighting_dice.events.dice import PoolChanged, Why
from oracle.rulesets.fighting_dice.rulebook import MOST_FD, Rulebook
from oracle.rulesets.fighting_dice.state import Hero, HeroTurn, Pool, living


def most_dice(book: Rulebook, hero: Hero) -> int:
    spits_blood = hero.potential == "spit blood" and hero.fd == 1
    return book.hero.spit_blood_dice if spits_blood else min(hero.fd, MOST_FD)


def change(turn: HeroTurn, hero: Hero, why: Why, after: Pool, giver: str = "") -> None:
    if after != hero.pool:
        turn.emit(PoolChanged(hero.name, why, hero.pool, after, giver))


def spend(turn: HeroTurn, hero: Hero, count: int) -> int:
    """Borrowed dice go first, the shortest loan before the rest. Returns the own dice spent."""
    pool = hero.pool
    brief = min(count, pool.for_an_hour)
    borrowed = min(count - brief, pool.borrowed)
    own = count - brief - borrowed
    left = Pool(pool.own - own, pool.borrowed - borrowed, pool.for_an_hour - brief)
    change(turn, hero, "spent", left)
    return own


def lend(turn: HeroTurn, giver: Hero, heir: Hero, count: int, *, for_an_hour: bool) -> None:
    pool = heir.pool
    if for_an_hour:
        after = replace(pool, for_an_hour=pool.for_an_hour + count)
    else:
        after = replace(pool, borrowed=pool.borrowed + count)
    change(turn, heir, "passed", after, giver.name)


def hour_passes(turn: HeroTurn) -> None:
    for hero in living(turn.world):
        change(turn, hero, "returned", replace(hero.pool, for_an_hour=0, winded=False))


def morning_comes(turn: HeroTurn) -> None:
    for hero in living(turn.world):
        change(turn, hero, "returned", Pool(hero.max_fd))
