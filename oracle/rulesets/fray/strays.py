"""The lines that no stat block took: which are only prose, and which a character with a slip."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from oracle.engine.sheet_lines import gives_level, is_whole_sheet

_NAME_THEN = re.compile(r"(?:[^\W\d_]\S* ){0,3}[^\W\d_]\S*?(?:$|[,:;(]| [-–—(]| [Ll])")
_NEAR_DETAIL = re.compile(
    r"\w+ ?: .*|[^\W\d_][^.:]{0,40}[ +=-]\d\+?|\+\d .{1,40}|.{1,40}\+|.{1,200}\w \+\d\b.*"
)
_FORM = "A character begins like this: Wren, Level 2."


class Stray(NamedTuple):
    line: int
    text: str
    opened: bool
    """It has a name and a level, but too little came after it."""
    after: str
    """The character above it, if any."""


def account_for(
    strays: Sequence[Stray], is_detail: Callable[[str], bool]
) -> tuple[list[str], list[str]]:
    """A message for each character who would be lost, and for each lesser line passed over.

    `is_detail` says whether a line would be read as numbers, Skill Tags or gear under a name.
    """
    lost, unread = [], []
    details = {stray for stray in strays if is_detail(stray.text)}
    for n, stray in enumerate(strays):
        start = f"line {stray.line}: '{stray.text[:60]}'"
        below = [
            s for s in strays[n + 1 : n + 3] if s.after == stray.after and s.line < stray.line + 5
        ]
        has_name = bool(_NAME_THEN.match(stray.text[:200]))
        is_name = has_name and stray.text[-1] not in ".!?"
        levelled = stray not in details and gives_level(stray.text)
        leads_on = levelled or any(each in details or gives_level(each.text) for each in below[:1])
        has_details = leads_on and any(each in details for each in below)
        if stray.opened and not has_details:
            if is_name:
                unread.append(f"{start} has no Skill Tag, gear or FORCE, so it was passed over.")
        elif stray not in details and (
            (has_details and (is_name or levelled)) or (has_name and is_whole_sheet(stray.text))
        ):
            lost.append(f"{start} looks like the start of a character, but is not one. {_FORM}")
        elif stray in details:
            unread.append(f"{start} is under no character, so it was passed over. {_FORM}")
        elif (levelled and has_name) or (stray.after and _NEAR_DETAIL.fullmatch(stray.text)):
            unread.append(f"{start} was not understood, so it was passed over.")
    return lost, unread
