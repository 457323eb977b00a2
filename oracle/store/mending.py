"""Getting a player's data past a rule set's checks: mend what is plainly meant, explain the rest.

The mends follow pydantic's own complaints, so they fit any rule set, and never touch free text.
"""

import re
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import reduce
from operator import getitem
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from oracle.engine.errors import Refusal
from oracle.engine.names import hint
from oracle.store.document import plain_key
from oracle.store.loose_toml import Place

T = TypeVar("T")

UNKNOWN_KEY = "does not belong here"

_PASSES = 30
_SHOWN = 5
_MENUS = ("literal_error", "enum")
_UNKNOWN = ("extra_forbidden", "unexpected_keyword_argument")
_SHAPES = {
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "a whole number"),
    **dict.fromkeys(("float_type", "float_parsing"), "a number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "true or false"),
    **dict.fromkeys(("list_type", "tuple_type"), "a list in [ ]"),
    **dict.fromkeys(("dict_type", "dataclass_type", "model_type"), "a table of key = value"),
    "string_type": "text in quotes",
}
_BONUS = re.compile(r"(.*[^\s:=])[\s:=]+([+-]?[0-9]{1,9})")


def checked(
    data: dict[str, Any],
    check: Callable[[dict[str, Any]], T],
    where: Callable[[Place], str],
    examples: object = None,
) -> T:
    """`check(data)`, once `data` is mended in place.

    `where` names the file and line of a place. `examples` is good data, to spell keys by.
    """
    for _ in range(_PASSES):
        try:
            return check(data)
        except Refusal as refusal:
            told = [f"{where(_blamed(data, str(refusal)))}: {refusal}"]
            mended = _mend_quoted(data, str(refusal))
        except ValidationError as error:
            faults = error.errors(include_url=False)
            # A union complains once for each of its members. The first will do.
            places = {_place(data, fault): fault for fault in faults[_SHOWN - 1 :: -1]}
            told = [f"{where(at)}: {_cause(at, places[at], examples)}" for at in reversed(places)]
            mended = sum(_mend(data, fault) for fault in faults) > 0
        if not mended:
            break
    raise Refusal("\n".join(told))


def _walk(data: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    """Each place, with the table or list that holds it."""
    keys = data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ()
    for key in keys:
        yield (*place, key), data
        yield from _walk(data[key], (*place, key))


def _blamed(data: Any, message: str) -> Place:
    """A refusal names no place, so take the one of whose keys and value it names most."""

    def named(found: tuple[Place, Any]) -> int:
        place, holder = found
        keys = sum(isinstance(key, str) and key in message for key in place)
        return keys + 2 * (
            isinstance(holder[place[-1]], str) and f"'{holder[place[-1]]}'" in message
        )

    message = message.partition(" Did you mean")[0].partition(" Choose from")[0]
    best = max(_walk(data), key=named, default=None)
    return best[0] if best and named(best) else ()


def _mend_quoted(data: Any, message: str) -> bool:
    """A menu that the rules' own data sets: armor = "Light Armour", or condition = "Burning"."""
    place = _blamed(data, message)
    if not place:
        return False
    key, typed = place[-1], reduce(getitem, place, data)
    if not isinstance(typed, str) or f"'{typed}'" not in message or key == "name":
        return False
    meant = typed.lower().replace("armour", "armor").removesuffix(f" {key}").strip()
    for at, holder in _walk(data):
        if (
            holder[at[-1]] == typed
            and (at[-1] == key or at[:-1] == place[:-1])
            and at[-1] != "name"
        ):
            holder[at[-1]] = meant
    return meant != typed


def _steps(data: Any, fault: ErrorDetails) -> Iterator[tuple[Any, str | int]]:
    """Each container and key on the way to a fault. Pydantic adds the names of unions' members."""
    for key in fault["loc"]:
        in_list = isinstance(data, list) and isinstance(key, int) and key < len(data)
        if in_list or (isinstance(data, dict) and key in data):
            yield data, key
            data = data[key]


def _place(data: Any, fault: ErrorDetails) -> Place:
    place = tuple(key for _, key in _steps(data, fault))
    return (*place, *fault["loc"][-1:]) if fault["type"] == "missing" else place


def _mend(data: Any, fault: ErrorDetails) -> bool:
    steps = list(_steps(data, fault))
    if not steps:
        return False
    holder, key = steps[-1]
    if fault["type"] in _UNKNOWN or fault["loc"][-1] == "[key]":
        if (
            key != fault["loc"][-1 - (fault["type"] not in _UNKNOWN)]
            or plain_key(str(key)) in holder
        ):
            return False
        holder[plain_key(str(key))] = holder.pop(key)
        return True
    if fault["type"] == "union_tag_invalid" and isinstance(holder[key], dict):
        holder, key = holder[key], fault["ctx"]["discriminator"].strip("'")
    elif holder[key] is not fault["input"]:
        return False
    meant = _meant(holder.get(key) if isinstance(holder, dict) else holder[key], fault)
    if meant is not None:
        holder[key] = meant
    return meant is not None


def _meant(value: Any, fault: ErrorDetails) -> Any:
    """What `value` plainly stands for, or None."""
    kind = fault["type"]
    if kind in (*_MENUS, "union_tag_invalid"):
        typed = _letters("none" if value is False else str(value))
        return next((each for each in _options(fault) if _letters(each) == typed), None)
    if kind == "string_type" and type(value) in (int, float):
        return str(value)
    if kind in ("list_type", "tuple_type") and isinstance(value, str | dict):
        return _items(value) if isinstance(value, str) else [value]
    if kind == "dict_type" and isinstance(value, str | list):
        items = _items(value) if isinstance(value, str) else value
        pairs = [found for item in items if (found := _BONUS.fullmatch(str(item)[:300]))]
        table = {pair[1]: int(pair[2]) for pair in pairs}
        return table if len(table) == len(items) else None
    if kind in ("int_type", "int_parsing") and isinstance(value, str):
        number = value.replace("−", "-").replace(" ", "")
        return int(number) if re.fullmatch(r"[+-]?[0-9]{1,9}", number) else None
    return None


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def _letters(text: str) -> str:
    return re.sub(r"[\s_-]", "", text.casefold())


def _options(fault: ErrorDetails) -> list[str]:
    context = fault.get("ctx", {})
    return re.findall(r"'([^']*)'", str(context.get("expected") or context.get("expected_tags")))


def _cause(place: Place, fault: ErrorDetails, examples: object) -> str:
    key = next((part[:60] for part in reversed(place) if isinstance(part, str)), "")
    typed = str(fault["input"])[:60]
    if fault["type"] == "missing":
        return f"'{key}' is missing."
    if fault["type"] in _UNKNOWN:
        known = {at[-1] for at, _ in _walk(examples) if isinstance(at[-1], str)} - {key}
        close = "".join(f" Did you mean {k}?" for k in get_close_matches(key, known, 1, 0.7))
        return f"'{key}' {UNKNOWN_KEY}.{close}"
    if shape := _SHAPES.get(fault["type"]):
        return f"{key} should be {shape}, not '{typed}'."
    if fault["type"] in _MENUS and (options := _options(fault)):
        return f"{key} cannot be '{typed}'.{hint(typed, options)}"
    message = fault["msg"].removeprefix("Value error, ").partition(", unable to")[0].rstrip(".")
    if message.startswith("Input "):
        return f"{key or 'this'} {message.removeprefix('Input ')}, not '{typed}'."
    return f"{key}: {message}." if key else f"{message}."
