"""One roll of Fighting Dice: the faces, the dice spent, its effect, Takedown, then any Mishap."""

from collections.abc import Iterator
from contextlib import contextmanager

from oracle.engine.world import fight_of
from oracle.rulesets.fighting_dice import harm, mishaps, pool
from oracle.rulesets.fighting_dice.events.dice import FdRolled
from oracle.rulesets.fighting_dice.rulebook import Rulebook
from oracle.rulesets.fighting_dice.state import HeroTurn
from oracle.rulesets.fighting_dice.wager import Wager, pass_on


@contextmanager
def rolled(book: Rulebook, turn: HeroTurn, wager: Wager, purpose: str) -> Iterator[tuple[int, ...]]:
    """Gives the faces. The body of the `with` is the roll's effect, which a Mishap follows."""
    hero = wager.hero
    faces = tuple(turn.dice.roll(6, f"{hero.name}'s FD") for _ in range(wager.count))
    turn.emit(FdRolled(hero.name, purpose, faces, spit_blood=wager.count > hero.fd))
    yield faces
    _take_down(turn, wager, sum(faces))
    _spend(book, turn, wager, faces)
    if len(set(faces)) < len(faces):
        mishaps.strike(book, turn, wager)


def _take_down(turn: HeroTurn, wager: Wager, hd: int) -> None:
    for kind, wanted in wager.targets:
        foes = fight_of(turn.world).foes[kind]
        if count := min(wanted, foes.standing, hd // foes.hd):
            hd -= count * foes.hd
            harm.fell(turn, wager.hero.name, "takedown", kind, count)


def _spend(book: Rulebook, turn: HeroTurn, wager: Wager, faces: tuple[int, ...]) -> None:
    high = sum(face >= book.rolls.spent_on for face in faces)
    own = pool.spend(turn, wager.hero, min(high, wager.hero.fd))
    pass_on(turn, wager, own, for_an_hour=False)
