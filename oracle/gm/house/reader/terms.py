"""Finding the terms of `rules/reading/` among the words of a deed.

`stab` is that word in any inflection, `^fire` is only the verb and `.fire` only the noun.
`a|b` is either, `a_b` is one after the other, and `a~b` allows a few words between them.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from oracle.engine.record import record
from oracle.gm.house.reader import meanings

Role = Literal["main", "purpose", "aside"]
_GAP = 5
_NEAR = 0.45
"""The least likeness at which an unlisted word is taken for a listed one."""


@record
class Word:
    text: str
    forms: frozenset[str]
    """Every spelling by which a term can name it, such as "stab", "^stab" and "$foe"."""
    clause: int = 0
    role: Role = "main"
    name: str | None = None
    """The foe or character that it names."""

    @property
    def is_verb(self) -> bool:
        return f"^{self.text}" in self.forms

    def among(self, *forms: str) -> bool:
        return not self.forms.isdisjoint(forms)


class Hit(NamedTuple):
    label: str
    weight: float
    places: tuple[int, ...]


class Terms:
    """Many terms, each with a label and a weight, indexed by their first word."""

    def __init__(self) -> None:
        self._by_first: dict[str, list[tuple[str, str, float]]] = {}

    def add(self, terms: str, label: str, weight: float) -> None:
        for term in terms.split():
            first = term.partition("_")[0].partition("~")[0]
            entry = (term[len(first) :], label, weight)
            for form in first.split("|"):
                self._by_first.setdefault(form, []).append(entry)

    def find(self, words: Sequence[Word]) -> list[Hit]:
        """Every term that is there. A phrase outweighs its first word: "lift a purse" is theft."""
        hits = []
        for at, word in enumerate(words):
            found = set(self.at(at, words, word.forms))
            phrase = max((hit.weight for hit in found if hit.places[1:]), default=0)
            for hit in found:
                outweighed = not hit.places[1:] and hit.weight <= phrase
                hits.append(hit._replace(weight=hit.weight / 2) if outweighed else hit)
        return sorted(hits)

    def at(self, place: int, words: Sequence[Word], forms: Iterable[str]) -> Iterator[Hit]:
        """The terms that start at `place`, if the word there is read as any of `forms`."""
        for form in forms:
            for rest, label, weight in self._by_first.get(form, ()):
                if places := _follow(re.findall("([_~])([^_~]+)", rest), words, (place,)):
                    yield Hit(label, weight, places)

    def nearest(self, text: str) -> str | None:
        """The word that starts a term and is most like `text` in meaning, if any is near."""
        if (bits := meanings.of(text)) is None:
            return None
        near = [
            (likeness, word)
            for word, other in self._meanings.items()
            if (likeness := meanings.likeness(bits, other)) >= _NEAR
            and not meanings.only_spelled_alike(text, word)
        ]
        return max(near)[1] if near else None

    @cached_property
    def _meanings(self) -> dict[str, int]:
        words = {first.lstrip("^.") for first in self._by_first}
        return {word: bits for word in words if (bits := meanings.exactly(word)) is not None}


def _follow(
    steps: Sequence[tuple[str, str]], words: Sequence[Word], places: tuple[int, ...]
) -> tuple[int, ...]:
    """The places of a whole term, given those of its start; none if the rest is not there."""
    if not steps:
        return places
    joint, choices = steps[0]
    last = places[-1]
    for at, word in enumerate(words[last + 1 : last + 2 + _GAP], last + 1):
        if word.clause != words[last].clause and not word.among("and", "or"):
            break
        fits = word.among(*choices.split("|"))
        if fits and (whole := _follow(steps[1:], words, (*places, at))):
            return whole
        if joint == "_" and not _is_skipped(word, words[at - 1]):
            break
    return ()


def _is_skipped(word: Word, before: Word) -> bool:
    """Neither "the" nor the second word of "fire fiend" breaks a phrase."""
    return word.among("$determiner") or (word.name is not None and word.name == before.name)
