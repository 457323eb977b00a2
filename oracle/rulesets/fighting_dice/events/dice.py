"""Rolls of the Fighting Dice, and what the Hero makes of them."""

from collections.abc import Iterator
from typing import Literal

from oracle.engine.events import Event
from oracle.engine.names import counted, listed
from oracle.engine.record import record
from oracle.engine.telling import Line
from oracle.rulesets.fighting_dice.rulebook import Mishap
from oracle.rulesets.fighting_dice.state import Pool, State

Why = Literal["spent", "passed", "winded", "returned", "set"]
Crowd = tuple[tuple[str, int], ...]
_MISHAPS: dict[Mishap, str] = {
    "break": "the weapon breaks",
    "damage": "damage that nothing stops",
    "blinded": "blood in the eyes",
    "bristling": "spoiling for a fight",
    "injured": "a self-inflicted injury",
    "winded": "no FD for an hour",
}


@record
class FdRolled(Event):
    type = "fd_rolled"
    who: str
    purpose: str
    faces: tuple[int, ...]
    spit_blood: bool = False

    def lines(self) -> Iterator[Line]:
        dice = f"1 FD as {len(self.faces)}" if self.spit_blood else f"{len(self.faces)} FD"
        faces = " ".join(map(str, self.faces))
        yield Line("d:", f"{self.who}, {self.purpose}, {dice} [{faces}] -> {sum(self.faces)}")


@record
class PoolChanged(Event):
    type = "pool_changed"
    who: str
    why: Why
    before: Pool
    after: Pool
    giver: str = ""

    def apply(self, world: State) -> None:
        world.named(self.who).pool = self.after

    def lines(self) -> Iterator[Line]:
        before, after = self.before.ready, self.after.ready
        hour = " for an hour" * (self.after.for_an_hour > self.before.for_an_hour)
        what = {
            "spent": f" spends {before - after}",
            "passed": f" takes fire from {self.giver}{hour}",
            "winded": " is winded",
        }.get(self.why, "")
        if what or before != after:
            yield Line("=>", f"{self.who}{what}: FD {before} -> {after}")


@record
class MishapRolled(Event):
    type = "mishap_rolled"
    who: str
    face: int
    mishap: Mishap

    def lines(self) -> Iterator[Line]:
        yield Line("d:", f"matching faces: Mishap, d6 {self.face} -> {_MISHAPS[self.mishap]}")


@record
class TemperRolled(Event):
    """A bristling character deals with someone."""

    type = "temper_rolled"
    who: str
    face: int
    fight: bool

    def lines(self) -> Iterator[Line]:
        result = "it turns into a fight" if self.fight else "the peace holds"
        yield Line("d:", f"{self.who} is bristling, d6 {self.face} -> {result}")


@record
class DuelCalled(Event):
    type = "duel_called"
    who: str
    matter: str
    limit: str

    def lines(self) -> Iterator[Line]:
        yield Line("->", f"Trial by combat may settle up to {self.limit}")
        yield Line(
            "->",
            "The accuser picks champion and arms, or place and time within the month; "
            f"{self.who} picks the other. Refusing is losing",
        )


@record
class Boasted(Event):
    type = "boasted"
    who: str
    claim: str
    absurd: bool
    hd: int
    convinced: Crowd
    doubters: Crowd

    @property
    def believers(self) -> str:
        if not self.convinced and not self.doubters:
            return f"up to {self.hd} HD of witnesses"
        return listed(counted(*group) for group in self.convinced)

    def apply(self, world: State) -> None:
        if self.believers:
            claim = f": {self.claim}" if self.claim else "."
            world.story.note(f"{self.who} convinced {self.believers} of a boast{claim}")

    def lines(self) -> Iterator[Line]:
        start = "The claim is absurd, so only the lowest face counts. " * self.absurd
        doubters = listed(counted(*group) for group in self.doubters)
        rest = f"; not {doubters}" if doubters and self.convinced else ""
        yield Line("->", f"{start}Convinced: {self.believers or 'nobody'}{rest}")
