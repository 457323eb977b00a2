"""A frozen dataclass that is quick to define, since there are hundreds to define at start-up."""

from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from operator import attrgetter
from typing import Any, NoReturn, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """`dataclass` would compile six methods now. This compiles one, for the first instance."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # Or `dataclass` would inspect it to write one.
    made: Any = dataclass(slots=True, init=False, eq=False, repr=False)(cls)
    values = attrgetter("__class__", *(part.name for part in fields(made)))

    def first_init(one: T, /, *given: Any, **named: Any) -> None:
        made.__init__ = _init_of(made)
        made.__init__(one, *given, **named)

    def equals(one: T, other: object) -> bool:
        return type(one) is type(other) and values(one) == values(other)

    def shown(one: T) -> str:
        parts = (f"{p.name}={getattr(one, p.name)!r}" for p in fields(made) if p.repr)
        return f"{cls.__name__}({', '.join(parts)})"

    made.__init__, made.__setstate__ = first_init, _unpickle
    made.__setattr__ = made.__delattr__ = _refuse
    made.__eq__, made.__hash__, made.__repr__ = equals, lambda one: hash(values(one)), shown
    result: type[T] = made
    return result


def _init_of(made: Any) -> Any:
    """Compiles the likes of `def __init__(_self, to, door=_or_door): _set_to(_self, to); ...`."""
    known: dict[str, Any] = {"_MISSING": MISSING}
    parameters, body = ["_self"], ["pass"]
    for part in sorted(fields(made), key=attrgetter("kw_only")):
        name = value = part.name
        known[f"_set_{name}"], known[f"_or_{name}"] = getattr(made, name).__set__, part.default
        if part.default_factory is not MISSING:
            known[f"_make_{name}"] = part.default_factory
            value = f"_make_{name}() if {name} is _MISSING else {name}"
        if part.kw_only and "*" not in parameters:
            parameters.append("*")
        is_needed = part.default is MISSING and part.default_factory is MISSING
        parameters.append(name if is_needed else f"{name}=_or_{name}")
        body.append(f"_set_{name}(_self, {value})")
    if hasattr(made, "__post_init__"):
        body.append("_self.__post_init__()")
    exec(f"def __init__({', '.join(parameters)}): {'; '.join(body)}", known)
    known["__init__"].__qualname__ = f"{made.__qualname__}.__init__"
    return known["__init__"]


def _refuse(one: object, name: str, value: object = None) -> NoReturn:
    raise FrozenInstanceError(f"cannot change field {name!r}")


def _unpickle(one: object, state: tuple[None, dict[str, Any]]) -> None:
    for name, value in state[1].items():
        object.__setattr__(one, name, value)
