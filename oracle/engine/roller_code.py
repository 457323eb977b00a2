"""The code of Obsidian's Dice Roller in a result: `dice: 2d4|noform`, `dice: 2[](a.md#^fish)`."""

import re
from typing import NamedTuple

CODE = r"`dice(?:-mod|[+-])?: ?(?P<code>[^`]{1,300})`"
_LINK = re.compile(
    r"(?P<times>[^\[\]]{0,20}?) ?"
    r"(?:\[\[(?P<wiki>[^\[\]|]+)(?:\|(?P<alias>[^\[\]]*))?\]\]"
    r"|\[(?P<label>[^\[\]]*)\]\((?P<path>[^()]+)\))"
    r"(?P<block>#?\^[\w-]+)?(?:\|(?P<column>[^|]*).*)?"
)


class Code(NamedTuple):
    dice: str
    """With a link, how many times to roll on it."""
    link: str = ""
    label: str = ""
    column: str = ""


def read_code(code: str) -> Code:
    code = code.replace("\\|", "|").strip()
    if not (found := _LINK.fullmatch(code)):
        return Code(code.partition("|")[0])  # What follows only says how to display the roll.
    link = (found["wiki"] or found["path"]) + (found["block"] or "")
    label = found["alias"] or found["label"] or link
    return Code(found["times"], link, label, (found["column"] or "").strip())
