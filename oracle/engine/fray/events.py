"""What can happen under the fray rules. `account.py` and `beats.py` put it into words."""

from bisect import insort
from copy import deepcopy
from dataclasses import dataclass
from typing import Literal

from oracle.engine.events import Event
from oracle.engine.fray.book import Kind
from oracle.engine.fray.state import CLEAR, Fight, Fighter, Rank, Stance, State, fight_of

Cause = Literal["fray", "ambush", "flight", "special", "condition", "left behind"]


@dataclass(frozen=True, slots=True)
class Joined(Event):
    type = "joined"
    character: Fighter

    def apply(self, world: State) -> None:
        world.party.append(deepcopy(self.character))
        if world.fight:
            world.fight.stances[self.character.name] = Stance()


@dataclass(frozen=True, slots=True)
class SheetChanged(Event):
    """A level gained, or a number corrected by the player."""

    type = "sheet_changed"
    who: str
    level: int
    force: int
    max_force: int
    dmg: int
    armor: str
    skills: dict[str, int]

    def apply(self, world: State) -> None:
        c = world.named(self.who)
        c.level, c.force, c.max_force, c.dmg = self.level, self.force, self.max_force, self.dmg
        c.armor, c.skills = self.armor, dict(self.skills)


@dataclass(frozen=True, slots=True)
class KindLearned(Event):
    type = "kind_learned"
    name: str
    kind: Kind

    def apply(self, world: State) -> None:
        world.kinds[self.name] = self.kind


@dataclass(frozen=True, slots=True)
class FightBegan(Event):
    type = "fight_began"

    def apply(self, world: State) -> None:
        world.fight = Fight({character.name: Stance() for character in world.party})


@dataclass(frozen=True, slots=True)
class FoesArrived(Event):
    type = "foes_arrived"
    kind: str
    count: int
    force: float
    dmg: int

    def apply(self, world: State) -> None:
        fight = fight_of(world)
        fight.ranks.setdefault(self.kind, Rank(self.force, self.dmg, len(fight.ranks), self.kind))
        fight.frays.setdefault(CLEAR, {}).setdefault(self.kind, []).extend(
            [self.force] * self.count
        )
        fight.arrived[self.kind] = fight.arrived.get(self.kind, 0) + self.count


@dataclass(frozen=True, slots=True)
class Reserved(Event):
    type = "reserved"
    wave: tuple[tuple[str, int], ...]

    def apply(self, world: State) -> None:
        fight_of(world).reserve.append(self.wave)


@dataclass(frozen=True, slots=True)
class FoesMoved(Event):
    type = "foes_moved"
    kind: str
    count: int
    source: int
    to: int
    most_hurt: bool = False
    """Which of them go: the most hurt, or else the least."""

    def apply(self, world: State) -> None:
        fight = fight_of(world)
        pack = fight.frays[self.source][self.kind]
        going = slice(self.count) if self.most_hurt else slice(-self.count, None)
        joined = fight.frays.setdefault(self.to, {}).setdefault(self.kind, [])
        joined[:] = sorted(joined + pack[going])
        del pack[going]
        fight.opened = max(fight.opened, self.to)
        _tidy(fight, self.source, self.kind)


def _tidy(fight: Fight, fray: int, kind: str) -> None:
    """`Fight.frays` holds no empty pack, and no fray without a pack."""
    if not fight.frays[fray][kind]:
        del fight.frays[fray][kind]
        if not fight.frays[fray]:
            del fight.frays[fray]


@dataclass(frozen=True, slots=True)
class Moved(Event):
    type = "moved"
    who: str
    to: int

    def apply(self, world: State) -> None:
        fight = fight_of(world)
        stance = fight.stances[self.who]
        stance.fray, stance.position, stance.stayed_clear = self.to, False, False
        fight.opened = max(fight.opened, self.to)


@dataclass(frozen=True, slots=True)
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


@dataclass(frozen=True, slots=True)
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
        if self.success and self.effect == "position":
            stance.position = True
        if self.success and self.effect == "withdraw":
            world.fight.cut_off = False
        if self.success and self.effect == "heal" and self.target:
            world.fight.stances[self.target].healed = True


@dataclass(frozen=True, slots=True)
class Shifted(Event):
    type = "shifted"
    who: str
    by: int
    levels: int

    def apply(self, world: State) -> None:
        fight_of(world).stances[self.who].levels = self.levels


@dataclass(frozen=True, slots=True)
class OddsSet(Event):
    type = "odds_set"
    round: int
    fray: int
    party: int
    foes: int
    odds: int
    """1 for advantage, 0 for equal odds, -1 for disadvantage."""


@dataclass(frozen=True, slots=True)
class FrayRolled(Event):
    type = "fray_rolled"
    who: str
    fray: int
    odds: int
    face: int
    result: str


@dataclass(frozen=True, slots=True)
class SatOut(Event):
    type = "sat_out"
    who: str
    fray: int


