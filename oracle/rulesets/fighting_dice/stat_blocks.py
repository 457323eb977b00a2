"""Foes as they are written in notes, one to a line, with any other prose passed over.

- **Bog Hag**: HD 3, damage d8, uncanny, weak to iron. Smells of wet dog.
"""

import re
from typing import Any

from oracle.engine.errors import Refusal
from oracle.engine.names import from_index, singular
from oracle.rulesets.fighting_dice.kinds import read_stats

_MARKUP = re.compile(r"^(?:[>#]+ ?|[-+*•] )+|\*+|__|`")
_FOE = re.compile(
    r"(?P<name>[^\W\d_][^,:()]{0,80}?(?:, [^\W\d_]+(?:[ -][^\W\d_]+)?(?=:))?)"
    r" ?[,:(–—] ?(?P<stats>(?:HD ?[:=]? ?\d|\d+ ?HD)[^.)]*)"
    r"\)?\.? ?(?P<lore>.*)",
    re.IGNORECASE,
)


def read(text: str) -> tuple[dict[str, Any], list[str]]:
    data: dict[str, Any] = {"foes": {}, "lines": {}}
    warnings: list[str] = []
    for number, line in enumerate(text.splitlines(), 1):
        if not (found := _FOE.match(_MARKUP.sub("", " ".join(line.split())))):
            continue
        name = singular(from_index(found["name"].lower()))
        if first := data["lines"].get(("foes", name)):
            raise Refusal(f"line {number}: there is already a {name}, on line {first}.")
        foe: dict[str, Any] = {"lore": found["lore"]}
        for part in re.split("[,;]", found["stats"]):
            try:
                foe |= read_stats([part])
            except Refusal as refusal:
                if "hd" not in foe:
                    raise Refusal(f"line {number}: {refusal}") from None
                warnings.append(f"line {number}: '{part.strip()[:60]}' means nothing here.")
        data["foes"][name], data["lines"]["foes", name] = foe, number
    return data, warnings
