"""What is true in the story. Its parts are frozen, so a fork shares them."""

from dataclasses import dataclass, field, replace
from typing import Literal

from oracle.engine.adventure import PARTY, Adventure, Entry, Place, Thing
from oracle.engine.record import record

Fate = Literal["alive", "spared", "dead", "gone"]


@record
class Person:
    name: str
    about: str = ""
    attitude: str = ""
    """Rolled at the first talk, with `want`, and lasting."""
    want: str = ""
    fate: Fate = "alive"
    at: str = ""
    """Their place. Until they have come on the scene, they are wherever they are wanted."""
    role: str = ""
    """Their id in the adventure under way."""
    called: tuple[str, ...] = ()
    pronoun: str = ""
    strength: str = "fair"
    memory: tuple[str, ...] = ()
    """What the party has done to them, such as "was threatened by Osk"."""
    talking: bool = False
    """They have been won over or worn down, and answer what they are asked."""

    @property
    def key(self) -> str:
        """The `at` of the things that they hold."""
        return self.role or self.name.lower()

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.called)

    @property
    def present(self) -> bool:
        return self.fate in ("alive", "spared")

    def manner(self) -> str:
        """As much as it takes to give them a voice."""
        known = (self.about.rstrip("."), self.pronoun, *self.memory[-1:])
        return "; ".join(filter(None, known))

    def card(self) -> str:
        """All that is known of them."""
        fate = "" if self.fate == "alive" else f" ({self.fate})"
        mood = (self.attitude, self.want and f"wants {self.want}") if self.present else ()
        known = "; ".join(filter(None, (self.about, *mood, *self.memory[-3:])))
        return f"{self.name}{fate}: {known}" if known else self.name + fate


@record
class Lore:
    """Something true of the player's setting, which is recalled when one of its `keys` comes up."""

    text: str
    keys: tuple[str, ...] = ()
    name: str = ""
    also: tuple[str, ...] = ()
    """If there are any, one of these must come up too."""
    always: bool = False
    also_all: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    unless_all: tuple[str, ...] = ()
    inside_words: bool = False
    match_case: bool = False
    chance: int = 100
    """In a hundred, on each turn."""
    after: int = 0
    """The first turn on which it can come up."""
    every: int = 1

    def card(self) -> str:
        return " ".join(f"{self.name}: {self.text}".removeprefix(": ").split())


@record
class Clock:
    name: str
    size: int
    filled: int = 0

    def __str__(self) -> str:
        return f"{self.name} {self.filled}/{self.size}"


@record
class Room:
    """One step of a delve, drawn when the delve is made and shown when it is reached."""

    kind: Literal["foes", "hazard", "find", "stranger", "sign", "climax"]
    title: str
    look: str
    detail: str = ""
    """The hazard or the stranger."""
    side: str = ""
    """A side way that leads off it: what is seen, a bar, and what taking it is called."""


@record
class Delve:
    name: str
    hook: str
    goal: str
    prize: str
    dwellers: tuple[str, ...]
    master: str
    rooms: tuple[Room, ...]
    outside: str = ""
    """Where the party was before it went in."""
    depth: int = 0
    """How many rooms have been reached."""
    inside: bool = True
    obstacle: str = ""
    """The hazard that bars the way on, until someone has tried to pass it."""
    foes: str = ""
    """The foes that bar the way on, as `/fight` reads them."""
    restocked: int = 0
    """Groups that came back overnight, and have not been met."""
    alert: bool = False
    """The foes in the way have seen the party, so guile no longer gets past them."""
    side: str = ""
    """The side way that can be taken from here."""
    weakness: bool = False
    """The party knows something that makes the climax easier."""


@record
class Quest:
    """An adventure, and how far the party has come in it."""

    adventure: Adventure
    known: tuple[str, ...] = ()
    """The clues, revelations, triggers and given words that hold, in the order they came."""
    marks: frozenset[str] = frozenset()
    """What play keeps track of besides, such as "greeted marta"."""
    time: int = 0
    idle: int = 0
    """Turns in a row that found nothing new."""
    fighting: str = ""
    """The trigger whose fight is under way."""
    ending: str | None = None
    over: bool = False
    aside: bool = False
    """It is a delve that the party has left for now."""


