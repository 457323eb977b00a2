"""Characters and foes as they are written on a blog, with any prose around them passed over.

Wren, Level 2 Human Warrior
FORCE 4, DMG 3
Pike Drill +3
Gear: Light Armor, Pike

Bog Wights: Lvl 3. FORCE 5, DMG 3. Special Attack: drags you under.
"""

import re
from collections import deque
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from oracle.engine import limits
from oracle.engine.errors import Refusal
from oracle.engine.names import bare, from_index, singular
from oracle.engine.sheet_lines import gives_level
from oracle.rulesets.fray.strays import Stray, account_for

_MARKUP = re.compile(r"^(?:[>#]+ ?|[-+*•] |\d{1,2}[.)] )+|\*+|__|`")
_STAT = re.compile(
    r"\b(?P<key>level|lvl|lv|force|dmg|damage)\b\.? ?[:=]? ?"
    r"(?P<value>-?(?:[1-9]\d{0,2}(?:,\d{3}){1,2}(?!\d)|\d{1,9})(?:\.\d{1,4}|,\d{1,2}(?!\d))?)"
    r"(?P<odd>d\d+|[/,]\d+|[-–+]\d+| \d{3}\b|\d+|k\b)?"
    r"(?: \((?:(?P<each>\d{1,9}(?:\.\d{1,4})?) each|per [^()]{1,60}|each)\))?",
    re.IGNORECASE,
)
_THOUSANDS = re.compile(r",(?=\d{3})")
_STAT_KEYS = {"lvl": "level", "lv": "level", "damage": "dmg"}
_HEAD = re.compile(
    r"(?P<name>[^\W\d_][^,;:()]{0,80}?(?:, [^\W\d_]+(?:[ -][^\W\d_]+)?(?=:))?)"
    r" ?(?:\((?P<aside>[^()]{1,300})\))? ?"
    r"(?P<mark>[,;:.(–—-]| ) ?(?=(?:level|lvl|lv|force)\b\.? ?[:=]? ?-?\d)",
    re.IGNORECASE,
)
_SPECIAL = re.compile(r"\bspecial(?: attacks?)? ?[:–—-] ?", re.IGNORECASE)
_SKILL = re.compile(
    r"[,;.]? ?([^\W\d_][^+,;:.()]{0,79}?):? ?\(?\+ ?(\d{1,9})\b\)?(?: \(([^()]*)\))?"
)
_SKILLS = re.compile(r"(?:skills?|skill tags|tags) ?: ?", re.IGNORECASE)
_GEAR = re.compile(r"(?:(?:gear|equipment|items|inventory) ?:|(?:has|carries|wears) ) ?", re.I)
_ARMOR = re.compile(
    r"(?:(no|not|un|light|heav|medium)(?:ly|y|ily)?[ -]?armou?r(?:ed)?"
    r"|armou?r ?: ?(no|light|heav|medium)(?:ne|y)?)\b",
    re.IGNORECASE,
)
_ARMORS = {"light": "light", "heav": "heavy", "medium": "medium"}
_WORN = re.compile(r"armou?r ?: ?(.*)", re.IGNORECASE)
_MAKES = {
    "light": ("leather", "padded", "hide", "gambeson", "quilted", "studded"),
    "heavy": ("chain", "mail", "plate", "scale", "splint", "banded", "brigandine", "lamellar"),
}
_ITEM_BREAK = re.compile(r"(?:;|(?<!\d),|,(?!\d{3}\b)| and |\.(?= |$))(?![^()]{0,200}\))")
_NO_WARRIOR = re.compile(r"\(?\b(?:not (?:an? )?|non[- ]?)warrior\b\)?", re.IGNORECASE)
_NAME = re.compile(r"^name ?: ?(?=\w)", re.IGNORECASE)
_SECTION = re.compile(r"(?:skills?|skill tags|tags|gear|equipment|stats):?", re.IGNORECASE)
_LIKE_A_HEAD = re.compile(r"[A-Z]\w+(?: [A-Z]\w+)?, .{0,40}(?:\b\d\b|[Ww]arrior)")
_TRIM = " ,;.|"


