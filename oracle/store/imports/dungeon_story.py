"""The creatures that a One Page Dungeon's story names. Where it is not sure, it names none."""

import re

from oracle.engine.names import plural, singular

_SMALL_WORDS = (
    "a|an|the|of|and|or|but|in|on|at|by|to|for|from|with|it|its|this|that|these|those|their|his|"
    "her|who|which|has|have|had|is|are|was|were|some|many|all"
)
_WORD = rf"(?!(?:{_SMALL_WORDS})\b(?!-))[^\W\d_][\w-]*"
_MASTER = re.compile(
    rf"\b(an? (?:{_WORD},? ){{0,3}}{_WORD}) has made (?:its|his|her) (?:home|lair)", re.IGNORECASE
)
_BAND = r"an? (?:\w+ )?(?:pack|gang|band|party|swarm|tribe|horde|colony|clan|group|flock) of"
_DWELLERS = re.compile(
    rf"\b(?:{_BAND}|(?:infested|overrun|inhabited|occupied|squatted|controlled) (?:with|by))"
    rf"(?=((?: {_WORD}){{1,4}}))",
    re.IGNORECASE,
)


def master_in(story: str) -> str:
    """ "a fearsome wyrm", with its article."""
    found = _MASTER.search(story)
    return found[1][0].lower() + found[1][1:].replace(",", "") if found else ""


def dwellers_in(story: str) -> str:
    """ "giant rats": a name ends at its plural noun, whatever the sentence goes on to say."""
    for found in _DWELLERS.finditer(story):
        words = found[1].split()
        ends = [n for n, word in enumerate(words, 1) if singular(word) != word]
        # "Undead" and "lizardfolk" are their own plurals.
        ends = ends or [n for n, word in enumerate(words, 1) if plural(word) == word]
        if ends:
            return " ".join(words[: ends[0]])
    return ""
