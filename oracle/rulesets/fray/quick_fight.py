"""A fight in one fray with no special actions, played on bare numbers and without events.

It is `round.py` again, step for step, at a tenth of the cost. A test plays both on the same dice
and compares every fight, so a rule that is changed there must be changed here.
"""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from oracle.engine import notation
from oracle.engine.dice import Stream
from oracle.rulesets.fray.rulebook import Result, Rulebook, Step
from oracle.rulesets.fray.state import (
    CHARMED,
    CLEAR,
    Fighter,
    Rank,
    State,
    exact,
    fight_of,
    kind_of,
    turned,
)

_UNCOVERED = Result("", takes="strongest")


class Outcome(NamedTuple):
    won: bool
    finished: bool
    down: list[str]
    rounds: int
    work: int
    """About as many events as the rules' own code would have emitted."""


def suits(world: State) -> bool:
    """Whether everyone is in one fray, and stays there until it ends."""
    fight = fight_of(world)
    held = {fight.stances[c.name].fray for c in world.up}
    return len(held) == 1 and held == fight.frays.keys() and CLEAR not in held


class _Member:
    __slots__ = ("charmer", "conditions", "dmg", "force", "levels", "name", "position", "stops")

    def __init__(self, book: Rulebook, world: State, character: Fighter) -> None:
        self.name, self.dmg = character.name, character.dmg
        self.stops = book.armor[character.armor].stops
        self.position = int(fight_of(world).stances[character.name].position)
        self.force = self.levels = 0
        self.conditions: tuple[str, ...] = ()
        self.charmer = ""


