"""Words as the reader compares them: lower case, without accents, and by their plain forms."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from oracle.engine.names import singular
from oracle.engine.stemming import stem

WORD = r"[^\W_]+(?:'[^\W_]+)*"
_IRREGULAR = {
    "threw": "throw", "thrown": "throw", "ran": "run", "struck": "strike", "swung": "swing",
    "drew": "draw", "drawn": "draw", "took": "take", "taken": "take", "hid": "hide",
    "fled": "flee", "stole": "steal", "swam": "swim", "rode": "ride", "spoke": "speak",
    "sang": "sing", "flung": "fling", "crept": "creep", "leapt": "leap", "fought": "fight",
    "held": "hold", "told": "tell", "said": "say", "went": "go", "flew": "fly", "got": "get",
    "broke": "break", "caught": "catch", "sat": "sit", "stood": "stand", "gave": "give",
    "tying": "tie", "lying": "lie", "using": "use", "used": "use", "going": "go", "goes": "go",
    "doing": "do", "men": "man", "tied": "tie", "lied": "lie", "owed": "owe", "does": "do",
}  # fmt: skip
_QUOTES = str.maketrans("’‘“”", "''\"\"")
_MAKERS = ("er", "or", "ist", "ian", "ry", "ery", "ship", "man", "woman", "craft", "work", "play",
           "master", "manship", "ic", "al", "ness", "ion", "y")  # fmt: skip


def plain(text: str) -> str:
    """Lower case, with straight quotes and no accents."""
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKD", text.casefold()).translate(_QUOTES)
    return "".join(letter for letter in text if not unicodedata.combining(letter))


def split(text: str) -> list[str]:
    return re.findall(WORD, plain(text))


@lru_cache(maxsize=8192)
def forms(word: str) -> frozenset[str]:
    """The word, and what it may be an inflection of: "stabbing" gives "stab".

    A wrong guess is seldom a word, so it does no harm. A stem will not do in their place: it is
    often no word ("examin"), and these are looked up in lists of words.
    """
    bare = word.removesuffix("'s")
    found = {word, bare, _IRREGULAR.get(bare, bare), singular(bare) if len(bare) > 3 else bare}
    if len(bare) > 3 and bare.endswith("s") and not bare.endswith(("ss", "us")):
        found.add(bare[: -2 if bare.endswith("xes") else -1])
    if len(bare) > 4 and bare.endswith("ied"):
        found.add(bare[:-3] + "y")
    for ending in ("ing", "ed"):
        found.update(_without(bare, ending))
    return frozenset(found)


def roots(word: str) -> frozenset[str]:
    """As `forms`, and what a craft is named after: "thrower" gives "throw"."""
    found = forms(word)
    return found | {root for form in found for end in _MAKERS for root in _without(form, end)}


def _without(word: str, ending: str) -> Iterator[str]:
    root = word.removesuffix(ending)
    if root == word or len(root) < 3:
        return
    if ending[0] not in "aeiouy":
        yield from (root, root.removesuffix("s"))
        return
    yield root + "e"
    # The stemmer knows that "scared" is from "scare", since "scar" would make "scarred".
    if stem(root + "ed") != root + "e":
        yield root
    if root[-1] == root[-2]:
        yield root[:-1]


def halves(word: str) -> set[str]:
    """What a compound may be made of: "glassblower" gives "glass" and "blower"."""
    cuts = ((word[:at], word[at:]) for at in range(3, len(word) - 3))
    return {half for cut in cuts for half in cut if len(half) > 3}