@dataclass(slots=True)
class _Block:
    line: int
    name: str
    listed: bool
    """Its name ends in a colon, as in a bestiary."""
    about: list[str] = field(default_factory=list)
    stats: dict[str, float] = field(default_factory=dict)
    skills: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    gear: list[str] = field(default_factory=list)
    armor: str = ""
    doubts: list[str] = field(default_factory=list)
    special: str = ""
    fault: str = ""
    numbered: bool = False
    """Its first line is an item of a numbered list, so it may be a table's row."""

    @property
    def is_real(self) -> bool:
        """ "The crypt, level 2" is only prose, and "Fireball: level 3, damage 8d6" another game."""
        if self.fault:
            return "force" in self.stats
        if self.skills or self.special or self.armor or self.stats.keys() - {"level"}:
            return True
        return self.is_named and bool(self.gear or re.search(r"\bwarrior\b", str(self.about), re.I))

    @property
    def is_named(self) -> bool:
        """It opens as a character does, with a proper name."""
        proper = all(
            word[0].isupper() for word in self.name.split()[:: len(self.name.split()) - 1 or 1]
        )
        return proper and not (self.listed or self.numbered or self.name.startswith("The "))

    @property
    def is_character(self) -> bool:
        if self.special:
            return False
        return bool(self.skills) or (
            "level" in self.stats and (not self.listed or bool(self.armor))
        )


def read(text: str) -> tuple[dict[str, Any], list[str]]:
    """Data as a TOML file would give it, and warnings. Its `lines` say where each block began."""
    data: dict[str, Any] = {"character": [], "foes": {}, "lines": {}}
    warnings: list[str] = []
    blocks, strays = _blocks(text, warnings)
    data["slips"] = partial(account_for, strays, _is_detail)
    for block in blocks:
        if block.fault:
            raise Refusal(block.fault)
        if block.is_character:
            data["lines"]["character", len(data["character"])] = block.line
            data["character"].append(_character(block))
            continue
        name = _kind_name(block.name)
        if first := data["lines"].get(("foes", name)):
            raise Refusal(f"line {block.line}: there is already a {name}, on line {first}.")
        data["lines"]["foes", name] = block.line
        data["foes"][name] = _foe(block)
        if block.special:
            warnings.append(
                f"line {block.line}: the Special Attack of {name} is only prose. The GM is told"
                " of it, but it changes no numbers."
            )
    return data, warnings


def _blocks(text: str, warnings: list[str]) -> tuple[list[_Block], list[Stray]]:
    """The blocks, and the lines that are in none."""
    if not re.search(r"force|level|lvl?\b|\w \+\d|gear:", text, re.IGNORECASE):
        return [], []
    raws = text.split("\n")
    lines = deque((n, line) for n, raw in enumerate(raws, 1) if (line := _plain(raw)))
    blocks: list[_Block] = []
    strays: list[Stray] = []
    after = ""
    while lines:
        number, line = lines.popleft()
        block = _opened(number, line, lines)
        if block:
            block.numbered = raws[number - 1].lstrip()[:1].isdigit()
            _read_body(block, lines, warnings)
        # Under another character, "Bram, Level 2 Dwarf" is one too, though it has nothing else.
        joins = block and block.is_named and block.about and not block.fault and after
        if block and (block.is_real or (joins and not line.endswith("."))):
            blocks.append(block)
            after = block.name if block.is_character else ""
            warnings += [f"line {number}: {block.name}: {doubt}" for doubt in block.doubts]
            continue
        strays.append(Stray(number, line, bool(block), after))
        if block and block.fault and "dmg" in block.fault.lower():
            warnings.append(f"{block.fault} {block.name} was passed over.")
        elif {"force", "dmg"} <= {found["key"].lower() for found in _STAT.finditer(line)}:
            warnings.append(f"line {number}: passed over. A stat line begins NAME: FORCE 5, DMG 3.")
    return blocks, strays


def _plain(raw: str) -> str:
    return _MARKUP.sub("", " ".join(raw.split())).strip()


def _head(line: str) -> re.Match[str] | None:
    head = None if _STAT.match(line) else _HEAD.match(line)
    # With nothing to mark the end of a name, it must look like one: "Bog Wight FORCE 5".
    if head and head["mark"] == " " and not all(w[0].isupper() for w in head["name"].split()):
        return None
    return head if head and len(head["name"].split()) <= 6 else None


def _opened(number: int, line: str, lines: deque[tuple[int, str]]) -> _Block | None:
    """A block that begins here: a name, with numbers after it or on the next line."""
    if head := _head(line):
        block = _Block(number, head["name"].strip(), head["mark"] == ":")
        block.about += filter(None, [head["aside"]])
        _read_stats(block, number, line[head.end() :].removesuffix(")" * (head["mark"] == "(")))
        return block
    named = len(line.split()) <= 6 and line[0].isalpha() and not re.search(r"\d|[.!?]$", line)
    if named and lines and _STAT.match(lines[0][1]):
        return _Block(number, _NAME.sub("", line.rstrip(":")), line.endswith(":"))
    return None


