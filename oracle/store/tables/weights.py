"""Tables with a column that says how likely each row is: `3`, `5%`, `0.5` or `1/6`."""

import re
from fractions import Fraction
from itertools import accumulate, pairwise
from math import lcm
from unicodedata import normalize

from oracle.engine import limits
from oracle.store.tables.draft import Draft, Entry

_WEIGHT = re.compile(r"(?:weight(?:s|ing)?|wt\.?)(?: ?\(?%\)?)?")
_CHANCE = re.compile(
    r"(?:% ?)?(?:chance|probability|odds|frequency|percent(?:age)?|%)(?: ?\(?%\)?)?"
)
IN_UNITS = re.compile(r"[\d (](?:lbs?|pounds?|kg|g|oz|cn|coins|slots?|stone)\.?\)?$", re.I)
_GOODS = re.compile(r"\b(?:cost|price|value|worth|gp|damage|dmg|ac|bulk|slots?|height)\b", re.I)
_OUTCOME = re.compile(r"\b(?:result|outcome|encounter|event|entry|option|weather|text)s?\b", re.I)
_LARGEST_DIE = 1000
_AMOUNT = re.compile(r"(\d{1,7}/[1-9]\d{0,6}|\d{0,7}[.,]?\d{1,15}(?:E[-+]\d\d)?) ?%?")
_THOUSANDS = re.compile(r"(?<=[1-9]),(?=\d{3}$)|(?<=[1-9]\d),(?=\d{3}$)")
_SPACED = re.compile(r"(?<=\d)[ '’](?=\d{3}\b)")
_POINTED = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_DECIMAL_COMMA = re.compile(r"\d+,\d{1,2} ?%?")
_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum):?", re.IGNORECASE)


def is_total(cells: list[str]) -> bool:
    """A spreadsheet's last row, which adds up the others."""
    words = [text for cell in cells if (text := cell.strip("* ")) and _amount(text) is None]
    words = [word for word in words if not word.startswith("=")]
    return len(words) == 1 and bool(_TOTAL.fullmatch(words[0]))


def weight_column(heads: list[str], rows: list[list[str]]) -> int | None:
    for column, head in enumerate(heads if len(heads) > 1 else ()):
        cells = [row[column] for row in rows if not is_total(row)]
        amounts = [amount for cell in cells if (amount := _amount(cell)) is not None]
        if not any(amounts) or len(amounts) * 2 < len(cells):
            continue
        # Under "Chance", 1, 2, 3 are more likely the faces of a die.
        faces = all(map(str.isdigit, cells)) and all(a < b for a, b in pairwise(amounts))
        faces = faces and (column == 0 or amounts[-1] - amounts[0] == len(amounts) - 1)
        chances = _CHANCE.fullmatch(head.lower()) and (not faces or sum(amounts) == 100)
        if _WEIGHT.fullmatch(head.lower()) or (chances and len(amounts) == len(cells)):
            return column
    return None


def is_load(column: int, heads: list[str], rows: list[list[str]]) -> bool:
    """Whether a `Weight` is more likely how heavy each thing is than how often it comes up."""
    if _is_plainly_odds(column, heads, rows):
        return False
    total = sum(_amount(row[column]) or 0 for row in rows if not is_total(row))
    in_units = any(IN_UNITS.search(row[column]) for row in rows)
    return in_units or any(map(_GOODS.search, heads)) or total > _LARGEST_DIE


def weight_doubt(column: int, heads: list[str], rows: list[list[str]], *, load: bool) -> str:
    """What to tell the player of a `Weight` that could be either. Empty if it is plain."""
    head = heads[column]
    if _is_plainly_odds(column, heads, rows):
        return ""
    if load:
        return (
            f"takes {head} for how heavy each thing is, so every row is as likely. If it is the "
            "odds, head it Weighting. If not, a unit says so: Weight (lb)"
        )
    return (
        f"takes {head} for each row's odds. If it is how heavy each thing is, give it a unit: "
        "Weight (lb). If not, head it Weighting"
    )


def _is_plainly_odds(column: int, heads: list[str], rows: list[list[str]]) -> bool:
    if heads[column].lower() not in ("weight", "weights", "wt", "wt."):
        return True
    of_outcomes = any(map(_OUTCOME.search, heads)) and not any(map(_GOODS.search, heads))
    in_units = any(IN_UNITS.search(row[column]) for row in rows)
    return (of_outcomes and not in_units) or any(row[column].endswith("%") for row in rows)


def weighted(column: int, heads: list[str], rows: list[tuple[int, list[str]]]) -> Draft:
    draft = Draft(0, [], heads[:column] + heads[column + 1 :])
    if _adds_up(column, [cells for _, cells in rows]):
        rows = rows[:-1]
    rows = [
        row
        for row in rows
        if any(row[1][:column] + row[1][column + 1 :]) or _amount(row[1][column])
    ]
    # Beside 1,5 a point can only part thousands.
    commas = any(_DECIMAL_COMMA.fullmatch(cells[column]) for _, cells in rows)
    weights = []
    for line, cells in rows:
        pointed = bool(_POINTED.fullmatch(cells[column]))
        weight = _amount(cells[column].replace(".", "") if commas and pointed else cells[column])
        weights.append(Fraction(1) if weight is None else weight)
        if pointed and not commas and cells[column].endswith("00"):
            draft.faults.append((line, f"has '{cells[column]}' for a weight, taken as a decimal"))
        if weight is None:
            draft.faults.append((line, f"has '{cells[column][:40]}' for a weight, taken as 1"))
    total = float(sum(weights))
    if all(cells[column].endswith("%") for _, cells in rows) and abs(total - 100) > 1:
        draft.faults.append(
            (rows[0][0], f"adds up to {total:g}%, so each row has its share of that")
        )
    bounds = pairwise([0, *accumulate(_whole(weights))])
    for (_, cells), (low, high) in zip(rows, bounds, strict=True):
        if high > low:
            draft.entries.append(Entry(((low + 1, high),), cells[:column] + cells[column + 1 :]))
    return draft


def _adds_up(column: int, rows: list[list[str]]) -> bool:
    """ "Total" may be a result too, as of an eclipse."""
    *others, last = (_amount(cells[column].strip("* ")) for cells in rows)
    total = sum(filter(None, others))
    return bool(total) and is_total(rows[-1]) and (last is None or last * 20 >= total * 19)


def _amount(cell: str) -> Fraction | None:
    found = _AMOUNT.fullmatch(_SPACED.sub("", normalize("NFKC", cell).replace("⁄", "/")))
    return Fraction(_THOUSANDS.sub("", found[1]).replace(",", ".")) if found else None


def _whole(weights: list[Fraction]) -> list[int]:
    scale = Fraction(lcm(*(weight.denominator for weight in weights)))
    if sum(weights) * scale > limits.SIDES:
        scale = Fraction(limits.SIDES // 10) / sum(weights)
    return [max(round(weight * scale), 1) if weight else 0 for weight in weights]
