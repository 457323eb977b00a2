"""Where another game's stat blocks are in a text, and the name and rating of each."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from oracle.engine.names import from_index, singular
from oracle.store.imports.stat_tables import ARMOR, CHALLENGE, HIT_DICE, LABEL, Line, straightened

SIZE = re.compile(
    r"(?:tiny|small|medium|large|huge|gargantuan)\b[^.]*(?:,|\()[^.]*$", re.IGNORECASE
)
_MARKUP = re.compile(r"^(?:[>#]+ ?|[-+•] |\d{1,3}[.)] )+")
_NUMBER = r"(\d{1,2}/[1-9]\d?|[½¼⅛]|\d{1,3}(?:\.\d{1,3})?)"
_IS = r"[:=. ]{0,3}"
_STATS = {
    "AC": re.compile(rf"\b{ARMOR}{_IS}[-–−+]? ?\d|^{ARMOR} ?[:=]", re.IGNORECASE),
    "HD": re.compile(
        rf"\b{HIT_DICE}{_IS}(?:{_NUMBER}((?:d\d+|[-–]\d)? ?(?:hp|hit points?)\b)?)"
        rf"|\b{_NUMBER}(?:[+-]\d)? ?HD\b|^{HIT_DICE} ?[:=]",
        re.IGNORECASE,
    ),
    "CR": re.compile(rf"\b{CHALLENGE}{_IS}{_NUMBER}", re.IGNORECASE),
}
_FRACTIONS = str.maketrans({"½": "1/2", "¼": "1/4", "⅛": "1/8"})
_SEVERAL = re.compile(r"(?: \([^()]*\))? \d{1,2}(?:[+-]\d)?(?: |$)")
_NAME = re.compile(
    r"([^\W\d_][^\d:;.(|]{0,60}?)(?: ?\(([^()]*)\))?(?:[:;,.(–— -]*|,? \(?CR [\d/]+\)?)"
)
_NO_NAME = re.compile(r"(?:game |combat )?(?:stat(?:istic)?s|stat block)|combat|description", re.I)
_RANKS = frozenset("lesser intermediate greater normal small large huge young old".split())  # noqa: SIM905
# A column under "Bear" that has one of these, or any participle, is a kind of bear.
_QUALIFIERS = frozenset(
    "common giant medium tiny great dire adult "  # noqa: SIM905
    "ancient elder black white red green blue gold brown grey gray grizzly polar cave sea fire "
    "frost ice stone hill cloud storm air earth water iron bone wood bronze crystal rock mountain "
    "desert swamp marsh wild war draft oil worker soldier queen".split()
)


@dataclass
class Block:
    line: int
    title: str
    """Its name as it is written."""
    aside: str = ""
    """What stood in brackets after the name."""
    stats: dict[str, re.Match[str]] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return singular(from_index(self.title.lower()))

    @cached_property
    def rating(self) -> tuple[str, Fraction] | None:
        """The first number, where there is a range."""
        scale = "CR" if "CR" in self.stats else "HD"
        if not (found := self.stats.get(scale)) or self.runs_together:
            return None
        number, as_hit_points, before = (*found.groups(), None, None)[:3]
        if not (number or before):
            return None
        rating = Fraction((number or before or "").translate(_FRACTIONS))
        return scale, Fraction(1, 2) if as_hit_points else rating

    @property
    def runs_together(self) -> bool:
        """Columns that were copied with only a space between them: "Hit Dice: 4 2 1"."""
        found = self.stats.get("HD")
        rest = re.sub(r"^[+-]\d", "", found.string[found.end() :]) if found else ""
        return bool(found and not found.start() and _SEVERAL.match(rest))

    @property
    def stat_lines(self) -> str:
        """Without the prose, which speaks of attacks and damage too."""
        rated = {stat.string for stat in self.stats.values()}
        return "\n".join(line for line in self.lines if line in rated or LABEL.match(line))

    @property
    def is_plainly_one(self) -> bool:
        return "AC" in self.stats and len(self.stats) > 1


def blocks_in(text: str) -> list[Block]:
    """A block begins at the name above its first statistic, and runs on to the next block."""
    blocks: list[Block] = []
    since: list[Line] = []
    """The lines after the last statistic."""
    heading = ""
    for line in straightened(text):
        heading = _bare(line) if line.text.startswith("#") else heading
        if not (stats := _stats_on(_bare(line))):
            since.append(line)
            continue
        if not blocks or _begins_another(blocks[-1], stats, since):
            start, block = _begun(line, stats, since, heading)
            if blocks:
                blocks[-1].lines += map(_bare, since[:start])
            blocks.append(block)
            since = since[start:]
        blocks[-1].stats |= stats
        blocks[-1].lines += map(_bare, [*since, line])
        since = []
    if blocks:
        blocks[-1].lines += map(_bare, since)
    return blocks


def _bare(line: Line) -> str:
    return _MARKUP.sub("", line.text)


def _stats_on(line: str) -> dict[str, re.Match[str]]:
    """None if the line is prose, such as "the web has AC 10" or "led by a 2HD chief"."""
    found = {key: stat for key, pattern in _STATS.items() if (stat := pattern.search(line))}
    before = line[: min((stat.start() for stat in found.values()), default=0)]
    if not before:
        return {} if found.keys() == {"HD"} and found["HD"][3] else found
    if "AC" in found and len(found) > 1:
        return found
    among_stats = LABEL.match(line) and not re.search(r"[a-z] $", before)
    after_a_name = "CR" in found and _NAME.fullmatch(line) and len(before.split()) < 6
    return found if among_stats or after_a_name else {}


def _begins_another(block: Block, stats: dict[str, re.Match[str]], since: list[Line]) -> bool:
    if stats.keys() & block.stats.keys() or any(line.names for line in since):
        return True
    # A challenge rating comes far down its block, maybe under a heading.
    if stats.keys() == {"CR"} and not stats["CR"].start():
        return False
    after_a_gap = any(not above.text and _title(line) for above, line in pairwise(since))
    whole = "AC" in stats and len(stats) > 1
    headed = any(line.text.startswith("#") and _title(line) for line in since)
    return whole or headed or (after_a_gap and "CR" not in block.stats) or "CR" in stats


def _title(line: Line) -> re.Match[str] | None:
    """The line as a name, if it could be one."""
    text = _bare(line)
    if line.names and not _NAME.fullmatch(text):  # Such as "Guard #2" or "St. Osk's Hound".
        text = " ".join(re.findall(r"\b[^\W\d_][^\d\s:;.(|)]*", text))
    if not (line.names or line.text.startswith("#")):
        is_stat = LABEL.match(text) and not text.endswith(":") and " " in text
        if text.endswith(".") or SIZE.match(text) or is_stat or text.count(" ") > 6:
            return None
    return None if _NO_NAME.fullmatch(text.rstrip(":")) else _NAME.fullmatch(text)


def _begun(
    first: Line, stats: dict[str, re.Match[str]], since: list[Line], heading: str
) -> tuple[int, Block]:
    """The block whose first statistics are on `first`, and where in `since` it begins."""
    before = _bare(first)[: min(stat.start() for stat in stats.values())]
    # The name may have its number, or other statistics, between it and these.
    own = re.sub(r"^\d+(?:d\d+)? ", "", re.split(r"(?<=:) (?=\w)", before)[0])
    family = re.split(r"[,(]", heading)[0].strip()
    if not LABEL.match(own) and (name := _title(Line(0, own.rstrip(". ")))):
        title = f"{name[1]} {family}" if name[1].lower() in _RANKS else name[1]
        return len(since), Block(first.number, title.strip(), name[2] or "")
    marked = [at for at, line in enumerate(since) if line.names]
    nearest = marked[-1:] or reversed(range(len(since)))
    titles = [(at, name) for at in nearest if (name := _title(since[at]))]
    if not titles:
        return len(since), Block(first.number, "")
    # Any other short line may be a description, so it counts only if there is none of these.
    sure = (each for each in titles if since[each[0]].text[0] == "#" or _is_titled(each[1][1]))
    at, name = next(sure, titles[0])
    word = name[1].lower()
    is_a_kind = word in _RANKS | _QUALIFIERS or re.fullmatch(r"\w{3,}(?:ing|ed)", word)
    title = f"{name[1]} {family}" if marked and is_a_kind and word != family.lower() else name[1]
    return at, Block(since[at].number, title.strip(), name[2] or "")


def _is_titled(name: str) -> bool:
    return name[0].isupper() and all(word[0].isupper() or len(word) < 4 for word in name.split())
