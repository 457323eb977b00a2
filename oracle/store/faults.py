"""What is wrong with a player's data, in plain words and with its line."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from oracle.engine.errors import Misplaced, Refusal
from oracle.engine.spelling import closest
from oracle.store.loose_toml import Place

T = TypeVar("T")

UNKNOWN_KEY = "does not belong here"

_SHOWN = 5
_SHAPES = {
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "a whole number"),
    **dict.fromkeys(("float_type", "float_parsing"), "a number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "true or false"),
    **dict.fromkeys(("list_type", "tuple_type"), "a list in [ ]"),
    **dict.fromkeys(("dict_type", "dataclass_type", "model_type"), "a table of key = value"),
    "string_type": "text in quotes",
}


def checked(
    data: dict[str, Any],
    check: Callable[[dict[str, Any]], T],
    where: Callable[[Place], str],
    examples: object = None,
) -> T:
    """`check(data)`. `where` names a place's file and line. `examples` is data to spell keys by."""
    try:
        return check(data)
    except Refusal as refusal:
        place = refusal.place if isinstance(refusal, Misplaced) else ()
        raise Refusal(f"{where(place)}: {refusal}") from None
    except ValidationError as error:
        faults: dict[Place, ErrorDetails] = {}
        for fault in error.errors(include_url=False)[:_SHOWN]:
            # A union complains once for each of its members. The first will do.
            faults.setdefault(tuple(_place(data, fault)), fault)
        told = (f"{where(at)}: {_cause(at, fault, examples)}" for at, fault in faults.items())
        raise Refusal("\n".join(told)) from None


def _place(data: Any, fault: ErrorDetails) -> Iterator[str | int]:
    """The keys that lead to a fault, without the names of unions' members that pydantic adds."""
    for key in fault["loc"]:
        if key in _keys(data):
            data = data[key]
            yield key
    if fault["type"] == "missing":
        yield fault["loc"][-1]


def _keys(data: Any) -> Any:
    return data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()


def _all_keys(data: Any) -> Iterator[str]:
    for key in _keys(data):
        yield str(key)
        yield from _all_keys(data[key])


def _cause(place: Place, fault: ErrorDetails, examples: object) -> str:
    key = next((part[:60] for part in reversed(place) if isinstance(part, str)), "")
    kind, typed = fault["type"], str(fault["input"])[:60]
    if kind == "missing":
        return f"'{key}' is missing."
    if kind in ("extra_forbidden", "unexpected_keyword_argument"):
        close = closest(key, set(_all_keys(examples)) - {key}, 0.7)
        return f"'{key}' {UNKNOWN_KEY}." + (f" Did you mean {close}?" if close else "")
    if kind in _SHAPES:
        return f"{key} should be {_SHAPES[kind]}, not '{typed}'."
    if kind == "literal_error":
        options = fault["ctx"]["expected"].replace("'", "")
        return f"{key} cannot be '{typed}'. Choose from {options}."
    if kind == "value_error":
        cause = str(fault["ctx"]["error"]).rstrip(".")
        return f"{key}: {cause}." if key else f"{cause}."
    return f"{key or 'this'} cannot be '{typed}'. {fault['msg']}."
