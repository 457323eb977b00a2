"""The player as GM: `/set`."""

from dataclasses import replace

from oracle.engine import words
from oracle.engine.errors import Refusal
from oracle.engine.names import hint, match
from oracle.engine.shared_rules import set_shared
from oracle.rulesets.fighting_dice import characters, ending, opening, pool, rest
from oracle.rulesets.fighting_dice.events.fights import FoesFell
from oracle.rulesets.fighting_dice.events.heroes import Hurt, Mended, WentDown
from oracle.rulesets.fighting_dice.rulebook import MOST_FD, Rulebook
from oracle.rulesets.fighting_dice.state import CONDITIONS, INJURED, Hero, HeroTurn, Pool, standing

SET_HELP = (
    "Correct the game. For WHO: hp N, max N, fd N, max_fd N, armor KIND, shield yes|no, "
    "skill, potential or power NAME, +CONDITION, -CONDITION, gear +ITEM, gear -ITEM, about TEXT. "
    "For FOE: count N"
)
_KEYS = ("hp", "max", "fd", "max_fd", "armor", "shield", "skill", "potential", "power", "gear")


def set_foe(book: Rulebook, turn: HeroTurn, kind: str, key: str, value: str) -> None:
    match(key, ["count"], "number of a foe")
    foes, count = standing(turn.world)[kind], words.whole(value, "The count")
    if count > foes.standing:
        opening.bring(book, turn, kind, count - foes.standing)
    elif count < foes.standing:
        turn.emit(FoesFell("", "override", kind, foes.nature, foes.standing - count, count))


def set_hero(book: Rulebook, turn: HeroTurn, hero: Hero, key: str, value: str) -> None:
    if set_shared(turn, hero, key, value, CONDITIONS):
        if hero.injuries and INJURED not in hero.conditions:
            turn.emit(Mended(hero.name, tuple(hero.injuries)))
    elif key == "hp":
        _set_hp(turn, hero, words.whole(value, "HP", 0, hero.max_hp))
    elif key == "fd":
        fd = words.whole(value, "FD", 0, MOST_FD)
        pool.change(turn, hero, "set", Pool(min(fd, hero.max_fd), max(fd - hero.max_fd, 0)))
    else:
        turn.emit(characters.changed(hero, **_sheet(book, hero, key, value)))
        _set_hp(turn, hero, min(hero.hp, hero.max_hp))
        pool.change(turn, hero, "set", replace(hero.pool, own=min(hero.pool.own, hero.max_fd)))
    ending.carry_on(book, turn)


def _set_hp(turn: HeroTurn, hero: Hero, hp: int) -> None:
    if hp >= hero.hp:
        rest.heal(turn, hero, hp)
        return
    turn.emit(Hurt(hero.name, "override", "", hero.hp - hp, hero.hp, hp))
    if hero.down:
        turn.emit(WentDown(hero.name, dead=False))


def _sheet(book: Rulebook, hero: Hero, key: str, value: str) -> dict[str, object]:
    if key in ("max", "max_hp"):
        return {"max_hp": words.whole(value, "HP", 1)}
    if key == "max_fd":
        return {"max_fd": words.whole(value, "FD", 0, MOST_FD)}
    if key in ("armor", "armour"):
        return {"armor": match(value, book.armor, "armor")}
    if key == "shield":
        return {"shield": match(value, ("yes", "no"), "answer") == "yes"}
    if key in ("skill", "potential", "power"):
        return {key: characters.pick(book, hero.name, hero.templates, key, value.strip('"'))}
    if key in ("force", "dmg"):
        raise Refusal(f"{key.upper()} belongs to the fray rules. Here there are hp and fd.")
    raise Refusal(f"'{key[:60]}' cannot be set.{hint(key, _KEYS)}")
