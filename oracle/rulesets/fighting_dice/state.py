"""Characters, their dice, and the fight."""

from dataclasses import dataclass, field

from oracle.engine.errors import Refusal
from oracle.engine.record import record
from oracle.engine.turn import Turn
from oracle.engine.world import Character, World
from oracle.rulesets.fighting_dice.rulebook import FoeKind, Nature, Potential, Power, Rulebook

BLINDED, BRISTLING, INJURED = CONDITIONS = ("blinded", "bristling", "injured")
KILLABLE = ("mundane", "uncanny")
"""Death, a nightmare and a prejudice are beaten, but leave no body."""
BROKEN = " (broken)"


@record
class Pool:
    """The Fighting Dice that a character holds."""

    own: int
    borrowed: int = 0
    """From a Firestoker, until spent or morning."""
    for_an_hour: int = 0
    """From a Firestoker who is winded."""
    winded: bool = False
    """None of them can be rolled for an hour."""

    @property
    def ready(self) -> int:
        return 0 if self.winded else self.own + self.borrowed + self.for_an_hour


@record
class Blow:
    """Damage that got past armor, and waits for the player to say how many FD meet it."""

    amount: int
    source: str = ""
    """The kind of foe, or empty for a danger."""
    weapon: str | None = None
    ruled: bool = False
    """A ruling found the character equipped for `source`."""


@dataclass(slots=True, kw_only=True)
class Hero(Character):
    """Any character. One with no templates is a Hero only by courtesy."""

    templates: int
    hp: int
    max_hp: int
    pool: Pool
    max_fd: int
    armor: str = "none"
    shield: bool = False
    """Carries a shield that is not in the gear list."""
    skill: str | None = None
    potential: Potential | None = None
    power: Power | None = None
    injuries: list[str] = field(default_factory=list)
    pupils: list[str] = field(default_factory=list)
    dead: bool = False
    beaten: bool = False
    """Has a defeat to pay for on waking."""
    rested_on: int = 0
    """The day of the last short rest."""
    blow: Blow | None = None

    @property
    def down(self) -> bool:
        return self.hp <= 0

    @property
    def tags(self) -> tuple[str, ...]:
        return (self.skill,) if self.skill else ()

    @property
    def can_come_round(self) -> bool:
        return not self.dead

    @property
    def fd(self) -> int:
        return self.pool.ready


@dataclass(slots=True)
class Foes:
    """All of one kind in a fight. A foe has no HP: it stands or it does not."""

    hd: int
    damage: str
    nature: Nature
    standing: int = 0
    fallen: int = 0
    stunned: int = 0
    """How many of the fallen are only knocked out."""
    blinded: bool = False
    """One of them is."""


@record
class Hold:
    foes: int
    actions: int
    """At 0 the line has given way, and the Hero may still break off freely."""


@record
class Feat:
    """An action as the GM remembers it, to tell an advantage from a trick played twice."""

    who: str
    text: str
    effect: str
    prospect: str
    target: str | None
    worked: bool


@dataclass(slots=True)
class Fight:
    foes: dict[str, Foes] = field(default_factory=dict)
    holds: dict[str, Hold] = field(default_factory=dict)
    feats: list[Feat] = field(default_factory=list)
    fleeing: dict[str, bool] | None = None
    """Once the party runs: who has yet to, and whether they are at risk."""

    def standing(self) -> dict[str, Foes]:
        """From the highest HD down; among equals, the first to arrive."""
        kinds = [(name, foes) for name, foes in self.foes.items() if foes.standing]
        return dict(sorted(kinds, key=lambda kind: -kind[1].hd))


State = World[Hero, Fight, FoeKind]
HeroTurn = Turn[State]


def standing(world: State) -> dict[str, Foes]:
    return world.fight.standing() if world.fight else {}


def counts(world: State) -> dict[str, int]:
    """How many of each kind stand, the strongest last."""
    return {kind: foes.standing for kind, foes in reversed(standing(world).items())}


def opponent(world: State, target: str | None) -> str:
    """The kind that answers an action: its target, else the highest-HD foe, else nobody."""
    return target or next(iter(standing(world)), "")


def living(world: State) -> list[Hero]:
    return [hero for hero in world.party if not hero.dead]


def check_up(hero: Hero) -> None:
    if hero.down:
        raise Refusal(f"{hero.name} is {'dead' if hero.dead else 'down'}.")


def is_shield(item: str) -> bool:
    return item.lower().endswith(("shield", "buckler"))


def protection(book: Rulebook, hero: Hero) -> int:
    shielded = hero.shield or any(map(is_shield, hero.gear))
    return book.armor.get(hero.armor, 0) + book.characters.shield * shielded


def threatened(world: State) -> tuple[Hero, Blow] | None:
    return next(((hero, hero.blow) for hero in world.party if hero.blow), None)
