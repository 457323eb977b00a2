"""Foes in numbers that give the party a stated chance, found by simulation."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import NamedTuple

from oracle.engine import limits
from oracle.engine.dice import Stream
from oracle.engine.events import KindLearned
from oracle.engine.names import counted, find, is_proper, singular
from oracle.engine.ruleset import Danger, Shape
from oracle.engine.turn import Turn
from oracle.rulesets.bestiary import kind_of, known
from oracle.rulesets.fray import opening
from oracle.rulesets.fray.odds import Trial
from oracle.rulesets.fray.rulebook import FoeKind, Rulebook
from oracle.rulesets.fray.state import State, loyal

CLOSE_ENOUGH = 0.05
# If even one of a kind leaves the party this far short of its chance, lesser ones come instead.
_TOO_MUCH = 0.15
# One guess is played in batches until it is plainly wrong, or has had its fights or its work.
_BATCH, _FIGHTS, _WORK = 50, 600, 36_000
_ALL_WORK = 150_000
# The story states no chance, and sizes a fight in the middle of a line. Any less misses by more.
_ROUGHLY = 1 / 3
# About how many foes each shape means, which sets how strong each one is.
_CROWD = {"many": 8, "few": 3, "one": 1}
# In the story there is a most as well, since fifty goblins make a long fight and a dull one.
_STORY_CROWD = {"many": (10, 14), "few": (5, 7), "one": (1, 3)}
# A kind whose most is under this share of the party's FORCE comes as a fiercer one.
_WORTH_FIGHTING = 0.7


class _Foe(NamedTuple):
    name: str
    kind: FoeKind
    stats: str = ""
    """The numbers to write after the name, for a kind that is new."""


_Band = tuple[tuple[_Foe, int], ...]


class _Aim(NamedTuple):
    chance: float
    crowd: int
    most: int = limits.FOES
    measure: Callable[[Trial], float] = attrgetter("win")
    care: float = 1
    """The share of the full work that it is worth."""


def _story_aim(chance: float, crowd: int, most: int) -> _Aim:
    """The chance is each character's of staying up.

    Four characters can win nineteen fights in twenty and still bury one of their own each time.
    """
    return _Aim(chance, crowd, most, attrgetter("standing"), _ROUGHLY)


class _Search:
    """Tries bands of foes against the party as it stands, and remembers each trial."""

    def __init__(self, book: Rulebook, world: State, aim: _Aim) -> None:
        world.lead()
        self.book, self.world, self.wanted, self._measure = book, world, aim.chance, aim.measure
        self.force = sum(c.force for c in loyal(world))
        self._room = max(min(limits.FOES - opening.crowd(world), aim.most), 1)
        self._trials: dict[str, Trial] = {}
        self._fights, self._work, self._all_work = (
            round(full * aim.care) for full in (_FIGHTS, _WORK, _ALL_WORK)
        )

    def _played_out(self, trial: Trial) -> bool:
        return trial.fights >= self._fights or trial.work >= self._work

    def best(self) -> tuple[str, float]:
        """The nearest band is played in full, so its chance does not rest on a few fights."""
        while True:
            foes = min(self._trials, key=lambda foes: self._miss(self._trials[foes]))
            if self._played_out(trial := self._trials[foes]):
                return foes, self._measure(trial)
            trial.play(self._fights - trial.fights, self._work)

    def done(self) -> bool:
        return self._near(CLOSE_ENOUGH) or self._spent()

    def _near(self, within: float) -> bool:
        return any(self._played_out(t) and self._miss(t) <= within for t in self._trials.values())

    def _spent(self) -> bool:
        return sum(trial.work for trial in self._trials.values()) >= self._all_work

    def _miss(self, trial: Trial) -> float:
        # An easy fight is still a fight: 100% is further from 95% than 90% is.
        chance = self._measure(trial)
        return abs(chance - self.wanted) + CLOSE_ENOUGH * (chance == 1)

    def chance(self, band: _Band) -> float:
        foes = ", ".join(counted(foe.name, count) + foe.stats for foe, count in band)
        if foes in self._trials:
            return self._measure(self._trials[foes])
        picks = Stream(0, "muster")
        turn = Turn(self.world.fork(), picks, picks)
        for foe, _ in band:
            turn.emit(KindLearned(foe.name, foe.kind))
        opening.start(self.book, turn, tuple((foe.name, count) for foe, count in band))
        trial = self._trials[foes] = Trial(self.book, turn.world, len(self._trials))
        while not self._played_out(trial):
            trial.play(_BATCH, self._work)
            if abs(self._measure(trial) - self.wanted) > trial.margin + CLOSE_ENOUGH:
                break
        return self._measure(trial)

    def count(self, foe: _Foe, beside: _Band = ()) -> int:
        """The most of a foe, added to `beside`, that leave the party its chance. It may be 0."""
        taken = sum(self.book.numbers(other.kind)[0] * count for other, count in beside)
        guess = round((self.force - taken) / self.book.numbers(foe.kind)[0])
        most = 1 if is_proper(foe.name) else self._room - sum(count for _, count in beside)
        return self.bisect(lambda count: (*beside, (foe, count)), guess, most)

    def bisect(self, band: Callable[[int], _Band], guess: int, most: int) -> int:
        """The highest number, up to `most`, whose band leaves the party its chance."""
        low, high = 0, max(min(guess, most), 1)
        while self.chance(band(high)) >= self.wanted:
            if high >= most or self._spent() or self._near(CLOSE_ENOUGH / 2):
                return high
            low, high = high, min(high + high // 2 + 1, most)
        while high - low > 1 and not (self._spent() or self._near(CLOSE_ENOUGH / 2)):
            middle = (low + high) // 2
            low, high = (low, middle) if self.chance(band(middle)) < self.wanted else (middle, high)
        return low


def muster(
    book: Rulebook, world: State, picks: Stream, danger: Danger, shape: Shape, foe: str = ""
) -> tuple[str, float]:
    """The foes as `/fight` reads them, and the party's chance against them."""
    return _muster(book, world, picks, _Aim(book.dangers[danger], _CROWD[shape]), foe)


