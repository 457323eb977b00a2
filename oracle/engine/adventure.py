"""An adventure, as its file has it. Shipped, generated and imported ones are all this type.

Places and things are the same in free play, where the player or the GM adds them as they go.
"""

from collections.abc import Collection, Iterator
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from oracle.engine import limits

PARTY = "(party)"
"""Where a thing is while it is carried."""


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


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, populate_by_name=True)

    def model_post_init(self, context: Any) -> None:
        # Before pydantic 2.14, a part that was built only inside another cannot be written out.
        if not self.__pydantic_complete__:
            type(self).model_rebuild()


class Entry(Part):
    name: Name = ""
    called: Names = ()
    text: Text = ""

    @property
    def names(self) -> tuple[str, ...]:
        return (self.name, *self.called)


class Exit(Part):
    to: Id
    called: Names = ()
    """The way itself, such as "the stairs"."""
    needs: Ids = ()
    text: Text = ""
    """What bars it."""
    opens: Text = ""
    secret: bool = False


class Place(Entry):
    exits: Annotated[tuple[Annotated[Exit, _under("to")], ...], Several] = ()
    features: Annotated[tuple[Annotated[Entry, _under("name")], ...], Several] = ()


class Role(Entry):
    """A person as written. The story records them once they are met."""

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


class Thing(Entry):
    at: Id = ""
    hidden: bool = False
    price: Annotated[Text, BeforeValidator(lambda v: str(v) if type(v) is int else v)] = ""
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


class ClockStep(Part):
    text: Text = ""
    gives: Ids = ()
    removes: Ids = ()


class Countdown(Entry):
    steps: Annotated[tuple[Annotated[ClockStep, _under("text")], ...], Many] = ()


class Ending(Entry):
    needs: Ids = ()
    win: bool = False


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

    def is_proven(self, revelation: str, known: Collection[str]) -> bool:
        found = sum(clue in known for clue in self.clues_for(revelation))
        return found >= self.revelation[revelation].clues

    def ending_for(self, held: Collection[str]) -> str | None:
        return next((key for key, end in self.ending.items() if holds(end.needs, held)), None)


def alternatives(need: str) -> list[str]:
    return need.split(" or ")


def holds(needs: Collection[str], held: Collection[str]) -> bool:
    return all(any(one in held for one in alternatives(need)) for need in needs)


def way_key(one: str, other: str) -> str:
    """An exit is one and the same from both sides."""
    return " | ".join(sorted((one, other)))
