"""A narrator marks each sentence with the facts that it tells: "[b] Dunna fells the troll."

So a sentence can be held to those facts alone, and what was left out is known and not guessed.
"""

import re
from collections.abc import Iterable, Sequence
from string import ascii_lowercase

from oracle.engine.telling import NarrationFact

_CITATION = re.compile(r"\s*\[((?:[a-z]{1,2}|-)(?:[,&] ?(?:[a-z]{1,2}|-))*)\]\s*")


def letter(index: int) -> str:
    """Not a number, since a model that is shown numbers puts them in the story."""
    rounds, at = divmod(index, len(ascii_lowercase))
    return (letter(rounds - 1) if rounds else "") + ascii_lowercase[at]


def lettered(texts: Iterable[str]) -> list[str]:
    return [f"[{letter(index)}] {text}" for index, text in enumerate(texts) if text]


def without_citations(sentence: str) -> str:
    return re.sub(r" (?=[.,!?;]$)", "", _CITATION.sub(" ", sentence).strip())


class Citations:
    def __init__(self, facts: Sequence[NarrationFact]) -> None:
        self._facts = {letter(index): fact for index, fact in enumerate(facts)}
        self._last: list[NarrationFact] | None = None
        self._trusted: bool | None = None

    def read(self, sentence: str) -> list[NarrationFact] | None:
        """The facts that the next sentence tells. None if the narrator does not say."""
        if self._trusted is None:
            # Marks that follow their sentences would each be taken for the next one's.
            self._trusted = bool(_CITATION.match(sentence))
        keys = [key for found in _CITATION.findall(sentence) for key in re.split("[,&] ?", found)]
        if self._trusted and keys:
            known = all(key == "-" or key in self._facts for key in keys)
            self._last = [self._facts[key] for key in keys if key != "-"] if known else None
        return self._last
