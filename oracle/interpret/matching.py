"""Finding what the player means among the things of the scene, in those words or others."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import repeat
from typing import TypeVar

from oracle.engine.patterns import lazy_regex
from oracle.engine.spelling import closest, is_another_word
from oracle.interpret.thesaurus import alike, entry

K = TypeVar("K")

_EMPTY = frozenset(
    "a an the my our your his her their its this that these those some any i we you he she they "  # noqa: SIM905
    "it me us him them is are was were be been am do does did have has had can could will would "
    "should to of in on at for from with by about into onto over and or but if then so as what "
    "who whom where when why how which there here not no up down out off back just very really "
    "please lets let s t ll re ve d m anything something everyone everybody all "
    "again now around through".split()
)
_AFTER_THE_NOUN = lazy_regex(r" (?:of|in|on|at|by|from|with|for|to|under|behind|near|that) ")
SAME, KIN = 0.8, 0.6


@lru_cache(maxsize=8192)
def words_of(text: str) -> tuple[str, ...]:
    """The words that carry meaning."""
    return tuple(word for word in re.findall(r"[^\W_]+", text.casefold()) if word not in _EMPTY)


@lru_cache(maxsize=8192)
def head(text: str) -> str:
    """The noun that a phrase is about: "key" in "the iron key on the table"."""
    parts = (words_of(part) for part in _AFTER_THE_NOUN.split(f"{text.casefold()} "))
    return next((words[-1] for words in parts if words), "")


@lru_cache(maxsize=50_000)
def likeness(typed: str, word: str) -> float:
    """As `alike`, but a slip of the fingers counts as the word itself."""
    if typed == word:
        return 1
    close = len(word) > 3 and typed[0] == word[0] and abs(len(typed) - len(word)) < 3
    if close and not (entry(typed) or is_another_word(typed, word)):
        swapped = sorted(typed) == sorted(word)
        if swapped or closest(typed, [word], 0.8):
            return 0.95
    return alike(typed, word)


def heard(word: str, said: Iterable[str]) -> float:
    best = max(map(likeness, said, repeat(word)), default=0)
    return best if best >= KIN else 0


@lru_cache(maxsize=8192)
def naming(typed: str, name: str) -> float:
    """How surely `typed` is a name for the same thing. "Iron door" is none for an iron key."""
    said, words = words_of(typed), words_of(name)
    if not (said and words):
        return float(typed.casefold() == name.casefold() != "")
    if "".join(said) == "".join(words):
        return 1
    ours, theirs = heard(head(name), said), heard(head(typed), words)
    if not (ours or theirs):
        return 0
    both = heard(head(name), [head(typed)])
    # "The ring" is all of the name that matters, in "ring with the crest filed off".
    needed = words_of(name.partition(" with ")[0]) or words
    covered = sum(heard(word, said) for word in needed) / len(needed)
    # "The print shop" is the Print Shop before it is any place that is called "shop".
    # And "the sick bay" is hardly the docking bay.
    left_over = sum(not heard(word, words) for word in said) / len(said)
    left_over *= 0.04 if covered == 1 else 0.3
    return 0.75 * max(both, 0.9 * theirs, 0.85 * ours) + 0.25 * covered - left_over


@lru_cache(maxsize=8192)
def heard_in(text: str, word: str) -> float:
    return heard(word, set(words_of(text)))


@lru_cache(maxsize=2048)
def mention(text: str, phrase: str) -> float:
    """How surely `phrase` comes up somewhere in a sentence."""
    if not (words := words_of(phrase)):
        return float(bool(phrase) and phrase.casefold() in text.casefold())
    if not any(scores := [heard_in(text, word) for word in words]):
        return 0
    best = max(heard_in(text, head(phrase)), 0.85 * max(scores))
    return 0.75 * best + 0.25 * sum(scores) / len(scores)


def _best(scores: Mapping[K, float], least: float) -> K | None:
    """The first wins a tie."""
    key = max(scores, key=scores.__getitem__, default=None)
    return key if key is not None and scores[key] >= least else None


def named(typed: str, choices: Mapping[K, Iterable[str]], least: float = 0.68) -> K | None:
    """The choice that `typed` names. Each choice comes with all its names."""
    scores = {k: max((naming(typed, n) for n in names), default=0) for k, names in choices.items()}
    return _best(scores, least)


def mentioned(text: str, choices: Mapping[K, Iterable[str]], least: float = 0.68) -> K | None:
    scores = {k: max((mention(text, n) for n in names), default=0) for k, names in choices.items()}
    return _best(scores, least)


def shared(text: str, passage: str) -> int:
    """How many of the words of `text` a passage has too."""
    words = words_of(passage)
    return sum(heard(word, words) >= 0.95 for word in set(words_of(text)))


def is_pronoun(typed: str) -> bool:
    return not words_of(typed)


def sort_of(phrase: str) -> str:
    """Whether its noun is a person, an animal, a thing or a place, if that is known."""
    found = entry(head(phrase))
    return found.sort if found else ""
