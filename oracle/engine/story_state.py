"""What is true in the story. Its parts are frozen, so a fork shares them."""

from dataclasses import dataclass, field, replace
from typing import Literal

Fate = Literal["alive", "spared", "dead", "gone"]


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    about: str = ""
    attitude: str = ""
    """Rolled at the first talk, with `want`, and lasting."""
    want: str = ""
    fate: Fate = "alive"

    @property
    def present(self) -> bool:
        return self.fate in ("alive", "spared")

    def card(self) -> str:
        """All that is known of them."""
        fate = "" if self.fate == "alive" else f" ({self.fate})"
        mood = (self.attitude, self.want and f"wants {self.want}") if self.present else ()
        known = "; ".join(filter(None, (self.about, *mood)))
        return f"{self.name}{fate}: {known}" if known else self.name + fate


@dataclass(frozen=True, slots=True)
class Lore:
    """Something true of the player's setting, which is recalled when one of its `keys` comes up."""

    text: str
    keys: tuple[str, ...] = ()
    name: str = ""
    also: tuple[str, ...] = ()
    """If there are any, one of these must come up too."""
    always: bool = False

    def card(self) -> str:
        return " ".join(f"{self.name}: {self.text}".removeprefix(": ").split())


@dataclass(frozen=True, slots=True)
class Clock:
    name: str
    size: int
    filled: int = 0

    def __str__(self) -> str:
        return f"{self.name} {self.filled}/{self.size}"


@dataclass(frozen=True, slots=True)
class Room:
    """One step of a delve, drawn when the delve is made and shown when it is reached."""

    kind: Literal["foes", "hazard", "find", "stranger", "sign", "climax"]
    title: str
    look: str
    detail: str = ""
    """The hazard or the stranger."""
    side: str = ""
    """A side way that leads off it: what is seen, a bar, and what taking it is called."""


@dataclass(frozen=True, slots=True)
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
    def delving(self) -> Delve | None:
        return self.delve if self.delve and self.delve.inside else None
