"""What a mistyped word was meant to be. `rapidfuzz` is slow to import, so it waits for a use."""

from collections.abc import Iterable

_KEYS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_SOUNDS = (set("aeiouy"), set("cksz"))


def closest(typed: str, choices: Iterable[str], least: float) -> str | None:
    """The choice that is spelled most like `typed`, if they share `least` of their letters."""
    from rapidfuzz import fuzz, process

    found = process.extractOne(typed, sorted(choices), scorer=fuzz.ratio, score_cutoff=100 * least)
    return found[0] if found else None


def slips(typed: str, words: Iterable[str], *, stray_from: int = 5) -> list[str]:
    """The words that are one slip of the fingers from `typed`, the commonest slips first.

    A short word is one slip from too many others, so the rarer the slip, the longer the word must
    be. A stray letter is looked for in words of `stray_from` letters or more.
    """
    from rapidfuzz import process
    from rapidfuzz.distance import OSA, Prefix

    near = process.extract(typed, list(words), scorer=OSA.distance, score_cutoff=1, limit=None)
    ranked = []
    for word, distance, _ in near:
        more, begins_alike = len(word) - len(typed), word[:1] == typed[:1]
        kinds = (
            sorted(word) == sorted(typed),
            more > 0 and _is_doubled(word, typed),
            more < 0 and _is_doubled(typed, word),
            more > 0 and begins_alike and len(typed) >= 4,
            more < 0 and begins_alike and len(typed) >= stray_from,
            more == 0 and begins_alike and len(typed) >= 5 and not is_another_word(typed, word),
        )
        if distance and any(kinds):
            ranked.append((kinds.index(True), Prefix.similarity(typed, word), word))
    return [word for *_, word in sorted(ranked)]


def is_another_word(typed: str, word: str) -> bool:
    """They differ in one letter, and no finger or ear would take one for the other: a chock."""
    pairs = [{a, b} for a, b in zip(typed, word, strict=False) if a != b]
    if len(typed) != len(word) or len(pairs) != 1 or any(pairs[0] <= each for each in _SOUNDS):
        return False
    keys = [(y, row.index(a)) for a in pairs[0] for y, row in enumerate(_KEYS) if a in row]
    return len(keys) == 2 and max(abs(a - b) for a, b in zip(*keys, strict=True)) > 1


def _is_doubled(longer: str, shorter: str) -> bool:
    return any(shorter[: at + 1] + shorter[at:] == longer for at in range(len(shorter)))
