"""The rules' data, as `rules/fray/` and players' files give it. Pydantic checks it on load."""

import re
from collections.abc import Iterator
from dataclasses import field
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from oracle.engine import limits
from oracle.engine.errors import Misplaced
from oracle.engine.names import hint
from oracle.engine.record import record
from oracle.engine.shapes import D6, Positive, Stat, Strict, check_dice
from oracle.engine.slips import Choice
from oracle.rulesets.mercy import Switches

Difficulty = Literal["easy", "normal", "hard"]
End = Literal["weakest", "strongest"]
Column = Annotated[tuple[Choice, ...], Field(min_length=6, max_length=6)]
Chart = Annotated[tuple[Positive, ...], Field(min_length=1)]


@record
class Step(Strict):
    """One step of a Special Attack. Exactly one of the first seven fields says what it does."""

    roll: Annotated[int, Field(ge=2, le=100)] | None = None
    save: Difficulty | None = None
    damage: Stat | str | None = None
    regain: Stat | str | None = None
    steal: bool = False
    maim: bool = False
    condition: Choice | None = None
    table: dict[str, tuple["Step", ...]] = field(default_factory=dict)
    """After `roll`: the steps for each face, or range of faces."""
    against: str = ""
    fail: tuple["Step", ...] = ()
    """After `save`: what a failure brings."""
    otherwise: tuple["Step", ...] = ()
    """After `regain`: what happens if none of the kind is hurt."""

    def __post_init__(self) -> None:
        deeds = (self.roll, self.save, self.damage, self.regain, self.condition)
        if sum(deed is not None for deed in deeds) + self.steal + self.maim != 1:
            raise ValueError(
                "a step needs exactly one of roll, save, damage, regain, steal, maim and condition"
            )
        for part, needs in (("table", "roll"), ("fail", "save"), ("otherwise", "regain")):
            if getattr(self, part) and getattr(self, needs) is None:
                raise ValueError(f"'{part}' goes with '{needs}'")
        if self.save and not self.fail:
            raise ValueError("a save needs 'fail': the steps that follow a failure")
        faces = sorted(face for key in self.table for face in _faces(key))
        if self.roll and faces != list(range(1, self.roll + 1)):
            raise ValueError(f"the table must cover 1 to {self.roll}, each face once")
        for amount in (self.damage, self.regain):
            check_dice(amount or 0)

    def row(self, face: int) -> tuple["Step", ...]:
        return next(steps for key, steps in self.table.items() if face in _faces(key))


def _faces(key: str) -> range:
    if not (found := re.fullmatch(r"\s*([0-9]{1,3})\s*(?:[-–—]\s*([0-9]{1,3})\s*)?", key)):
        raise ValueError(f"'{key}' is not a face, or a range such as 1-3")
    return range(int(found[1]), int(found[2] or found[1]) + 1)


def walk(steps: tuple[Step, ...]) -> Iterator[Step]:
    """Every step that a special could come to."""
    for step in steps:
        yield step
        for branch in (step.fail, step.otherwise, *step.table.values()):
            yield from walk(branch)


@record
class FoeKind(Strict):
    """A kind of foe. A `level` stands in for whichever of `force` and `dmg` is left out."""

    force: Annotated[float, Field(ge=0.01, le=limits.STAT)] | None = None
    dmg: Stat | None = None
    level: Positive | None = None
    special: tuple[Step, ...] = ()
    lore: str = ""
    attacks: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.level is None and (self.force is None or self.dmg is None):
            raise ValueError("a foe needs a level, or both force and dmg")


@record
class House(Switches):
    zero_force: Literal["dead", "out"]
    advances: Literal["full", "story"]
    short_rest: Literal["to_half", "by_half"]


@record
class Levels(Strict):
    force: Chart
    dmg: Chart
    warrior_force: Chart
    warrior_dmg: Chart
    start: Positive

    def __post_init__(self) -> None:
        if len(self.force) != len(self.dmg) or len(self.warrior_force) != len(self.warrior_dmg):
            raise ValueError("force and dmg need the same number of levels")
        if not self.start <= len(self.warrior_force) <= len(self.force):
            raise ValueError("the warrior columns must reach start, and not pass the others")

    @property
    def highest(self) -> int:
        return len(self.warrior_force)

    def numbers(self, level: int, warrior: bool = False) -> tuple[int, int]:
        """FORCE and DMG."""
        if warrior:
            return self.warrior_force[level - 1], self.warrior_dmg[level - 1]
        return self.force[level - 1], self.dmg[level - 1]


@record
class Skills(Strict):
    points: Stat
    warrior_points: Stat
    per_level: Annotated[int, Field(ge=0, le=20)]
    highest: Positive
    broad: tuple[str, ...]


@record
class Armor(Strict):
    stops: Stat
    hampers: Stat


@record
class Columns(Strict):
    equal_within: Stat
    pierces_on: Positive
    advantage: Column
    equal: Column
    disadvantage: Column


@record
class Result(Strict):
    name: str
    inflicts: End | None = None
    takes: End | None = None
    advance: bool = False
    special: bool = False
    cancels: bool = False


@record
class Condition(Strict):
    ends: Literal["round", "fight", "haven", "never"] = "fight"
    levels: int = 0
    disadvantage: bool = False
    sits_out: bool = False
    damage: Stat = 0


@record
class Rolls(Strict):
    heal: str
    ambush: Difficulty
    flight: Difficulty
    encounter_on: Stat
    stolen: D6
    price: D6
    limbs: tuple[str, ...]

    def __post_init__(self) -> None:
        check_dice(self.heal)


@record
class Stature(Strict):
    level: Positive
    like: tuple[str, ...] = ()


@record
class Rulebook(Strict):
    ruleset: Literal["fray"]
    house: House
    levels: Levels
    skills: Skills
    targets: dict[Difficulty, Stat]
    armor: dict[str, Armor]
    fray: Columns
    results: dict[str, Result]
    conditions: dict[str, Condition]
    rolls: Rolls
    advance_weights: dict[Literal["dislodge", "isolate", "pull_in", "cut_off", "story"], Stat]
    dangers: dict[Literal["easy", "fair", "deadly"], Annotated[float, Field(gt=0, lt=1)]]
    statures: dict[str, Stature]
    foes: dict[str, FoeKind]

    def numbers(self, kind: FoeKind) -> tuple[float, int]:
        """A kind's full FORCE and its DMG."""
        force, dmg = self.levels.numbers(min(kind.level or 1, len(self.levels.force)))
        return kind.force or force, dmg if kind.dmg is None else kind.dmg


@cache
def _reader() -> TypeAdapter[Rulebook]:
    return TypeAdapter(Rulebook)


def read_rulebook(data: dict[str, Any]) -> Rulebook:
    tables = (data.get("results"), data.get("conditions"))
    choices = {name for table in tables if isinstance(table, dict) for name in table}
    book = _reader().validate_python(data, context=choices)
    for column in ("advantage", "equal", "disadvantage"):
        for result in getattr(book.fray, column):
            if result not in book.results:
                cause = f"There is no result '{result}'.{hint(result, list(book.results))}"
                raise Misplaced(cause, "fray", column)
    for name, kind in book.foes.items():
        if (kind.level or 1) > len(book.levels.force):
            cause = f"{name}: the level chart stops at {len(book.levels.force)}."
            raise Misplaced(cause, "foes", name, "level")
        for step in walk(kind.special):
            if step.condition and step.condition not in book.conditions:
                close = hint(step.condition, list(book.conditions))
                cause = f"{name}: there is no condition '{step.condition}'.{close}"
                raise Misplaced(cause, "foes", name, "special")
    return book
