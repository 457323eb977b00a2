"""From the rows as found to a `Table`: which die it takes, and what is wrong with it."""

import re
from dataclasses import dataclass, field, replace
from itertools import product

from oracle.engine import limits
from oracle.engine.notation import parse
from oracle.engine.tables import OPEN, Row, Table
from oracle.store.tables.dice import DIE, DIGIT_DICE, Span, can_roll, die_in, totals
from oracle.store.tables.ranges import Spans, written

_USUAL = (4, 6, 8, 10, 12, 20, 100)
_ASIDE = re.compile(r"\([^()]*\)")


@dataclass(slots=True)
class Entry:
    spans: Spans
    """Empty where the rows are not numbered."""
    cells: list[str]


@dataclass(slots=True)
class Draft:
    line: int
    entries: list[Entry]
    heads: list[str] = field(default_factory=list)
    """The headings of the result columns."""
    die: str = ""
    """The die that heads the numbers."""
    name: str = ""
    variant: str = ""
    """What tells it from other tables under the same name."""
    aliases: list[str] = field(default_factory=list)
    lead: str = ""
    """The prose just above, which may say what to roll."""
    faults: list[tuple[int, str]] = field(default_factory=list)
    bare: bool = False
    """It is only lines of text, with nothing to say that they are a table."""

    def absorb(self, other: "Draft") -> bool:
        """Take in `other` if its numbers carry on from these, as 11-20 does from 1-10."""
        if not (self.entries and other.entries and len(self.heads) == len(other.heads)):
            return False
        last, first = self.entries[-1].spans, other.entries[0].spans
        if carries_on := bool(last and first and first[0][0] > last[0][0]):
            self.entries += other.entries
            self.faults += other.faults
        return carries_on


def finish(draft: Draft, source: str) -> Table:
    numbered = all(entry.spans for entry in draft.entries)
    if numbered and draft.die and not can_roll(draft.die):
        dice, doubts = draft.die, [f"is headed '{draft.die}', which cannot be rolled"]
    else:
        dice = _die_for_numbers(draft) if numbered else _number_evenly(draft)
        doubts = _coverage(draft.entries, dice)
    faults = [(draft.line, doubt) for doubt in doubts] + draft.faults
    rows = tuple(Row(entry.spans, _text(entry.cells, draft.heads)) for entry in draft.entries)
    warnings = tuple(f"{source}, line {line}: {draft.name} {fault}." for line, fault in faults)
    table = Table(draft.name, dice, rows, source, tuple(draft.aliases), (), warnings)
    if len(draft.heads) < 2:
        return table
    return replace(table, columns=tuple(_column(table, draft, n) for n in range(len(draft.heads))))


def _column(table: Table, draft: Draft, number: int) -> Table:
    head = draft.heads[number]
    rows = tuple(Row(e.spans, e.cells[number]) for e in draft.entries if e.cells[number])
    return replace(table, name=f"{table.name}: {head}", rows=rows, aliases=(head,))


def _text(cells: list[str], heads: list[str]) -> str:
    if len(cells) > 1:
        pairs = zip(heads or [""] * len(cells), cells, strict=True)
        return "; ".join(f"{head}: {cell}" if head else cell for head, cell in pairs if cell)
    # "Effect (lasts 1d10 days)" is part of every result.
    asides = [aside for head in heads for aside in _ASIDE.findall(head) if " " in aside]
    return " ".join([*cells, *(aside for aside in asides if DIE.search(aside))])


def _number_evenly(draft: Draft) -> str:
    """Give numbers to rows that have none: 2 to 12, say, to the eleven rows of a 2d6 list."""
    count, stated = len(draft.entries), draft.die or die_in(draft.name)
    dice = f"d{count}"
    if can_roll(stated) and sum(high - low + 1 for low, high in totals(stated)) == count:
        dice = stated
    elif stated:
        draft.faults.append((draft.line, f"says {stated} but has {count} rows, all equally likely"))
    if dice != stated:
        dice = _plain_die(1, count)
    numbers = (number for low, high in totals(dice) for number in range(low, high + 1))
    for entry, number in zip(draft.entries, numbers, strict=True):
        entry.spans = ((number, number),)
    return dice


