"""Which tag fits a deed. Both are read as crafts, so "Ex-Legionary" meets "I lock shields"."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from oracle.engine.reading import Deed, Intent
from oracle.gm.house.reader import lexicon
from oracle.gm.house.reader.intents import total
from oracle.gm.house.reader.sentence import Sentence, label
from oracle.gm.house.reader.terms import Hit, Word
from oracle.gm.house.reader.words import forms, roots

Shares = Mapping[str, float]

FITS = 0.4
"""The least score at which a tag applies."""
_STRESS = {"main": 1.0, "purpose": 0.8, "aside": 0.5}
_IMPLIED: Mapping[Intent, Shares] = {
    "heal": {"medicine": 1.5, "mending": 1.5, "herbs": 0.6},
    "trick": {"melee": 0.3, "assassination": 0.4, "deceit": 0.3, "tactics": 0.3},
    "aid": {"leadership": 0.45, "tactics": 0.45, "guarding": 0.3},
    "vantage": {"tactics": 0.45},
    "retreat": {"running": 0.45, "escaping": 0.45, "acrobatics": 0.3},
    "challenge": {"taunting": 0.45, "melee": 0.45, "intimidation": 0.3},
    "scare": {"intimidation": 1.0},
    "parley": {"persuasion": 0.6},
    "search": {"perception": 0.3},
}
"""The crafts that an intent calls on, whatever the words."""


def weigh(sentence: Sentence, deed: Deed, intent: Intent) -> dict[str, float]:
    """How well each tag fits, the best first."""
    signs = _signs(sentence.words)
    signs.append(_IMPLIED.get(intent, {}))
    if intent in ("strike", "sweep", "brawl"):
        signs.append(_arms(signs, deed))
    scores = {tag: _fit(tag, signs) + _echo(tag, sentence) for tag in deed.tags}
    return dict(sorted(scores.items(), key=lambda pair: -pair[1]))


def is_magical(tag: str) -> bool:
    return not lexicon.crafts().magic.isdisjoint(crafts_of(tag))


@lru_cache(maxsize=512)
def crafts_of(tag: str) -> Shares:
    """How well a tag serves for each craft."""
    crafts, words = lexicon.crafts(), label(tag)
    hits = _longest(crafts.names.find(words))
    placed = {at for hit in hits for at in hit.places}
    for at, word in enumerate(words):
        if at not in placed and word.forms.isdisjoint(("$determiner", "$preposition")):
            # Beside a word that we know, a strange one is mostly colour: "Fen Guide".
            trust = 0.6 if placed else 1
            hits += [hit._replace(weight=hit.weight * trust) for hit in _guessed(word)]
    if any(hit.label in crafts.magic or "spells" in crafts.covers[hit.label] for hit in hits):
        hits = _schooled(hits, words)
    return _best(
        (craft, share * hit.weight)
        for hit in hits
        for craft, share in crafts.covers[hit.label].items()
    )


def crafts_in(item: str) -> Shares:
    """The crafts that a piece of gear is used in."""
    return _best((hit.label, hit.weight) for hit in lexicon.crafts().deeds.find(label(item)))


def _best(pairs: Iterable[tuple[str, float]]) -> dict[str, float]:
    return dict(sorted(pairs, key=lambda pair: pair[1]))


def _longest(hits: Sequence[Hit]) -> list[Hit]:
    """A "Cat Burglar" has no way with cats."""
    phrased = {at for hit in hits if len(hit.places) > 1 for at in hit.places}
    return [hit for hit in hits if len(hit.places) > 1 or hit.places[0] not in phrased]


def _schooled(hits: Sequence[Hit], words: Sequence[Word]) -> list[Hit]:
    """ "Healing Magic" is one school of magic, and little use for the others."""
    crafts = lexicon.crafts()
    hits = [*hits, *crafts.schools.find(words)]
    if all(hit.label == "spells" or hit.label not in crafts.magic for hit in hits):
        return hits
    return [hit._replace(weight=0.45) if hit.label == "spells" else hit for hit in hits]


def _guessed(word: Word) -> list[Hit]:
    """The crafts of a word that names none: by its root, its parts, or its nearest neighbour."""
    crafts, text = lexicon.crafts(), word.text
    halves = {half for at in range(3, len(text) - 3) for half in (text[:at], text[at:])}
    near = {found[1] for form in forms(text) if (found := lexicon.nearest(form))}
    for terms, shapes, trust in (
        (crafts.names, roots(text), 1.0),
        (crafts.deeds, roots(text), 0.9),
        (crafts.names, near, 0.8),
        (crafts.names, {half for half in halves if len(half) > 3}, 0.8),
        (crafts.deeds, {root for half in halves if len(half) > 3 for root in roots(half)}, 0.7),
    ):
        marked = frozenset(mark + shape for shape in shapes for mark in ("", "^", "."))
        if hits := terms.find([Word(text, marked)]):
            return [hit._replace(weight=hit.weight * trust) for hit in hits]
    return []


def _signs(words: Sequence[Word]) -> list[Shares]:
    """For each word of the deed, the crafts that it speaks of."""
    found: dict[int, list[tuple[str, float]]] = {}
    for hit in lexicon.crafts().deeds.find(words):
        word = words[hit.places[0]]
        stress = _STRESS[word.role] * (1.2 if f"^{word.text}" in word.forms else 1)
        stress *= 0.5 if word.name else 1
        found.setdefault(hit.places[0], []).append((hit.label, hit.weight * stress))
    return [_best(pairs) for pairs in found.values()]


def _arms(signs: Sequence[Shares], deed: Deed) -> Shares:
    """An attack that names no means is made with what the character has."""
    crafts = lexicon.crafts()
    means = crafts.martial | crafts.magic
    if any(share >= 0.8 for sign in signs for craft, share in sign.items() if craft in means):
        return dict.fromkeys(means, 0.1)
    carried = [craft for item in deed.gear for craft in crafts_in(item) if craft in crafts.martial]
    return dict.fromkeys(means, 0.3) | dict.fromkeys([*carried, "melee"], 0.5)


def _fit(tag: str, signs: Sequence[Shares]) -> float:
    serves = crafts_of(tag)
    return total(
        [
            max((weight * serves.get(craft, 0) for craft, weight in sign.items()), default=0)
            for sign in signs
        ]
    )


def _echo(tag: str, sentence: Sentence) -> float:
    """The deed uses the tag's own words, which counts even if we know none of them."""
    said = {root for word in sentence.words for root in roots(word.text)}
    words = [
        w for w in label(tag) if w.forms.isdisjoint(("$determiner", "$preposition", "$sequel"))
    ]
    echoed = sum(not said.isdisjoint(roots(word.text)) for word in words)
    return 0.9 * echoed / len(words) if echoed else 0


def crafts_said(sentence: Sentence) -> Shares:
    return _best(pair for sign in _signs(sentence.words) for pair in sign.items())
