"""The typed changes by which the world is altered, whoever proposes them.

They are only data. `oracle.world.rules` checks them, and `oracle.world.apply` makes their events.
A model's reply and an adventure file spell them as here, with `op` naming the kind.
"""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field
from pydantic.json_schema import SkipJsonSchema

from oracle.engine.amounts import Written
from oracle.engine.entities import AnyEntity
from oracle.engine.record import record


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else [] if value is None else value


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else "" if value is None else value


def _as_a_fact(value: Any) -> Any:
    """What a clock ends in may be given in words."""
    return [{"op": "fact", "text": value}] if value and isinstance(value, str) else value or ()


def _in_days(value: Any) -> Any:
    return DAYS.get(value, value or None) if isinstance(value, str) else value


DAYS = {"hours": 0, "today": 0, "day": 1, "tomorrow": 1, "days": 3, "week": 7, "month": 30}
DAYS |= {"season": 90}
Id = Annotated[str, BeforeValidator(_lower)]
Ids = Annotated[tuple[Id, ...], BeforeValidator(_listed)]
Words = Annotated[tuple[str, ...], BeforeValidator(_listed)]
From = Annotated[Id, Field(alias="from")]


@record
class Add:
    """Brings in something new. A place's `at` is the place that it opens off."""

    id: Id
    kind: Literal["place", "thing", "person", "faction"]
    name: str
    at: Id = ""
    text: str = ""
    states: Ids = ()
    traits: Ids = ()
    called: Words = ()
    count: int = 1
    price: Written = None
    attitude: Id = ""
    want: str = ""
    ties: Words = ()
    pronoun: Id = ""
    strength: Literal["weak", "fair", "mighty"] = "fair"
    op: Literal["add"] = "add"


@record
class Move:
    """With a `count`, only so many of a pile go. With no `to`, it goes off stage."""

    id: Id
    to: Id = ""
    count: int = 0
    op: Literal["move"] = "move"


@record
class Set:
    id: Id
    add: Ids = ()
    drop: Ids = ()
    name: str = ""
    text: str = ""
    want: str = ""
    by: Id = ""
    """The key, or the person, that undoes a lock."""
    op: Literal["set"] = "set"


@record
class Remove:
    """It is destroyed, used up or settled."""

    id: Id
    count: int = 0
    how: SkipJsonSchema[str] = "uses up"
    """The verb on the receipt."""
    op: Literal["remove"] = "remove"


@record
class Fact:
    """With the id of one that stands, it only adds to who knows it."""

    text: str = ""
    id: Id = ""
    about: Ids = ()
    known_by: Ids = ("party",)
    lie: bool = False
    shows: Ids = ()
    question: SkipJsonSchema[str] = ""
    quiet: SkipJsonSchema[bool] = False
    """The prose tells it, so it needs no receipt."""
    op: Literal["fact"] = "fact"


@record
class Reveal:
    id: Id
    op: Literal["reveal"] = "reveal"


@record
class Way:
    """Opens or bars the way between two places, and makes it if there was none."""

    source: From
    to: Id
    open: bool = True
    text: str = ""
    span: Literal["", "day", "days", "week"] = ""
    by: Id = ""
    days: int = 0
    op: Literal["way"] = "way"


@record
class Attitude:
    id: Id
    shift: Literal["better", "worse"]
    op: Literal["attitude"] = "attitude"


@record
class Pay:
    source: From = ""
    to: Id = ""
    sum: Written = None
    toward: Id = ""
    """The promise that it pays off."""
    op: Literal["pay"] = "pay"


@record
class Promise:
    id: Id
    source: From
    to: Id
    text: str = ""
    sum: Written = None
    due: Annotated[int | None, BeforeValidator(_in_days)] = None
    """In days from now."""
    op: Literal["promise"] = "promise"


@record
class Time:
    span: Literal["hours", "day", "days", "week", "month", "season"]
    days: int = 0
    """How many, where the player or the story has said."""
    op: Literal["time"] = "time"


Plain = Annotated[
    Add | Move | Set | Remove | Fact | Reveal | Way | Attitude | Pay | Promise | Time,
    Field(discriminator="op"),
]
"""Those that need no rule set and no plot, so a clock or an author's trigger can hold them."""


@record
class Clock:
    """Starts a clock, or ticks the one with this id."""

    id: Id
    name: str = ""
    size: Literal["short", "long"] = "short"
    ends: Annotated[tuple[Plain, ...], BeforeValidator(_as_a_fact)] = ()
    owner: Id = ""
    """The faction or person whose plan it is."""
    op: Literal["clock"] = "clock"


@record
class Trigger:
    id: Id
    op: Literal["trigger"] = "trigger"


@record
class Accuse:
    id: Id
    op: Literal["accuse"] = "accuse"


@record
class Join:
    id: Id
    tag: str = ""
    op: Literal["join"] = "join"


@record
class Leave:
    id: Id
    op: Literal["leave"] = "leave"


@record
class Harm:
    id: Id
    size: Literal["light", "grave"] = "light"
    op: Literal["harm"] = "harm"


@record
class Fight:
    """`foes` are people by id, or the name of a kind, with or without its count."""

    foes: Words = ()
    size: Literal["few", "many", "mighty"] = "few"
    deadly: bool = False
    who: Ids = ()
    """The characters who fight, if the others stand back, as in a duel."""
    op: Literal["fight"] = "fight"


@record
class Command:
    line: str
    op: Literal["command"] = "command"


@record
class Bring:
    """Entities that are whole already, such as an adventure's or a character's gear."""

    entities: tuple[AnyEntity, ...]
    known: bool = False
    """The party knows of them, wherever they are."""


@record
class Equip:
    """New gear for a character, by their name, as a sheet would list it."""

    who: str
    labels: tuple[str, ...]


@record
class Revise:
    """An entity as it now is, for the parts that only the engine and the player may touch."""

    entity: AnyEntity
    news: str = ""


@record
class Count:
    """Sets one of the party's counters."""

    name: str
    total: int


Proposed = Annotated[
    Add | Move | Set | Remove | Fact | Reveal | Way | Attitude | Pay | Promise | Time
    | Clock | Trigger | Accuse | Join | Leave | Harm | Fight | Command,
    Field(discriminator="op"),
]  # fmt: skip
"""Those that a GM may propose."""
Change = Proposed | Bring | Equip | Revise | Count


@record
class Outcome:
    """One branch of a roll, fixed before the die. `means` gives the stakes, for the card."""

    means: str = ""
    changes: tuple[Change, ...] = ()
