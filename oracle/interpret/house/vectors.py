"""What each common word means, as numbers. This is how a word in no example is still understood.

`scripts/make-vectors` writes `vectors.bin`: a line of words, and then half a byte for each number.
"""

from functools import cache, lru_cache

from oracle.gm.house.reader.inflections import forms
from oracle.shipped import RULES

FILE = RULES / "reading" / "vectors.bin"
SIZE = 256
STEP = 0.335
"""The gap between the sixteen levels that loses least of a bell curve."""
_LEVELS = [(level - 7.5) * STEP for level in range(16)]


@cache
def _table() -> tuple[dict[str, int], bytes]:
    with FILE.open("rb") as file:
        words = file.readline().decode().split()
        return dict(zip(words, range(len(words)), strict=True)), file.read()


def listed(word: str) -> bool:
    return word in _table()[0]


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """The listed word that this is a form of, or nothing."""
    shapes = sorted(forms(word), key=lambda shape: (shape != word, -len(shape), shape))
    return next(filter(listed, shapes), "")


def of(stem: str) -> list[float]:
    if not stem:
        return [0.0] * SIZE
    places, rows = _table()
    start = places[stem] * SIZE // 2
    return [_LEVELS[half] for byte in rows[start : start + SIZE // 2] for half in divmod(byte, 16)]
