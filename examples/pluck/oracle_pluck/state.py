"""The numbers, who is in the game, and the events that change them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pydantic import BaseModel, PositiveFloat, PositiveInt

from oracle.engine.events import Event
from oracle.engine.names import counted
from oracle.engine.record import record
from oracle.engine.telling import Line, NarrationFact
from oracle.engine.world import Character, World, fight_of


class Kind(BaseModel, frozen=True, extra="forbid"):
    nerve: PositiveInt = 2
    bite: PositiveInt = 1


class Book(BaseModel):
    """`rules.toml` and `bestiary.toml`, with whatever the player's own files change."""

    hearts: PositiveInt
    knack: int
    opening: int
    targets: dict[str, int]
    dangers: dict[str, PositiveFloat]
    foes: dict[str, Kind]


@dataclass(slots=True, kw_only=True)
class Hero(Character):
    knacks: list[str]
    hearts: int

    @property
    def down(self) -> bool:
        return self.hearts <= 0

    @property
    def tags(self) -> tuple[str, ...]:
        return tuple(self.knacks)


@dataclass(slots=True)
class Fight:
    nerve: dict[str, list[int]] = field(default_factory=dict)
    """What each foe has left, by kind. A beaten foe stays in its list, at 0."""
    opening: bool = False


State = World[Hero, Fight, Kind]


@record
class Learned(Event):
    type = "learned"
    who: str
    knack: str

    def apply(self, world: State) -> None:
        world.named(self.who).knacks.append(self.knack)

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"{self.who} has a new knack: {self.knack}")


@record
class FightBegan(Event):
    type = "fight_began"  # The story sets the scene when it sees an event of this type.

    def apply(self, world: State) -> None:
        world.fight = Fight()


@record
class FoesCame(Event):
    type = "foes_came"
    name: str
    count: int
    kind: Kind

    def apply(self, world: State) -> None:
        world.kinds[self.name] = self.kind
        fight_of(world).nerve.setdefault(self.name, []).extend([self.kind.nerve] * self.count)

    def lines(self) -> Iterator[Line]:
        numbers = f"nerve {self.kind.nerve}, bite {self.kind.bite}"
        yield Line("=>", f"Foes: {counted(self.name, self.count)} ({numbers})")


@record
class Rolled(Event):
    type = "rolled"
    face: int
    needs: int

    def apply(self, world: State) -> None:
        if world.fight:
            world.fight.opening = False

    def lines(self) -> Iterator[Line]:
        result = "Success" if self.face >= self.needs else "Failure"
        yield Line("d:", f"d12 {self.face} vs {self.needs} -> {result}")


@record
class Opened(Event):
    type = "opened"

    def apply(self, world: State) -> None:
        fight_of(world).opening = True

    def lines(self) -> Iterator[Line]:
        yield Line("=>", "The party has an opening")


@record
class Struck(Event):
    type = "struck"
    name: str
    which: int
    left: int

    def apply(self, world: State) -> None:
        fight_of(world).nerve[self.name][self.which] = self.left

    def lines(self) -> Iterator[Line]:
        fate = f"has {self.left} nerve left" if self.left else "is beaten"
        yield Line("=>", f"{counted(self.name, 1)} {fate}")


@record
class HeartsSet(Event):
    type = "hearts_set"
    who: str
    before: int
    after: int

    def apply(self, world: State) -> None:
        world.named(self.who).hearts = self.after

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"{self.who}: hearts {self.before} -> {self.after}")

    def narration(self) -> Iterator[NarrationFact]:
        who = (self.who,)
        if not self.after:
            yield NarrationFact("out", f"{self.who} is knocked out.", {"who": self.who}, who, who)
        elif self.after < self.before:
            yield NarrationFact("pluck_hurt", f"{self.who} is hurt, but stays up.", hurt=who)


@record
class Told(Event):
    """What came of a deed, for the narrator. `kind` picks among the house GM's phrases."""

    type = "deed_told"
    kind: str
    text: str
    slots: dict[str, str]
    worked: bool | None = None
    deed: str = ""
    hurt: tuple[str, ...] = ()
    fell: tuple[str, ...] = ()

    def narration(self) -> Iterator[NarrationFact]:
        yield NarrationFact(
            self.kind, self.text, self.slots, self.hurt, self.fell, self.worked, self.deed
        )
