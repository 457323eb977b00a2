"""Chances, found by playing many fights through the rules' own code."""

from collections import Counter
from collections.abc import Iterator, Mapping
from math import sqrt
from random import Random

from oracle.engine.dice import Stream
from oracle.engine.events import FightEnded
from oracle.engine.fray import actions
from oracle.engine.fray.book import Book
from oracle.engine.fray.events import WentDown
from oracle.engine.fray.round import play_round
from oracle.engine.fray.rulings import FrayRuling
from oracle.engine.fray.state import State, fight_of
from oracle.engine.ruleset import Forecast
from oracle.engine.turn import Turn
from oracle.engine.world import World

MARGIN = 0.02
LONGEST = 1_000
"""A fight that lasts more rounds than this is a stalemate, and counts as not won."""
_Z = 1.96


class _QuickDice(Stream):
    """Nothing here is ever rewound, so a plain generator will do, at a fifth of the cost."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def roll(self, sides: int, why: str = "", /) -> int:
        return int(self._random() * sides) + 1


def margin_of(hits: int, fights: int) -> float:
    """The 95% half-width, by Agresti and Coull, so that it is not 0 after no losses."""
    trials = fights + _Z**2
    share = (hits + _Z**2 / 2) / trials
    return _Z * sqrt(share * (1 - share) / trials)


def fights(
    book: Book, world: State, seed: int, habits: Mapping[str, FrayRuling]
) -> Iterator[tuple[bool, int, list[str]]]:
    """The fight played out again and again: whether it was won, its rounds, and who was down."""
    dice = _QuickDice(seed)
    bare = World(world.party, world.fight, world.kinds)
    fallen = [character.name for character in world.party if character.down]
    while True:
        turn = Turn(bare.fork(), dice, dice)
        rounds = 0
        while turn.world.fight and rounds < LONGEST:
            actions.repeat_actions(book, turn, habits)
            if turn.world.fight:
                play_round(book, turn)
                rounds += 1
        won = any(type(e) is FightEnded and e.outcome == "victory" for e in reversed(turn.events))
        yield won, rounds, fallen + [e.who for e in turn.events if type(e) is WentDown]


def forecast(
    book: Book, world: State, seed: int, habits: Mapping[str, FrayRuling], label: str
) -> Forecast:
    """Plays until every chance is known to within MARGIN."""
    fight_of(world)
    wins = rounds = 0
    down = Counter({character.name: 0 for character in world.party})
    for played, (won, lasted, fell) in enumerate(fights(book, world, seed, habits), 1):
        wins, rounds = wins + won, rounds + lasted
        down.update(fell)
        widest = played % 50 or max(margin_of(n, played) for n in (wins, *down.values()))
        if (played >= 1_000 and widest <= MARGIN) or rounds > 300 * LONGEST:
            break
    chances = {name: count / played for name, count in down.items()}
    return Forecast(label, wins / played, margin_of(wins, played), rounds / played, chances, played)


def forecasts(book: Book, world: State, seed: int) -> list[Forecast]:
    found = [forecast(book, world, seed, {}, "without special actions")]
    if habits := actions.habits(book, world):
        found.append(forecast(book, world, seed, habits, "repeating each last action"))
    return found
