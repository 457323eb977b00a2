"""Chances, found by playing many fights through the rules' own round."""

from collections import Counter
from collections.abc import Mapping
from math import sqrt
from random import Random

from oracle.engine.dice import Stream
from oracle.engine.events import FightEnded
from oracle.engine.ruleset import Forecast
from oracle.engine.turn import Turn
from oracle.engine.world import World, fight_of
from oracle.rulesets.fray import actions
from oracle.rulesets.fray.events import RoundEnded, WentDown
from oracle.rulesets.fray.round import exchange_blows, play_round
from oracle.rulesets.fray.rulebook import Rulebook
from oracle.rulesets.fray.rulings import FrayRuling
from oracle.rulesets.fray.state import CLEAR, Fight, State, loyal

MARGIN = 0.02
_Z = 1.96
# Work is counted in events, not seconds, so that a seed gives the same odds on any machine.
_LONGEST_FIGHT = 20_000
_QUICK = 180_000
_MOST = 1_000_000
_FIRST_ROUND_ENDED = RoundEnded(1)

Outcome = tuple[bool, bool, list[str], int]
"""Whether a fight was won, whether it was finished, who is down, and how many rounds it took."""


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
        self._book, self._habits, fight = book, habits, fight_of(world)
        self._start: State = World(world.party, fight, world.kinds).fork()
        # Which limb or item is picked changes no chance, so the picks move no die.
        self._turn = Turn(self._start.fork(), QuickDice(seed), QuickDice(0), is_told=False)
        held = {fight.stances[c.name].fray for c in world.up}
        self._is_plain = (
            not habits and held == fight.frays.keys() and len(held) == 1 and CLEAR not in held
        )
        """Everyone is in one fray, and stays there until it ends."""
        self._fallen = [character.name for character in world.party if character.down]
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
            self._tally(*(self.play_plainly() if self._is_plain else self.play_in_full()))
            if self.work >= most_work:
                return

    def play_plainly(self) -> Outcome:
        """With nobody to regroup and nothing to tell, a fight is only its exchanges of blows."""
        turn, rounds, work = self._turn, 0, 0
        world = turn.world
        fight = _rewind(world, self._start)
        turn.events.clear()
        while (crew := loyal(world)) and fight.frays and work < _LONGEST_FIGHT:
            exchange_blows(self._book, turn, fight)
            if not rounds:
                _FIRST_ROUND_ENDED.apply(world)
            rounds, work = rounds + 1, work + 3 + 3 * len(crew)
        self.work += work
        # The charmed are left behind by a defeat.
        down = [c.name for c in world.party if c.force <= 0 or not crew]
        return bool(crew) and not fight.frays, not (crew and fight.frays), down, rounds

    def play_in_full(self) -> Outcome:
        """Whole rounds, with each character's last action if there are habits."""
        turn, rounds = Turn(self._start.fork(), self._turn.dice, self._turn.picks), 0
        while turn.world.fight and len(turn.events) < _LONGEST_FIGHT:
            if self._habits:
                actions.repeat_actions(self._book, turn, self._habits)
            if turn.world.fight:
                play_round(self._book, turn)
                rounds += 1
        self.work += len(turn.events)
        down = self._fallen + [event.who for event in turn.events if type(event) is WentDown]
        victory = any(type(e) is FightEnded and e.outcome == "victory" for e in turn.events)
        # Blows are simultaneous, so both sides can fall. Nobody would call that a win.
        return victory and len(down) < len(self.down), not turn.world.fight, down, rounds

    def _tally(self, won: bool, finished: bool, down: list[str], rounds: int) -> None:
        self.fights += 1
        self.wins += won
        self.unfinished += not finished
        self.rounds += rounds
        for name in down:
            self.down[name] += 1


def _rewind(world: State, start: State) -> Fight:
    """Put back all that `exchange_blows` both reads and changes. A fresh copy would cost more."""
    fight, first = fight_of(world), fight_of(start)
    for character, was in zip(world.party, start.party, strict=True):
        character.force, character.conditions = was.force, was.conditions[:]
        character.limbs_lost = was.limbs_lost[:]
        stance, stood = fight.stances[was.name], first.stances[was.name]
        stance.fray, stance.position = stood.fray, stood.position
        stance.levels, stance.sits_out = stood.levels, stood.sits_out
    for fray, packs in first.frays.items():
        fight.frays[fray] = {kind: pack[:] for kind, pack in packs.items()}
    fight.charmers = first.charmers.copy()
    return fight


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
