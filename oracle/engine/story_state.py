"""What is true in the story. Its parts are frozen, so a fork shares them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Reversible, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, wraps
from itertools import compress, islice
from operator import not_
from typing import Annotated, Any, Literal, TypeVar, cast, get_args

from pydantic import Field

from oracle.engine.adventure import Adventure
from oracle.engine.changes import Plain
from oracle.engine.entities import (
    PARTY,
    AnyEntity,
    Entity,
    Fact,
    Faction,
    Person,
    Place,
    Promise,
    Thing,
)
from oracle.engine.record import record

E = TypeVar("E", bound=Entity)
T = TypeVar("T")
NOWHERE = Place("", "", traits=("unnamed",))
Table = Literal[
    "entities", "contents", "seen", "met", "last_seen", "facts", "promises", "clocks", "threads"
]
"""The parts of a story that grow with it. A fork shares each until one side changes it."""
_TABLES = frozenset(get_args(Table))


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
    id: str
    name: str
    size: int
    filled: int = 0
    ends: tuple[Plain, ...] = ()
    """What happens when it fills."""
    owner: str = ""
    """The id of the faction or person whose plan it is. Such a clock moves by itself."""
    cause: Literal["aim", "debt", "grudge"] = "aim"
    about: str = ""
    """The id of the promise that is overdue, or of whatever the plan is aimed at."""
    steps: tuple[str, ...] = ()
    """What the player has said will happen at each step."""
    pace: int = 4
    """Days to a step."""
    moved: int = 0
    """The day from which its next step is counted."""
    met: int = 0
    """How many of its steps the party has met the results of."""
    due: int = 0
    """The day that has been set for it. It does not come to pass before then."""

    def __str__(self) -> str:
        return f"{self.name} {self.filled}/{self.size}"


@record
class Quest:
    """An adventure, and how far the party has come in it."""

    adventure: Adventure
    known: tuple[str, ...] = ()
    """The clues, revelations, triggers and given words that hold, in the order they came."""
    marks: frozenset[str] = frozenset()
    """What play keeps track of besides, such as "talked marta"."""
    moved: tuple[tuple[str, str], ...] = ()
    """Clues whose holder was lost, each with the place where it can be found instead."""
    time: int = 0
    idle: int = 0
    """Turns in a row that found nothing new."""
    fighting: str = ""
    """The trigger whose fight is under way."""
    ending: str | None = None
    over: bool = False
    aside: bool = False
    """It is a delve that the party has left for now."""


@cache
def _open_play() -> Quest:
    return Quest(Adventure.model_construct(title="Open play", start=""))


def backwards(table: Iterable[T]) -> Iterator[T]:
    """`reversed` for a story's tables, which are typed as mappings so that only `edit` writes."""
    return reversed(cast("Reversible[T]", table))


def _kept_in(part: str, work: Callable[["Story"], T]) -> Callable[["Story"], T]:
    @wraps(work)
    def kept(story: "Story") -> T:
        if work not in (notes := getattr(story, part)):
            notes[work] = work(story)
        return cast("T", notes[work])

    return kept


def until_the_people_change(work: Callable[["Story"], T]) -> Callable[["Story"], T]:
    """Keeps a result that depends only on the people met. Callers must not change it."""
    return _kept_in("people_notes", work)


def until_the_facts_change(work: Callable[["Story"], T]) -> Callable[["Story"], T]:
    """The same, for one that depends only on the facts."""
    return _kept_in("fact_notes", work)


def until_anything_changes(
    work: Callable[["Story", str], list[T]],
) -> Callable[["Story", str], list[T]]:
    """Keeps what is found at a place or on a person, which one line asks for a dozen times.

    It may depend on the entities, the party, what has been seen and where play is.
    """

    @wraps(work)
    def kept(story: "Story", place: str) -> list[T]:
        if (key := (work, place, story.here)) not in (notes := story.place_notes):
            notes[key] = work(story, place)
        return list(notes[key])

    return kept


