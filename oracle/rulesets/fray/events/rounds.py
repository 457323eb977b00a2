"""A round's actions, dice, specials and advance."""

from typing import Literal

from oracle.engine.events import Event
from oracle.engine.record import record
from oracle.engine.world import fight_of
from oracle.rulesets.fray.state import CLEAR, State


@record
class Moved(Event):
    type = "moved"
    who: str
    to: int

    def apply(self, world: State) -> None:
        fight = fight_of(world)
        stance = fight.stances[self.who]
        stance.fray, stance.position, stance.stayed_clear = self.to, False, False
        fight.opened = max(fight.opened, self.to)


@record
class SkillRolled(Event):
    type = "skill_rolled"
    who: str
    purpose: str
    """Empty for an action; else what forced the roll, such as "ambush"."""
    difficulty: str
    faces: tuple[int, ...]
    kept: int
    skill: str | None
    bonus: int
    penalty: int
    target: int
    success: bool


@record
class Acted(Event):
    """How a special action came out. What it did follows as events of its own."""

    type = "acted"
    who: str
    effect: str
    difficulty: str
    target: str | None
    success: bool
    spent: bool
    """It used up the character's action for this round."""

    def apply(self, world: State) -> None:
        if self.difficulty == "impossible":
            return
        if world.fight is None:
            if self.effect == "heal" and self.target:
                world.named(self.who).tended[self.target] = world.story.day
            return
        stance = world.fight.stances[self.who]
        stance.acted |= self.spent
        stance.sits_out |= self.effect == "recover"
        world.fight.rout_tried |= self.effect == "rout"
        world.fight.parley_tried |= self.effect == "parley"
        if self.success and self.effect == "position":
            stance.position = True
        if self.success and self.effect == "withdraw":
            world.fight.cut_off = False
        if self.success and self.effect == "heal" and self.target:
            world.fight.stances[self.target].healed = True


@record
class Shifted(Event):
    type = "shifted"
    who: str
    by: int
    levels: int

    def apply(self, world: State) -> None:
        fight_of(world).stances[self.who].levels = self.levels


@record
class OddsSet(Event):
    type = "odds_set"
    round: int
    fray: int
    party: int
    foes: int
    odds: int
    """1 for advantage, 0 for equal odds, -1 for disadvantage."""


@record
class FrayRolled(Event):
    type = "fray_rolled"
    who: str
    fray: int
    odds: int
    face: int
    result: str


@record
class SatOut(Event):
    type = "sat_out"
    who: str
    fray: int


@record
class Cancelled(Event):
    type = "cancelled"
    by: str
    what: Literal["special", "advance"]
    against: str


@record
class SpecialStruck(Event):
    type = "special_struck"
    kind: str
    who: str


@record
class SpecialWasted(Event):
    """It found nothing to do, such as a theft from someone who carries nothing."""

    type = "special_wasted"


@record
class SpecialRolled(Event):
    type = "special_rolled"
    sides: int
    face: int


@record
class Advanced(Event):
    """The foes' Tactical Advance. Any change of frays follows as events of its own."""

    type = "advanced"
    advance: str
    who: str | None
    kind: str | None
    how: str

    def apply(self, world: State) -> None:
        fight = fight_of(world)
        if self.advance == "dislodge" and self.who:
            fight.stances[self.who].position = False
        elif self.advance == "cut_off":
            fight.cut_off = True
        elif self.advance == "reinforce":
            del fight.reserve[0]


@record
class RoundEnded(Event):
    type = "round_ended"
    round: int

    def apply(self, world: State) -> None:
        fight = fight_of(world)
        fight.round, fight.rout_tried, fight.parley_tried = self.round, False, False
        for stance in fight.stances.values():
            stance.levels, stance.acted, stance.sits_out = 0, False, False
            stance.stayed_clear = stance.fray == CLEAR
