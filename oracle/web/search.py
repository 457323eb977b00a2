"""Searching the journal: by words or quoted phrases, whatever their case, accents and quotes."""

import re
from collections.abc import Iterator
from functools import cache
from unicodedata import combining, normalize

_ALIKE = {"’": "'", "‘": "'", "ʼ": "'", "“": '"', "”": '"', "„": '"', "–": "-", "—": "-"}
_ALIKE |= {"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"}
_UNSPACED = "\u0e00"
"""From here on, many scripts put no space between words."""


@cache
def _plain(letter: str) -> str:
    bare = "".join(part for part in normalize("NFKD", letter.casefold()) if not combining(part))
    return _ALIKE.get(bare, bare)


def folded(text: str) -> str:
    return text.lower() if text.isascii() else "".join(map(_plain, text))


def patterns(query: str) -> list[re.Pattern[str]]:
    """A turn must hold every one. Each is found at the start of a word: `art` is not in `party`."""
    found = re.findall(r'"([^"]*)"?|([^\s"]+)', folded(query))
    terms = ((phrase or word).strip(" .,;:!?'") for phrase, word in found)
    return [_pattern(term) for term in terms if term]


def _pattern(term: str) -> re.Pattern[str]:
    words = r"\W+".join(re.escape(word.strip(".,;:!?")) for word in term.split())
    if term[0].isalnum() and term[0] < _UNSPACED:
        # A pattern that begins with a letter is found far sooner than one that first looks back.
        words = rf"{words[0]}(?<!\w.){words[1:]}"
    return re.compile(words)


def spellings(text: str, wanted: list[re.Pattern[str]]) -> Iterator[str]:
    """What each pattern finds, as `text` itself spells it."""
    origins = [at for at, letter in enumerate(text) for _ in _plain(letter)]
    plain = folded(text)
    for found in (each for pattern in wanted for each in pattern.finditer(plain) if each[0]):
        yield text[origins[found.start()] : origins[found.end() - 1] + 1]
