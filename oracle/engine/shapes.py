"""Shapes of data that every rule set's files have. Pydantic checks them on load."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from typing import Annotated, Any, get_type_hints
from unicodedata import normalize

from pydantic import (
    AfterValidator,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationInfo,
    model_validator,
)

from oracle.engine import limits, notation
from oracle.engine.errors import Misplaced, Refusal
from oracle.engine.slips import plain_key, tidied

Stat = Annotated[int, Field(ge=0, le=limits.STAT)]
Positive = Annotated[int, Field(ge=1, le=limits.STAT)]
D6 = Annotated[tuple[str, ...], Field(min_length=6, max_length=6)]
Name = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME_CHARS),
    AfterValidator(partial(normalize, "NFC")),
]


class Forgiving:
    """For a model or data class that players write: `Gear = rope, lamp` is a list of two."""

    __slots__ = ()

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, data: Any, info: ValidationInfo) -> Any:
        # In place, since the tidy data is what a session stores and `oracle check` shows.
        model: type = cls
        fields = _fields(model)
        for typed in list(data) if isinstance(data, dict) else ():
            key = typed if plain_key(typed) in data else plain_key(typed)
            if key in fields:
                data[key] = tidied(data[typed], fields[key], key, info.context or ())
                if key != typed:
                    del data[typed]
        return data


@cache
def _fields(model: type) -> dict[str, Any]:
    if declared := getattr(model, "model_fields", None):
        return {field.alias or key: field.rebuild_annotation() for key, field in declared.items()}
    return get_type_hints(model, include_extras=True)


class Strict(Forgiving):
    """A data class that refuses keys it does not know."""

    __slots__ = ()
    __pydantic_config__ = ConfigDict(extra="forbid", allow_inf_nan=False)


@contextmanager
def at(*place: str | int) -> Iterator[None]:
    """A refusal within is about this part of the data, so that its line can be named."""
    try:
        yield
    except Refusal as refusal:
        raise Misplaced(str(refusal), *place) from None


def check_dice(amount: int | str) -> None:
    """Raises ValueError, so that pydantic says where in the file the fault is."""
    try:
        notation.parse(str(amount))
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None
