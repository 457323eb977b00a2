"""An adventure, as its file has it. Shipped, generated and imported ones are all this type."""

from collections.abc import Callable, Collection, Iterator
from typing import Annotated, Any, Literal, TypeVar

from pydantic import (
    VERSION,
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StringConstraints,
    WrapSerializer,
)

from oracle.engine import limits
from oracle.engine.changes import Plain


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str | dict) else value


def _at_commas(value: Any) -> Any:
    """`features = well, ruts` is two. A sentence keeps its commas, so this is only for names."""
    return (
        [part for part in value.split(",") if part.strip()]
        if isinstance(value, str)
        else _as_list(value)
    )


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _with_ops(planned: Any, write: Any) -> Any:
    """`op` has a default, and must be written even where defaults are left out."""
    return tuple({"op": each.op} | row for each, row in zip(planned, write(planned), strict=True))


def _under(key: str) -> BeforeValidator:
    """A bare word stands for a table with that one key."""
    return BeforeValidator(lambda value: {key: value} if isinstance(value, str) else value)


Many = BeforeValidator(_as_list)
Several = BeforeValidator(_at_commas)
AnyCase = BeforeValidator(_lower)
Text = Annotated[str, BeforeValidator(lambda v: " ".join(v.split()) if isinstance(v, str) else v)]
Name = Annotated[Text, StringConstraints(max_length=limits.NAME_CHARS)]
Id = Annotated[Name, AnyCase]
Ids = Annotated[tuple[Annotated[Text, AnyCase], ...], Several]
Names = Annotated[tuple[Text, ...], Several]
Words = Annotated[tuple[Text, ...], Many]
Roll = Annotated[Literal["", "easy", "normal", "hard"], AnyCase]
Attitude = Annotated[Literal["hostile", "wary", "neutral", "friendly", "devoted"], AnyCase]
Code = Annotated[Text, BeforeValidator(lambda v: str(v) if type(v) is int else v)]
Changes = Annotated[tuple[Plain, ...], Many, WrapSerializer(_with_ops)]
Direction = Literal["", "up", "down", "in", "out", "north", "south", "east", "west"]

# Before pydantic 2.14, a part that was built only inside another cannot be written out.
_NEEDS_REBUILDING = tuple(map(int, VERSION.split(".")[:2])) < (2, 14)


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, populate_by_name=True)

    def model_post_init(self, context: Any) -> None:
        if _NEEDS_REBUILDING and not self.__pydantic_complete__:
            type(self).model_rebuild()


class Entry(Part):
    name: Name = ""
    called: Names = ()
    text: Text = ""

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.called)


class Piece(Entry):
    """A place, a thing or a person: something that a deed can change."""

    traits: Ids = ()
    """With none, a thing has those that its name suggests."""
    states: Ids = ()
    when: dict[Id, Text] = {}
    """Its description while it is in a state."""


class Feature(Piece):
    key: Id = ""
    """The thing that locks and unlocks it."""
    code: Code = ""


class Exit(Part):
    to: Id
    called: Names = ()
    """The way itself, such as "the stairs"."""
    direction: Annotated[Direction, AnyCase] = ""
    needs: Ids = ()
    door: Id = ""
    """A thing, or a feature as `PLACE.NAME`."""
    text: Text = ""
    """What bars it."""
    opens: Text = ""
    secret: bool = False


class Place(Piece):
    exits: Annotated[tuple[Annotated[Exit, _under("to")], ...], Several] = ()
    features: Annotated[tuple[Annotated[Feature, _under("name")], ...], Several] = ()


class Chat(Part):
    """What someone says on a subject that is no clue."""

    about: Names
    text: Text


