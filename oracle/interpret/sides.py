"""The factions that some prose names: "the Helix Combine", "the Marchetti family", "House Varn"."""

import re
from functools import cache

from oracle.engine.names import bare, capital
from oracle.shipped import read_folder

_NAME = r"[A-Z][\w-]*(?:['’]s?)?"
_MOST = 12
_LED = r"(?:leads?|heads?|commands?|serves?|works? for|(?:member|leader|agent|one) of|hunted by) "
_ACTS = (
    r"(?:, who [^,]+,|,?(?: who)?) "
    r"(?:want|plan|plot|mean|intend|control|rule|run|hunt|hate|are \w+ing)\b"
)
_PLOTS = r" (?:plans|plots|means|intends|wants|schemes|is (?:planning|plotting)) to\b"


@cache
def _patterns() -> tuple[re.Pattern[str], ...]:
    lists = read_folder("making")["premises"]
    words = lists["groups"].split()
    of_one = " ".join(lists[key] for key in ("titles", "callings", "she", "he", "villains"))
    titles = "|".join(of_one.split())
    group, titled = "|".join(words), "|".join(map(capital, words))
    named, of = rf"{_NAME}(?: {_NAME}){{0,3}}", rf" of (?:the )?{_NAME}(?: {_NAME}){{0,2}}"
    the = rf"\b[Tt]he {named}"
    return tuple(
        re.compile(pattern)
        for pattern in (
            rf"(\b[Tt]he (?:{named} )?(?:{titled})\b(?:{of})?)(?! [A-Z])",
            rf"({the} (?:{group}|bandits|pirates|raiders|rebels))\b"
            r"(?! (?:house|hall|ring|room|tomb|home|farm|estate))",
            rf"(\b(?:House|Clan) {_NAME}|\b{_NAME} (?:Corp|Corporation|Industries|Syndicate))\b",
            rf"({the})(?:,| is| are) an? (?:[\w-]+ ){{0,2}}(?:{group})\b",
            rf"\b(?:{group}) (?:called|named|known as) ((?:the )?{named}(?:{of})?)",
            rf"{_LED}({the}s)\b(?!['’]| [A-Z])",
            rf"({the}s){_ACTS}",
            # Whatever has a plan is no place, and with no title or calling it is no one person.
            rf"(\b[Tt]he (?!(?i:{titles})\b){_NAME} (?!(?i:{titles})\b){_NAME}){_PLOTS}",
        )
    )


def _spans(text: str) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for found in (found for pattern in _patterns() for found in pattern.finditer(text)):
        start, end = found.span(1)
        # "A tavern called the Crown" is a tavern, and nobody lives "at" a faction.
        lead = re.search(r"\b(?:called|named|at|steal|stole|recover|find) $", text[:start])
        lead = lead or re.search(r"\b(?:missing|vanished|lives?|dead|died|seen) in $", text[:start])
        is_elsewhere = lead and found.start() == start
        if not is_elsewhere and all(end <= a or start >= b for a, b in spans):
            spans.append((start, end))
    return sorted(spans)


def named_in(text: str) -> list[str]:
    """Each by its fullest name: "the Combine" is the Helix Combine."""
    names = dict.fromkeys(capital(re.sub(r"['’]s$", "", text[a:b])) for a, b in _spans(text))
    words = {name: set(bare(name).split()) for name in names}
    return [n for n in names if not any(words[n] < other for other in words.values())][:_MOST]


def masked(text: str) -> str:
    """The text with no faction in it to be taken for a person or a place."""
    for name in named_in(text):
        text = re.sub(rf"\b(?:[Tt]he )?{re.escape(bare(name))}\b", "them", text)
    return text
