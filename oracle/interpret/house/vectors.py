"""What each common word means, as numbers. This is how a word in no example is still understood.

`scripts/make-vectors` writes `vectors.bin`: a line of sorted words, then half a byte a number.
"""

from bisect import bisect_left
from functools import cache, lru_cache
from mmap import ACCESS_READ, mmap

from oracle.gm.house.reader.inflections import forms
from oracle.shipped import RULES

FILE = RULES / "reading" / "vectors.bin"
SIZE = 256
STEP = 0.335
"""The gap between the sixteen levels that loses least of a bell curve."""
_LEVELS = [(level - 7.5) * STEP for level in range(16)]


@cache
def _table() -> tuple[list[str], mmap]:
    with FILE.open("rb") as file:
        return file.readline().decode().split(), mmap(file.fileno(), 0, access=ACCESS_READ)


def listed(word: str) -> bool:
    words = _table()[0]
    at = bisect_left(words, word)
    return words[at : at + 1] == [word]


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """The listed word that this is a form of, or nothing."""
    shapes = sorted(forms(word), key=lambda shape: (shape != word, -len(shape), shape))
    return next(filter(listed, shapes), "")


@lru_cache(maxsize=500)
def of(stem: str) -> list[float]:
    if not stem:
        return [0.0] * SIZE
    words, rows = _table()
    start = len(rows) - (len(words) - bisect_left(words, stem)) * SIZE // 2
    return [_LEVELS[half] for byte in rows[start : start + SIZE // 2] for half in divmod(byte, 16)]
