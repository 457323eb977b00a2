"""What happens to the foes."""

from bisect import insort

from oracle.engine.events import Event
from oracle.engine.record import record
from oracle.engine.world import fight_of
from oracle.rulesets.fray.state import CLEAR, Fight, Rank, Stance, State


@record
class FightBegan(Event):
    type = "fight_began"

    def apply(self, world: State) -> None:
        world.fight = Fight({character.name: Stance() for character in world.party})


@record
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


@record
class Reserved(Event):
    type = "reserved"
    wave: tuple[tuple[str, int], ...]

    def apply(self, world: State) -> None:
        fight_of(world).reserve.append(self.wave)


@record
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
        fight.fell(self.source, self.kind, 0, None)


@record
class FoesHit(Event):
    """Damage to one kind in one fray: its most hurt fall, and the next may be hurt."""

    type = "foes_hit"
    by: str
    fray: int
    kind: str
    fell: int
    before: float | None = None
    after: float | None = None
    alive: bool = False
    """Those who fall are only knocked out."""

    def apply(self, world: State) -> None:
        fight = fight_of(world)
        fight.fell(self.fray, self.kind, self.fell, self.after)
        if self.fell:
            fight.slain[self.kind] = fight.slain.get(self.kind, 0) + self.fell
        if self.fell and self.alive:
            fight.stunned[self.kind] = fight.stunned.get(self.kind, 0) + self.fell


@record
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


@record
class FoesLeft(Event):
    type = "foes_left"
    fray: int
    kind: str
    count: int

    def apply(self, world: State) -> None:
        fight_of(world).fell(self.fray, self.kind, self.count, None)


@record
class FoesRemained(Event):
    """How many of each kind still stood when a fight ended without a victory."""

    type = "foes_remained"
    foes: tuple[tuple[str, int], ...]
