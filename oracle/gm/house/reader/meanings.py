"""How alike two words are in meaning, for the words that our own lists leave out.

`meanings.bin` holds a sorted list of words, compressed, and then each word's bits.
`scripts/make-meanings` distils it from an embedding model.
"""

import zlib
from bisect import bisect_left
from functools import cache, lru_cache

from oracle.gm.house.reader.inflections import forms
from oracle.shipped import RULES

FILE = RULES / "reading" / "meanings.bin"
BITS = 128
_BYTES = BITS // 8


@cache
def _table() -> tuple[list[str], bytes]:
    unpacker = zlib.decompressobj()
    words = unpacker.decompress(FILE.read_bytes()).decode().split()
    return words, unpacker.unused_data


def words() -> list[str]:
    return _table()[0]


def exactly(word: str) -> int | None:
    words, rows = _table()
    at = bisect_left(words, word)
    if words[at : at + 1] != [word]:
        return None
    return int.from_bytes(rows[at * _BYTES : (at + 1) * _BYTES])


@lru_cache(maxsize=8192)
def of(word: str) -> int | None:
    """The meaning of a word in any inflection, or None if it is no word that we know."""
    shapes = sorted(forms(word), key=lambda shape: (shape != word, -len(shape), shape))
    return next((bits for bits in map(exactly, shapes) if bits is not None), None)


def likeness(one: int, other: int) -> float:
    """1 for the same word, about 0.3 for "stars" and "astrologer", and about 0 for strangers."""
    return 1 - 2 * (one ^ other).bit_count() / BITS


def only_spelled_alike(one: str, other: str) -> bool:
    """The model reads a rare word in pieces, and so takes "banister" for kin of "banish"."""
    return one[:3] == other[:3] and one[:5] != other[:5] and min(len(one), len(other)) > 4
