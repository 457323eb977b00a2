"""Chances, found by playing many fights: on bare numbers if that will do, else with events."""

import pickle
from collections import Counter
from collections.abc import Mapping
from math import sqrt
from random import Random

from oracle.engine.dice import Stream
from oracle.engine.events import FightEnded
from oracle.engine.ruleset import Forecast
from oracle.engine.turn import Turn
from oracle.engine.world import World
from oracle.rulesets.fray import actions, quick_fight
from oracle.rulesets.fray.events import WentDown
from oracle.rulesets.fray.quick_fight import Outcome, QuickFight
from oracle.rulesets.fray.round import play_round
from oracle.rulesets.fray.rulebook import Rulebook
from oracle.rulesets.fray.rulings import FrayRuling
from oracle.rulesets.fray.state import State, fight_of

MARGIN = 0.02
_Z = 1.96
# Work is counted in events, not seconds, so that a seed gives the same odds on any machine.
_LONGEST_FIGHT = 20_000
_QUICK = 180_000
_MOST = 1_000_000


class QuickDice(Stream):
    """Nothing here is ever rewound, so a plain generator will do, at a fifth of the cost."""

    def __init__(self, seed: int) -> None:
        self.random = Random(seed).random

    def roll(self, sides: int, why: str = "", /) -> int:
        return int(self.random() * sides) + 1


def margin_of(hits: int, fights: int) -> float:
    """The 95% half-width, by Agresti and Coull, so that it is not 0 after no losses."""
    trials = fights + _Z**2
    share = (hits + _Z**2 / 2) / trials
    return _Z * sqrt(share * (1 - share) / trials)


class Trial:
    """One fight played out again and again, and the tally so far."""

    def __init__(
        self,
        book: Rulebook,
        world: State,
        seed: int,
        habits: Mapping[str, FrayRuling] | None = None,
    ) -> None:
        self._book, self._kinds, self._habits = book, world.kinds, habits
        self._dice, self._picks = QuickDice(seed), QuickDice(0)
        self._start = pickle.dumps((world.party, fight_of(world)))
        self._fallen = [character.name for character in world.party if character.down]
        self._quick = None
        if not habits and quick_fight.suits(world):
            self._quick = QuickFight(book, world, self._dice, self._dice.random)
        self.fights = self.wins = self.unfinished = self.rounds = self.work = 0
        self.down = Counter({character.name: 0 for character in world.party})

    @property
    def win(self) -> float:
        return self.wins / self.fights

    @property
    def standing(self) -> float:
        """The chance that any one character who is up now is still up at the end."""
        up = len(self.down) - len(self._fallen)
        return (len(self.down) - self.down.total() / self.fights) / up

    @property
    def margin(self) -> float:
        """A fight that was given up might have been won, so it widens the margin."""
        return min(margin_of(self.wins, self.fights) + self.unfinished / self.fights, 1)

    def widest_margin(self) -> float:
        return max(margin_of(hits, self.fights) for hits in (self.wins, *self.down.values()))

    def play(self, fights: int, most_work: int) -> None:
        """Play that many more, or fewer if the work done so far reaches `most_work`."""
        for _ in range(fights):
            self._tally(self._quick.play(_LONGEST_FIGHT) if self._quick else self.play_in_full())
            if self.work >= most_work:
                return

    def play_in_full(self) -> Outcome:
        """One fight through the rules' own code."""
        party, fight = pickle.loads(self._start)
        # Which limb or item is picked changes no chance, so the picks move no die.
        turn, rounds = Turn(World(party, fight, self._kinds), self._dice, self._picks), 0
        while turn.world.fight and len(turn.events) < _LONGEST_FIGHT:
            if self._habits:
                actions.repeat_actions(self._book, turn, self._habits)
            if turn.world.fight:
                play_round(self._book, turn)
                rounds += 1
        down = self._fallen + [event.who for event in turn.events if type(event) is WentDown]
        victory = any(type(e) is FightEnded and e.outcome == "victory" for e in turn.events)
        # Blows are simultaneous, so both sides can fall. Nobody would call that a win.
        won = victory and len(down) < len(party)
        return Outcome(won, not turn.world.fight, down, rounds, len(turn.events))

    def _tally(self, outcome: Outcome) -> None:
        self.fights += 1
        self.wins += outcome.won
        self.unfinished += not outcome.finished
        self.rounds += outcome.rounds
        self.work += outcome.work
        for name in outcome.down:
            self.down[name] += 1


def forecast(trial: Trial, label: str) -> Forecast:
    """Plays until every chance is within MARGIN, or half of that if it comes cheaply."""
    trial.play(500, _MOST)
    while trial.work < _MOST:
        if trial.widest_margin() <= (MARGIN / 2 if trial.work < _QUICK else MARGIN):
            break
        trial.play(50, _MOST)
    fights = trial.fights
    if trial.unfinished:
        label += f", {trial.unfinished:,} given up as too long"
    down = {name: count / fights for name, count in trial.down.items()}
    return Forecast(label, trial.win, trial.margin, trial.rounds / fights, down, fights)


def forecasts(book: Rulebook, world: State, seed: int) -> list[Forecast]:
    found = [forecast(Trial(book, world, seed), "without special actions")]
    if habits := actions.habits(book, world):
        found.append(forecast(Trial(book, world, seed, habits), "repeating each last action"))
    return found
