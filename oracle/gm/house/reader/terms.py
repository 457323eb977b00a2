"""Finding the terms of `rules/reading/` among the words of a deed.

`stab` is that word in any inflection, `^fire` is only the verb and `.fire` only the noun.
`a|b` is either, `a_b` is one after the other, and `a~b` allows a few words between them.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

Role = Literal["main", "purpose", "aside"]
GAP = 5


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    forms: frozenset[str]
    """Every spelling by which a term can name it, such as "stab", "^stab" and "$foe"."""
    clause: int = 0
    role: Role = "main"
    name: str | None = None
    """The foe or character that it names."""
    akin: frozenset[str] = frozenset()
    """For a word in none of our lists, the forms of the listed word that is nearest in meaning."""


class Hit(NamedTuple):
    label: str
    weight: float
    places: tuple[int, ...]


class Terms:
    """Many terms, each with a label and a weight, indexed by their first word."""

    AKIN = 0.6
    """A word that is only near a term counts for this share of it."""

    def __init__(self) -> None:
        self._by_first: dict[str, list[tuple[str, str, float]]] = {}

    def add(self, terms: str, label: str, weight: float) -> None:
        for term in terms.split():
            first = term.partition("_")[0].partition("~")[0]
            entry = (term[len(first) :], label, weight)
            for form in first.split("|"):
                self._by_first.setdefault(form, []).append(entry)

    def find(self, words: Sequence[Word]) -> list[Hit]:
        """Every term that is there. A phrase outranks its first word: "lift the purse" is theft."""
        hits = []
        for at, word in enumerate(words):
            found = set(self._from(at, word.forms, words, 1))
            found = found or set(self._from(at, word.akin, words, self.AKIN))
            best = max((hit.weight for hit in found if len(hit.places) > 1), default=0)
            hits += [
                hit._replace(weight=hit.weight / 2)
                if len(hit.places) == 1 and hit.weight <= best
                else hit
                for hit in found
            ]
        return sorted(hits)

    def _from(
        self, at: int, forms: frozenset[str], words: Sequence[Word], share: float
    ) -> Iterator[Hit]:
        for form in forms:
            for rest, label, weight in self._by_first.get(form, ()):
                if places := _follow(re.findall("([_~])([^_~]+)", rest), words, (at,)):
                    yield Hit(label, weight * share, places)


def _follow(
    steps: Sequence[tuple[str, str]], words: Sequence[Word], places: tuple[int, ...]
) -> tuple[int, ...]:
    """The places of a whole term, given those of its start; none if the rest is not there."""
    if not steps:
        return places
    joint, choices = steps[0]
    last = places[-1]
    for at, word in enumerate(words[last + 1 : last + 2 + GAP], last + 1):
        fits = not word.forms.isdisjoint(choices.split("|"))
        if fits and (whole := _follow(steps[1:], words, (*places, at))):
            return whole
        if joint == "_" and not _is_skipped(word, words[at - 1]):
            break
        if word.clause != words[last].clause:
            break
    return ()


def _is_skipped(word: Word, before: Word) -> bool:
    """ "the", and the second word of "fire fiend", do not break a phrase."""
    return "$determiner" in word.forms or (word.name is not None and word.name == before.name)
