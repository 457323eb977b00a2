"""The things that a description gives a place, for a fight there to make use of."""

from collections.abc import Iterator
from itertools import pairwise

from oracle.engine.names import singular
from oracle.gm.house.reader import lexicon
from oracle.interpret.thesaurus import entry
from oracle.world import scenery, sorts

_STOPS = str.maketrans(dict.fromkeys(",:", " , ") | dict.fromkeys('.;!?"“”()', " . "))
_OPENERS = frozenset(
    "a an some several many two three four five six the one each every its their our my his her "  # noqa: SIM905
    "and or with of in on at by to from over under behind is are has have full there . ,".split()
)
_SMALL = ("food", "worn", "writing", "spent", "heals", "fragile", "$blade", "$missile", "$shooter")
_ENDS_AN_ITEM = ("", ".", ",", "and")


def named_in(text: str) -> Iterator[str]:
    """Each as it is named: "hay cart", "vat of oil"."""
    typed = [".", *text.translate(_STOPS).split()]
    # A capital in the middle of a sentence is a name: there is no tombstone in Tombstone.
    words = [w.lower() if last == "." or w == w.lower() else "." for last, w in pairwise(typed)]
    padded = [".", ".", *words, "", "", ""]
    among_things = any(map(scenery.is_a_fixture, words))
    for at in range(2, len(words) + 2):
        opener, before, word, after, *filling = padded[at - 2 : at + 4]
        is_a_verb = before in ("we", "i", "they", "to", "as", "open") or after in ("the", "a", "us")
        if is_a_verb or (word == singular(word) and _goes_on(after)):
            continue
        is_listed = {",", "and", "with"} & {*padded[max(at - 4, 0) : at]} and after in _ENDS_AN_ITEM
        is_counted = word != singular(word) or {"a", "an"} & {opener, before}
        is_listed = is_listed and is_counted
        if not (scenery.is_a_fixture(word) or (is_listed and _is_a_prop(word, among_things))):
            continue
        is_described = before.replace("-", "").isalpha() and before not in _OPENERS
        is_described &= opener in _OPENERS or _is_a_thing(before)
        name = f"{before} {singular(word)}" if is_described else singular(word)
        liquid = next((each for each in filling if each in sorts.LIQUIDS), "")
        yield f"{name} of {liquid}" if liquid and after == "of" else name


def _is_a_thing(word: str) -> bool:
    found = entry(word) if word not in _OPENERS else None
    return bool(found and found.sort == "thing" and found.part[0] == "n")


def _goes_on(after: str) -> bool:
    """There is no fire in "a fire hose", nor a lamp in "lamp oil"."""
    is_a_noun = _is_a_thing(after) and not after.endswith(("s", "ed", "ing"))
    is_known = scenery.is_a_fixture(after) or sorts.is_a_building(after) or after in sorts.LIQUIDS
    return is_a_noun or is_known


def _is_a_prop(word: str, among_things: bool) -> bool:
    """A thing of no sort that is known. An unknown word is one only in a list of things."""
    traits = set(sorts.traits_of(word))
    kinds = {*traits, *lexicon.classes().get(singular(word), ())}
    is_small = not kinds.isdisjoint(_SMALL)
    is_a_place = not traits or (sorts.is_a_building(word) and singular(word) not in ("boat", "hut"))
    is_unheard_of = word.isalpha() and word not in _OPENERS and not word.endswith("thing")
    is_a_thing = found.sort == "thing" if (found := entry(word)) else among_things and is_unheard_of
    return is_a_thing and not (is_small or is_a_place)
