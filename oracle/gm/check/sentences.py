"""Cutting a stream of text into sentences, each as soon as it is whole."""

from oracle.engine.patterns import lazy_regex

MAX_CHARS = 700
"""No sentence is longer. One that runs on is handed over as it is, for the check to refuse."""

_CLOSERS = "\"'”’»」』)*_"
# A sentence has ended once the next one is seen to begin: `"Stop!" she says` is one sentence.
_END = lazy_regex(
    rf"[.!?…؟।]+[{_CLOSERS}]*(?=[ \t]+(?P<next>\S))|"
    rf"[。！？]+[{_CLOSERS}]*(?=[^。！？{_CLOSERS}])|\n"
)
_ABBREVIATION = lazy_regex(r"\b(?:Mr|Mrs|Ms|Dr|St|Lt|Sgt|Capt|Prof|vs|[A-HJ-Z])\.$")
_FINISHED = lazy_regex(rf"[.!?…؟।。！？][{_CLOSERS}]*$")
_UNSHOWABLE = lazy_regex(
    r"\x1b\[[0-9;?]*[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2060-\u2069\ufeff"
    r"\ud800-\udfff]|</?(?:story|reply|narration|response|scene|answer|p)>"
)


class Splitter:
    def __init__(self) -> None:
        self._text = ""

    def feed(self, piece: str) -> list[str]:
        self._text += piece
        found, start = [], 0
        for end in _END.finditer(self._text):
            sentence = self._text[start : end.end()]
            if not (end["next"] and (end["next"].islower() or _ABBREVIATION.search(sentence))):
                found.append(sentence)
                start = end.end()
        self._text = self._text[start:]
        if len(self._text) > MAX_CHARS:
            found.append(self.rest())
        return [sentence for sentence in map(_clean, found) if sentence]

    def rest(self) -> str:
        """What is left when the stream ends."""
        text, self._text = self._text, ""
        return _clean(text)


def split(text: str) -> list[str]:
    splitter = Splitter()
    return [sentence for sentence in (*splitter.feed(text), splitter.rest()) if sentence]


def is_finished(sentence: str) -> bool:
    return bool(_FINISHED.search(sentence))


def _clean(sentence: str) -> str:
    return " ".join(_UNSHOWABLE.sub("", sentence).split())