def _muster(book: Rulebook, world: State, picks: Stream, aim: _Aim, foe: str) -> tuple[str, float]:
    search = _Search(book, world, aim)
    mains = _candidates(book, world, picks, search.force / aim.crowd, foe)
    counts: dict[str, int] = {}
    # A kind that was asked for comes alone if it can. Otherwise a mixed band is the better fight.
    for group in [mains] if foe else [[main] for main in mains]:
        for main in group:
            counts[main.name + main.stats] = search.count(main)
            if search.done():
                return search.best()
        if _top_up(search, [(m, counts[m.name + m.stats]) for m in group], named=bool(foe)):
            return search.best()
    foes, found = search.best()
    too_much = not any(counts.values()) and found < search.wanted - _TOO_MUCH
    # A new kind was tried at the lowest level already, and a person is who they are.
    if foe and too_much and not mains[0].stats and not is_proper(foe):
        lesser = _lesser(mains[0].name)
        if lesser != mains[0].name:
            return _muster(book, world, picks, aim, lesser)
    return foes, found


def _top_up(search: _Search, counts: list[tuple[_Foe, int]], named: bool) -> bool:
    """One more troll can turn a sure win into a sure loss, so lesser foes make up the rest."""
    for fewer in (0, 1):
        for main, count in counts:
            for follower in _followers(search.book, search.world, main, named):
                if count > fewer:
                    search.count(follower, ((main, count - fewer),))
                if search.done():
                    return True
    return False


