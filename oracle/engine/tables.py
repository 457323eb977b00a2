"""Random tables, and rolling on them: dice in results, "roll twice", and links to other tables."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from oracle.engine import limits
from oracle.engine.dice import Dice
from oracle.engine.errors import Refusal
from oracle.engine.notation import parse
from oracle.engine.record import record
from oracle.engine.roller_code import CODE, Code, read_code
from oracle.engine.row_dice import is_effect

OPEN = 10**15
"""The far end of a range such as 12+."""

_REROLLS = 100
_DIE = r"\d{0,4}d(?:\d{1,7}|%)(?:k[hl]\d|d[hl]\d|!(?=[ +]\w))?"
_AMOUNT = r"(?:\d{1,3}(?:,\d{3}){1,2}|\d{1,9})"
_ROLL = rf"{_DIE}(?: ?[-−+×x*] ?(?:{_DIE}|{_AMOUNT})(?!\d)){{0,9}}"
_WIKI = r"!?\[\[(?P<wiki>[^\[\]|]{1,300})(?:\|(?P<alias>[^\[\]]{0,300}))?\]\]"
_NO_MAP_KEY = r"(?<!room )(?<!area )(?<!hex )(?<!square )"
_PART = re.compile(
    r"(?P<address>https?://\S+)"
    rf"|(?:\broll (?P<code_times>once |twice |thrice |three times )?on (?:the )?)?{CODE}"
    rf"|(?:\[\[|\{{)(?P<marked>{_ROLL})(?:\]\]|\}})"
    r"|(?:\broll (?P<times>once |twice |thrice |three times )?on (?:the )?)?"
    rf"(?:{_WIKI}|\[(?P<label>[^\[\]]{{1,300}})\]\((?P<path>[^()]{{1,300}})\)"
    r"|(?:(?<=on )|(?<=on the ))(?P<named>(?!this |the )\w[\w' ’-]{0,60}?)(?= table\b))"
    r"(?: table\b)?"
    rf"|(?P<order>\b(?:roll|a) )?{_NO_MAP_KEY}"
    rf"(?<![\w/#-])(?P<dice>{_ROLL})(?=(?:[cseg]p|ft)?(?!\w))",
    re.IGNORECASE,
)
_AGAIN = re.compile(
    r"(?:^|(?<=[.,;:(] )|(?<=\()|(?<=and )|(?<=then ))"
    r"(?:re-?roll|roll(?= (?:again|twice|thrice|two|three|[23])\b))(?: again)?"
    r"(?: (?P<times>twice|thrice|(?:two|three|[23])(?= (?:more )?times))(?: more)?(?: times)?)?"
    r"(?: again)?(?: on (?:this|the same) table)?"
    r"(?=$|[.,;:!)]| \(| ignor| re-?roll| and (?:combine|use both|take both|apply both))",
    re.IGNORECASE,
)
_TIMES = {"twice": 2, "two": 2, "2": 2, "thrice": 3, "three": 3, "three times": 3, "3": 3}


@record
class Row:
    spans: tuple[tuple[int, int], ...]
    """The totals that give this row: ((1, 2), (6, 6)) for "1-2, 6"."""
    text: str

    def holds(self, number: int) -> bool:
        return any(low <= number <= high for low, high in self.spans)


@record
class Table:
    name: str
    dice: str
    rows: tuple[Row, ...]
    source: str = ""
    """The file that it came from."""
    aliases: tuple[str, ...] = ()
    columns: tuple["Table", ...] = ()
    """Each of several result columns, as a table of its own."""
    warnings: tuple[str, ...] = ()

    def row(self, number: int) -> Row | None:
        """Where rows overlap, the first counts."""
        return next((row for row in self.rows if row.holds(number)), None)


Find = Callable[[str], Table | None]


@record
class Drawn:
    table: str
    roll: int
    result: str
    steps: tuple[str, ...] = ()
    """The further rolls that the result called for, such as "2d6 [3 4] = 7"."""


def roll_table(table: Table, dice: Dice, find: Find, number: int | None = None) -> Drawn:
    """Roll, or look up `number`. `find` is asked for a link as "SOURCE#NAME", then as "NAME"."""
    drawing = _Drawing(dice, find)
    if number is None:
        number, row = drawing.roll(table)
    elif found := table.row(number):
        row = found
    else:
        raise Refusal(f"{table.name} has no row for {number}.")
    return Drawn(table.name, number, drawing.read(row, (table,)), tuple(drawing.steps))


def links(table: Table, find: Find) -> Iterator[Table]:
    """The tables that a table's rows lead to."""
    for row in table.rows:
        for part in _PART.finditer(row.text):
            if linked := _linked(part, table, find):
                yield linked


