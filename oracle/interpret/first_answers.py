"""Answers to the questions of setting out. A line of play is neither a name nor an aim."""

import re

from oracle.engine.keywords import keywords
from oracle.engine.patterns import lazy_regex
from oracle.interpret import thesaurus
from oracle.interpret.mentions import is_calling

_LONGEST_NAME = 6
_IN_A_NAME = ("the", "a", "an", "of", "my", "our", "and")
_WANTING = lazy_regex(
    r"^(?:(?:I|we|he|she|they)(?:['’]\w+| am| is| are)? "
    r"(?:must|after|(?:wants?|needs?|hopes?|means?|plans?|trying|have|has)(?: to)?) |to )",
    re.IGNORECASE,
)
_OF_PLAY = lazy_regex(r"[\W\d]*$|[/\"“(]|(?:I|we|you|let['’]?s)\b|.*\?$", re.IGNORECASE)


def aim_in(typed: str) -> str:
    """ "Clear my name", from that or from "I want to clear my name"."""
    aim = _WANTING.sub("", typed)
    return "" if _OF_PLAY.match(aim) else aim


def name_in(typed: str) -> str:
    """The words, if they could be all of a person's or a faction's name."""
    name = typed.partition(",")[0]
    words = name.split()
    if _OF_PLAY.match(typed) or not 0 < len(words) <= _LONGEST_NAME:
        return ""
    plain = [word for word in words if word.islower() and word not in _IN_A_NAME]
    is_an_order = _is_a_verb(words[0].lower()) and not all(map(str.istitle, words[:2]))
    has_a_verb = any(not keywords(word) or _is_a_verb(word) for word in plain[:-1])
    is_a_clause = words[0][0].isupper() and any(map(_is_a_verb, plain))
    is_cut_short = bool(plain) and not keywords(plain[-1])
    return "" if is_an_order or has_a_verb or is_a_clause or is_cut_short else name


def _is_a_verb(word: str) -> bool:
    entry = thesaurus.entry(word)
    return bool(entry and entry.part[0] == "v") and not is_calling(word)
