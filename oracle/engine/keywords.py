"""The words that count in a search of what is on record."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence, Set
from functools import lru_cache
from itertools import chain, filterfalse
from operator import attrgetter

from oracle.engine.entities import Person
from oracle.engine.errors import Refusal
from oracle.engine.names import find, listed
from oracle.engine.stemming import stem
from oracle.engine.story_state import Story, until_the_facts_change, until_the_people_change

_COMMON = frozenset(
    "a an and any are as at be been but by can could did do does for from had has have he her "  # noqa: SIM905
    "here him his how i if in into is it its me my of on or our she so some than that the their "
    "them then there they this to up us was we were what when where which who why will with would "
    "you your about".split()
)


def keywords(text: str) -> set[str]:
    words = re.findall(r"\w+", re.sub(r"['’]s\b", "", text.casefold()))
    return {stem(word) for word in words if word not in _COMMON}


@lru_cache(maxsize=20_000)
def kept_keywords(text: str) -> frozenset[str]:
    """For names and facts, which are searched again and again."""
    return frozenset(keywords(text))


class _Index:
    """Texts by their words. It only grows, so whoever asks must check that a text still stands."""

    def __init__(self) -> None:
        self._texts: set[str] = set()
        self._by_word: dict[str, dict[str, None]] = {}

    def add(self, texts: Iterable[str]) -> None:
        for text in filterfalse(self._texts.__contains__, texts):
            for word in kept_keywords(text):
                self._by_word.setdefault(word, {})[text] = None
            self._texts.add(text)

    def holding(self, words: Set[str]) -> Counter[str]:
        """The texts that hold any of the words, and how many of them."""
        # Each is copied in one step, since another game's thread may be adding to it.
        return Counter(chain.from_iterable(list(self._by_word.get(word, ())) for word in words))


_NAMES, _FACTS = _Index(), _Index()


def _best(passages: Sequence[str], shared: Mapping[str, int], most: int) -> list[str]:
    latest_first = filter(shared.get, reversed(passages))
    return sorted(latest_first, key=shared.__getitem__, reverse=True)[:most]


def bearing_on(text: str, passages: Iterable[str], most: int) -> list[str]:
    """The passages that share the most words with `text`, the latest first on a tie."""
    words, among = keywords(text), list(passages)
    return _best(among, {each: len(words & kept_keywords(each)) for each in among}, most)


@until_the_facts_change
def _known_texts(story: Story) -> list[str]:
    _FACTS.add(texts := list(map(attrgetter("text"), story.known_facts)))
    return texts


def facts_bearing_on(story: Story, text: str, most: int, latest: int = 0) -> list[str]:
    """As `bearing_on`, among the known facts or the `latest` so many."""
    texts = _known_texts(story)[-latest:]
    return _best(texts, _FACTS.holding(keywords(text)), most)


def pick_out(typed: str, names: Iterable[str], what: str) -> str:
    """The one name that `typed` is, begins, or shares all its words with."""
    choices, words = list(names), keywords(typed)
    if found := find(typed, choices):
        return found
    fitting = [name for name in choices if words and words <= keywords(name)]
    if len(fitting) > 1:
        raise Refusal(f"'{typed[:60]}' could be {listed((repr(n) for n in fitting[:6]), 'or')}.")
    if not fitting:
        raise Refusal(f"There is no {what} like '{typed[:60]}'.")
    return fitting[0]


@until_the_people_change
def _index_the_names(story: Story) -> None:
    _NAMES.add(story.people)


def _bearers(story: Story, words: Set[str]) -> list[Person]:
    """The people whose names hold any of these words, the latest met last."""
    _index_the_names(story)
    people = story.people
    names = {name for name in _NAMES.holding(words) if name in people}
    in_order = filter(names.__contains__, people) if len(names) > 1 else names
    return [people[name] for name in in_order]


def person_called(story: Story, name: str) -> Person | None:
    """The person that a foe's name means: the whole of theirs, or one that only they bear."""
    words = kept_keywords(name)
    fitting = [p for p in _bearers(story, words) if words <= kept_keywords(p.name)]
    whole = [p for p in fitting if p.name.casefold() == name.casefold()]
    is_theirs = len(fitting) == 1 and fitting[0].name[:1].isupper() and name[:1].isupper()
    return next(iter(whole or (fitting if is_theirs else ())), None)


def people_in(story: Story, text: str) -> list[Person]:
    """Those named in full; else those named in part, as "Mara" names "Mara Voss"."""
    words = keywords(text)
    named = _bearers(story, words)
    whole = [p for p in named if kept_keywords(p.name) <= words]
    covered = {word for p in whole for word in kept_keywords(p.name)}
    partly = [
        p for p in named if p.name[:1].isupper() and (kept_keywords(p.name) & words) - covered
    ]
    return whole + partly[::-1][:5]
