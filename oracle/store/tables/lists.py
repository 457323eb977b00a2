"""Tables that come as lines: numbered lists, bullets, and text pasted from a PDF."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from oracle.store.tables.draft import Draft, Entry
from oracle.store.tables.ranges import LEADING, Spans, read_spans

_BULLET = re.compile(r"[-*+•◦▪–]\s+(?!\[.\])")
_DASHED = re.compile(r"([0-9]{1,7}) [-–—] ")
_RUN_ON = re.compile(r"[,;]? \(?([0-9]{1,3})[.):] ")
_BESIDE = re.compile(r"(?<=\S)\s{2,}+(?=[0-9])")
_TITLE_CHARS = 80


class Line(NamedTuple):
    number: int
    indent: int
    text: str


@dataclass(slots=True)
class _Item:
    line: Line
    spans: Spans
    parts: list[str]
    plain: bool
    """Only a space follows its number, so it may be prose that begins with one."""
    marked: bool
    """A mark such as "." follows its number."""
    after: list[Line] = field(default_factory=list)
    """The lines between it and the next."""

    def follows(self, other: "_Item") -> bool:
        step = self.spans[0][0] - other.spans[-1][1]
        return step == 1 or (step == 5 and self.spans[0][0] % 10 == 1)  # 16, then 21, in a d66


def read_lists(lines: list[Line]) -> Iterator[tuple[Draft, range]]:
    """Each list in a stretch of text, with the numbers of the lines that it takes up."""
    taken: set[int] = set()
    for run in _runs(_items(lines)):
        run = _run_on(run[0]) if len(run) == 1 else _paired(run)
        if _is_table(run):
            draft, span = _numbered(run)
            taken.update(span)
            yield draft, span
    yield from _bulleted([line for line in lines if line.number not in taken])


def is_title(text: str) -> bool:
    return 0 < len(text) <= _TITLE_CHARS and text[-1] not in ".!,;"


def _item(line: Line, *, dashed: bool = False) -> _Item | None:
    """In a `dashed` list, "1 - 3 goblins" is row 1, and not rows 1 to 3."""
    bullet = _BULLET.match(line.text)
    text = line.text[bullet.end() :] if bullet else line.text
    if dashed and (start := _DASHED.match(text)) and not _DASHED.match(text, start.end()):
        text = f"{start[1]}. {text[start.end() :]}"
    found = LEADING.match(text)
    if not found or not (spans := read_spans(found["range"])):
        return None
    rest = text[found.end() :]
    plain = not found["mark"] and found["range"].lstrip("+-").isdigit() and bool(rest)
    if bullet and not found["mark"] and "*" not in found[0]:
        return None
    return _Item(line, spans, [rest] if rest else [], plain, bool(found["mark"]))


def _items(lines: list[Line]) -> list[_Item]:
    starts = ((line.text, _DASHED.match(line.text)) for line in lines)
    dashed = any(start and text[start.end() :][:1].isalpha() for text, start in starts)
    found = [(line, _item(line, dashed=dashed)) for line in lines]
    later = [item for _, item in reversed(found) if item]
    items: list[_Item] = []
    nested = False
    for line, item in found:
        if item:
            later.pop()
        last = items[-1] if items else None
        if last and item and line.indent >= last.line.indent + 2:
            nested = nested or not item.follows(last)
        elif item:
            nested = False
        if last and not last.parts and line.text and not _is_next_bare(item, last):
            last.parts.append(line.text)
            last.line = last.line._replace(text="")
            last.after = [line._replace(text="")]
        elif item and not nested and not (last and _is_wrapped(item, last, later[-1:])):
            items.append(item)
        elif last:
            last.after.append(line)
    return items


def _is_next_bare(item: _Item | None, last: _Item) -> bool:
    """After a number on a line of its own comes its result, unless it is the next such number."""
    return bool(item and not item.parts and item.follows(last))


def _is_wrapped(item: _Item, last: _Item, following: list[_Item]) -> bool:
    """A result that runs on to a line such as "30 feet away" is not row 30."""
    if not item.plain or item.follows(last) or not item.parts[0][0].islower():
        return False
    return any(each.follows(last) for each in following) or (last.marked and not following)


def _runs(items: list[_Item]) -> Iterator[list[_Item]]:
    """A new table begins where the numbers start again after a break."""
    run: list[_Item] = []
    for item in items:
        last = run[-1] if run else None
        if last and last.after and not item.follows(last) and item.spans != ((0, 0),):
            again = item.spans[0][0] < last.spans[0][0] and item.spans[0][0] <= run[0].spans[0][0]
            if again or _has_paragraph(last):
                # The line just above the next table is its title.
                if last.after[-1].text and is_title(last.after[-1].text):
                    last.after.pop()
                yield run
                run = []
        run.append(item)
    if run:
        yield run


def _has_paragraph(item: _Item) -> bool:
    pairs = pairwise(item.after if item.line.text else item.after[1:])
    return any(not one.text and other.text and not other.indent for one, other in pairs)


def _run_on(item: _Item) -> list[_Item]:
    """A list on one line: "1. Rats, 2. Bats, 3. Damp"."""
    first, *rest = _RUN_ON.split("".join(item.parts))
    if item.spans != ((1, 1),) or rest[::2] != [str(n + 2) for n in range(max(len(rest) // 2, 2))]:
        return [item]
    texts = enumerate([first, *rest[1::2]], 1)
    return [_Item(item.line, ((n, n),), [text], False, True) for n, text in texts]


def _paired(run: list[_Item]) -> list[_Item]:
    """A PDF may give all the numbers first, and then all the results."""
    last = run[-1]
    results = [*last.parts, *(line.text for line in last.after if line.text)]
    if len(results) == len(run) and not any(item.parts for item in run[:-1]):
        last.after = [line._replace(text="") for line in last.after]
        for item, text in zip(run, results, strict=True):
            item.parts = [text]
    return run


def _is_table(run: list[_Item]) -> bool:
    if len(run) == 1:
        return not run[0].plain and bool(run[0].parts) and run[0].spans[0][0] < run[0].spans[0][1]
    steps = sum(other.follows(one) for one, other in pairwise(run))
    rising = all(one.spans < other.spans and not one.after for one, other in pairwise(run))
    from_one = rising and run[0].spans[0][0] == 1
    return not all(item.plain for item in run) or steps * 2 >= len(run) - 1 or from_one


def _numbered(run: list[_Item]) -> tuple[Draft, range]:
    last = run[-1]
    first_blank = next((n for n, line in enumerate(last.after) if n and not line.text), None)
    if last.line.text and last.after and not last.after[0].text:
        first_blank = 0
    last.after = last.after[:first_blank]
    entries = [
        Entry(item.spans, [" ".join(filter(None, item.parts + [n.text for n in item.after]))])
        for item in run
    ]
    if len(run) > 1 and len({item.spans for item in run}) == 1:
        entries = [Entry((), entry.cells) for entry in entries]  # Markdown allows "1." throughout.
    end = (last.after or [last.line])[-1].number
    return Draft(run[0].line.number, _unfolded(entries)), range(run[0].line.number, end + 1)


def _unfolded(entries: list[Entry]) -> list[Entry]:
    """Rows that were set in columns: "1 Rats   4 Bats"."""
    if not entries[0].spans:
        return entries
    top = max(entry.spans[-1][1] for entry in entries)
    unfolded = []
    for entry in entries:
        first, *rest = _BESIDE.split(entry.cells[0])
        beside = [item for text in rest if (item := _item(Line(0, 0, text))) and item.parts]
        if len(beside) < len(rest) or any(item.spans[0][0] <= top for item in beside):
            return entries
        unfolded += [Entry(entry.spans, [first]), *(Entry(i.spans, i.parts) for i in beside)]
    if len(unfolded) < 2 * len(entries) - 1:
        return entries
    return sorted(unfolded, key=lambda entry: entry.spans) if unfolded[len(entries) :] else entries


def _bulleted(lines: list[Line]) -> Iterator[tuple[Draft, range]]:
    filled = [line for line in lines if line.text]
    margin = min((line.indent for line in filled if _BULLET.match(line.text)), default=0)
    for listed, group in groupby(
        filled, lambda n: n.indent > margin or bool(_BULLET.match(n.text))
    ):
        run, rows = list(group), list[list[str]]()
        for line in run if listed else ():
            bullet = _BULLET.match(line.text)
            if bullet and line.indent < margin + 2:
                rows.append([line.text[bullet.end() :]])
            elif rows:
                rows[-1].append(line.text)
        if len(rows) > 1:
            entries = [Entry((), [" ".join(row)]) for row in rows]
            yield Draft(run[0].number, entries), range(run[0].number, run[-1].number + 1)
