"""The numbers at the head of a row: `7`, `01–05`, `91-00`, `12+`, `3 or less`, `1, 2`."""

import re
from itertools import product
from unicodedata import normalize

from oracle.engine.tables import OPEN

Spans = tuple[tuple[int, int], ...]

_NUMBER = r"[-−+]?[0-9]{1,7}"
_DASH = r"[^\S\t]?(?:--|[-‐‑‒–—―−~－]|to|\.{2,3}|…)[^\S\t]?"
_UP = r" ?\+| (?:or|and) (?:more|higher|above|over|up|greater)"
_DOWN = r"[-–−](?=$|\s)| (?:or|and) (?:less|lower|below|under|fewer)"
_ONE = re.compile(
    rf"(?P<sign>[<>]=?|[≤≥])? ?(?P<low>{_NUMBER})(?:\.0)?"
    rf"(?:{_DASH}(?P<high>{_NUMBER})|(?P<up>{_UP})|(?P<down>{_DOWN}))?",
    re.IGNORECASE,
)
_SEVERAL = re.compile(r", ?| or (?=[0-9])")

# A range at the start of a line, and the `mark` that parts it from the result.
LEADING = re.compile(
    rf"[*(\[]{{0,2}}(?P<range>(?:[<>]=?|[≤≥])?{_NUMBER}"
    rf"(?:{_DASH}[0-9]{{1,7}}|{_UP}|[-–−](?=\s)|(?:, ?[0-9]{{1,2}}){{1,9}}(?=[:.)\t]))?)"
    r"\*{0,2}(?:(?P<mark>[.):\]]|\s[-–—:=])\*{0,2}(?:\s+|$|(?=[^\W\d]))"
    r"|[-–—,;](?=[^\W\d])|\s+|$)",
    re.IGNORECASE,
)


def read_spans(cell: str) -> Spans | None:
    """None if the cell is not a range."""
    if len(cell) > 80:
        return None
    text = " ".join(normalize("NFKC", cell).lower().split()).strip("*_`'\"=()[]#").rstrip(".:")
    if ";" in text:
        return _digits(*map(_span, text.replace(" ", "").split(";")[:4]))
    spans = [_span(part) for part in _SEVERAL.split(text)]
    return None if None in spans else tuple(filter(None, spans))


def _digits(*dice: tuple[int, int] | None) -> Spans | None:
    """ "1-2;3" is 13 and 23, where each die gives a digit."""
    *leading, last = faces = [die for die in dice if die and 1 <= die[0] <= die[1] <= 9] or [(0, 0)]
    if len(faces) < len(dice):
        return None
    leads = product(*(range(low, high + 1) for low, high in leading))
    tens = (int("".join(map(str, lead))) * 10 for lead in leads)
    return tuple((ten + last[0], ten + last[1]) for ten in tens)


def _span(text: str) -> tuple[int, int] | None:
    if not (found := _ONE.fullmatch(text)):
        return None
    low, sign = int(found["low"].replace("−", "-")), found["sign"] or ""
    if found["up"] or sign in (">", ">=", "≥"):
        return low + (sign == ">"), OPEN
    if found["down"] or sign:
        return -OPEN, low - (sign == "<")
    digits = found["high"] or found["low"]
    high = int(digits.replace("−", "-"))
    if high == 0 < low:
        high = 10 ** len(digits)
    return (low, high) if low <= high else None


def written(spans: list[tuple[int, int]]) -> str:
    """ "6-10, 16", for a warning."""
    parts = [
        f"{low}+" if high == OPEN else f"{high} or less" if low == -OPEN
        else f"{low}-{high}" if low < high else str(low)
        for low, high in spans[:12]
    ]  # fmt: skip
    return ", ".join(parts) + (" and more" if spans[12:] else "")
