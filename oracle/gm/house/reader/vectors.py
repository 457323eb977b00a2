"""What each common word means, as numbers. This is how a word in no example is still understood.

`scripts/make-vectors` writes `vectors.bin`: a line of sorted words, then half a byte a number.
"""

from bisect import bisect_left
from functools import cache, lru_cache
from mmap import ACCESS_READ, mmap

from oracle.gm.house.reader.inflections import forms
from oracle.gm.house.reader.layer import Array
from oracle.shipped import RULES

FILE = RULES / "reading" / "vectors.bin"
SIZE = 256
STEP = 0.335
"""The gap between the sixteen levels that loses least of a bell curve."""


@cache
def _table() -> tuple[list[str], mmap]:
    with FILE.open("rb") as file:
        return file.readline().decode().split(), mmap(file.fileno(), 0, access=ACCESS_READ)


def words() -> list[str]:
    return _table()[0]


def beginning(letter: str) -> list[str]:
    return words()[bisect_left(words(), letter) : bisect_left(words(), chr(ord(letter) + 1))]


def listed(word: str) -> bool:
    at = bisect_left(words(), word)
    return words()[at : at + 1] == [word]


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """The listed word that this is a form of, or nothing."""
    shapes = sorted(forms(word), key=lambda shape: (shape != word, -len(shape), shape))
    return next(filter(listed, shapes), "")


@lru_cache(maxsize=500)
def of(stem: str) -> Array:
    import numpy as np

    if not stem:
        return np.zeros(SIZE)
    words, rows = _table()
    start = len(rows) - (len(words) - bisect_left(words, stem)) * SIZE // 2
    packed = np.frombuffer(rows[start : start + SIZE // 2], "u1")
    levels: Array = np.column_stack(np.divmod(packed, 16)).ravel()
    return (levels - 7.5) * STEP
