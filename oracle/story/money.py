"""Amounts in the player's or an author's own words: "3 silver", "a couple of torches"."""

import re
from typing import NamedTuple

from oracle.engine.words import NUMBER_WORDS

_WORDS = "|".join(sorted(NUMBER_WORDS, key=len, reverse=True))
_NUMBER = rf"\d*d\d+|\d{{1,3}}(?:,\d{{3}})+|\d{{1,12}}|(?:{_WORDS})\b"
_AMOUNT = re.compile(
    rf"(?:(?:the|my|our|his|her|their|those|these) )?({_NUMBER}) ?(?:of (?:my |our |the )?)?(.*)",
    re.IGNORECASE,
)
_SIGNS = {"$": "dollars", "£": "pounds", "€": "euros", "¥": "yen"}


class Amount(NamedTuple):
    number: str
    """Digits, or dice."""
    unit: str


def amount(text: str) -> Amount | None:
    text = text.strip(" .,!")
    if text[:1] in _SIGNS:
        text = f"{text[1:]} {_SIGNS[text[0]]}"
    if not (found := _AMOUNT.fullmatch(text)):
        return None
    count = str(NUMBER_WORDS.get(found[1].lower(), found[1])).replace(",", "")
    return Amount(count, found[2].strip())


def price(text: str) -> tuple[int, str] | None:
    """A whole number of some unit."""
    found = amount(text)
    return (int(found.number), found.unit) if found and found.number.isdigit() else None