class QuickFight:
    def __init__(
        self, book: Rulebook, world: State, dice: Stream, random: Callable[[], float]
    ) -> None:
        """`random` is the generator behind `dice`, which the Fray die calls directly."""
        fight, chart = fight_of(world), book.fray
        self._book, self._dice, self._random, self._ranks = book, dice, random, fight.ranks
        self._columns = [
            [book.results[name] for name in column]
            for column in (chart.disadvantage, chart.equal, chart.advantage)
        ]
        self._specials = {kind: kind_of(book, world, kind).special for kind in fight.ranks}
        self._start = [(c, fight.stances[c.name], _Member(book, world, c)) for c in world.party]
        self._charmers = {c.name: fight.charmers[c.name] for c in turned(world)}
        self._first_packs = fight.standing()
        self._party = [member for _, _, member in self._start]
        self._packs: dict[str, list[float]] = {}
        self._resting: list[_Member] = []
        self._charmed = False

    def play(self, most_work: int) -> Outcome:
        for character, stance, member in self._start:
            member.force, member.levels = character.force, member.position + stance.levels
            member.conditions = tuple(character.conditions)
            member.charmer = self._charmers.get(member.name, "")
        self._resting = [member for _, stance, member in self._start if stance.sits_out]
        self._packs = {kind: pack[:] for kind, pack in self._first_packs.items()}
        self._charmed = bool(self._charmers)
        party, rounds, work = self._party, 0, 0
        while crew := [m for m in party if m.force > 0 and not m.charmer]:
            if not self._packs or work >= most_work:
                break
            self._round(crew)
            if not rounds:
                self._resting = []
                for member in party:
                    member.levels = member.position
            rounds, work = rounds + 1, work + 3 + 3 * len(crew)
        # The charmed are left behind by a defeat.
        down = [m.name for m in party if m.force <= 0 or (m.charmer and not crew)]
        return Outcome(
            bool(crew) and not self._packs, not (crew and self._packs), down, rounds, work
        )

    def _round(self, crew: list[_Member]) -> None:
        book, packs, random = self._book, self._packs, self._random
        afflicted = [(m, m.conditions) for m in self._party if m.conditions and m.force > 0]
        resting = self._resting
        if afflicted:
            rules = book.conditions
            resting = resting + [m for m, has in afflicted if any(rules[n].sits_out for n in has)]

        # Step 1.
        ours, foes = 0, 0.0
        for member in crew:
            if member not in resting:
                ours += member.force
        for pack in packs.values():
            foes += sum(pack)
        weakest, strongest = self._ranks[next(iter(packs))], self._ranks[next(reversed(packs))]
        if self._charmed and (charmed := self._turned()):
            foes += sum(m.force for m in charmed)
            ranks = [Rank(m.force, m.dmg, len(self._ranks), m.name) for m in charmed]
            weakest, strongest = min(weakest, *ranks), max(strongest, *ranks)
        lead = ours - ceil(foes - 5e-7)
        odds = 0 if abs(lead) <= book.fray.equal_within else 1 if lead > 0 else -1

        # Steps 2 and 3. No die is rolled for damage, so each blow can land as its die does.
        struck, cancels = [], 0
        for member in crew:
            if member in resting:
                if not ours:
                    struck.append((member, _UNCOVERED))
                continue
            own = odds + member.levels
            for name in member.conditions:
                own += book.conditions[name].levels
            result = self._columns[2 if own > 0 else 0 if own else 1][int(random() * 6)]
            if result.inflicts:
                self._inflict(member.dmg, result.inflicts == "strongest")
            if result.takes or result.special:
                struck.append((member, result))
            cancels += result.cancels

        # Steps 4 and 5.
        strikes = []
        for member, result in struck:
            if result.takes and (
                dmg := (strongest if result.takes == "strongest" else weakest).dmg
            ):
                if dmg > member.stops:
                    member.force -= dmg - member.stops
                else:
                    member.force -= int(random() * 6) + 1 >= book.fray.pierces_on
            if result.special and self._specials.get(strongest.kind):
                strikes.append(member)
        if strikes and strongest.kind in packs:
            for member in strikes[cancels:]:
                self._special(member, strongest.kind, self._specials[strongest.kind])

        # Step 6.
        for member, names in afflicted:
            for name in names:
                member.force -= book.conditions[name].damage
                if book.conditions[name].ends == "round":
                    member.conditions = tuple(n for n in member.conditions if n != name)

    def _turned(self) -> list[_Member]:
        return [member for member in self._party if member.charmer and member.force > 0]

    def _inflict(self, damage: float, strongest_first: bool) -> None:
        packs = self._packs
        while damage and packs:
            kind = next(reversed(packs) if strongest_first else iter(packs))
            pack = packs[kind]
            while pack and damage >= pack[0]:
                damage = exact(damage - pack.pop(0))
            if pack:
                pack[0], damage = exact(pack[0] - damage), 0
            else:
                del packs[kind]
        if self._charmed:
            self._spill_on_charmed(damage, strongest_first)

    def _spill_on_charmed(self, damage: float, strongest_first: bool) -> None:
        for member in self._turned():
            if member.charmer not in self._packs:
                member.charmer = ""
                member.conditions = tuple(n for n in member.conditions if n != CHARMED)
        for member in sorted(
            self._turned(), key=lambda m: (m.force, m.dmg), reverse=strongest_first
        ):
            if damage > 0:
                damage, member.force = exact(damage - member.force), member.force - ceil(damage)

    def _special(self, member: _Member, kind: str, steps: tuple[Step, ...]) -> None:
        for step in steps:
            if member.force > 0:
                self._special(member, kind, self._step(member, kind, step))

    def _step(self, member: _Member, kind: str, step: Step) -> tuple[Step, ...]:
        book, dice = self._book, self._dice
        if step.roll:
            return step.row(dice.roll(step.roll))
        if step.save:
            impaired = any(book.conditions[name].disadvantage for name in member.conditions)
            face = min(dice.roll(20) for _ in range(1 + impaired))
            return () if face >= book.targets[step.save] else step.fail
        if step.regain is not None:
            pack, full = self._packs[kind], self._ranks[kind].force
            if pack[0] >= full:
                return step.otherwise
            pack[0] = min(exact(pack[0] + self._amount(step.regain)), full)
            pack.sort()
        elif step.damage is not None:
            member.force -= self._amount(step.damage)
        elif (name := "maimed" if step.maim else step.condition) and name not in member.conditions:
            if name != "maimed" or book.rolls.limbs:
                member.conditions += (name,)
            if name == CHARMED:
                member.charmer, self._charmed = kind, True
        return ()

    def _amount(self, dice: int | str) -> int:
        return max(notation.parse(str(dice)).roll(self._dice, "").total, 0)
