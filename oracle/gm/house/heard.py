"""What the player has heard lately, so that the house GM can say something else.

It is read from the session's own prose, so a resumed or undone game goes on just as it would have.
"""

from functools import cache

from oracle.engine.patterns import lazy_regex

_GAP = lazy_regex(r"{[^{}]*}|<\w+>|\[[^\[\]]*\]|[.“”]")
_TELLING = 8
"""A shorter run of letters could be part of any phrase."""


@cache
def _runs(phrase: str) -> tuple[str, ...]:
    """The words that are the same at each use, the longest run first."""
    runs = (run.strip(" ,").casefold() for run in _GAP.split(phrase))
    return tuple(sorted(filter(None, runs), key=len, reverse=True))


class Heard:
    def __init__(self, prose: str) -> None:
        self._text = prose.casefold()

    def add(self, draft: str) -> None:
        self._text += f" {draft.casefold()}."

    def when(self, phrase: str) -> int | None:
        """Greater is more recent, and 0 is never. None if it has no words to be known by."""
        runs = _runs(phrase)
        return self._text.rfind(runs[0]) + 1 if runs and len(runs[0]) >= _TELLING else None

    def when_sentence(self, draft: str) -> int:
        """The same for a sentence with every choice made, whatever names fill its slots."""
        runs, text = _runs(draft), self._text
        at = text.rfind(runs[0]) if runs else -1
        while at >= 0:
            end = text.find(".", at)
            sentence = text[text.rfind(".", 0, at) + 1 : end if end >= 0 else None]
            if all(run in sentence for run in runs):
                return at + 1
            at = text.rfind(runs[0], 0, at)
        return 0
