"""A frozen dataclass that is quick to define, since there are hundreds to define at start-up."""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """`dataclass` would compile three more methods, and inspect the class for a docstring."""
    cls.__doc__ = cls.__doc__ or cls.__name__
    made: Any = dataclass(frozen=True, slots=True, eq=False, repr=False)(cls)
    values = attrgetter("__class__", *(part.name for part in fields(made)))

    def equals(one: T, other: object) -> bool:
        return type(one) is type(other) and values(one) == values(other)

    def shown(one: T) -> str:
        parts = (f"{p.name}={getattr(one, p.name)!r}" for p in fields(made) if p.repr)
        return f"{cls.__name__}({', '.join(parts)})"

    made.__eq__, made.__hash__, made.__repr__ = equals, lambda one: hash(values(one)), shown
    result: type[T] = made
    return result
