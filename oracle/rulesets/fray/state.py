"""Characters, foes and frays."""

from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from oracle.engine.turn import Turn
from oracle.engine.world import Character, World, fight_of
from oracle.rulesets.fray.rulebook import FoeKind

CHARMED = "charmed"
CLEAR = 0
"""In place of a fray's number: a character who is clear, or foes with nobody to fight."""

Pack = list[float]
"""The FORCE of each foe of one kind in one fray, the most hurt first."""


@dataclass(slots=True, kw_only=True)
class Fighter(Character):
    level: int
    warrior: bool
    force: int
    max_force: int
    dmg: int
    armor: str
    skills: dict[str, int]
    limbs_lost: list[str] = field(default_factory=list)
    tended: dict[str, int] = field(default_factory=dict)
    """The day on which this healer last tried each patient outside a fight."""

    @property
    def down(self) -> bool:
        return self.force <= 0

    @property
    def tags(self) -> tuple[str, ...]:
        return tuple(self.skills)


@dataclass(slots=True)
class Stance:
    """How one character stands in the fight."""

    fray: int = CLEAR
    levels: int = 0
    """Up or down, for this round."""
    position: bool = False
    acted: bool = False
    sits_out: bool = False
    stayed_clear: bool = False
    """Clear since the last round, and so free to flee."""
    healed: bool = False


class Rank(NamedTuple):
    """Sorts kinds from the weakest to the strongest."""

    force: float
    dmg: int
    order: int
    kind: str


@dataclass(slots=True)
class Fight:
    stances: dict[str, Stance]
    frays: dict[int, dict[str, Pack]] = field(default_factory=dict)
    """Each fray's foes by kind. The oldest fray has the lowest number."""
    ranks: dict[str, Rank] = field(default_factory=dict)
    opened: int = 0
    round: int = 0
    reserve: list[tuple[tuple[str, int], ...]] = field(default_factory=list)
    stolen: list[tuple[str, str]] = field(default_factory=list)
    charmers: dict[str, str] = field(default_factory=dict)
    """The kind that last charmed each character."""
    cut_off: bool = False
    rout_tried: bool = False
    arrived: dict[str, int] = field(default_factory=dict)
    slain: dict[str, int] = field(default_factory=dict)
    """Those knocked out count too, and are in `stunned` as well."""
    stunned: dict[str, int] = field(default_factory=dict)
    parley_tried: bool = False

    def standing(self) -> dict[str, Pack]:
        """The foes of all frays, by kind, from the weakest kind."""
        packs: dict[str, Pack] = {}
        for foes in self.frays.values():
            for kind, pack in foes.items():
                packs.setdefault(kind, []).extend(pack)
        return {kind: packs[kind] for kind in sorted(packs, key=self.ranks.__getitem__)}

    def counts(self) -> dict[str, int]:
        return {kind: len(pack) for kind, pack in self.standing().items()}

    def stands(self, kind: str) -> bool:
        for foes in self.frays.values():  # noqa: SIM110 - `any` is thrice as slow, and odds feel it.
            if kind in foes:
                return True
        return False

    def fell(self, fray: int, kind: str, count: int, after: float | None) -> None:
        """The most hurt of a kind are gone, and the next may be left with `after`."""
        pack = self.frays[fray][kind]
        del pack[:count]
        if after is not None:
            pack[0] = after
        elif not pack:
            # `frays` holds no empty pack, and no fray without a pack.
            del self.frays[fray][kind]
            if not self.frays[fray]:
                del self.frays[fray]

    def most_hurt(self, kind: str, near: str = "") -> int:
        """The fray that holds the most hurt foe of a kind. On a tie, the fray that `near` is in."""
        own = self.stances[near].fray if near else None
        holding = (fray for fray, foes in self.frays.items() if kind in foes)
        return min(holding, key=lambda fray: (self.frays[fray][kind][0], fray != own, fray))


State = World[Fighter, Fight, FoeKind]
FrayTurn = Turn[State]


def loyal(world: State) -> list[Fighter]:
    """Who is up and on the party's side."""
    return [c for c in world.party if c.force > 0 and CHARMED not in c.conditions]


def members(world: State, fray: int) -> list[Fighter]:
    stances = fight_of(world).stances
    return [c for c in loyal(world) if stances[c.name].fray == fray]


def turned(world: State, fray: int | None = None) -> list[Fighter]:
    """The charmed characters in a fray, or in the whole fight."""
    if not (world.fight and world.fight.charmers):
        return []
    return [
        c
        for c in world.party
        if CHARMED in c.conditions
        and c.force > 0
        and fray in (None, world.fight.stances[c.name].fray)
    ]


def exact(force: float) -> float:
    """FORCE without floating-point dust. Halves have none, and rounding is slow."""
    return round(force, 6) if force % 0.5 else force


def total(force: float) -> int:
    """A side's FORCE is rounded up, but not for floating-point dust."""
    return ceil(force - 5e-7)