def fitted(
    book: Rulebook, world: State, picks: Stream, danger: Danger, shape: Shape, foe: str
) -> str:
    """As `muster`, for the story."""
    crowd, most = _STORY_CROWD[shape]
    aim = _story_aim(book.dangers[danger], crowd, most)
    if shape == "one" and foe:
        return _champion(book, world, aim, foe)
    if name := foe and find(foe, known(book, world), prefix=False):
        horde = book.numbers(kind_of(book, world, name))[0] * most
        if horde < sum(c.force for c in loyal(world)) * _WORTH_FIGHTING and not is_proper(name):
            foe = f"fierce {name.removeprefix('fierce ')}"
    return _muster(book, world, picks, aim, foe)[0]


def strength(book: Rulebook, world: State, danger: Danger, count: int) -> str:
    """The FORCE for each of so many that gives the chance, and the DMG that goes with it."""
    aim = _story_aim(book.dangers[danger], count, count)
    search = _Search(book, world, aim)

    def band(force: int) -> _Band:
        dmg = book.levels.numbers(max(bisect_right(book.levels.force, force), 1))[1]
        return ((_Foe("stranger", FoeKind(force, dmg), f" (FORCE {force}, DMG {dmg})"), count),)

    force = search.bisect(band, max(search.force // count, 1), limits.STAT)
    # One more FORCE for each is a long step. Only a deadly fight takes it.
    is_short = danger == "deadly" and force and search.chance(band(force)) > book.dangers["fair"]
    return band(max(force + bool(is_short), 1))[0][0].stats


def _champion(book: Rulebook, world: State, aim: _Aim, name: str) -> str:
    """One foe with whatever FORCE gives the chance, and a DMG to suit the party's level."""
    search, party = _Search(book, world, aim), loyal(world)
    if find(name, book.foes, prefix=False):
        name = f"great {name}"  # Its numbers must not replace those of every troll.
    usual = book.levels.numbers(round(sum(c.level for c in party) / len(party)))[1] + 1
    for dmg in dict.fromkeys(max(usual + more, 1) for more in (0, 1, -1, 2, -2)):

        def alone(force: int, dmg: int = dmg) -> _Band:
            return ((_Foe(name, FoeKind(force, dmg), f" (FORCE {force}, DMG {dmg})"), 1),)

        search.bisect(alone, search.force, limits.STAT)
        if search.done():
            break
    return search.best()[0]


def _candidates(book: Rulebook, world: State, picks: Stream, force: float, foe: str) -> list[_Foe]:
    """Kinds to try, those nearest to `force` first."""
    found = _versions(book, world, foe) if foe else _bestiary(book)

    def distance(each: _Foe) -> float:
        own = book.numbers(each.kind)[0]
        ratio = max(own / force, force / own)
        # Rounded, so that kinds of much the same strength take turns.
        return ratio if foe else ratio // 3

    return sorted(found if foe else picks.shuffled(found), key=distance)[:4]


def _followers(book: Rulebook, world: State, main: _Foe, named: bool) -> Iterator[_Foe]:
    """Weaker foes. Beside a kind that was asked for by name, they are lesser ones of that kind."""
    found = _versions(book, world, _lesser(main.name)) if named else _bestiary(book)
    for foe in sorted(found, key=lambda each: book.numbers(each.kind))[:3]:
        if foe.name != main.name and book.numbers(foe.kind) < book.numbers(main.kind):
            yield foe


def _lesser(name: str) -> str:
    if is_proper(name) or name == "follower":
        return "follower"
    return f"lesser {name.removeprefix('lesser ')}"


def _bestiary(book: Rulebook) -> list[_Foe]:
    return [_Foe(name, kind) for name, kind in book.foes.items()]


def _versions(book: Rulebook, world: State, typed: str) -> list[_Foe]:
    """A known kind as it is, or a new one at each level."""
    if name := find(typed, known(book, world), prefix=False):
        return [_Foe(name, kind_of(book, world, name))]
    name = typed if is_proper(typed) else singular(typed)
    levels = range(1, len(book.levels.force) + 1)
    return [_Foe(name, FoeKind(level=n), f" (level {n})") for n in levels]
