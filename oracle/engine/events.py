"""Events, and those that every rule set shares.

An event holds an outcome with its after-values, so applying it rolls nothing and reads no rules.
Its `type` and fields are the log's format: they are added to, never renamed.
"""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from types import ModuleType
from typing import Any, ClassVar, Generic, Literal

from oracle.engine.names import capital, the
from oracle.engine.record import record
from oracle.engine.telling import Line, NarrationFact
from oracle.engine.world import AnyWorld, C, K

Outcome = Literal["victory", "defeat", "flight", "ended"]
RestKind = Literal["short", "night", "haven"]


@record
class Event:
    type: ClassVar[str]
    hidden: ClassVar[tuple[str, ...]] = ()
    """Fields that stay in the log, out of the player's sight."""
    aside: ClassVar[bool] = False
    """It is no move in the game, so it may come while a choice is waiting."""

    def apply(self, world: Any) -> None:
        """Change the world. An event that only records a roll changes nothing."""

    def lines(self) -> Iterator[Line]:
        """The mechanics, for the screen and the transcript."""
        yield from ()

    def narration(self) -> Iterator[NarrationFact]:
        """What a narrator is told."""
        yield from ()


def declared_in(*modules: ModuleType) -> dict[str, type[Event]]:
    return {
        kind.type: kind
        for module in modules
        for kind in vars(module).values()
        if isinstance(kind, type) and issubclass(kind, Event) and hasattr(kind, "type")
    }


@record
class Tried(Event):
    """A character tries something. The ruling was made before any die was rolled."""

    type = "tried"
    who: str
    text: str
    ruling: dict[str, Any]
    summary: str
    by: str

    def apply(self, world: AnyWorld) -> None:
        world.current = self.who
        world.last_tries[self.who] = (self.text, self.ruling)

    def lines(self) -> Iterator[Line]:
        yield Line("@", f"({self.who}) {self.text or self.summary}")


@record
class Overrode(Event):
    """The player, as GM, made the changes that follow."""

    type = "overrode"
    text: str

    def lines(self) -> Iterator[Line]:
        yield Line("note", f"override: {self.text}")


@record
class Offered(Event):
    """Something that the player may do next. It lapses when the game moves on."""

    type = "offered"
    label: str
    command: str
    """One line, or several."""


@record
class Joined(Event, Generic[C]):
    type = "joined"
    character: C

    def apply(self, world: AnyWorld) -> None:
        world.party.append(deepcopy(self.character))

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"{self.character.name} joins the party")


@record
class KindLearned(Event, Generic[K]):
    """A kind of foe that the bestiary lacks, or has with other numbers."""

    type = "kind_learned"
    name: str
    kind: K

    def apply(self, world: AnyWorld) -> None:
        world.kinds[self.name] = self.kind


@record
class Left(Event):
    type = "left"
    who: str

    def apply(self, world: AnyWorld) -> None:
        world.former = world.former | {self.who: world.named(self.who)}
        world.party.remove(world.named(self.who))
        world.last_tries.pop(self.who, None)
        world.story.discharge(self.who)

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"{self.who} leaves the party")


@record
class MissedTheFight(Event):
    type = "missed_the_fight"
    who: str

    def apply(self, world: AnyWorld) -> None:
        world.far_off = (*world.far_off, character := world.named(self.who))
        world.party.remove(character)

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"{self.who} is days away, and has no part in the fight")


@record
class Described(Event):
    type = "described"
    who: str
    about: str
    pronouns: str = ""

    def apply(self, world: AnyWorld) -> None:
        character = world.named(self.who)
        character.about, character.pronouns = self.about, self.pronouns or character.pronouns


@record
class ConditionGained(Event):
    type = "condition_gained"
    who: str
    condition: str

    def apply(self, world: AnyWorld) -> None:
        conditions = world.named(self.who).conditions
        if self.condition not in conditions:
            conditions.append(self.condition)

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"{self.who} is {self.condition}")

    def narration(self) -> Iterator[NarrationFact]:
        fact = f"{self.who} is now {self.condition}."
        yield NarrationFact(f"gains_{self.condition}", fact, {"who": self.who}, hurt=(self.who,))


@record
class ConditionLost(Event):
    type = "condition_lost"
    who: str
    condition: str

    def apply(self, world: AnyWorld) -> None:
        world.named(self.who).conditions.remove(self.condition)

    def lines(self) -> Iterator[Line]:
        yield Line("=>", f"{self.who} is no longer {self.condition}")


@record
class Lost(Event):
    """Gear is taken from a character against their will. The change itself follows."""

    type = "gear_lost"
    who: str
    item: str

    def narration(self) -> Iterator[NarrationFact]:
        slots = {"who": self.who, "thing": the(self.item)}
        yield NarrationFact("loses", f"{self.who} loses {the(self.item)}.", slots)


@record
class FightEnded(Event):
    type = "fight_ended"
    outcome: Outcome
    slain: tuple[str, ...] = ()
    """The kinds of which at least one fell."""
    reason: str = ""
    spared: tuple[str, ...] = ()
    """The kinds of which at least one is alive, and in the party's hands."""

    def apply(self, world: AnyWorld) -> None:
        world.fight = None
        if world.far_off:
            order = list(world.story.party)
            everyone = (*world.party, *world.far_off)
            world.party, world.far_off = sorted(everyone, key=lambda c: order.index(c.name)), ()
        world.arena = replace(world.arena, marks=(), sparing=False)

    def lines(self) -> Iterator[Line]:
        words = {"flight": "The party gets away", "ended": "The fight ends"}
        ending = words.get(self.outcome, capital(self.outcome))
        yield Line("->", f"{ending}: {self.reason}" if self.reason else f"{ending}.")

    def narration(self) -> Iterator[NarrationFact]:
        fact = {
            "victory": "The fight is won. No foe is left standing.",
            "defeat": "The fight is lost. Nobody in the party is left standing.",
            "flight": "Those still on their feet get away, and the fight is over.",
            "ended": f"The fight stops. {self.reason}",
        }
        yield NarrationFact(self.outcome, fact[self.outcome])


@record
class PricePaid(Event):
    """What a defeat costs those who wake from it."""

    type = "price_paid"
    face: int
    price: str

    def apply(self, world: AnyWorld) -> None:
        world.story.note(f"After a defeat, the party was {self.price}.")

    def lines(self) -> Iterator[Line]:
        yield Line("d:", f"the price of defeat, d6 {self.face} -> {self.price}")

    def narration(self) -> Iterator[NarrationFact]:
        yield NarrationFact(self.price.replace(" ", "_"), f"The party wakes later, {self.price}.")


@record
class Rested(Event):
    type = "rested"
    kind: RestKind
    day: int

    def apply(self, world: AnyWorld) -> None:
        world.story.day = self.day

    def lines(self) -> Iterator[Line]:
        words = {"short": "A short rest", "night": "A night's rest", "haven": "A week in a haven"}
        yield Line("->", f"{words[self.kind]} (day {self.day})")

    def narration(self) -> Iterator[NarrationFact]:
        words = {"short": "for a short while", "night": "for the night", "haven": "in a safe place"}
        yield NarrationFact(f"rest_{self.kind}", f"The party rests {words[self.kind]}.")


@record
class EncounterRolled(Event):
    type = "encounter_rolled"
    face: int
    met: bool

    def lines(self) -> Iterator[Line]:
        result = "something comes" if self.met else "undisturbed"
        yield Line("d:", f"encounter, d6 {self.face} -> {result}")