def _linked(part: re.Match[str], table: Table, find: Find) -> Table | None:
    # "It lies on the kitchen table" is no link.
    if part["named"] and not part[0].lower().startswith("roll "):
        return None
    code = read_code(part["code"] or "")
    for name in filter(None, (code.link, *part.group("wiki", "path", "label", "named"))):
        if found := find(f"{table.source}#{name.lstrip('#')}") or find(name):
            return next((each for each in found.columns if code.column in each.aliases), found)
    return None


@dataclass(slots=True)
class _Drawing:
    """One result in the making. It counts its rolls, so that no web of tables runs away."""

    dice: Dice
    find: Find
    steps: list[str] = field(default_factory=list)
    spent: int = 0
    length: int = 0

    def roll(self, table: Table, *, again: bool = True) -> tuple[int, Row]:
        """A gap is rolled again. So is a second "roll twice"."""
        for _ in range(_REROLLS):
            self._spend()
            number = parse(table.dice).roll(self.dice, table.name).total
            row = table.row(number)
            if row and (again or not _AGAIN.match(row.text)):
                return number, row
            self.steps.append(f"{table.name}: {number}, rolled again")
        raise Refusal(f"{table.name} gave no result within the limit of {_REROLLS} rolls.")

    def read(self, row: Row, path: tuple[Table, ...], *, again: bool = True) -> str:
        """`path` is the tables that led here, ending in the row's own."""
        self.length += len(row.text)
        if self.length > limits.LINE_CHARS:
            raise Refusal(f"The result passed the limit of {limits.LINE_CHARS:,} characters.")
        text = _PART.sub(lambda part: self._filled(part, path), row.text)
        if not again or not (order := _AGAIN.search(row.text)):
            return text
        times = _TIMES.get((order["times"] or "").lower(), 1)
        more = "; ".join(self._draw(path, again=False) for _ in range(times))
        return f"{text} → {more}" if order.start() else more

    def _draw(self, path: tuple[Table, ...], *, again: bool = True) -> str:
        number, row = self.roll(path[-1], again=again)
        self.steps.append(f"{path[-1].name}: {number}")
        return self.read(row, path, again=again)

    def _filled(self, part: re.Match[str], path: tuple[Table, ...]) -> str:
        if part["code"]:
            return self._coded(read_code(part["code"]), part, path)
        if part["dice"] and _describes(part):
            return part[0]
        if notation := part["marked"] or part["dice"]:
            total = self._total(notation)
            if total is None:
                return part[0]
            return f"{part[0]} ({total})" if part["order"] else str(total)
        if linked := _linked(part, path[-1], self.find):
            times = _TIMES.get((part["times"] or "").strip().lower(), 1)
            return "; ".join(self._draw(_extended(path, linked)) for _ in range(times))
        return _unlinked(part)

    def _coded(self, code: Code, part: re.Match[str], path: tuple[Table, ...]) -> str:
        if not code.link:
            total = self._total(code.dice)
            return part[0] if total is None else str(total)
        if not (linked := _linked(part, path[-1], self.find)):
            return code.label
        times = self._total(code.dice) if code.dice else None
        if times is None:
            times = _TIMES.get((part["code_times"] or "").strip().lower(), 1)
        return "; ".join(self._draw(_extended(path, linked)) for _ in range(times))

    def _total(self, notation: str) -> int | None:
        """None for what only looks like dice, such as "d0"."""
        try:
            expression = parse(notation.replace(",", ""))
        except Refusal:
            return None
        rolled = expression.roll(self.dice)
        self._spend(len(rolled.faces))
        self.steps.append(f"{rolled.detail} = {rolled.total}")
        return rolled.total

    def _spend(self, rolls: int = 1) -> None:
        self.spent += rolls
        if self.spent > limits.DICE:
            raise Refusal(f"The result passed the limit of {limits.DICE:,} rolls.")


def _describes(part: re.Match[str]) -> bool:
    start, end = part.span("dice")
    return is_effect(part.string[max(start - 60, 0) : start], part.string[end : end + 60])


def _extended(path: tuple[Table, ...], linked: Table) -> tuple[Table, ...]:
    if any((linked.name, linked.source) == (table.name, table.source) for table in path):
        names = " → ".join(table.name for table in (*path, linked))
        raise Refusal(f"These tables link in a loop: {names}.")
    if len(path) >= limits.NESTING:
        raise Refusal(f"These tables link deeper than the limit of {limits.NESTING}.")
    return (*path, linked)


def _unlinked(part: re.Match[str]) -> str:
    """A link to a note that holds no table reads as its label."""
    if part["wiki"]:
        label = part["alias"] or part["wiki"]
        return re.sub(r"!?\[\[.*\]\]", lambda _: label, part[0])
    return part[0].replace(f"[{part['label']}]({part['path']})", part["label"] or "")
