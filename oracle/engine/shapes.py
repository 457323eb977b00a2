"""Shapes of data that every rule set's files have. Pydantic checks them on load."""

from typing import Annotated

from pydantic import ConfigDict, Field, StringConstraints

from oracle.engine import limits, notation
from oracle.engine.errors import Refusal

Stat = Annotated[int, Field(ge=0, le=limits.STAT)]
Positive = Annotated[int, Field(ge=1, le=limits.STAT)]
D6 = Annotated[tuple[str, ...], Field(min_length=6, max_length=6)]
Name = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=limits.NAME_CHARS)
]


class Strict:
    """A data class that refuses keys it does not know."""

    __slots__ = ()
    __pydantic_config__ = ConfigDict(extra="forbid", allow_inf_nan=False)


def check_dice(amount: int | str) -> None:
    """Raises ValueError, so that pydantic says where in the file the fault is."""
    try:
        notation.parse(str(amount))
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None
