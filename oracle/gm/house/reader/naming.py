"""Whom the words of a deed name, and what a mistyped word was meant to be."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from oracle.engine.names import plural
from oracle.engine.reading import Deed
from oracle.engine.spelling import slips
from oracle.gm.house.reader import lexicon, meanings
from oracle.gm.house.reader.inflections import forms, split

_LONGEST_SLIP = 20


class Who(NamedTuple):
    kind: str
    """ "$foe", "$ally" or "$self"."""
    name: str


class Roster:
    """Everyone whom a deed could name, by each word of their name."""

    def __init__(self, deed: Deed) -> None:
        self._bearers: dict[str, list[Who]] = {"myself": [Who("$self", deed.actor)]}
        kinds = {"$ally": deed.allies, "$self": (deed.actor,), "$foe": deed.foes}
        for who in (Who(kind, name) for kind, names in kinds.items() for name in names):
            for part in _parts(who):
                self._bearers.setdefault(part, []).append(who)
        self._aliases = {name: Who("$foe", kind) for name, kind in deed.aliases}
        self._own = {*self._aliases, *self._bearers, *split(" ".join((*deed.tags, *deed.gear)))}

    def spell(self, word: str) -> str:
        """Also reads "gobbos" as "goblins", if goblins are about."""
        meant = spelled(word, self._own)
        if meant != word or len(word) < 3 or _is_known(word, self._own):
            return meant
        short_for = (part for part in self._bearers if part[:3] == word[:3])
        return min(
            short_for, key=lambda part: part.endswith("s") != word.endswith("s"), default=word
        )

    def who(self, at: int, texts: Sequence[str]) -> Who | None:
        """Against a fire fiend, "the fiend" names it and "I fire" does not."""
        shapes = forms(texts[at])
        bearers = [who for shape in sorted(shapes) for who in self._bearers.get(shape, ())]
        if not bearers:
            return next((self._aliases[s] for s in sorted(shapes) if s in self._aliases), None)
        around = {shape for text in texts[max(at - 1, 0) : at + 2] for shape in forms(text)}

        def matched(who: Who) -> int:
            return len(around.intersection(split(who.name)))

        best = max(bearers, key=lambda who: (matched(who), -len(who.name)))
        if best.kind != "$foe" or best.name[:1].isupper() or matched(best) > 1:
            return best
        head = split(best.name.partition(" of ")[0])[-1:]
        return None if shapes.isdisjoint([*head, *map(plural, head)]) else best


def _parts(who: Who) -> list[str]:
    words = split(who.name)
    if who.kind == "$foe":
        words += split(plural(who.name))
    return [word for word in dict.fromkeys(words) if not lexicon.is_small(word)] or words


def _is_known(word: str, own: Collection[str]) -> bool:
    shapes = forms(word) | {word.removesuffix("ly")}
    is_common = any(shape in own or meanings.exactly(shape) is not None for shape in shapes)
    return is_common or not lexicon.listed().isdisjoint(shapes)


def spelled(word: str, own: Collection[str] = ()) -> str:
    """The word with a slip of the fingers put right: "trol" as "troll"."""
    if not 2 < len(word) <= _LONGEST_SLIP or not word.isalpha() or _is_known(word, own):
        return word
    for known in (own, lexicon.listed()):
        if guesses := slips(word, (*known, *(f"{each}s" for each in known))):
            return guesses[0]
    return word
