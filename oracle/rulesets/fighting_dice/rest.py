"""Time passing: rests, and a season of training."""

from oracle.engine import notation, words
from oracle.engine.errors import Refusal
from oracle.engine.events import ConditionLost, RestKind
from oracle.engine.shared_rules import begin_rest, pay_price
from oracle.engine.story_events import DaysPassed
from oracle.rulesets.fighting_dice import pool
from oracle.rulesets.fighting_dice.abilities import check_has
from oracle.rulesets.fighting_dice.characters import changed
from oracle.rulesets.fighting_dice.events.heroes import Breathed, Healed, Mended, Trained
from oracle.rulesets.fighting_dice.rulebook import Rulebook
from oracle.rulesets.fighting_dice.state import (
    BLINDED,
    INJURED,
    Hero,
    HeroTurn,
    State,
    check_up,
    living,
)


def rest(book: Rulebook, turn: HeroTurn, typed: str) -> None:
    if not living(turn.world):
        raise Refusal("Nobody is left alive to rest. /join brings in someone new.")
    _recover(book, turn, begin_rest(turn, typed))


def _recover(book: Rulebook, turn: HeroTurn, kind: RestKind) -> None:
    heroes, day = living(turn.world), turn.world.story.day
    beaten = [hero for hero in heroes if hero.beaten]
    if kind == "short" and all(hero.rested_on == day for hero in heroes):
        turn.notices.append("Only the day's first short rest heals.")
    for hero in heroes:
        if kind != "short":
            heal(turn, hero, hero.max_hp)
        elif hero.rested_on != day:
            rolled = notation.parse(book.rolls.short_rest).roll(turn.dice, f"{hero.name}'s rest")
            turn.emit(Breathed(hero.name, day))
            heal(turn, hero, hero.hp + rolled.total, rolled.detail)
        if BLINDED in hero.conditions:
            turn.emit(ConditionLost(hero.name, BLINDED))
        if kind == "haven" and INJURED in hero.conditions:
            turn.emit(Mended(hero.name, tuple(hero.injuries)))
    (pool.hour_passes if kind == "short" else pool.morning_comes)(turn)
    if waking := [hero for hero in beaten if not hero.down]:
        pay_price(turn, waking, book.rolls.price)


def heal(turn: HeroTurn, hero: Hero, hp: int, detail: str = "") -> None:
    if (after := min(hp, hero.max_hp)) > hero.hp:
        turn.emit(Healed(hero.name, hero.hp, after, detail))


def train(book: Rulebook, turn: HeroTurn, text: str) -> None:
    """Master and Apprentice. The season rests everyone as a haven would."""
    world = turn.world
    name, rest = words.who_and_rest(world, text)
    master, pupil = world.named(name), world.who(rest)
    _check_training(book, world, master, pupil)
    turn.emit(Trained(master.name, pupil.name))
    turn.emit(DaysPassed(world.story.day + book.hero.season))
    news = f"now has {pupil.max_fd + 1} FD each morning"
    turn.emit(changed(pupil, max_fd=pupil.max_fd + 1, news=news))
    _recover(book, turn, "haven")


def _check_training(book: Rulebook, world: State, master: Hero, pupil: Hero) -> None:
    check_has(book, master, "master-and-apprentice")
    check_up(master)
    check_up(pupil)
    if world.fight or world.story.in_a_delve:
        raise Refusal(f"A season cannot pass in a {'fight' if world.fight else 'delve'}.")
    if pupil is master:
        raise Refusal(f"{master.name} needs someone else to teach.")
    if pupil.name in master.pupils:
        raise Refusal(f"{master.name} has taught {pupil.name} already.")
    if pupil.max_fd > master.max_fd:
        raise Refusal(f"{pupil.name} has more FD than {master.name}, and nothing to learn.")