def _die_for_numbers(draft: Draft) -> str:
    _read_zero(draft)
    spans = [span for entry in draft.entries for span in entry.spans]
    ends = sorted({end for span in spans for end in span if abs(end) != OPEN})
    low, high = ends[0], ends[-1]
    if draft.die:
        # A d100 table that runs from 00 to 99.
        shifted = low == 0 and parse(draft.die).low == 1 and high == parse(draft.die).high - 1
        return f"{draft.die}-1" if shifted else draft.die
    titled, led = die_in(draft.name), die_in(draft.lead)
    if titled and parse(titled).low <= low and high <= parse(titled).high:
        return titled
    for die in filter(None, (titled, led)):
        if not _coverage(draft.entries, die):
            return die
    dice = _inferred(ends, any(OPEN in (-span[0], span[1]) for span in spans))
    if titled:
        draft.faults.append((draft.line, f"says {titled}, but its numbers fit {dice}"))
    return dice


def _read_zero(draft: Draft) -> None:
    """A last row of 00 is 100, as on the die."""
    *others, last = draft.entries
    if others and last.spans == ((0, 0),) and (top := others[-1].spans[-1][1]) > 1:
        number = 10 ** len(str(top))
        last.spans = ((number, number),)


def _inferred(ends: list[int], open_ended: bool) -> str:
    low, high = ends[0], ends[-1]
    for dice in DIGIT_DICE:
        reach = totals(dice)
        on_faces = all(any(first <= end <= last for first, last in reach) for end in ends)
        if (low, high) == (reach[0][0], reach[-1][1]) and on_faces:
            return dice
    if 2 <= low <= 4 and high % low == 0 and high // low in _USUAL[:-1]:
        return f"{low}d{high // low}"
    if open_ended and low > 1 and high <= 12:
        return "2d6"
    if open_ended and low >= 1:
        return _plain_die(1, next((sides for sides in _USUAL if sides >= high), high))
    return _plain_die(min(low, 1), high)


def _plain_die(low: int, high: int) -> str:
    """An even chance of each number. A d66 would be read as two d6, so that is written d066."""
    sides = min(high - low + 1, limits.SIDES)
    return f"d{'0' * (sides in (66, 666))}{sides}" + (f"{low - 1:+}" if low != 1 else "")


def _coverage(entries: list[Entry], dice: str) -> list[str]:
    spans = sorted(span for entry in entries for span in entry.spans)
    gaps, overlaps, covered = [], [], -OPEN - 1
    for low, high in [*spans, (OPEN + 1, OPEN + 1)]:
        if low > covered + 1:
            gaps.append((covered + 1, low - 1))
        elif low <= covered:
            overlaps.append((low, min(high, covered)))
        covered = max(covered, high)
    reach = totals(dice)
    # An open row says that the player adds something to the die, so any row may come up.
    modified = any(OPEN in (-low, high) for low, high in spans)
    beyond = [] if modified else [span for span in spans if not _within([span], reach)]
    faults = (
        (_within(gaps, reach), "has no row for {}, so that is rolled again"),
        (sorted(set(overlaps)), "has more than one row for {}, so the first counts"),
        ([e.spans[0] for e in entries if not any(e.cells)], "has no result for {}"),
        (beyond, f"has a row for {{}}, which {dice} never gives"),
    )
    return [fault.format(written(found)) for found, fault in faults if found]


def _within(spans: list[Span], reach: list[Span]) -> list[Span]:
    cuts = ((max(one[0], other[0]), min(one[1], other[1])) for one, other in product(spans, reach))
    return [(low, high) for low, high in cuts if low <= high]
