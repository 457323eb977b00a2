"""Getting a player's data past a rule set's checks: mend what is plainly meant, explain the rest.

The mends follow pydantic's own complaints, so they fit any rule set, and never touch free text.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from oracle.engine.errors import Refusal
from oracle.engine.names import hint
from oracle.store.loose_toml import Place

T = TypeVar("T")

_PASSES = 8
_SHOWN = 5
_MENUS = ("literal_error", "enum")
_BONUS = re.compile(r"(.*[^\s:=])[\s:=]+([+-]?[0-9]{1,9})")


def checked(
    data: dict[str, Any], check: Callable[[dict[str, Any]], T], where: Callable[[Place], str]
) -> T:
    """`check(data)`, once `data` is mended in place. `where` names the file and line of a place."""
    for _ in range(_PASSES):
        try:
            return check(data)
        except Refusal as refusal:
            raise Refusal(f"{where(())}: {refusal}") from None
        except ValidationError as error:
            faults = error.errors(include_url=False)
        if not sum(_mend(data, fault) for fault in faults):
            break
    by_place = {_place(data, fault): fault for fault in reversed(faults)}
    told = [f"{where(place)}: {_cause(place, fault)}" for place, fault in by_place.items()]
    raise Refusal("\n".join(told[::-1][:_SHOWN]))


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
    if fault["type"] == "extra_forbidden" and isinstance(key, str) and "-" in key:
        if key.replace("-", "_") in holder:
            return False
        holder[key.replace("-", "_")] = holder.pop(key)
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


def _cause(place: Place, fault: ErrorDetails) -> str:
    key = next((part[:60] for part in reversed(place) if isinstance(part, str)), "")
    typed = str(fault["input"])[:60]
    if fault["type"] == "missing":
        return f"'{key}' is missing."
    if fault["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        return f"'{key}' is not a key that these rules know."
    if fault["type"] in _MENUS and (options := _options(fault)):
        return f"{key} cannot be '{typed}'.{hint(typed, options)}"
    message = fault["msg"].removeprefix("Value error, ").partition(", unable to")[0].rstrip(".")
    if message.startswith("Input "):
        return f"{key or 'this'} {message.removeprefix('Input ')}, not '{typed}'."
    return f"{key}: {message}." if key else f"{message}."
