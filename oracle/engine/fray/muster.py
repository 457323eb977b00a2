"""Foes in numbers that give the party a stated chance, found by simulation."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from oracle.engine import limits
from oracle.engine.dice import Stream
from oracle.engine.fray import opening
from oracle.engine.fray.book import Book, Kind
from oracle.engine.fray.events import KindLearned
from oracle.engine.fray.kinds import known
from oracle.engine.fray.odds import Trial
from oracle.engine.fray.state import State, kind_of, loyal
from oracle.engine.names import counted, find, is_proper, singular
from oracle.engine.ruleset import Danger, Shape
from oracle.engine.turn import Turn

CLOSE_ENOUGH = 0.05
# One guess is played in batches until it is plainly wrong, or has had its fights or its work.
_BATCH, _FIGHTS, _WORK = 25, 400, 30_000
_ALL_WORK = 300_000
# About how many foes each shape means, which sets how strong each one is.
_CROWD = {"many": 8, "few": 3, "one": 1}


class _Foe(NamedTuple):
    name: str
    kind: Kind
    stats: str = ""
    """The numbers to write after the name, for a kind that is new."""


_Band = tuple[tuple[_Foe, int], ...]


class _Search:
    """Tries bands of foes against the party as it stands, and remembers the best."""

    def __init__(self, book: Book, world: State, wanted: float) -> None:
        world.lead()
        self.book, self.world, self.wanted = book, world, wanted
        self.force = sum(c.force for c in loyal(world))
        self._room = max(limits.FOES - opening.crowd(world), 1)
        self._tried: list[tuple[float, _Band, float]] = []
        self._work = 0

    def best(self) -> tuple[str, float]:
        _, band, chance = min(self._tried, key=lambda each: each[0])
        return ", ".join(counted(foe.name, count) + foe.stats for foe, count in band), chance

    def done(self) -> bool:
        near = any(miss <= CLOSE_ENOUGH for miss, _, _ in self._tried)
        return near or self._work >= _ALL_WORK

    def chance(self, band: _Band) -> float:
        picks = Stream(0, "muster")
        turn = Turn(self.world.fork(), picks, picks)
        for foe, _ in band:
            turn.emit(KindLearned(foe.name, foe.kind))
        opening.start(self.book, turn, tuple((foe.name, count) for foe, count in band))
        trial = Trial(self.book, turn.world, 0)
        while trial.fights < _FIGHTS and trial.work < _WORK:
            trial.play(_BATCH, _WORK)
            if abs(trial.win - self.wanted) > trial.margin + CLOSE_ENOUGH:
                break
        self._work += trial.work
        # An easy fight is still a fight: 100% is further from 95% than 90% is.
        miss = abs(trial.win - self.wanted) + CLOSE_ENOUGH * (trial.wins == trial.fights)
        self._tried.append((miss, band, trial.win))
        return trial.win

    def count(self, foe: _Foe, beside: _Band = ()) -> int:
        """The most of a foe, added to `beside`, that leave the party its chance. It may be 0."""
        taken = sum(self.book.numbers(other.kind)[0] * count for other, count in beside)
        guess = round((self.force - taken) / self.book.numbers(foe.kind)[0])
        most = 1 if is_proper(foe.name) else self._room - sum(count for _, count in beside)
        return self.bisect(lambda count: (*beside, (foe, count)), guess, most)

    def bisect(self, band: Callable[[int], _Band], guess: int, most: int) -> int:
        """The highest number, up to `most`, whose band leaves the party its chance."""
        too_hard = cache(lambda number: self.chance(band(number)) < self.wanted)
        low, high = 0, max(min(guess, most), 1)
        while not too_hard(high):
            if high >= most or self._work >= _ALL_WORK:
                return high
            low, high = high, min(high + high // 2 + 1, most)
        while high - low > 1 and self._work < _ALL_WORK:
            middle = (low + high) // 2
            low, high = (low, middle) if too_hard(middle) else (middle, high)
        return low


def muster(
    book: Book, world: State, picks: Stream, danger: Danger, shape: Shape, foe: str = ""
) -> tuple[str, float]:
    """The foes as `/fight` reads them, and the party's chance against them."""
    search = _Search(book, world, book.dangers[danger])
    too_few: list[_Band] = []
    for main in _candidates(book, world, picks, search.force / _CROWD[shape], foe):
        if count := search.count(main):
            too_few.append(((main, count),))
        if search.done():
            return search.best()
    # One more troll can turn a sure win into a sure loss, so lesser foes make up the difference.
    for band in too_few:
        for follower in _followers(book, world, band[0][0], named=bool(foe)):
            search.count(follower, band)
            if search.done():
                return search.best()
    return search.best()


