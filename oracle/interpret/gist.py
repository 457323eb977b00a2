"""The last resort in matching: what some words are nearest to in meaning, if anything is near."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from operator import mul
from typing import TypeVar

from oracle.interpret.house import vectors
from oracle.interpret.matching import KIN, likeness, words_of

K = TypeVar("K")

_UNRELATED = 0.3
"""Words that have nothing to do with each other come out below this."""
_IN_PASSING = 0.7
"""A word in a description counts for less than one in a name."""
_CLEAR_LEAD = 0.1
_MOST_WORDS = 40


@lru_cache(maxsize=20_000)
def _direction(word: str) -> list[float]:
    vector = vectors.of(vectors.stem(word))
    length = sum(map(mul, vector, vector)) ** 0.5 or 1
    return [part / length for part in vector]


@lru_cache(maxsize=200_000)
def nearness(typed: str, word: str) -> float:
    if (alike := likeness(typed, word)) >= KIN or alike < 0:
        return max(alike, 0)
    cosine: float = sum(map(mul, _direction(typed), _direction(word)))
    return cosine if cosine >= _UNRELATED else 0


def closeness(text: str, names: Iterable[str], description: str = "") -> float:
    """The nearest of the words, and half of the next."""
    own = dict.fromkeys(words_of(description)[:_MOST_WORDS], _IN_PASSING)
    own |= dict.fromkeys((word for name in names for word in words_of(name)), 1)
    said = set(words_of(text)[:_MOST_WORDS])
    scores = (max((nearness(t, w) * weight for w, weight in own.items()), default=0) for t in said)
    best, second, *_ = (*sorted(scores, reverse=True), 0, 0)
    return best + second / 2


def nearest(text: str, choices: Mapping[K, tuple[Iterable[str], str]], least: float) -> K | None:
    """Each choice has its names and a description. With no clear winner, there is none."""
    scores = {key: closeness(text, *about) for key, about in choices.items()}
    if max(scores.values(), default=0) < least:
        return None
    best, *others = sorted(scores, key=scores.__getitem__, reverse=True)
    return best if all(scores[best] - scores[other] >= _CLEAR_LEAD for other in others) else None
