"""Foes in numbers that give the party a stated chance, found by simulation."""

from collections.abc import Callable
from functools import cache, partial
from itertools import islice

from oracle.engine import limits
from oracle.engine.dice import Stream
from oracle.engine.fray import odds, opening
from oracle.engine.fray.book import Book, Kind
from oracle.engine.fray.events import KindLearned
from oracle.engine.fray.kinds import known
from oracle.engine.fray.state import State, kind_of, loyal
from oracle.engine.names import counted, find, singular
from oracle.engine.ruleset import Danger, Shape
from oracle.engine.turn import Turn

_FIGHTS = 200
_CLOSE_ENOUGH = 0.08
# About how many foes each shape means, which sets how strong each one is.
_CROWD = {"many": 8, "few": 3, "one": 1}


def chance(book: Book, world: State, name: str, kind: Kind, count: int) -> float:
    """The party's rough chance, without special actions, if these foes came in now."""
    picks = Stream(0, "muster")
    turn = Turn(world.fork(), picks, picks)
    turn.emit(KindLearned(name, kind))
    opening.start(book, turn, ((name, count),))
    return sum(won for won, _, _ in islice(odds.fights(book, turn.world, 0, {}), _FIGHTS)) / _FIGHTS


def muster(
    book: Book, world: State, picks: Stream, danger: Danger, shape: Shape, foe: str = ""
) -> tuple[str, float]:
    """The foes as `/fight` reads them, and the party's chance against them."""
    world.lead()
    wanted, ours = book.dangers[danger], sum(c.force for c in loyal(world))
    tried = []
    for name, kind, stats in _candidates(book, world, picks, ours / _CROWD[shape], foe):
        against = cache(partial(chance, book, world, name, kind))
        count = _nearest(against, wanted, round(ours / book.numbers(kind)[0]))
        tried.append((abs(against(count) - wanted), counted(name, count) + stats, against(count)))
        if tried[-1][0] <= _CLOSE_ENOUGH:
            break
    return min(tried)[1:]


def fitted(book: Book, world: State, picks: Stream, danger: Danger, shape: Shape, foe: str) -> str:
    """As `muster`, for the story, which may name a kind that is too much for the party."""
    if shape == "one" and foe:
        return _champion(book, world, book.dangers[danger], foe)
    foes, found = muster(book, world, picks, danger, shape, foe)
    if foe and found < book.dangers[danger] - 2 * _CLOSE_ENOUGH and not foe.startswith("lesser "):
        return muster(book, world, picks, danger, shape, f"lesser {foe}")[0]
    return foes


def _champion(book: Book, world: State, wanted: float, name: str) -> str:
    """One foe with whatever FORCE gives the chance, and the DMG of the party's own level."""
    party = loyal(world)
    dmg = book.levels.numbers(round(sum(c.level for c in party) / len(party)))[1] + 1
    against = cache(lambda force: chance(book, world, name, Kind(force, dmg), 1))
    force = _nearest(against, wanted, sum(c.force for c in party))
    return f"{counted(name, 1)} (FORCE {force}, DMG {dmg})"


def _candidates(
    book: Book, world: State, picks: Stream, force: float, foe: str
) -> list[tuple[str, Kind, str]]:
    """Kinds to try, those nearest to `force` first, each with the numbers to write after it."""
    if name := find(foe, known(book, world), prefix=False):
        return [(name, kind_of(book, world, name), "")]
    if foe:
        levels = range(1, len(book.levels.force) + 1)
        found = [(singular(foe), Kind(level=n), f" (level {n})") for n in levels]
    else:
        found = [(name, book.foes[name], "") for name in picks.shuffled(list(book.foes))]
    # Rounded, so that kinds of much the same strength take turns.
    return sorted(found, key=lambda each: _distance(book.numbers(each[1])[0], force, not foe))[:4]


def _distance(one: float, other: float, rough: bool) -> float:
    ratio = max(one / other, other / one)
    return ratio // 2 if rough else ratio


def _nearest(against: Callable[[int], float], wanted: float, guess: int) -> int:
    """The number whose chance is nearest to `wanted`. A higher one never helps the party."""
    low, high = 1, min(max(guess, 2), limits.FOES)
    while against(high) > wanted and high * 2 <= limits.FOES:
        low, high = high, high * 2
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if against(middle) > wanted else (low, middle)
    return min((low, high), key=lambda count: abs(against(count) - wanted))