def fitted(book: Book, world: State, picks: Stream, danger: Danger, shape: Shape, foe: str) -> str:
    """As `muster`, for the story, which may name a kind that is too much for the party."""
    if shape == "one" and foe:
        return _champion(book, world, book.dangers[danger], foe)
    foes, found = muster(book, world, picks, danger, shape, foe)
    if foe and found < book.dangers[danger] - 3 * CLOSE_ENOUGH and not foe.startswith("lesser "):
        return muster(book, world, picks, danger, shape, f"lesser {foe}")[0]
    return foes


def _champion(book: Book, world: State, wanted: float, name: str) -> str:
    """One foe with whatever FORCE gives the chance, and a DMG to suit the party's level."""
    search, party = _Search(book, world, wanted), loyal(world)
    if find(name, book.foes, prefix=False):
        name = f"great {name}"  # Its numbers must not replace those of every troll.
    usual = book.levels.numbers(round(sum(c.level for c in party) / len(party)))[1] + 1
    for dmg in dict.fromkeys(max(usual + more, 1) for more in (0, 1, -1, 2, -2)):

        def alone(force: int, dmg: int = dmg) -> _Band:
            return ((_Foe(name, Kind(force, dmg), f" (FORCE {force}, DMG {dmg})"), 1),)

        search.bisect(alone, search.force, limits.STAT)
        if search.done():
            break
    return search.best()[0]


def _candidates(book: Book, world: State, picks: Stream, force: float, foe: str) -> list[_Foe]:
    """Kinds to try, those nearest to `force` first."""
    found = _versions(book, world, foe) if foe else _bestiary(book)

    def distance(each: _Foe) -> float:
        own = book.numbers(each.kind)[0]
        ratio = max(own / force, force / own)
        # Rounded, so that kinds of much the same strength take turns.
        return ratio if foe else ratio // 2

    return sorted(found if foe else picks.shuffled(found), key=distance)[:4]


def _followers(book: Book, world: State, main: _Foe, named: bool) -> Iterator[_Foe]:
    """Weaker foes. Beside a kind that was asked for by name, they are lesser ones of that kind."""
    name = "follower" if is_proper(main.name) else f"lesser {main.name.removeprefix('lesser ')}"
    found = _versions(book, world, name) if named else _bestiary(book)
    for foe in sorted(found, key=lambda each: book.numbers(each.kind))[:3]:
        if foe.name != main.name and book.numbers(foe.kind) < book.numbers(main.kind):
            yield foe


def _bestiary(book: Book) -> list[_Foe]:
    return [_Foe(name, kind) for name, kind in book.foes.items()]


def _versions(book: Book, world: State, typed: str) -> list[_Foe]:
    """A known kind as it is, or a new one at each level."""
    if name := find(typed, known(book, world), prefix=False):
        return [_Foe(name, kind_of(book, world, name))]
    name = typed if is_proper(typed) else singular(typed)
    levels = range(1, len(book.levels.force) + 1)
    return [_Foe(name, Kind(level=n), f" (level {n})") for n in levels]
