"""The one stemmer, for telling whether two texts use the same words."""

from functools import lru_cache

from Stemmer import Stemmer


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """What a lower-case word shares with its other forms: "drown" for "drowned" and "drowning"."""
    # A new one each time, since threads may not share one.
    return str(Stemmer("english", 0).stemWord(word))
