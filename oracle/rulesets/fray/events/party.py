"""What happens to a character."""

from typing import Literal

from oracle.engine import events
from oracle.engine.events import Event
from oracle.engine.record import record
from oracle.engine.world import fight_of
from oracle.rulesets.fray.state import CLEAR, Fighter, Stance, State

Cause = Literal["fray", "ambush", "flight", "special", "condition", "left behind", "mishap"]


@record
class Joined(events.Joined[Fighter]):
    character: Fighter

    def apply(self, world: State) -> None:
        events.Joined.apply(self, world)
        if world.fight:
            world.fight.stances[self.character.name] = Stance()


@record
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


@record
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


@record
class WentDown(Event):
    type = "went_down"
    who: str
    dead: bool

    def apply(self, world: State) -> None:
        stance = fight_of(world).stances[self.who]
        stance.fray, stance.position = CLEAR, False


@record
class Lapsed(Event):
    """A condition ends unremarked, since its character is down."""

    type = "lapsed"
    who: str
    condition: str

    def apply(self, world: State) -> None:
        world.named(self.who).conditions.remove(self.condition)


@record
class Healed(Event):
    type = "healed"
    who: str
    before: int
    after: int
    faces: tuple[int, ...] = ()

    def apply(self, world: State) -> None:
        world.named(self.who).force = self.after


@record
class Charmed(Event):
    type = "charmed"
    who: str
    charmer: str

    def apply(self, world: State) -> None:
        fight_of(world).charmers[self.who] = self.charmer


@record
class Stolen(Event):
    type = "stolen"
    who: str
    item: str
    thief: str

    def apply(self, world: State) -> None:
        fight_of(world).stolen.append((self.who, self.item))


@record
class Reclaimed(Event):
    type = "reclaimed"
    who: str
    face: int
    item: str


@record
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
