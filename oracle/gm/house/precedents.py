"""What this player chose before: a ruling that they corrected holds for deeds much like it."""

from collections.abc import Mapping, Sequence
from typing import Any

from oracle.engine.names import plural
from oracle.engine.reading import Deed
from oracle.gm.house.reader import lexicon
from oracle.gm.house.reader.inflections import forms, split
from oracle.gm.house.reader.sentence import parse
from oracle.gm.house.reader.terms import Word

Precedent = tuple[str, str, Mapping[str, Any]]

_MUCH_ALIKE = 0.75
"""The share of their telling words that two deeds must have in common."""
_MOST = 200
"""How many corrections are remembered."""


def recall(precedents: Sequence[Precedent], actor: str, text: str) -> Mapping[str, Any] | None:
    """The latest ruling that the player chose for a deed of `actor` much like `text`."""
    own = [(before, ruling) for who, before, ruling in precedents if who == actor][-_MOST:]
    words = _telling(actor, text) if own else []
    for before, ruling in reversed(own):
        earlier = _telling(actor, before)
        if _alike(words, earlier) and _names(words, ruling) == _names(earlier, ruling):
            return ruling
    return None


def _telling(actor: str, text: str) -> list[Word]:
    """The words that say what is done: not "the", nor what the player says they do not do."""
    words = parse(Deed(text, actor)).words
    idle = ("$self", "$helper")
    return [w for w in words if not lexicon.is_small(w.text) and not w.among(*idle)] or [*words]


def _alike(words: Sequence[Word], earlier: Sequence[Word]) -> bool:
    """They start with the same verb, and share most of the rest."""
    if not words or not earlier or not _shared(words[:1], earlier[:1]):
        return False
    shared = _shared(words, earlier) + _shared(earlier, words)
    return shared >= _MUCH_ALIKE * (len(words) + len(earlier))


def _shared(words: Sequence[Word], others: Sequence[Word]) -> int:
    shapes = {shape for other in others for shape in forms(other.text)}
    return sum(not shapes.isdisjoint(forms(word.text)) for word in words)


def _names(words: Sequence[Word], ruling: Mapping[str, Any]) -> bool:
    """Whether they name the ruling's target. A ruling on the troll must not move to a goblin."""
    target = str(ruling.get("target") or "")
    parts = {shape for part in split(f"{target} {plural(target)}") for shape in forms(part)}
    return bool(target) and any(word.among(*parts) for word in words)
