"""Faults that need no knowledge of the game: noise, and a model talking about its task."""

import re
from collections import Counter

from oracle.gm.check.sentences import MAX_CHARS

_RUN = re.compile(r"([^\d\s])\1{11}|(\S.{1,40}?)\2{4}")
_MARKUP = re.compile(r"</?[A-Za-z_|!][^>]*>|[{}]|```|\"\w+\"\s*:|https?://|\]\(")
_ASIDE = re.compile(
    r"^#|^\W*(?:narrat\w+|story|facts?|scene|reply|response|note|gm|game master)\W*:\W*$|"
    r"^\W*(?:sure|certainly|okay|of course)\W*$|"
    r"\bhere(?:'s| is| are) (?:the|a|your|my) (?:\w+ )?(?:narration|passage|response|description)",
    re.IGNORECASE,
)
_PROMPT = re.compile(
    r"^[^\"“]*\b(?:what (?:do|will|would|should) (?:you|the party) (?:like to |want to )?do\b|"
    r"(?:your|possible) (?:options|choices)(?: are)?\W*:|(?:do|will) you\W*:|choose one\b)",
    re.IGNORECASE,
)
_ITEM = re.compile(r"\**(?:\(?(?:\d{1,2}|[A-Da-d])[.)]|[*•])\**(?: |$)")
_OUT_OF_CHARACTER = re.compile(
    r"\bas an ai\b|\blanguage model\b|\bthe (?:user|player|game master)(?:'s)?\b|"
    r"\byour character|\bsystem prompt\b|\bi(?: can(?:'t|not)|'m unable to| am unable to) "
    r"(?:assist|comply|fulfil|help with (?:that|this) request|continue (?:with )?this)",
    re.IGNORECASE,
)


def is_noise(text: str) -> bool:
    if len(text) > MAX_CHARS or _RUN.search(text) or _MARKUP.search(text) or "\ufffd" in text:
        return True
    words = re.findall(r"\w+", text.casefold())
    phrases = Counter(zip(words, words[1:], words[2:], strict=False))
    return max(phrases.values(), default=0) > 3 or any(len(w) > 45 and w.isascii() for w in words)


def is_aside(text: str, *, spoken: bool) -> bool:
    """A heading or a pleasantry: no part of the story, but no harm to it."""
    return not re.search(r"\w", text) or (
        not spoken and bool(_ASIDE.search(text.replace("’", "'")))
    )


def is_menu(text: str, *, spoken: bool) -> bool:
    """The start of a list of options, or of the question that leads to one."""
    return bool(_ITEM.match(text) or (not spoken and _PROMPT.search(text)))


def is_out_of_character(text: str) -> bool:
    return bool(_OUT_OF_CHARACTER.search(text.replace("’", "'")))


def repeats(text: str, earlier: str) -> bool:
    ours, theirs = (set(re.findall(r"\w+", part.casefold())) for part in (text, earlier))
    return len(ours & theirs) >= 0.85 * len(ours | theirs)