@dataclass(slots=True)
class Story:
    premise: str = ""
    lore: tuple[Lore, ...] = ()
    scenes: list[str] = field(default_factory=list)
    day: int = 1
    entities: Mapping[str, AnyEntity] = field(default_factory=dict)
    contents: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The ids of what is at each place, holder and container, so that play scans nothing."""
    party: dict[str, str] = field(default_factory=dict)
    """Each character's id, by their name."""
    seen: Mapping[str, None] = field(default_factory=dict)
    """The ids that the party knows of, the latest last."""
    met: Mapping[str, None] = field(default_factory=dict)
    """Those of them that are people."""
    last_seen: Mapping[str, str] = field(default_factory=dict)
    """For those who have moved out of the party's sight, where they were before."""
    here: str = ""
    """The id of the place where play is. Some of a split party are elsewhere."""
    came_from: str = ""
    visited: tuple[str, ...] = ()
    """The places entered since the latest adventure began."""
    facts: Mapping[str, Fact] = field(default_factory=dict)
    promises: Mapping[str, Promise] = field(default_factory=dict)
    clocks: Mapping[str, Clock] = field(default_factory=dict)
    threads: Mapping[str, bool] = field(default_factory=dict)
    """Each loose end, and whether it is still open."""
    counters: dict[str, int] = field(default_factory=dict)
    listener: str = ""
    """The id of who was last spoken to in this scene."""
    focus: str = ""
    """The id of what was last in hand or looked at, and so is "it" in the next line."""
    drawn: list[str] = field(default_factory=list)
    """The latest rows drawn from the story's tables, which are not drawn again soon."""
    wishes: tuple[str, ...] = ()
    """What the player has asked of the GM, out of character."""
    quest: Quest | None = None
    """The latest adventure, which may be over."""
    cast_from: str = ""
    """The premise whose plot an adventure has used."""
    places: frozenset[str] = frozenset()
    factions: frozenset[str] = frozenset()
    burning: tuple[str, ...] = ()
    """The ids of those, so that play scans nothing."""
    were_secret: tuple[str, ...] = ()
    """The ids of the facts that were secret when set down. Some may be known or gone by now."""
    people_notes: Annotated[dict[Any, Any], Field(exclude=True)] = field(
        default_factory=dict, compare=False, repr=False
    )
    """What `until_the_people_change` has kept. Forks share it until one of them drops it."""
    place_notes: Annotated[dict[Any, Any], Field(exclude=True)] = field(
        default_factory=dict, compare=False, repr=False
    )
    """The same, for `until_anything_changes`."""
    fact_notes: Annotated[dict[Any, Any], Field(exclude=True)] = field(
        default_factory=dict, compare=False, repr=False
    )
    """The same, for `until_the_facts_change`."""
    shared: Annotated[frozenset[str], Field(exclude=True)] = field(
        default=frozenset(), compare=False, repr=False
    )
    """The tables that another fork may be reading."""

    def fork(self) -> "Story":
        self.shared = _TABLES
        return replace(
            self,
            scenes=self.scenes.copy(),
            party=self.party.copy(),
            counters=self.counters.copy(),
            drawn=self.drawn.copy(),
        )

    def edit(self, table: Table) -> dict[str, Any]:
        """A table that can be changed without touching any other fork. Only events call this."""
        if table == "facts":
            self.fact_notes = {}
        if table in self.shared:
            self.shared -= {table}
            setattr(self, table, getattr(self, table).copy())
        return cast("dict[str, Any]", getattr(self, table))

    def get(self, key: str, kind: type[E]) -> E | None:
        entity = self.entities.get(key)
        return entity if isinstance(entity, kind) else None

    def the(self, key: str, kind: type[E]) -> E:
        """An entity that is known to exist."""
        entity = self.entities[key]
        assert isinstance(entity, kind)
        return entity

    def at(self, holder: str, kind: type[E]) -> Iterator[E]:
        """What is directly at a place, on a person or in a container, hidden or not."""
        found = (self.entities[key] for key in self.contents.get(holder, ()))
        return (entity for entity in found if isinstance(entity, kind))

    def put(self, entity: AnyEntity) -> None:
        """Add an entity, or replace it. Only events call this."""
        old = self.entities.get(entity.id)
        if not old or old.at != entity.at:
            self._unlist(old)
            if old and isinstance(entity, Person):
                self._follow(old, entity)
            if entity.at:
                self.edit("contents")[entity.at] = (*self.contents.get(entity.at, ()), entity.id)
        self.edit("entities")[entity.id], self.place_notes = entity, {}
        if entity.id in self.met:
            self.people_notes = {}
        if isinstance(entity, Place) and entity.id not in self.places:
            self.places |= {entity.id}
        if isinstance(entity, Faction):
            self.factions |= {entity.id}
        if entity.is_("burning") != (entity.id in self.burning):
            others = tuple(key for key in self.burning if key != entity.id)
            self.burning = (*others, entity.id) if entity.is_("burning") else others

    def see(self, key: str) -> None:
        """The party comes to know of an entity. Only events call this."""
        if key not in self.seen:
            self.edit("seen")[key], self.place_notes = None, {}

    def enlist(self, name: str, key: str) -> None:
        self.party[name], self.place_notes = key, {}
        self.unmeet(key)
        self.see(key)

    def discharge(self, name: str) -> None:
        self.party.pop(name, None)
        self.place_notes = {}

    def meet(self, key: str) -> None:
        """A person becomes the latest that the party has met. Only events call this."""
        self.unmeet(key)
        self.edit("met")[key], self.people_notes = None, {}

    def unmeet(self, key: str) -> None:
        if key in self.met:
            del self.edit("met")[key]
            self.people_notes = {}

    def _follow(self, old: Entity, new: Person) -> None:
        if self.here in (old.at, new.at) or self.is_character(new.id):
            self.edit("last_seen").pop(new.id, None)
        elif new.id in self.seen:
            self.edit("last_seen").setdefault(new.id, old.at)

    def remove(self, key: str) -> None:
        self._unlist(self.edit("entities").pop(key))
        self.edit("seen").pop(key, None)
        self.unmeet(key)
        self.place_notes = {}
        self.places -= {key}
        self.factions -= {key}
        self.burning = tuple(each for each in self.burning if each != key)

    def _unlist(self, entity: Entity | None) -> None:
        if entity and entity.at:
            others = filter(entity.id.__ne__, self.contents[entity.at])
            self.edit("contents")[entity.at] = tuple(others)

    def note(self, text: str, question: str = "") -> None:
        """Put on record what an event has shown the party."""
        key, about = self.fact_id(), (self.here,) if question and self.here else ()
        self.edit("facts")[key] = Fact(key, text, about, (PARTY,), question=question)

    def set_down(self, fact: Fact) -> None:
        """Add a fact, or replace it. It is then the latest. Only events call this."""
        self.edit("facts").pop(fact.id, None)
        self.edit("facts")[fact.id] = fact
        is_secret = PARTY not in fact.known_by or fact.id.startswith("secret")
        if is_secret or fact.id in self.were_secret:
            self.were_secret = (*(key for key in self.were_secret if key != fact.id), fact.id)

    def fact_id(self) -> str:
        number = len(self.facts) + 1
        while f"fact-{number}" in self.facts:
            number += 1
        return f"fact-{number}"

    @property
    def spot(self) -> Place:
        return self.get(self.here, Place) or NOWHERE

    @property
    def place(self) -> str:
        """The name of where play is, if the story has given it one."""
        return "" if self.spot.has("unnamed") else self.spot.name

    @property
    def scene(self) -> str:
        return self.scenes[-1] if self.scenes else ""

    @property
    def open_threads(self) -> list[str]:
        return [text for text, is_open in self.threads.items() if is_open]

    @property
    @until_the_people_change
    def people(self) -> Mapping[str, Person]:
        """Those whom the party knows of, by name, the latest last."""
        people = cast("Iterator[Person]", map(self.entities.__getitem__, self.met))
        return {person.name: person for person in people}

    def latest_people(self, most: int) -> list[Person]:
        """The last so many that were met, the latest last."""
        latest = [self.the(key, Person) for key in islice(backwards(self.met), most)]
        return list({person.name: person for person in reversed(latest)}.values())

    @property
    @until_the_people_change
    def living(self) -> Sequence[Person]:
        return [person for person in self.people.values() if person.present]

    @property
    @until_the_people_change
    def dead(self) -> Sequence[str]:
        """The names of those whom the party knows of, the latest met last."""
        return [name for name, person in self.people.items() if "dead" in person.states]

    @property
    def known_places(self) -> list[Place]:
        """The latest that the party was reminded of comes last."""
        keys = filter(self.places.__contains__, self.seen)
        return [each for key in keys if (each := self.get(key, Place))]

    @property
    def known_factions(self) -> list[Faction]:
        """The latest that the party was reminded of comes last."""
        keys = filter(self.factions.__contains__, self.seen) if self.factions else ()
        return [each for key in keys if (each := self.get(key, Faction))]

    @property
    def known_facts(self) -> list[Fact]:
        """All the facts less the few secrets, which is far quicker than asking each."""
        if not (secrets := {fact.id for fact in self.secrets}):
            return list(self.facts.values())
        return list(compress(self.facts.values(), map(not_, map(secrets.__contains__, self.facts))))

    def last_known(self, most: int) -> list[Fact]:
        """The end of `known_facts`, found without reading the rest."""
        known = (fact for fact in backwards(self.facts.values()) if fact.is_known)
        return list(islice(known, most))[::-1]

    def latest_facts(self, most: int) -> list[Fact]:
        """The known ones among the last so many, so that a long campaign slows nothing."""
        latest = islice(backwards(self.facts.values()), most)
        return [fact for fact in latest if fact.is_known][::-1]

    @property
    def settled(self) -> list[Fact]:
        """The known facts that are worth listing: not the record of each small deed."""
        return [fact for fact in self.known_facts if fact.question != "deed" or fact.lie]

    @property
    def once_secret(self) -> list[Fact]:
        """The secrets, whether or not they have come out."""
        return [self.facts[key] for key in self.were_secret if key in self.facts]

    @property
    def secrets(self) -> list[Fact]:
        return [fact for fact in self.once_secret if PARTY not in fact.known_by]

    def is_character(self, key: str) -> bool:
        return key in self.party.values()

    def gear_of(self, key: str) -> list[str]:
        return [thing.label for thing in self.at(key, Thing)]

    @property
    def questing(self) -> Quest | None:
        return self.quest if self.quest and not (self.quest.over or self.quest.aside) else None

    @property
    def plot(self) -> Quest:
        """The adventure under way. Open play is one with no rules yet."""
        return self.questing or _open_play()

    @property
    def open_delve(self) -> Quest | None:
        """An adventure that is a delve and is not over, whether or not the party is in it."""
        quest = self.quest
        return quest if quest and quest.adventure.kind == "delve" and not quest.over else None

    @property
    def in_a_delve(self) -> bool:
        return bool(self.open_delve and self.questing)