class Role(Piece):
    """A person as written."""

    at: Id = ""
    attitude: Attitude = "neutral"
    wants: Text = ""
    strength: Annotated[Literal["weak", "fair", "mighty"], AnyCase] = "fair"
    pronoun: Annotated[Literal["", "she", "he", "they"], AnyCase] = ""
    greeting: Text = ""
    shrugs: Words = ()
    pleased_by: Words = ()
    thanks: Text = ""
    denies: Text = ""
    ties: Words = ()
    knows: Words = ()
    """What they will tell if they are asked. None of it is evidence."""
    chats: Annotated[tuple[Chat, ...], Many] = ()
    did: Text = ""
    """The truth about them, for the GM alone."""


class Thing(Feature):
    at: Id = ""
    hidden: bool = False
    price: Code = ""
    count: Annotated[int, Field(ge=0, le=limits.STAT)] = 0
    """With none there is one of it, or any number if it is for sale."""
    heals: bool = False


class Clue(Entry):
    at: Id = ""
    about: Names = ()
    needs: Ids = ()
    roll: Roll = ""
    shows: Ids = ()
    holds_back: Text = ""


class Revelation(Entry):
    clues: Annotated[int, Field(ge=0)] = 1
    culprit: Id = ""
    question: Text = ""


class Trigger(Entry):
    at: Id = ""
    needs: Ids = ()
    wordings: Words = Field((), alias="try")
    roll: Roll = ""
    fight: Name = ""
    gives: Ids = ()
    fails: Text = ""
    removes: Ids = ()
    code: Code = ""
    """A number or password. A player who gives it needs none of the clues in `needs`."""
    changes: Changes = ()


class ClockStep(Part):
    text: Text = ""
    gives: Ids = ()
    removes: Ids = ()
    changes: Changes = ()


class Countdown(Entry):
    steps: Annotated[tuple[Annotated[ClockStep, _under("text")], ...], Many] = ()


class Ending(Entry):
    needs: Ids = ()
    win: bool = False
    changes: Changes = ()


T = TypeVar("T")
TABLES = ("place", "person", "thing", "clue", "revelation", "trigger", "clock", "ending")


class Adventure(Part):
    title: Annotated[Name, StringConstraints(min_length=1)]
    start: Id
    opening: Text = ""
    goal: Text = ""
    kind: Annotated[Name, AnyCase] = ""
    blurb: Text = ""
    purse: Name = ""
    setting: Text = ""
    author: Text = ""
    content_notes: Names = Field(
        (), validation_alias=AliasChoices("content_notes", "content notes", "content-notes")
    )
    truth: Text = ""
    """What really happened, for the GM alone."""
    place: dict[str, Place] = {}
    person: dict[str, Role] = {}
    thing: dict[str, Thing] = {}
    clue: dict[str, Clue] = {}
    revelation: dict[str, Revelation] = {}
    trigger: dict[str, Trigger] = {}
    clock: dict[str, Countdown] = {}
    ending: dict[str, Ending] = {}

    def entries(self) -> Iterator[tuple[str, str, Entry]]:
        """Each entry, after its table and its id."""
        for table in TABLES:
            yield from ((table, key, entry) for key, entry in getattr(self, table).items())

    def clues_for(self, revelation: str) -> list[str]:
        return [key for key, clue in self.clue.items() if revelation in clue.shows]

    def is_set_in(self, premise: str) -> bool:
        return bool(premise) and self.setting.split() == premise.split()

    def ending_for(self, held: Collection[str]) -> str | None:
        return next((key for key, end in self.ending.items() if holds(end.needs, held)), None)


def alternatives(need: str) -> list[str]:
    return need.split(" or ")


def holds(needs: Collection[str], held: Collection[str]) -> bool:
    for need in needs:  # A plain loop, since the proof asks this thousands of times.
        if need not in held and not any(map(held.__contains__, alternatives(need))):
            return False
    return True


def per_adventure(work: Callable[[Adventure], T]) -> Callable[[Adventure], T]:
    """Keeps the result for the latest adventure. `functools.cache` would need it to be hashable."""
    latest: list[tuple[Adventure, T]] = []

    def kept(adventure: Adventure) -> T:
        for known, result in latest:
            if known is adventure:
                return result
        latest[:] = [(adventure, result := work(adventure))]
        return result

    return kept
