"""A choice that the engine puts to a GM: a menu of legal answers, and the check on the answer."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import field
from itertools import combinations, product
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.reading import Reader
from oracle.engine.record import record

NONE = "none"
YES_NO = {"no": "", "yes": ""}
Role = Literal["effect", "approach", "target", "difficulty"]
"""What success does; the skill or manner that it is tried with; at whom; and how hard it is."""


class Proposal(BaseModel):
    """A GM's answer: choices from a menu, and prose. Never a number."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


P = TypeVar("P", bound=Proposal)


@record
class Field:
    """One part of an answer. It is prose if it has no options."""

    name: str
    asks: str
    options: Mapping[str, str] = field(default_factory=dict)
    """Each legal spelling, with its meaning where that is not plain."""
    lean: bool = False
    """Even a weak model is asked for it."""
    key: str = ""
    """The key with which a player changes it, and `label` is what they see."""
    label: str = ""
    secret: bool = False
    """Prose that the player is not shown."""
    role: Role | None = None
    """Its part in a ruling, by which shared code knows it under any rule set."""
    catch_alls: tuple[str, ...] = ()
    """The options that the house GM gives when it can make nothing more of the words."""


@record
class Question(Generic[P]):
    topic: str
    """Names the template in `prompts/`, such as "fray/ruling"."""
    model: type[P]
    fields: tuple[Field, ...]
    check: Callable[[P], P]
    """Returns the proposal with its names spelled in full, or refuses it with the reason."""
    guess: Callable[[Reader, Stream], Iterable[P]]
    """The house GM's answers, best first. At least one passes the check."""
    about: Mapping[str, str] = field(default_factory=dict)
    """The template's variables. A ruling has `actor` and `text`."""
    sure: bool = True
    """Whether the house GM can trust its first guess."""
    rules: tuple[str, ...] = ()
    """What `check` asks beyond the menu, in words, so that a model is not refused unawares."""

    @property
    def roles(self) -> dict[Role, Field]:
        return {part.role: part for part in self.fields if part.role}

    def accept(self, answer: Mapping[str, Any]) -> P:
        """The one door by which an answer gets in, whoever gave it."""
        values = dict(answer)
        for part in self.fields:
            if part.options and part.name in values:
                values[part.name] = _spelled(values[part.name], part)
        try:
            return self.check(self.model.model_validate(values))
        except ValidationError as error:
            fault = error.errors()[0]
            raise Refusal(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}.") from None

    def amend(self, proposal: P, changes: Mapping[str, Any], keep: Collection[str] = ()) -> P:
        """`proposal` with `changes`, and as few other choices moved as make it legal.

        Changing the effect to `rout`, say, moves the difficulty to `hard`.
        """
        wanted = proposal.model_dump() | dict(changes)
        free = [f for f in self.fields if f.options and f.name not in {*changes, *keep}]
        refusals = []
        for count in range(4):
            for moved in combinations(free, count):
                for values in product(*(part.options for part in moved)):
                    names = (part.name for part in moved)
                    try:
                        return self.accept(wanted | dict(zip(names, values, strict=True)))
                    except Refusal as refusal:
                        refusals.append(refusal)
        raise refusals[0]


def _spelled(value: object, part: Field) -> object:
    """ "Hard" as "hard", and "none" as None."""
    if not isinstance(value, str):
        return value
    typed = value.strip().casefold()
    if typed in (NONE, "", "null") and NONE in part.options:
        return None
    return next((option for option in part.options if option.casefold() == typed), value)


def first_legal(question: Question[P], proposals: Iterable[P]) -> P:
    refusal = Refusal("There is no legal answer.")
    for proposal in proposals:
        try:
            return question.check(proposal)
        except Refusal as error:
            refusal = error
    raise refusal
