"""Tags, gear and deeds read as crafts, so that "Ex-Legionary" meets "I lock shields"."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from oracle.gm.house.reader import lexicon
from oracle.gm.house.reader.inflections import halves, roots
from oracle.gm.house.reader.sentence import label, marked
from oracle.gm.house.reader.terms import Hit, Word

Shares = Mapping[str, float]
"""A weight for each of some crafts."""

STRESS = {"main": 1.0, "purpose": 0.8, "aside": 0.15}


@lru_cache(maxsize=512)
def of_tag(tag: str) -> Shares:
    """How well a tag serves for each craft."""
    crafts, words = lexicon.crafts(), label(tag)
    hits = _longest(crafts.names.find(words))
    placed = {at for hit in hits for at in hit.places}
    for at, word in enumerate(words):
        if at not in placed and not lexicon.is_small(word.text):
            # Beside a word that we know, another is mostly colour: "Fen Guide".
            guesses = _scaled(_guessed(word.text), 0.6 if placed else 1)
            # Nor does "Ice Fishing" make anyone a frost mage.
            hits += [hit for hit in guesses if not (placed and hit.label in crafts.magic)]
    if any(_is_caster(hit.label) for hit in hits):
        hits = _schooled(hits, words)
    return _best(
        (craft, share * hit.weight)
        for hit in hits
        for craft, share in crafts.covers[hit.label].items()
    )


@lru_cache(maxsize=10_000)
def of_item(item: str) -> Shares:
    """The crafts that a piece of gear is used in."""
    return _best((hit.label, hit.weight) for hit in lexicon.crafts().deeds.find(label(item)))


def of_words(words: Sequence[Word]) -> dict[int, Shares]:
    """The crafts that each word of a deed speaks of, by the word's place."""
    deeds = lexicon.crafts().deeds
    found: dict[int, list[tuple[str, float]]] = {}
    for hit in deeds.find(words):
        word = words[hit.places[0]]
        stress = STRESS[word.role] * (0.5 if word.name else 1.2 if word.is_verb else 1)
        found.setdefault(hit.places[0], []).append((hit.label, hit.weight * stress))
    return {at: _best(pairs) for at, pairs in found.items()}


def merged(signs: Iterable[Shares]) -> Shares:
    return _best(pair for sign in signs for pair in sign.items())


def most(shares: Shares, crafts: Iterable[str]) -> float:
    return max((shares.get(craft, 0) for craft in crafts), default=0)


def overlap(one: Shares, other: Shares) -> float:
    return max((weight * other.get(craft, 0) for craft, weight in one.items()), default=0)


def total(weights: Iterable[float]) -> float:
    """Each further sign of the same thing adds less than the last."""
    return sum(weight * 0.6**rank for rank, weight in enumerate(sorted(weights, reverse=True)))


def _is_caster(craft: str) -> bool:
    """A "Sun Priest" has a school, as a "Fire Mage" does."""
    crafts = lexicon.crafts()
    covers = crafts.covers[craft]
    return craft in crafts.magic or "spells" in covers or most(covers, crafts.magic) >= 0.8


def _best(pairs: Iterable[tuple[str, float]]) -> dict[str, float]:
    return dict(sorted(pairs, key=lambda pair: pair[1]))


def _scaled(hits: Iterable[Hit], share: float) -> list[Hit]:
    return [hit._replace(weight=hit.weight * share) for hit in hits]


def _longest(hits: Sequence[Hit]) -> list[Hit]:
    """A "Street Fighter" is no fencer, and a "Grave Robber" no highwayman."""
    return [hit for hit in hits if not any({*hit.places} < {*other.places} for other in hits)]


def _schooled(hits: Sequence[Hit], words: Sequence[Word]) -> list[Hit]:
    """A tag such as "Healing Magic" is one school of magic, and little use for the others."""
    crafts = lexicon.crafts()
    hits = [*hits, *crafts.schools.find(words)]
    if all(hit.label == "spells" or hit.label not in crafts.magic for hit in hits):
        return hits
    return [hit._replace(weight=0.45) if hit.label == "spells" else hit for hit in hits]


def _guessed(text: str) -> list[Hit]:
    """The crafts of a word that names none: by its root, its parts, or a word of like meaning."""
    crafts = lexicon.crafts()
    parts = {root for half in halves(text) for root in roots(half)}
    for terms, shapes, trust in (
        (crafts.names, roots(text), 1.0),
        (crafts.deeds, roots(text), 0.9),
        (crafts.names, parts, 0.8),
        (crafts.deeds, parts, 0.7),
    ):
        if hits := terms.find([Word(text, marked(shapes, "^."))]):
            return _scaled(hits, trust)
    near = crafts.names.nearest(text)
    return _scaled(crafts.names.find([Word(near, frozenset([near]))]), 0.7) if near else []
