"""A page of markdown or plain text: find its tables, and name each by its caption or heading.

It goes line by line. A markdown parser would drop the ragged rows, the `01-05` lists and the text
pasted from a PDF that players' notes are full of.
"""

import html
import re
from collections.abc import Iterator
from itertools import groupby

from oracle.store.tables.dates import undated
from oracle.store.tables.dice import die_over
from oracle.store.tables.draft import Draft, Entry
from oracle.store.tables.grid import Cells, heads_numbers, read_grid
from oracle.store.tables.lists import Line, is_title, read_lists
from oracle.store.tables.ranges import read_spans

_FRONT_MATTER = re.compile(r"---[ \t]*\n(?=[\w-]+:).*?\n(?:---|\.\.\.)[ \t]*$", re.S | re.M)
_HIDDEN = re.compile(
    r"<!--.*?(?:-->|\Z)|^```(?!text|txt|md|markdown)\w.*?(?:^```|\Z)|^```\w*", re.S | re.M
)
_QUOTED = re.compile(r"(?: {0,3}>(?![=0-9]) ?)+")
_HEADING = re.compile(r"(?:#{1,6}|\[![\w-]+\][+-]?)\s+(.*)")
_LABEL = re.compile(r"(?:category|tags?|source|type|author|page)\s?:", re.I)
_RULE = re.compile(r"[-=_*]{3,}")
_DIVIDER = re.compile(r"(?=.*-)(?=.*\|)[-|:+ \t]+")
_CELL = re.compile(r"(?:\[\[[^\[\]]{0,300}\]\]|\\.|[^|])*+")
_CAPTION = re.compile(r"table(?: [0-9.-]{1,9})?\s?[-–—:.]\s*", re.I)
_BLOCK_ID = re.compile(r"\^([\w-]+)")
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3}|_{1,3})(?=[^\s*_])([^*_]{1,500})(?<=\S)\1(?![\w*])")
_BREAK = re.compile(r"<br ?/?>", re.I)
_ESCAPED = re.compile(r"\\([|*_#.\[\]<>-])")
_ENTITY = re.compile(r"&#?\w{1,8};")


def read_page(text: str, *, markdown: bool, by_line: bool) -> list[Draft]:
    """With `by_line`, a page with no table in it is one, with a result on each line."""
    lines = _lines(text)
    drafts: list[Draft] = []
    for headings, section in _sections(lines):
        drafts += _named(section, headings, markdown)
    if not drafts and by_line:
        drafts = list(_plain_lines(lines))
    for entry in (entry for draft in drafts for entry in draft.entries):
        entry.cells = [_plain(cell) if markdown else " ".join(cell.split()) for cell in entry.cells]
    return drafts


def _lines(text: str) -> list[Line]:
    def blank(found: re.Match[str]) -> str:
        return "\n" * found[0].count("\n")

    if front := _FRONT_MATTER.match(text):
        text = blank(front) + text[front.end() :]
    lines = []
    for number, raw in enumerate(_HIDDEN.sub(blank, text).split("\n"), 1):
        line = raw[quoted.end() :] if (quoted := _QUOTED.match(raw)) else raw
        margin = line[: len(line) - len(line.lstrip())]
        lines.append(Line(number, len(margin.expandtabs(4)), line.strip()))
    return lines


def _plain(text: str) -> str:
    """Markdown as it reads. Links stay, since they may lead to other tables."""
    text = _EMPHASIS.sub(r"\2", _EMPHASIS.sub(r"\2", _BREAK.sub(" ", text)))
    text = _ENTITY.sub(lambda found: html.unescape(found[0]), _ESCAPED.sub(r"\1", text))
    return " ".join(text.split())


def _sections(lines: list[Line]) -> Iterator[tuple[list[str], list[Line]]]:
    """The text under each heading. "Category: Moves" under a heading is only a second name."""
    headings, section = list[str](), list[Line]()
    for line in lines:
        heading = found[1].strip("# ") if (found := _HEADING.fullmatch(line.text)) else None
        if _RULE.fullmatch(line.text):
            alone = section and section[-1].text and not (section[1:] and section[-2].text)
            if not (alone and is_title(section[-1].text)):
                section.append(line._replace(text=""))
                continue
            heading = section.pop().text
        if heading is None:
            section.append(line)
        elif headings and _LABEL.match(heading):
            headings = [headings[0], heading]
        else:
            yield headings, section
            headings, section = [_plain(heading)], []
    yield headings, section


