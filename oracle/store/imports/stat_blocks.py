"""Fifth-edition and old-school stat blocks, as foes. The manual gives the conversion."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import Any

from oracle.engine.names import singular
from oracle.engine.ruleset import AnyRuleset
from oracle.store.imports.imported import Imported, as_toml, some

# The highest rating in each of the first six of a rule set's seven statures.
_TOPS = {"CR": (0.25, 0.5, 1, 5, 9, 16), "HD": (1, 2, 3, 6, 8, 11)}

_MARKUP = re.compile(r"^(?:[>#|]+ ?|[-+•] )+|[*_`]+|(?<=[A-Za-z]) ?\|(?= ?\d)")
_ARMOR = re.compile(r"\b(?:AC|(?i:armou?r class))[:= ]{0,3}-?\d")
_NUMBER = r"(\d{1,2}/[1-9]\d?|[½¼⅛]|\d{1,3}(?:\.\d{1,3})?)"
_CHALLENGE = re.compile(rf"\b(?:CR|(?i:challenge(?: rating)?))[:= ]{{0,3}}{_NUMBER}")
_HIT_DICE = re.compile(
    rf"\b(?:HD|(?i:hit dic?e))[:= ]{{0,3}}{_NUMBER}(d\d+ ?(?i:hp|hit points))?|\b{_NUMBER} ?HD\b"
)
_FRACTIONS = str.maketrans({"½": "1/2", "¼": "1/4", "⅛": "1/8"})
_SIZE = re.compile(r"(?:tiny|small|medium|large|huge|gargantuan)\b.*(?:,|\()", re.IGNORECASE)
_NAME = re.compile(r"([^\W\d_][^\d:;.(|]{0,60}?)(?: ?\([^()]*\))?(?:[:;,.(–— -]*|,? CR [\d/]+)")
_ACTION = re.compile(r"([A-Z][\w'’ -]{1,40}?)(?: \([^()]*\))?\. (Melee|Ranged)?")
_ATTACKS = re.compile(r"\b(?:att?k?|attacks?)\b[:= ]{1,3}(.*?)(?=[;\n]|, (?-i:[A-Z#])|$)", re.I)
_ATTACK = re.compile(r"([a-z][a-z' -]{2,30}?)(?: [+-]\d+)? ?\(", re.IGNORECASE)
_DAMAGE = re.compile(
    r"\b(?:att?k?|attacks?|dmg|dam|damage)\b[^\n;]{0,60}?\b(\d?d[1-9]\d?(?:[+-]\d{1,2})?)\b", re.I
)


@dataclass(slots=True)
class Block:
    line: int
    name: str
    lines: list[str]

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    @property
    def rating(self) -> tuple[str, Fraction] | None:
        if found := _CHALLENGE.search(self.text):
            return "CR", Fraction(found[1].translate(_FRACTIONS))
        if found := _HIT_DICE.search(self.text):
            dice = Fraction((found[1] or found[3]).translate(_FRACTIONS))
            return "HD", Fraction(1, 2) if found[2] else dice
        return None


def blocks_in(text: str) -> list[Block]:
    """Each has one line with its armor class, and begins at the name on or above that."""
    lines = [_MARKUP.sub("", " ".join(line[:2000].split())).strip() for line in text.split("\n")]
    starts = list(_starts(lines))
    return [
        Block(start + 1, name, lines[start:end])
        for (start, name), (end, _) in pairwise([*starts, (len(lines), "")])
    ]


def _starts(lines: list[str]) -> Iterator[tuple[int, str]]:
    floor = 0
    for at, line in enumerate(lines):
        armor, dice = _ARMOR.search(line), _HIT_DICE.search(line) or _CHALLENGE.search(line)
        # Further along a line, it is prose: "the web has AC 10".
        if not armor or (armor.start() and not dice):
            continue
        before = line[: min(armor.start(), dice.start() if dice else 0)]
        above = range(at - 1, max(floor, at - 20) - 1, -1)
        names = [(at, before), *((n, lines[n]) for n in above if not lines[n].endswith("."))]
        found = ((n, _NAME.fullmatch(text)) for n, text in names if not _SIZE.match(text))
        yield next(((n, name[1]) for n, name in found if name and name[1].count(" ") < 6), (at, ""))
        floor = at + 1


def import_foes(text: str, ruleset: AnyRuleset) -> Imported:
    foes: dict[str, Any] = {}
    made, left_out = [], ["armor class, hit points, abilities, speeds and saves"]
    for block in blocks_in(text):
        name = singular(block.name.lower()) or "creature"
        if not block.rating or name in foes:
            why = f"is a second {name}" if block.rating else "has no challenge rating or hit dice"
            left_out.append(f"the block on line {block.line}, which {why}")
            continue
        numbers = _numbers(block, *block.rating, ruleset)
        actions = [found for line in block.lines[1:] if (found := _ACTION.match(line))]
        attacks = [found[1].lower() for found in actions if found[2]] or _listed_attacks(block)
        lore = next((line for line in block.lines if _SIZE.match(line)), "")
        foes[name] = numbers | {"lore": lore, "attacks": attacks}
        scale, rating = block.rating
        stats = ", ".join(f"{key} {value}" for key, value in numbers.items() if value)
        made.append(f"{name} ({scale} {rating}, so {stats})")
        if traits := [found[1] for found in actions if not found[2]]:
            left_out.append(f"the traits of {name}: {some(traits)}")
    written = as_toml({"ruleset": ruleset.name, "foes": foes})
    use = f"oracle play --rules {ruleset.name} --content {{}}"
    return Imported(written, ".toml", some(made), use, left_out)


def _numbers(block: Block, scale: str, rating: Fraction, ruleset: AnyRuleset) -> dict[str, Any]:
    statures = list(ruleset.data["statures"].values())
    stature = statures[min(bisect_left(_TOPS[scale], rating), len(statures) - 1)]
    numbers = {key: value for key, value in stature.items() if key != "like"}
    if scale == "HD" and "hd" in numbers:  # These rules count hit dice themselves.
        damage = _DAMAGE.search(block.text)
        return {"hd": max(int(rating), 1), "damage": damage and damage[1].lower()}
    return numbers


def _listed_attacks(block: Block) -> list[str]:
    """ "Att 2 × claw (1d3), 1 × bite (1d6)"."""
    found = _ATTACKS.search(block.text)
    names = _ATTACK.findall(found[1]) if found else []
    return list(dict.fromkeys(re.sub(r"^(?:x|or|and) ", "", name.lower()) for name in names))[:4]
