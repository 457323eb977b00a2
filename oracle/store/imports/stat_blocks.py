"""Fifth-edition and old-school stat blocks, as foes. The manual gives the conversion."""

import re
from bisect import bisect_left
from fractions import Fraction
from typing import Any

from oracle.engine.errors import Refusal
from oracle.engine.ruleset import AnyRuleset
from oracle.store.imports.imported import Imported, Tally, as_toml, some, visible
from oracle.store.imports.stat_text import SIZE, Block, blocks_in

# The highest rating in each of the first six of a rule set's seven statures.
_TOPS = {"CR": (0.25, 0.5, 1, 5, 9, 16), "HD": (1, 2, 3, 6, 8, 11)}

_RANGE = re.compile(r" (?:to|or|/) \d")
_ACTION = re.compile(r"([A-Z][\w'’ -]{1,40}?)(?: \([^()]*\))?\. (Melee|Ranged)?")
_ATTACKS = re.compile(r"\b(?:att?k?|attacks?)\b[:= ]{1,3}(.*?)(?=[;\n]|, (?-i:[A-Z#])|$)", re.I)
_ATTACK = re.compile(r"([a-z][a-z' -]{2,30}?)(?: [+-]\d+)? ?\(", re.IGNORECASE)
_DAMAGE = re.compile(
    r"\b(?:att?k?|attacks?|dmg|dam|damage)\b[^\n;]{0,60}?\b(\d?d[1-9]\d?(?:[+-]\d{1,2})?)\b", re.I
)


def import_foes(text: str, ruleset: AnyRuleset, file_name: str) -> Imported:
    blocks = blocks_in(text)
    if len(blocks) == 1 and not blocks[0].title:  # A note in a vault is named by its file.
        blocks[0].title = " ".join(re.findall(r"[^\W\d_]+,?", file_name))
    foes: dict[str, Any] = {}
    made, unread, traits, ranged = [], [], [], []
    for block in blocks:
        name = visible(block.name) or "creature"
        if name in foes and block.aside.isalpha():
            name = f"{block.aside.lower()} {name}"
        if not block.rating or name in foes:
            where = f"{block.title or 'the block'} on line {block.line}"
            unread.append(f"{where}, which {_fault(block, name)}")
            continue
        scale, rating = block.rating
        numbers = _numbers(block, scale, rating, ruleset)
        actions = [found for line in block.lines[1:] if (found := _ACTION.match(line))]
        attacks = [found[1].lower() for found in actions if found[2]] or _listed_attacks(block)
        lore = next((line for line in block.lines[1:] if SIZE.match(line)), "")
        foes[name] = numbers | {"lore": lore, "attacks": attacks}
        stats = ", ".join(f"{key} {value}" for key, value in numbers.items() if value)
        made.append(f"{name} ({scale} {rating}, so {stats})")
        if _RANGE.match(block.stats[scale].string, block.stats[scale].end()):
            ranged.append(name)
        if scale == "CR" and (own := [found[1] for found in actions if not found[2]]):
            traits.append(f"the traits of {name}: {some(own)}")
    if not foes:
        raise Refusal(f"No block is left: {'; '.join(unread[:5])}.")
    left_out = [*unread, "armor class, hit points, abilities, speeds and saves", *traits]
    left_out += [f"all but the first of the hit dice given for {some(ranged)}"] * bool(ranged)
    written = as_toml({"ruleset": ruleset.name, "foes": foes})
    use = f"oracle play --rules {ruleset.name} --content {{}}"
    tally = Tally("stat blocks", len(blocks), len(foes))
    return Imported(written, ".toml", some(made), use, left_out, tallies=[tally])


def _fault(block: Block, name: str) -> str:
    if block.runs_together:
        return "has columns that run together; put a tab or | between them"
    if not block.rating:
        return "has no challenge rating or hit dice that is a number"
    return f"is a second {name}" if block.title else "has no name"


def _numbers(block: Block, scale: str, rating: Fraction, ruleset: AnyRuleset) -> dict[str, Any]:
    statures = list(ruleset.data["statures"].values())
    stature = statures[min(bisect_left(_TOPS[scale], rating), len(statures) - 1)]
    numbers = {key: value for key, value in stature.items() if key != "like"}
    if scale == "HD" and "hd" in numbers:  # These rules count hit dice themselves.
        damage = _DAMAGE.search(block.stat_lines)
        return {"hd": max(int(rating), 1), "damage": damage and damage[1].lower()}
    return numbers


def _listed_attacks(block: Block) -> list[str]:
    """ "Att 2 × claw (1d3), 1 × bite (1d6)"."""
    found = _ATTACKS.search(block.stat_lines)
    names = _ATTACK.findall(found[1]) if found else []
    return list(dict.fromkeys(re.sub(r"^(?:x|or|and) ", "", name.lower()) for name in names))[:4]