def _named(section: list[Line], headings: list[str], markdown: bool) -> Iterator[Draft]:
    texts = {line.number: line.text for line in section}
    floor = section[0].number if section else 0
    for draft, span in sorted(_found(section), key=lambda found: found[1].start):
        above = [text for n in range(floor, span.start) if (text := texts.get(n))]
        if above and not draft.heads and _heads_a_list(above[-1]):
            draft.die = die_over(above.pop())
        draft.lead = above[-1] if above else ""
        caption = _caption(draft.lead, loosely=not (markdown and headings))
        draft.name = caption or (headings[0] if headings else "")
        below = (texts.get(n, "") for n in (span.stop, span.stop + 1))
        draft.aliases = [*headings, *(id_[1] for text in below if (id_ := _BLOCK_ID.match(text)))]
        floor = span.stop
        yield draft


def _heads_a_list(text: str) -> bool:
    """ "d6" or "d100 Result" is the head of a pasted table, but "d6 Rumours" is its title."""
    first, *rest = text.lower().split()
    return heads_numbers(first) and rest in ([], ["result"], ["results"], ["effect"], ["outcome"])


def _caption(text: str, *, loosely: bool) -> str:
    plain = _plain(text[:300])
    bold = text.startswith(("**", "__")) and text.rstrip(":").endswith(("**", "__"))
    if labelled := _CAPTION.match(plain):
        return plain[labelled.end() :]
    order = plain.lower().startswith(("roll ", "^", "`"))
    return plain.rstrip(":") if is_title(plain) and (bold or loosely) and not order else ""


def _found(section: list[Line]) -> Iterator[tuple[Draft, range]]:
    prose: list[Line] = []
    for separator, group in groupby(section, _separator):
        lines = list(group)
        if not (separator and (drafts := _grid(lines, separator))):
            prose += lines
            continue
        yield from read_lists(prose)
        prose = []
        yield from ((draft, range(lines[0].number, lines[-1].number + 1)) for draft in drafts)
    yield from read_lists(prose)


def _separator(line: Line) -> str:
    return "|" if len(_pipe_cells(line.text)) > 1 else "\t" if "\t" in line.text else ""


def _pipe_cells(text: str) -> list[str]:
    """The pipe of `[[note|label]]` parts no cells."""
    if "[[" not in text and "\\" not in text:
        return [cell.strip() for cell in text.split("|")]
    cells, at = [], 0
    while at <= len(text) and (cell := _CELL.match(text, at)):
        cells.append(cell[0].strip())
        at = cell.end() + 1
    return cells


def _grid(lines: list[Line], separator: str) -> list[Draft]:
    ruled = len(lines) > 1 and bool(_DIVIDER.fullmatch(lines[1].text))
    rows = []
    for number, _, text in lines:
        if separator == "\t":
            rows.append(Cells(number, [cell.strip() for cell in text.split("\t") if cell.strip()]))
        elif not _DIVIDER.fullmatch(text):
            rows.append(Cells(number, _pipe_cells(text)[text.startswith("|") :]))
    typed, rows = rows, undated(rows)
    if not ruled and rows == typed and not all(line.text.startswith("|") for line in lines):
        ranges = [read_spans(row.cells[0]) for row in rows]
        # Tabs that only follow a list's numbers are left to the reader of lists.
        if not any(ranges) or len(rows) < 2 or (separator == "\t" and len(rows[-1].cells) < 3):
            return []
    if rows:
        rows[0] = Cells(rows[0].line, [_plain(cell) for cell in rows[0].cells])
    headed = ruled and bool(rows) and not read_spans(rows[0].cells[0])
    return read_grid(rows, headed=headed or None) if len(rows) > 1 else []


def _plain_lines(lines: list[Line]) -> Iterator[Draft]:
    """A text file with no numbers or bullets has one result to a line."""
    draft = Draft(1, [], bare=True)
    set_apart = [bool(line.text) for line in lines[:4]] == [True, False, True, True]
    for number, _, text in lines:
        heading = _HEADING.fullmatch(text)
        titled = text.endswith(":") or (
            number == 1 and (set_apart or heads_numbers(text.partition(" ")[0]))
        )
        if heading or (titled and is_title(text) and not text[0].isdigit()):
            if draft.entries:
                yield draft
            draft = Draft(number, [], name=heading[1] if heading else text.rstrip(":"), bare=True)
        elif text and not _RULE.fullmatch(text):
            draft.entries.append(Entry((), [text]))
    if draft.entries:
        yield draft