@dataclass(frozen=True, slots=True)
class FoesHit(Event):
    """Damage to one kind in one fray: its most hurt fall, and the next may be hurt."""

    type = "foes_hit"
    by: str
    fray: int
    kind: str
    fell: int
    before: float | None = None
    after: float | None = None

    def apply(self, world: State) -> None:
        fight = fight_of(world)
        pack = fight.frays[self.fray][self.kind]
        if self.fell:
            del pack[: self.fell]
            fight.slain[self.kind] = fight.slain.get(self.kind, 0) + self.fell
        if self.after is not None:
            pack[0] = self.after
        else:
            _tidy(fight, self.fray, self.kind)


@dataclass(frozen=True, slots=True)
class FoeRegained(Event):
    type = "foe_regained"
    fray: int
    kind: str
    faces: tuple[int, ...]
    before: float
    after: float

    def apply(self, world: State) -> None:
        pack = fight_of(world).frays[self.fray][self.kind]
        del pack[0]
        insort(pack, self.after)


@dataclass(frozen=True, slots=True)
class FoesLeft(Event):
    type = "foes_left"
    fray: int
    kind: str
    count: int

    def apply(self, world: State) -> None:
        fight = fight_of(world)
        del fight.frays[self.fray][self.kind][: self.count]
        _tidy(fight, self.fray, self.kind)


@dataclass(frozen=True, slots=True)
class FoesRemained(Event):
    """How many of each kind still stood when a fight ended without a victory."""

    type = "foes_remained"
    foes: tuple[tuple[str, int], ...]


@dataclass(frozen=True, slots=True)
class Hurt(Event):
    """A blow at a character. Armor may have stopped all of it."""

    type = "hurt"
    who: str
    source: str
    cause: Cause
    before: int
    after: int
    faces: tuple[int, ...] = ()
    """The armor die, or a special's damage dice."""
    excess: int = 0
    """Damage past 0 FORCE."""

    def apply(self, world: State) -> None:
        world.named(self.who).force = self.after


@dataclass(frozen=True, slots=True)
class WentDown(Event):
    type = "went_down"
    who: str
    dead: bool

    def apply(self, world: State) -> None:
        stance = fight_of(world).stances[self.who]
        stance.fray, stance.position = CLEAR, False


@dataclass(frozen=True, slots=True)
class Lapsed(Event):
    """A condition ends unremarked, since its character is down."""

    type = "lapsed"
    who: str
    condition: str

    def apply(self, world: State) -> None:
        world.named(self.who).conditions.remove(self.condition)


@dataclass(frozen=True, slots=True)
class Healed(Event):
    type = "healed"
    who: str
    before: int
    after: int
    faces: tuple[int, ...] = ()

    def apply(self, world: State) -> None:
        world.named(self.who).force = self.after


@dataclass(frozen=True, slots=True)
class Cancelled(Event):
    type = "cancelled"
    by: str
    what: Literal["special", "advance"]
    against: str


@dataclass(frozen=True, slots=True)
class SpecialStruck(Event):
    type = "special_struck"
    kind: str
    who: str


@dataclass(frozen=True, slots=True)
class SpecialWasted(Event):
    """It found nothing to do, such as a theft from someone who carries nothing."""

    type = "special_wasted"


@dataclass(frozen=True, slots=True)
class SpecialRolled(Event):
    type = "special_rolled"
    sides: int
    face: int


@dataclass(frozen=True, slots=True)
class Charmed(Event):
    type = "charmed"
    who: str
    charmer: str

    def apply(self, world: State) -> None:
        fight_of(world).charmers[self.who] = self.charmer


@dataclass(frozen=True, slots=True)
class Stolen(Event):
    type = "stolen"
    who: str
    item: str
    thief: str

    def apply(self, world: State) -> None:
        world.named(self.who).gear.remove(self.item)
        fight_of(world).stolen.append((self.who, self.item))


@dataclass(frozen=True, slots=True)
class Reclaimed(Event):
    type = "reclaimed"
    who: str
    face: int
    item: str

    def apply(self, world: State) -> None:
        world.named(self.who).gear.append(self.item)


@dataclass(frozen=True, slots=True)
class Maimed(Event):
    type = "maimed"
    who: str
    limb: str
    kind: str

    def apply(self, world: State) -> None:
        character = world.named(self.who)
        character.limbs_lost.append(self.limb)
        if "maimed" not in character.conditions:
            character.conditions.append("maimed")


@dataclass(frozen=True, slots=True)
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


@dataclass(frozen=True, slots=True)
class RoundEnded(Event):
    type = "round_ended"
    round: int

    def apply(self, world: State) -> None:
        fight = fight_of(world)
        fight.round, fight.rout_tried = self.round, False
        for stance in fight.stances.values():
            stance.levels, stance.acted, stance.sits_out = 0, False, False
            stance.stayed_clear = stance.fray == CLEAR
