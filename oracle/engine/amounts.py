"""Counts and sums as people write them: "3 silver", "a hundred and forty gold", "two dozen"."""

import re
from contextlib import suppress
from typing import Annotated, Any

from pydantic import BeforeValidator

from oracle.engine.names import plural, singular
from oracle.engine.patterns import lazy_regex
from oracle.engine.record import record

_OWNER = lazy_regex(r"(?:the|my|our|his|her|their|those|these) ", re.IGNORECASE)
_DIGITS = lazy_regex(r"(\d*d\d+)\b|\d{1,3}(?:,\d{3})+|\d{1,12}")
_SIGNS = {"$": "dollars", "£": "pounds", "€": "euros", "¥": "yen"}
_IDIOMS = {"a": 1, "an": 1, "another": 1, "a single": 1, "both": 2, "a couple": 2, "a pair": 2}
_IDIOMS |= {"half a dozen": 6, "dozen": 12, "a dozen": 12, "a score": 20}
_ALSO_NOUNS = ("a pair", "a score")
"""These count only alone, or before "of"."""
_LANGUAGES = ("en", "fr", "de", "es", "pt", "it", "nl")
_LONGEST_NUMBER = 9
"""In words."""


@record
class Sum:
    """So many of something, as a rule money."""

    count: int
    unit: str = ""
    dice: str = ""
    """Rolled for the count, if there are any."""

    def __str__(self) -> str:
        unit = singular(self.unit) if self.count == 1 and not self.dice else self.unit
        return f"{self.dice or self.count} {unit}".strip()


def amount(text: str) -> Sum | None:
    """The count that opens `text`, with the rest as its unit."""
    text = text.strip(" .,!")
    if text[:1] in _SIGNS and text[1:2].isdigit():
        text = f"{text[1:]} {_SIGNS[text[0]]}"
    text = _without_owner(text)
    if digits := _DIGITS.match(text):
        count = 0 if digits[1] else int(digits[0].replace(",", ""))
        words = text[digits.end() :].split()
    elif spelled := _spelled(text.split()):
        count, words = spelled
    else:
        return None
    if words[:1] == ["dozen"]:
        count, words = count * 12, words[1:]
    unit = _without_owner(" ".join(words).removeprefix("of "))
    return Sum(count, unit, digits[1] or "" if digits else "")


def _without_owner(text: str) -> str:
    return text[owner.end() :] if (owner := _OWNER.match(text)) else text


def _spelled(words: list[str]) -> tuple[int, list[str]] | None:
    from text_to_num import text2num

    for length in range(min(len(words), _LONGEST_NUMBER), 0, -1):
        phrase, rest = " ".join(words[:length]).lower(), words[length:]
        if phrase in _IDIOMS and (phrase not in _ALSO_NOUNS or rest[:1] in ([], ["of"])):
            return _IDIOMS[phrase], rest
        # "O" is zero only in a telephone number.
        if phrase.endswith(" and") or phrase.split()[-1] == "o":
            continue
        with suppress(ValueError):
            count = text2num(phrase.removeprefix("a "), "en")
            # "A hundred wolves" are many, and "a two headed troll" is one.
            if count >= 100 or not phrase.startswith("a "):
                return count, rest
    return None


def pile(name: str, count: int) -> str:
    """ "7 candles", or "candle" for one."""
    return name if count == 1 else f"{count} {name if singular(name) != name else plural(name)}"


def unpiled(label: str) -> tuple[str, int]:
    """ "7 candles" as a name and a count, if `pile` would give the same words back."""
    number, _, rest = label.partition(" ")
    if number.isascii() and number.isdigit() and len(label) - len(number) > 1 and len(number) < 10:
        name, count = singular(rest), int(number)
        if count > 1 and pile(name, count) == label:
            return name, count
    return label, 1


def _read(value: Any) -> Any:
    if not isinstance(value, str | int) or isinstance(value, bool):
        return value
    return amount(str(value)) or (Sum(0, str(value).strip().lower()) if value else None)


Written = Annotated[Sum | None, BeforeValidator(_read, json_schema_input_type=str)]
"""A sum in a file or a reply. A word with no number, such as "fair", has a count of 0."""


def numbers_in(text: str) -> set[int]:
    """Every whole number in `text`, in digits or in the words of any language that is known."""
    from text_to_num import alpha2digit

    spelled = " ".join(alpha2digit(text, language, 0.0) for language in _LANGUAGES)
    found = {int(n.replace(",", "")) for n in re.findall(r"\d{1,3}(?:,\d{3})+|\d{1,12}", spelled)}
    dozens = {12 * n for n in (*found, 1)} if "dozen" in text.lower() else set()
    return found | dozens | {n for words, n in _IDIOMS.items() if words in text.lower()}
