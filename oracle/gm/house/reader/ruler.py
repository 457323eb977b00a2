"""The learned part of a ruling: what a deed is for, how hard it is, and which tag fits.

`scripts/train-ruler` writes `ruler.bin`: a line of JSON, and then the weights in its order.
"""

import json
from collections.abc import Callable, Sequence
from functools import cache
from typing import BinaryIO, TypeVar

from oracle.engine.reading import Effort, Intent
from oracle.gm.house.reader import crafts, lexicon
from oracle.gm.house.reader.evidence import EFFORTS, INTENTS, Evidence, by_craft, meaning, unit
from oracle.gm.house.reader.layer import Array, Layer, read_array
from oracle.gm.house.reader.sentence import label
from oracle.shipped import RULES

FILE = RULES / "reading" / "ruler.bin"
_BENEFIT_OF_THE_DOUBT = 0.5
"""Left to itself, the ruler denies a fair tag more often than it gives an unfair one."""
T = TypeVar("T")
_PURPOSES: tuple[tuple[Intent, ...], ...] = (
    ("strike", "sweep", "brawl"), ("trick",), ("aid",), ("vantage", "retreat"), ("challenge",),
    ("heal",), ("scare", "parley"),
)  # fmt: skip
_SORTS = (
    "melee blades axes clubs polearms knives",
    "archery guns shooting throwing gunnery",
    "brawling wrestling strength",
    "persuasion charm deceit intimidation taunting leadership music acting",
    "acrobatics climbing running athletics stealth escaping",
    "medicine mending herbs",
    "tactics guarding shields",
)
"""Sorts of tag, besides magic. How well each serves each of `_PURPOSES` is learned."""


class Ruler:
    def __init__(self, file: BinaryIO) -> None:
        header = json.loads(file.readline())
        self._scale: float = header["scale"]
        self._phrases = read_array(file, "i1", *header["phrases"])
        self._layers = {name: Layer(file, *shape) for name, shape in header["layers"].items()}

    def judge(self, deed: Evidence) -> tuple[dict[Intent, float], dict[Effort, float]]:
        """The chance of each intent and of each effort, the likeliest first.

        It is the mean of two opinions: a window that slides over the words, and a plain sum.
        """
        import numpy as np

        layers, verdicts = self._layers, deed.verdicts()
        words = np.pad(layers["word"](deed.rows()), ((1, 1), (0, 0)))
        seen = layers["window"](np.hstack([words[:-2], words[1:-1], words[2:]])).clip(0)
        scores = layers["pooled"]([*seen.max(axis=0), *seen.mean(axis=0), *verdicts])
        scores += layers["sum"]([*deed.gist(), *verdicts])
        scores += self._phrases[deed.buckets()].sum(axis=0) * self._scale
        intents, efforts = np.split(scores / 2, [len(INTENTS)])
        return _chances(INTENTS, intents), _chances(EFFORTS, efforts)

    def tags(self, deed: Evidence, intent: Intent) -> dict[str | None, float]:
        """The chance that each tag is the one, or that none is, the likeliest first."""
        rows = tag_rows(deed, intent, self._layers["craft"])
        scores = self._layers["tag"](rows)[:, 0]
        scores[0] -= 0 if deed.deed.forced else _BENEFIT_OF_THE_DOUBT
        return _chances((None, *deed.deed.tags), scores)


def _softmax(scores: Array) -> Array:
    import numpy as np

    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True))


def _chances(names: Sequence[T], scores: Array) -> dict[T, float]:
    pairs = zip(names, _softmax(scores).tolist(), strict=True)
    return dict(sorted(pairs, key=lambda pair: -pair[1]))


def tag_rows(deed: Evidence, intent: Intent, craft_of: Callable[[Array], Array]) -> Array:
    """The signs for having no tag, and then for each tag. `craft_of` scores a meaning's crafts."""
    import numpy as np

    is_idle = not deed.deed.foes and intent != "heal"
    purpose = [*(intent in each and not is_idle for each in _PURPOSES), is_idle]
    words = np.array([meaning(w.text) for w in deed.telling if w.role != "aside"] or [unit(())])
    gist, said, fits = unit(words), np.array(by_craft(deed.said)), deed.fits(intent)
    hinted, overall = _softmax(craft_of(words)), _softmax(craft_of(gist))
    stunt = gist * bool(deed.deed.foes)
    carried = crafts.merged(map(crafts.of_item, deed.deed.gear))

    def signs(tag: str) -> list[float]:
        own = [meaning(w.text) for w in label(tag) if not lexicon.is_small(w.text)] or [unit(())]
        listed, guessed = crafts.of_tag(tag), _softmax(craft_of(unit(own)))
        serves = np.maximum(by_craft(listed), guessed)
        nearest = np.sort(np.einsum("wi,ti->wt", words, own).max(axis=1))[-2:]
        sorts = [crafts.most(listed, sort.split()) for sort in _SORTS]
        sorts.append(crafts.most(listed, lexicon.crafts().magic))
        return [
            *(min(fits[tag], most) / most for most in (0.5, 1, 2)),
            max(fits[tag] - max(fits.values()), -1),
            purpose[0] * crafts.overlap(carried, listed),
            3 * nearest.mean(),
            4 * gist @ unit(own),
            2 * (hinted * serves).sum(axis=1).max(),
            2 * overall @ serves,
            2 * np.sqrt(overall * guessed).sum(),
            (said * serves).max(),
            max(listed.values(), default=0),
            *0.7 * np.outer(purpose, sorts).ravel(),
            *np.outer(sorts, stunt).ravel(),
        ]

    rows, untagged = list(map(signs, deed.deed.tags)), [*purpose, said.max(), 1, *1.5 * stunt]
    return np.array(
        [[*untagged, *[0] * len(rows[0])], *([0] * len(untagged) + row for row in rows)]
    )


@cache
def shipped() -> Ruler:
    with FILE.open("rb") as file:
        return Ruler(file)
