"""What a value plainly stands for, given its field's type. The rest is left for pydantic."""

import re
from collections.abc import Container
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin
from unicodedata import normalize

from oracle.engine.patterns import lazy_regex

Choice = Annotated[str, "choice"]
"""One of the names that the rules' own data sets. Validate with those names as the context."""

# Not the commas of "1,000 gp" or "pack (rope, chalk)".
_COMMA = lazy_regex(r"(?:(?<!\d),|,(?!\d{3}\b))(?![^()]{0,200}\))")
_BONUS = lazy_regex(r"(.*[^\s:=])[\s:=]+([+-]?[0-9]{1,9})")


def plain_key(key: str) -> str:
    """ "Zero Force" as "zero_force"."""
    return "_".join(normalize("NFC", key).casefold().replace("-", " ").split())


def tidied(value: Any, kind: Any, key: str, choices: Container[str]) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if kind == Choice and isinstance(value, str):
        meant = value.lower().replace("armour", "armor").removesuffix(f" {key}").strip()
        return value if value in choices else meant
    if origin in (Union, UnionType):
        # `damage = 3` and `damage = "1d6"` are both right as they are.
        kinds = [part for part in parts if part is not NoneType]
        fits = value is None or (len(kinds) > 1 and type(value) in (int, *kinds))
        return value if fits else tidied(value, kinds[-1], key, choices)
    if origin is Annotated:
        return tidied(value, parts[0], key, choices)
    if origin is Literal:
        typed = _letters("none" if value is False else value)
        return next((option for option in parts if _letters(option) == typed), value)
    if origin in (list, tuple) and isinstance(value, str | dict | list):
        return [tidied(item, parts[0], key, choices) for item in _listed(value)]
    if origin is dict and isinstance(table := _bonuses(value), dict):
        keys = (tidied(each, parts[0], key, choices) for each in table)
        values = (tidied(each, parts[1], key, choices) for each in table.values())
        return dict(zip(keys, values, strict=True))
    if kind is str and type(value) in (int, float):
        return str(value)
    if kind is int and isinstance(value, str):
        number = value.replace("−", "-").replace(" ", "")
        return int(number) if re.fullmatch(r"[+-]?[0-9]{1,9}", number) else value
    return value


def _listed(value: str | dict[str, Any] | list[Any]) -> list[Any]:
    if isinstance(value, str):
        return [item.strip() for item in _COMMA.split(value) if item.strip()]
    return [value] if isinstance(value, dict) else value


def _bonuses(value: Any) -> Any:
    """ "Archer +7, Lore +3" as a table."""
    if not isinstance(value, str | list):
        return value
    pairs = [_BONUS.fullmatch(str(item)[:300]) for item in _listed(value)]
    table = {pair[1]: int(pair[2]) for pair in pairs if pair}
    return table if len(table) == len(pairs) else value


def _letters(value: object) -> str:
    return re.sub(r"[\s_-]", "", str(value).casefold())
