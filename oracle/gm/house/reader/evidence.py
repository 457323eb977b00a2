"""A deed as numbers: its words' meanings, and what the word lists make of it.

The ruler's networks are trained on these and run on these.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import get_args
from zlib import crc32

from oracle.engine.names import singular
from oracle.engine.reading import Deed, Effort, Intent
from oracle.gm.house.reader import crafts, intents, lexicon, tags, vectors
from oracle.gm.house.reader.crafts import Shares
from oracle.gm.house.reader.effort import Attempt
from oracle.gm.house.reader.inflections import halves, roots
from oracle.gm.house.reader.layer import Array
from oracle.gm.house.reader.sentence import parse
from oracle.gm.house.reader.terms import Word

INTENTS: tuple[Intent, ...] = get_args(Intent)
EFFORTS: tuple[Effort, ...] = get_args(Effort)
BUCKETS = 4096
"""Words and pairs of words are hashed into this many inputs."""
STUFF = ("peril", "cloth", "dust", "slick", "hot", "load", "hurl", "shove", "bind", "hinder")
"""Classes in `grammar.toml`, whose words do much the same in a stunt."""
_CLASSES = (*STUFF, "body", "blade", "missile", "flame", "them", "single", "perch", "party")
_SIGNS = ("hard", "easy", "mundane", "obstacle", "impossible", "wonder", "marvel", "risky", "agile")


def unit(parts: Iterable[Array]) -> Array:
    """The direction in which some meanings point together. With none, it is all zeros."""
    import numpy as np

    total: Array = sum(parts, np.zeros(vectors.SIZE))
    return total / (np.linalg.norm(total) or 1)


@lru_cache(maxsize=500)
def meaning(word: str) -> Array:
    """A word that is not listed means what its root or its halves do."""
    stem = vectors.stem(word.removesuffix("'s"))
    return unit(map(vectors.of, [stem] if stem else map(vectors.stem, roots(word) | halves(word))))


def by_craft(shares: Shares) -> list[float]:
    return [min(shares.get(craft, 0), 1) for craft in lexicon.crafts().every]


class Evidence:
    def __init__(self, deed: Deed) -> None:
        self.deed, self.sentence = deed, parse(deed)
        self.words = words = self.sentence.words
        self.signs = crafts.of_words(words)
        self.said = crafts.merged(self.signs.values())
        self.attempt = Attempt(deed, self.sentence, self.signs)
        self.telling = [w for w in words if not (w.name or lexicon.is_small(w.text))]
        # The tag hints at the intent, and the intent then helps to choose the tag.
        self.plain_fits = tags.weigh(words, self.signs, deed)
        self.aims = intents.weigh(words, deed, _skill(self.plain_fits, self.said))
        """The word lists' evidence for each intent, the strongest first."""

    def fits(self, intent: Intent) -> dict[str, float]:
        return tags.weigh(self.words, self.signs, self.deed, intent)

    @cached_property
    def effort(self) -> Effort:
        """By the word lists."""
        intent = next(iter(self.aims))
        return self.attempt.effort(intent, *next(iter(self.fits(intent).items()), (None, 0)))

    def is_understood(self) -> bool:
        """Whether any word is known. The ruler would find a tag even for nonsense."""
        is_listed = max(self.plain_fits.values(), default=0) >= tags.FITS
        return is_listed or any(vectors.stem(word.text) for word in self.telling)

    def is_their_magic(self) -> bool:
        """Whether a wonder that would be beyond anyone else is within the character's means."""
        tag, fit = next(iter(self.plain_fits.items()), ("", 0))
        is_a_caster = crafts.most(crafts.of_tag(tag), lexicon.crafts().magic) >= 0.8
        return bool(self.attempt.shows("wonder")) or (is_a_caster and fit >= 0.8)

    def rows(self) -> Array:
        """For each word, its meaning and its part in the sentence. A name means nothing."""
        import numpy as np

        def row(word: Word) -> list[float]:
            part = (word.is_verb, word.role == "purpose", word.role == "aside")
            whom = (word.among("$foe"), word.among("$ally"), _token(word) == "$foes")
            last = (word.clause == self.words[-1].clause, word is last_foe, word is last_verb)
            sorts = (2 * word.among(f"${name}") for name in _CLASSES)
            return [*(0 if word.name else 8) * meaning(word.text), *part, *whom, *last, *sorts]

        last_foe = next((word for word in reversed(self.words) if word.among("$foe")), None)
        last_verb = next((word for word in reversed(self.words) if word.is_verb), None)
        return np.array([row(word) for word in self.words])

    def verdicts(self) -> list[float]:
        """All that the word lists say."""
        scores, first = [self.aims.get(name, 0) for name in INTENTS], next(iter(self.aims))
        return [
            *(min(score, 5) / 3 for score in scores),
            *(score / self.aims[first] for score in scores),
            *(name == first for name in INTENTS),
            *(name == self.effort for name in EFFORTS),
            *(min(self.attempt.points(name), 3) / 2 for name in _SIGNS),
            min(max(self.plain_fits.values(), default=0), 2) / 2,
            min(len(self.words), 20) / 10,
            bool(self.deed.foes),
            self.is_their_magic(),
            *by_craft(self.said),
        ]

    def gist(self) -> list[float]:
        """The meaning of all the words together, of the verbs, and of the last verb."""
        verbs = [word for word in self.telling if word.is_verb]
        parts = ((2, self.telling), (1.2, verbs), (1.2, verbs[-1:]))
        return [x for size, words in parts for x in size * unit(meaning(w.text) for w in words)]

    def buckets(self) -> list[int]:
        return sorted({crc32(name.encode()) % BUCKETS for name in _phrases(self.words)})


def _phrases(words: Sequence[Word]) -> Iterator[str]:
    tokens = ["^", *(t for t in map(_token, words) if t not in ("the", "i")), "$"]
    yield from tokens
    yield from map(" ".join, pairwise(tokens))
    yield from (form for word in words for form in word.forms if form.startswith("$"))
    # The shape of a stunt, whatever comes between: "$foe into $peril", "$cloth over $foes".
    shape = list(filter(None, map(_shape, words)))
    yield from (" ".join(shape[at : at + size]) for size in (2, 3) for at in range(len(shape)))


def _shape(word: Word) -> str:
    if word.among("$foe", "$ally", "$preposition", "$them", "$body", "to", "so"):
        return _token(word)
    return next((f"${name}" for name in STUFF if word.among(f"${name}")), "")


def is_many(foe: Word) -> bool:
    return "'" not in foe.text and singular(foe.text) != foe.text


def _token(word: Word) -> str:
    if word.among("$foe"):
        return "$foes" if is_many(word) else "$foe"
    if word.name and word.text != "myself":
        return "$ally" if word.among("$ally") else "i"
    return vectors.stem(word.text) or word.text


def _skill(fits: Mapping[str, float], said: Shares) -> Shares:
    """The crafts that the deed uses: those it speaks of, above all if the best tag has them."""
    tag, fit = next(iter(fits.items()), ("", 0))
    own = crafts.of_tag(tag) if fit >= tags.FITS else {}
    shared = {craft: max(share, 0.7) for craft, share in said.items() if craft in own}
    guessed = {craft: 0.6 * share for craft, share in own.items()}
    return crafts.merged([{craft: share / 2 for craft, share in said.items()}, shared or guessed])
