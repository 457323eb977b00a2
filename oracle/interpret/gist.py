"""The last resort in matching: what some words are nearest to in meaning, if anything is near."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import log
from typing import TypeVar

from oracle.gm.house.reader import vectors
from oracle.gm.house.reader.layer import Array
from oracle.interpret.house.network import shipped
from oracle.interpret.matching import KIN, likeness, words_of

K = TypeVar("K")

_UNRELATED = 0.3
"""Words that have nothing to do with each other come out below this."""
_IN_PASSING = 0.7
"""A word in a description counts for less than one in a name."""
_CLEAR_LEAD = 0.1
_MOST_WORDS = 40
_RARE = 3000
"""Words that are no commoner than this among the examples all weigh the same."""


def _unit(vector: Array) -> Array:
    return vector / (float(vector @ vector) ** 0.5 or 1)


@lru_cache(maxsize=20_000)
def _direction(word: str) -> Array:
    return _unit(vectors.of(vectors.stem(word)))


@lru_cache(maxsize=200_000)
def nearness(typed: str, word: str) -> float:
    if (alike := likeness(typed, word)) >= KIN or alike < 0:
        return max(alike, 0)
    cosine = float(_direction(typed) @ _direction(word))
    return cosine if cosine >= _UNRELATED else 0


@lru_cache(maxsize=20_000)
def _weight(word: str) -> float:
    """A word that players type all the time says little about what a line is about."""
    return min(log(shipped().known.get(word, _RARE) + 1, _RARE), 1) ** 2


@lru_cache(maxsize=2000)
def _drift(text: str) -> Array:
    """The direction of a whole passage."""
    words = words_of(text)[: 2 * _MOST_WORDS]
    return _unit(sum((_direction(word) * _weight(word) for word in words), vectors.of("")))


@lru_cache(maxsize=8192)
def sameness(text: str, passage: str) -> float:
    """Near 0 if the two are about different things, and 1 at most."""
    return float(_drift(text) @ _drift(passage))


def best_fit(text: str, passage: str) -> float:
    """How near the nearest of the words comes to a passage."""
    return max((sameness(word, passage) for word in words_of(text)[:_MOST_WORDS]), default=0)


@lru_cache(maxsize=2000)
def _stems(passage: str) -> frozenset[str]:
    return frozenset(vectors.stem(word) or word for word in words_of(passage))


def overlap(text: str, passage: str) -> float:
    """From 0 to 1 with the words that they share. "Cryo" counts for "cryostore"."""
    ours = {vectors.stem(word) or word for word in words_of(text)[:_MOST_WORDS]}
    return 1 - 0.5 ** sum(_weight(stem) for stem in ours if _has(passage, stem))


@lru_cache(maxsize=8192)
def _has(passage: str, stem: str) -> bool:
    theirs = _stems(passage)
    return stem in theirs or any(_is_part(stem, other) for other in theirs)


def _is_part(one: str, other: str) -> bool:
    return min(len(one), len(other)) > 3 and (one in other or other in one)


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
