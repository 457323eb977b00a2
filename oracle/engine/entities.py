"""What the world is made of: places, things, people and factions, and what is true of them.

All of it is frozen, so a fork of the world shares whatever it has not changed.
"""

from typing import Annotated, Literal

from pydantic import Field

from oracle.engine.amounts import Sum, pile
from oracle.engine.record import record

PARTY = "party"
"""Stands for all the characters, wherever an id can."""
HERE = "here"
STANDING_BACK = "standing back"
"""The state of a character who is in no fray when a fight begins."""
GROUP = "group of "
"""How the name of a person begins who stands for several."""
REPLY = "reply"
"""Begins the id of a fact that only says how someone met a question, and so answers no other."""
ESTABLISHED = "established"
"""The trait of whatever comes from the player's own setting."""
SCHEMER = "schemer"
"""The trait of a person who, like a faction, is never long without a plan."""
ATTITUDES = ("hostile", "wary", "neutral", "friendly", "devoted")
WRECKED = ("broken", "burning", "burnt")
CLOSED_DOWN = "closed down"
FASTENED = ("locked", "barred", "barricaded")
Fate = Literal["alive", "spared", "dead", "gone"]


@record
class Entity:
    id: str
    name: str
    at: str = ""
    """The id of its place, holder or container. With none, it is off stage."""
    called: tuple[str, ...] = ()
    text: str = ""
    texts: tuple[tuple[str, str], ...] = ()
    """Descriptions that stand in for `text` while a state holds, each after its state."""
    traits: tuple[str, ...] = ()
    """What it is: portable, scenery, container, door, light, burns and so on."""
    states: tuple[str, ...] = ()
    """How it is now: open, lit, broken, or any other word."""

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.called)

    def is_(self, *states: str) -> bool:
        """Whether it is in any of these states."""
        return bool(self.states) and any(map(self.states.__contains__, states))

    def has(self, *traits: str) -> bool:
        return bool(self.traits) and any(map(self.traits.__contains__, traits))


@record
class Way:
    """One side of the way between two places."""

    to: str
    called: tuple[str, ...] = ()
    direction: str = ""
    needs: tuple[str, ...] = ()
    door: str = ""
    text: str = ""
    """What bars it."""
    opens: str = ""
    """Told on first going through."""
    secret: bool = False
    barred: bool = False
    """By a deed, so that no key opens it."""
    days: int = 0


@record
class Place(Entity):
    kind: Literal["place"] = "place"
    ways: tuple[Way, ...] = ()
    shows: tuple[str, ...] = ()
    """The things that its text speaks of, so that a sentence can go when its thing does."""


@record
class Thing(Entity):
    kind: Literal["thing"] = "thing"
    count: int = 1
    unlimited: bool = False
    """It is a ware of which there are always more."""
    price: Sum | None = None
    key: str = ""
    """The id of what locks and unlocks it, or PARTY if they fastened it themselves."""
    code: str = ""
    part_of: str = ""
    """The id of the pile or stock that it was taken from."""

    @property
    def origin(self) -> str:
        """The id by which an adventure knows it."""
        return self.part_of or self.id

    @property
    def label(self) -> str:
        """As a list of gear has it: "7 candles", "sword (broken)"."""
        return pile(self.name, self.count) + (" (broken)" if self.is_("broken") else "")


@record
class Person(Entity):
    kind: Literal["person"] = "person"
    attitude: str = ""
    """Rolled at the first talk, and lasting."""
    want: str = ""
    ties: tuple[str, ...] = ()
    pronoun: str = ""
    strength: str = "fair"
    fights_as: str = ""
    """The kind of foe that they were first met as, whose numbers they keep."""
    memory: tuple[str, ...] = ()
    """What the party has done to them, such as "was threatened by Osk"."""
    talking: bool = False
    """They have been won over or worn down, and answer what they are asked."""
    serves: str = ""
    """The id of their faction."""
    home: str = ""
    """The id of the place that they will go back to, while they are out on an errand."""

    @property
    def fate(self) -> Fate:
        for fate in ("dead", "gone", "spared"):
            if fate in self.states:
                return fate
        return "alive"

    @property
    def present(self) -> bool:
        """They are alive, and still in the story."""
        return "dead" not in self.states and "gone" not in self.states

    def manner(self) -> str:
        """As much as it takes to give them a voice."""
        return "; ".join(filter(None, (self.text.rstrip("."), self.pronoun, *self.memory[-1:])))

    def card(self) -> str:
        """All that the party knows of them."""
        states = f" ({', '.join(self.states)})" if self.states else ""
        mood = (self.attitude, self.want and f"wants {self.want}") if self.present else ()
        known = "; ".join(
            filter(None, (self.text.rstrip("."), *self.ties, *mood, *self.memory[-3:]))
        )
        return f"{self.name}{states}: {known}" if known else self.name + states


@record
class Faction(Entity):
    kind: Literal["faction"] = "faction"
    attitude: str = "neutral"
    want: str = ""


AnyEntity = Annotated[Place | Thing | Person | Faction, Field(discriminator="kind")]


@record
class Fact:
    """A secret is a fact that the party does not know. A lie is one that is believed and false."""

    id: str
    text: str
    about: tuple[str, ...] = ()
    known_by: tuple[str, ...] = ()
    lie: bool = False
    shows: tuple[str, ...] = ()
    """The revelations for which it is evidence."""
    question: str = ""
    """What it answers: a thread, or something that was asked."""

    @property
    def is_known(self) -> bool:
        return PARTY in self.known_by


@record
class Promise:
    id: str
    debtor: str
    creditor: str
    text: str = ""
    sum: Sum | None = None
    """What is still owed."""
    due: int = 0
    """The last day for it, if there is one."""
