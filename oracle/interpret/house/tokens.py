"""A line as words and marks, with names masked and slips of the finger mended."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from oracle.engine.patterns import lazy_regex
from oracle.engine.spelling import slips
from oracle.gm.house.reader import vectors
from oracle.gm.house.reader.inflections import plain

PC, NPC, NUMBER, QUOTE = "<pc>", "<npc>", "<n>", '"'
_TOKEN = lazy_regex(r"\d*d\d+|\d+(?:,\d{3})*|[^\W_]+(?:['’-][^\W_]+)*|\.{2,}|[?!]+|\S")
_QUOTES = '"“”«»„'
_NO_NAME = ("the", "of", "a", "an", "and", "old", "young")


class Token(NamedTuple):
    word: str
    start: int
    end: int
    quoted: bool
    """It is inside quotation marks, or closes them."""
    capital: bool
    stem: str
    """The word under which its meaning is listed, if any."""


def masks(party: Iterable[str], people: Iterable[str]) -> dict[str, str]:
    """What stands in for each word of a name, so that one example serves for every name."""
    return {
        word: mask
        for mask, names in ((NPC, people), (PC, party))
        for name in names
        if mask == PC or name[:1].isupper()
        for word in _words_of_name(name)
    }


@lru_cache(maxsize=1024)
def _words_of_name(name: str) -> tuple[str, ...]:
    return tuple(word for word in plain(name).replace("'", "").split() if word not in _NO_NAME)


def tokens_of(line: str, names: Mapping[str, str], known: Mapping[str, int]) -> list[Token]:
    """`known` ranks the words of the examples, to which a mistyped word is mended."""
    tokens: list[Token] = []
    closer = ""
    for found in _TOKEN.finditer(line):
        typed, inside = found[0], bool(closer)
        word = _word(typed, names, known)
        if typed in _QUOTES and closer != "'":
            word, closer = QUOTE, "" if closer else QUOTE
        elif typed in "'‘’" and (closer == "'" or _opens_speech(line, found.start(), closer)):
            word, closer = QUOTE, "" if closer else "'"
        if word in (PC, NPC) and tokens and tokens[-1].word == word:
            tokens[-1] = tokens[-1]._replace(end=found.end())
            continue
        stem = vectors.stem(word.replace("-", "")) or vectors.stem(word.rpartition("-")[2])
        tokens.append(Token(word, *found.span(), inside, typed[0].isupper(), stem))
    return tokens


def _opens_speech(line: str, at: int, closer: str) -> bool:
    begins = not closer and not line[at - 1 : at].strip() if at else True
    return begins and bool(re.search(r"[,.?!]['’]|['’]$", line[at + 1 :]))


def _word(typed: str, names: Mapping[str, str], known: Mapping[str, int]) -> str:
    word = plain(typed)
    if word[:1].isdigit():
        return NUMBER
    owner = word.removesuffix("'s").replace("'", "")
    # A "Will" or a "Black Jory" must not take a common word away.
    if owner in names and (typed[0].isupper() or owner not in known):
        return names[owner] + "s" * word.endswith("'s")
    word = word.replace("'", "") or typed
    if not word.isalpha():
        return word[0] if word[0] in "?!" else word
    if word in known or len(word) > 16 or vectors.stem(word):
        return word
    return _mended(word, known)


def _mended(word: str, known: Mapping[str, int]) -> str:
    squeezed = re.sub(r"(.)\1+", r"\1", word)
    # A slip that keeps the letters is far likelier than one that changes them.
    likely = [
        (
            known[guess] * (1 if set(guess) == set(word) else 20 if set(guess) > set(word) else 80),
            guess,
        )
        for guess in (*slips(word, known, stray_from=4), squeezed)
        if guess in known
    ]
    if likely:
        return min(likely)[1]
    # A slip leaves the first letter where it was, or swaps it with the second.
    near = (other for letter in set(word[:2]) for other in vectors.beginning(letter))
    guesses = (*slips(word, near), squeezed) if len(word) > 5 else ()
    return next(filter(vectors.listed, guesses), word)