@dataclass(slots=True)
class Story:
    premise: str = ""
    lore: tuple[Lore, ...] = ()
    scenes: list[str] = field(default_factory=list)
    place: str = ""
    day: int = 1
    people: dict[str, Person] = field(default_factory=dict)
    listener: str = ""
    """Who was last spoken to in this scene."""
    threads: dict[str, bool] = field(default_factory=dict)
    """Each loose end, and whether it is still open."""
    clocks: dict[str, Clock] = field(default_factory=dict)
    secrets: dict[str, str] = field(default_factory=dict)
    """Unrevealed, by the person or thread that holds them."""
    revealed: list[str] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)
    counters: dict[str, int] = field(default_factory=dict)
    delve: Delve | None = None
    drawn: list[str] = field(default_factory=list)
    """The latest rows drawn from the story's tables, which are not drawn again soon."""
    places: dict[str, Place] = field(default_factory=dict)
    here: str = ""
    """The id of the party's place, once there is one."""
    came_from: str = ""
    visited: tuple[str, ...] = ()
    things: dict[str, Thing] = field(default_factory=dict)
    holdings: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """The ids of the things at each place and person, so that a long campaign scans nothing."""
    focus: str = ""
    """What was last in hand or looked at, and so is "it" in the next line."""
    wishes: tuple[str, ...] = ()
    """What the player has asked of the GM, out of character."""
    quest: Quest | None = None
    """The latest adventure, which may be over."""
    cast_from: str = ""
    """The premise whose plot an adventure has used."""

    def fork(self) -> "Story":
        return replace(
            self,
            scenes=list(self.scenes),
            people=dict(self.people),
            threads=dict(self.threads),
            clocks=dict(self.clocks),
            secrets=dict(self.secrets),
            revealed=list(self.revealed),
            facts=list(self.facts),
            counters=dict(self.counters),
            drawn=list(self.drawn),
            places=dict(self.places),
            things=dict(self.things),
            holdings=dict(self.holdings),
        )

    @property
    def scene(self) -> str:
        return self.scenes[-1] if self.scenes else ""

    @property
    def open_threads(self) -> list[str]:
        return [text for text, is_open in self.threads.items() if is_open]

    @property
    def living(self) -> list[Person]:
        return [person for person in self.people.values() if person.present]

    @property
    def questing(self) -> Quest | None:
        return self.quest if self.quest and not (self.quest.over or self.quest.aside) else None

    @property
    def open_delve(self) -> Quest | None:
        """An adventure that is a delve and is not over, whether or not the party is in it."""
        quest = self.quest
        return quest if quest and quest.adventure.kind == "delve" and not quest.over else None

    @property
    def in_a_delve(self) -> bool:
        return bool(self.delving or (self.open_delve and self.questing))

    @property
    def spot(self) -> Place:
        return self.places.get(self.here) or Place(name=self.scene or self.place)

    @property
    def company(self) -> list[Person]:
        """The people who are here, the latest last."""
        return [p for p in self.living if p.at and p.at == self.here]

    @property
    def features(self) -> tuple[Entry, ...]:
        return () if self.delving else self.spot.features

    def features_here(self) -> list[str]:
        return [feature.name for feature in self.features]

    def things_at(self, holder: str) -> dict[str, Thing]:
        """What can be seen in a place or on a person, by id."""
        found = ((key, self.things[key]) for key in self.holdings.get(holder, ()))
        return {key: thing for key, thing in found if not thing.hidden}

    def set_thing(self, key: str, thing: Thing | None) -> None:
        old = self.things.get(key)
        if old and not (thing and thing.at == old.at):
            self.holdings[old.at] = tuple(k for k in self.holdings[old.at] if k != key)
        if thing and not (old and thing.at == old.at):
            self.holdings[thing.at] = (*self.holdings.get(thing.at, ()), key)
        if thing:
            self.things[key] = thing
        else:
            del self.things[key]

    @property
    def carried(self) -> dict[str, Thing]:
        return self.things_at(PARTY)

    @property
    def delving(self) -> Delve | None:
        return self.delve if self.delve and self.delve.inside else None
