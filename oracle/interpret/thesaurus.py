"""Which words mean the same, so that "wagon" is understood where an author wrote "cart".

`thesaurus.bin` holds a sorted line for each word, compressed. `scripts/make-thesaurus` makes it.
"""

import zlib
from bisect import bisect_left
from collections.abc import Set
from functools import cache, lru_cache
from typing import NamedTuple

from oracle.gm.house.reader import meanings
from oracle.gm.house.reader.inflections import forms
from oracle.shipped import RULES

FILE = RULES / "reading" / "thesaurus.bin"
_GROUPS = RULES / "reading" / "synonyms.txt"


class Entry(NamedTuple):
    word: str
    part: str
    """Its commonest part of speech, and then how often in nine it is a verb: "n2"."""
    sort: str
    """As a noun: person, animal, thing, place, or nothing that can be seen."""
    same: list[str]
    broader: list[str]
    opposite: list[str]


@cache
def _lines() -> list[bytes]:
    return zlib.decompress(FILE.read_bytes()).split(b"\n")


@lru_cache(maxsize=4096)
def entry(word: str) -> Entry | None:
    """The entry for a word in any inflection."""
    lines = _lines()
    inflected = word.endswith(("s", "ed", "ing"))
    for form in sorted(
        forms(word), key=lambda form: ((form == word) == inflected, -len(form), form)
    ):
        start = f"{form}\t".encode()
        at = bisect_left(lines, start)
        if lines[at : at + 1] and lines[at].startswith(start):
            _, part, sort, same, broader, opposite = lines[at].decode().split("\t")
            return Entry(form, part, sort, same.split(), broader.split(), opposite.split())
    return None


@cache
def _groups() -> dict[str, set[int]]:
    groups: dict[str, set[int]] = {}
    for number, line in enumerate(_GROUPS.read_text(encoding="utf-8").splitlines()):
        for word in line.partition("#")[0].split():
            groups.setdefault(word, set()).add(number)
    return groups


@lru_cache(maxsize=8192)
def _known_of(word: str) -> tuple[Set[str], Set[int], Entry | None, int | None]:
    """Its forms, its groups of synonyms, its entry and its meaning."""
    groups = frozenset(number for form in forms(word) for number in _groups().get(form, ()))
    return forms(word), groups, entry(word), meanings.of(word)


def alike(one: str, other: str) -> float:
    """1 for the same word, 0.8 for synonyms, 0.6 for near kin, and -1 for opposites."""
    shapes, groups, a, meaning = _known_of(one)
    other_shapes, other_groups, b, other_meaning = _known_of(other)
    if not shapes.isdisjoint(other_shapes):
        return 1
    if not groups.isdisjoint(other_groups):
        return 0.8
    if a and b and (b.word in a.opposite or a.word in b.opposite):
        return -1
    near = 0.0
    if meaning and other_meaning and not meanings.only_spelled_alike(one, other):
        near = meanings.likeness(meaning, other_meaning)
    if a and b and (b.word in a.same or a.word in b.same):
        return 0.8 if near > 0.1 or (b.word in a.same and a.word in b.same) else 0.6
    if a and b and (b.word in a.broader or a.word in b.broader) and near > 0.12:
        return 0.6
    return 0.6 if near >= 0.5 else max(near, 0)