def _read_body(block: _Block, lines: deque[tuple[int, str]], warnings: list[str]) -> None:
    last, taken = block.line, 0
    while lines and not _head(lines[0][1]):
        number, line = lines[0]
        stat = _STAT.match(line)
        if block.special and not stat:
            ended = block.special.endswith(".") and not line[0].islower()
            if ended or number > last + 1 or len(block.special) > limits.LINE_CHARS:
                return
            block.special += f" {line}"
        elif stat or _SPECIAL.match(line):
            _read_stats(block, number, line)
        elif not (_read_details(block, number, line) or _SECTION.fullmatch(line)):
            following = lines[1][1] if len(lines) > 1 else ""
            # The next character, with a slip in their first line, must not lend this one skills.
            set_apart = number > last + 1 and last - block.line == taken > 0
            another = set_apart or bool(_LIKE_A_HEAD.match(line))
            another = another or (gives_level(line) and "level" in block.stats)
            if another or block.gear or not (_is_skills(following) or _is_gear(following)):
                return
            warnings.append(f"line {number}: not understood, so kept as a note on {block.name}.")
            block.notes.append(line)
        last, taken = lines.popleft()[0], taken + 1


def _read_stats(block: _Block, number: int, text: str) -> None:
    text, *special = _SPECIAL.split(text, maxsplit=1)
    if special and special[0].lower().strip(_TRIM) not in ("none", "-", "n/a"):
        block.special = special[0] or " "
    for found in _STAT.finditer(text):
        key = _STAT_KEYS.get(found["key"].lower(), found["key"].lower())
        if found["odd"]:
            block.fault = f"line {number}: '{found[0][:40]}' should be a plain number."
        value = float(_THOUSANDS.sub("", found["each"] or found["value"]).replace(",", "."))
        block.stats.setdefault(key, int(value) if value.is_integer() else value)
    for part in re.split(r"\0|\. ", _STAT.sub("\0", text)):
        if (words := part.strip(_TRIM)) and not _read_details(block, number, words):
            block.about.append(words)


def _is_skills(line: str) -> bool:
    return bool(line) and not _SKILL.sub("", _SKILLS.sub("", line[:600], 1)).strip(_TRIM)


def _is_gear(line: str) -> bool:
    return bool(_GEAR.match(line) or _ARMOR.match(line) or _WORN.match(line))


def _is_detail(line: str) -> bool:
    return _is_skills(line) or _is_gear(line) or bool(_STAT.match(line))


def _read_details(block: _Block, number: int, line: str) -> bool:
    """Take in a line of Skill Tags or of gear, if that is what it is."""
    if _is_gear(line):
        _read_gear(block, line)
    elif _is_skills(line):
        for tag, bonus, aside in _SKILL.findall(_SKILLS.sub("", line, 1)):
            if tag in block.skills:
                raise Refusal(f"line {number}: {block.name} has the tag {tag} twice.")
            block.skills[tag] = int(bonus)
            block.notes += [f"{tag}: {aside}"] if aside else []
    else:
        return False
    return True


def _read_gear(block: _Block, line: str) -> None:
    for part in _ITEM_BREAK.split(line):
        item = part.strip(_TRIM).removeprefix("and ")
        item = bare(item[lead.end() :] if (lead := _GEAR.match(item)) else item)
        if armor := _ARMOR.search(item):
            block.armor = _ARMORS.get((armor[1] or armor[2]).lower(), "none")
        elif worn := _WORN.match(item):
            item = worn[1]
            makes = (
                kind for kind, words in _MAKES.items() if any(w in item.lower() for w in words)
            )
            block.armor = next(makes, "")
            if not block.armor:
                block.doubts.append(f"is '{item[:40]}' light or heavy armor? It counts as none.")
        if item and not _ARMOR.fullmatch(item):
            block.gear.append(item)


def _character(block: _Block) -> dict[str, Any]:
    described = [words for part in block.about if (words := _NO_WARRIOR.sub("", part).strip())]
    return {
        "name": block.name,
        **block.stats,
        "warrior": any(re.search(r"\bwarrior\b", part, re.IGNORECASE) for part in described),
        "armor": block.armor or "none",
        "gear": block.gear,
        "skills": block.skills,
        "about": _sentences([*described, *block.notes]),
    }


def _kind_name(name: str) -> str:
    """ "Bog Wights" is a kind of foe. "Grub the Tall" is somebody."""
    somebody = re.search(r"(?<! of) the |^the ", name, re.IGNORECASE)
    return name if somebody else singular(from_index(name.lower()))


def _foe(block: _Block) -> dict[str, Any]:
    special = [f"Special Attack: {block.special.strip()}"] if block.special else []
    lore = _sentences([*block.about, *block.gear, *block.notes, *special])
    return block.stats | ({"lore": lore} if lore else {})


def _sentences(parts: list[str]) -> str:
    return " ".join(part if part.endswith((".", "!", "?")) else f"{part}." for part in parts)
