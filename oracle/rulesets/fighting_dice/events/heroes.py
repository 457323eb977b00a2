"""What happens to characters."""

from collections.abc import Iterator
from typing import Literal

from oracle.engine.events import Event
from oracle.engine.names import listed, the
from oracle.engine.record import record
from oracle.engine.telling import Line
from oracle.rulesets.fighting_dice.rulebook import Potential, Power
from oracle.rulesets.fighting_dice.state import BROKEN, INJURED, Blow, State


@record
class SheetChanged(Event):
    """A template gained, a season's training, or a correction by the player."""

    type = "sheet_changed"
    who: str
    templates: int
    max_hp: int
    max_fd: int
    armor: str
    shield: bool
    skill: str | None
    potential: Potential | None
    power: Power | None
    news: str = ""

    def apply(self, world: State) -> None:
        hero = world.named(self.who)
        hero.templates, hero.max_hp, hero.max_fd = self.templates, self.max_hp, self.max_fd
        hero.armor, hero.shield = self.armor, self.shield
        hero.skill, hero.potential, hero.power = self.skill, self.potential, self.power

    def lines(self) -> Iterator[Line]:
        if self.news:
            yield Line("=>", f"{self.who} {self.news}")


@record
class Trained(Event):
    type = "trained"
    who: str
    pupil: str

    def apply(self, world: State) -> None:
        world.named(self.who).pupils.append(self.pupil)

    def lines(self) -> Iterator[Line]:
        yield Line("->", f"{self.who} trains {self.pupil} for a season")


@record
class DamageRolled(Event):
    type = "damage_rolled"
    who: str
    source: str
    detail: str
    armor: int
    amount: int

    def lines(self) -> Iterator[Line]:
        source = the(self.source) if self.source else "the danger"
        armor = f" - {self.armor} armor" if self.armor else ""
        yield Line(
            "d:", f"{source} against {self.who}, {self.detail}{armor} -> {self.amount} damage"
        )


@record
class Threatened(Event):
    """The blow hangs until the player answers it."""

    type = "threatened"
    who: str
    blow: Blow

    def apply(self, world: State) -> None:
        world.named(self.who).blow = self.blow


@record
class Soaked(Event):
    type = "soaked"
    who: str
    source: str
    amount: int
    stopped: int

    def apply(self, world: State) -> None:
        world.named(self.who).blow = None

    def lines(self) -> Iterator[Line]:
        if self.stopped:
            share = "it all" if self.stopped == self.amount else f"{self.stopped} of {self.amount}"
            yield Line("->", f"{self.who} stops {share}")


@record
class Hurt(Event):
    type = "hurt"
    who: str
    cause: Literal["blow", "mishap", "override"]
    source: str
    amount: int
    before: int
    after: int

    def apply(self, world: State) -> None:
        world.named(self.who).hp = self.after

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"{self.who} takes {self.amount}: HP {self.before} -> {self.after}")


@record
class Healed(Event):
    type = "healed"
    who: str
    before: int
    after: int
    detail: str = ""

    def apply(self, world: State) -> None:
        hero = world.named(self.who)
        hero.hp, hero.dead, hero.beaten = self.after, False, False

    def lines(self) -> Iterator[Line]:
        rolled = f" ({self.detail})" if self.detail else ""
        rises = " gets up" if self.before == 0 else ""
        yield Line("=>", f"{self.who}{rises}: HP {self.before} -> {self.after}{rolled}")


@record
class Breathed(Event):
    """The day's one healing short rest is used."""

    type = "breathed"
    who: str
    day: int

    def apply(self, world: State) -> None:
        world.named(self.who).rested_on = self.day


@record
class WentDown(Event):
    type = "went_down"
    who: str
    dead: bool

    def apply(self, world: State) -> None:
        world.named(self.who).dead = self.dead

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"{self.who} is {'dead' if self.dead else 'down'}")


@record
class Beaten(Event):
    type = "beaten"
    who: tuple[str, ...]

    def apply(self, world: State) -> None:
        for name in self.who:
            world.named(name).beaten = True


@record
class Injured(Event):
    type = "injured"
    who: str
    face: int
    injury: str

    def apply(self, world: State) -> None:
        hero = world.named(self.who)
        hero.injuries += [self.injury] * (self.injury not in hero.injuries)
        hero.conditions += [INJURED] * (INJURED not in hero.conditions)

    def lines(self) -> Iterator[Line]:
        yield Line("d:", f"injury, d6 {self.face} -> {self.who} has {self.injury}")


@record
class Mended(Event):
    type = "mended"
    who: str
    injuries: tuple[str, ...]

    def apply(self, world: State) -> None:
        hero = world.named(self.who)
        hero.injuries = []
        hero.conditions = [name for name in hero.conditions if name != INJURED]

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"{self.who} recovers from {listed(self.injuries) or 'injury'}")


@record
class Broke(Event):
    type = "broke"
    who: str
    item: str

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"{self.who} now has: {self.item}{BROKEN}")
