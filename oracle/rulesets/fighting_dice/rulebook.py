"""The rules' data, as `rules/fighting-dice/` and players' files give it."""

from dataclasses import field
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from oracle.engine.record import record
from oracle.engine.shapes import D6, Positive, Stat, Strict, check_dice
from oracle.rulesets.mercy import Switches

Nature = Literal["mundane", "uncanny", "mind", "death", "tide"]
Potential = Literal["iron fist", "spit blood", "firestoker"]
Power = Literal["battle inside the mind", "challenge death", "fight the tide"]
Ability = Literal[
    "potential", "hold-the-line", "duel", "try-me", "master-and-apprentice", "power", "takedown"
]
Mishap = Literal["break", "damage", "blinded", "bristling", "injured", "winded"]
Face = Annotated[int, Field(ge=0, le=7)]
"""A threshold on a d6. Beyond its faces, it means always or never."""
Words = tuple[str, ...]

MOST_FD = 50


@record
class FoeKind(Strict):
    """A kind of foe."""

    hd: Positive
    damage: Stat | str | None = None
    """Left out, it follows from the HD."""
    nature: Nature = "mundane"
    armored: bool = False
    """Fists and makeshift weapons are no use against it."""
    weak_to: Words = ()
    """The means that equip someone against an uncanny foe."""
    lore: str = ""
    attacks: Words = ()

    def __post_init__(self) -> None:
        check_dice(self.damage or 0)


@record
class Characters(Strict):
    hp: Positive
    hp_per_template: Stat
    fd: Annotated[int, Field(ge=0, le=10)]
    fd_per_template: Annotated[int, Field(ge=0, le=5)]
    shield: Stat
    skills: Annotated[Words, Field(min_length=1)]


@record
class Heroics(Strict):
    templates: Annotated[tuple[tuple[Ability, ...], ...], Field(min_length=1, max_length=8)]
    powers: dict[Nature, Power]
    spit_blood_dice: Annotated[int, Field(ge=1, le=MOST_FD)]
    duel_gp: Positive
    season: Positive


@record
class Rolls(Strict):
    spent_on: Face
    risky_on: Face
    risky_at_worst: Face
    danger: str
    short_rest: str
    injuries: D6
    price: D6

    def __post_init__(self) -> None:
        check_dice(self.danger)
        check_dice(self.short_rest)


@record
class Mishaps(Strict):
    table: Annotated[tuple[Mishap, ...], Field(min_length=6, max_length=6)]
    damage: str
    blinds_foe_on: Face
    fight_on: Face

    def __post_init__(self) -> None:
        check_dice(self.damage)


@record
class Band(Strict):
    from_hd: Positive
    damage: str

    def __post_init__(self) -> None:
        check_dice(self.damage)


@record
class Stature(Strict):
    hd: Positive
    like: Words = ()


@record
class Bane(Strict):
    """What the house GM takes to harm uncanny foes with one of these words in their name."""

    foes: Words
    weak_to: Words


@record
class Means(Strict):
    """The words by which the house GM judges who is equipped."""

    arms: Words
    makeshift: Words
    makeshift_up_to: Stat
    armored: Words
    helpless: Words
    magic: Words
    at_hand: Words
    banes: tuple[Bane, ...]
    natures: dict[Nature, Words]


@record
class Rulebook(Strict):
    ruleset: Literal["fighting-dice"]
    characters: Characters
    hero: Heroics
    armor: dict[str, Stat]
    rolls: Rolls
    mishaps: Mishaps
    foe_damage: Annotated[tuple[Band, ...], Field(min_length=1)]
    dangers: dict[Literal["easy", "fair", "deadly"], Annotated[float, Field(gt=0, le=20)]]
    statures: dict[str, Stature]
    means: Means
    foes: dict[str, FoeKind]
    house: Switches = field(default_factory=Switches)

    def damage(self, kind: FoeKind) -> str:
        if kind.damage is not None:
            return str(kind.damage)
        reached = [band for band in self.foe_damage if band.from_hd <= kind.hd]
        return max(reached or self.foe_damage[:1], key=lambda band: band.from_hd).damage

    def abilities(self, templates: int) -> list[Ability]:
        return [ability for template in self.hero.templates[:templates] for ability in template]


@cache
def _reader() -> TypeAdapter[Rulebook]:
    return TypeAdapter(Rulebook)


def read_rulebook(data: dict[str, Any]) -> Rulebook:
    return _reader().validate_python(data)
