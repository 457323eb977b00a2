"""A model's narration, let through one checked sentence at a time."""

import re
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import replace

from oracle.engine.telling import Telling
from oracle.gm.check.prose import Fault, ProseCheck
from oracle.gm.check.sentences import Splitter, is_finished
from oracle.gm.model import prompts
from oracle.gm.model.model import Model
from oracle.gm.protocol import Brief, NarrationPreferences

_TOKENS = {"short": 120, "medium": 240, "long": 520}
_SENTENCES = {"short": 3, "medium": 6, "long": 14}
_TEMPERATURE = 0.7
_HARMLESS = ("aside", "repeat")
_SKIPS = 2
_UNATTRIBUTED = re.compile(r'["“][^"“”]+\.["”]?')
_SPOKEN = re.compile(r"\b(?:I|[Mm]y|me|[Ww]e|us|[Oo]ur|[Yy]our?)\b")
_SECOND_PERSON = re.compile(r"[\"“]Your?\b(?!['’]ll| will| shall| can| should| must)")
_QUOTE_PAIRS = {"“": "”", "«": "»", "「": "」", "„": "“", '"': '"'}


class Passage:
    """One narration. It stops at its first false sentence, since what follows builds on it."""

    def __init__(self, telling: Telling, brief: Brief, preferences: NarrationPreferences) -> None:
        self.shown: list[str] = []
        self.fault: Fault | None = None
        self.whole = False
        """The model told it to the end."""
        self._telling, self._brief, self._preferences = telling, brief, preferences
        self._check = ProseCheck(telling, brief, preferences)
        self._english = preferences.in_english
        self._held = ""

    def told_by(self, model: Model, *, lean: bool) -> Iterator[str]:
        skipped: list[Fault | None] = []
        with closing(self._sentences(model, lean)) as sentences:
            for sentence in self._unwrapped(map(model.endpoint.scrub, sentences)):
                if len(self.shown) >= _SENTENCES[self._preferences.length]:
                    return
                fault = self._check.fault(sentence)
                if fault in _HARMLESS and len(skipped) < _SKIPS:
                    skipped.append(fault)
                    continue
                if fault:
                    self.fault = fault
                    return
                self.shown.append(sentence)
                # Held back while its quotation is open, so that a stop can close the quotation.
                ready = [self._held, "" if self._check.in_quote else sentence]
                self._held = sentence if self._check.in_quote else ""
                yield from filter(None, ready)
        if skipped and not self.shown:
            self.fault = skipped[-1]

    def ending(self) -> list[str]:
        """The sentence that was held back, with its quotation closed."""
        marks = re.findall("[" + "".join(_QUOTE_PAIRS) + "]", " ".join(self.shown)) or ['"']
        return [self._held + _QUOTE_PAIRS[marks[-1]]] if self._held else []

    def remainder(self) -> Telling | None:
        """What is left for the house GM to tell."""
        if not self.shown:
            return self._telling
        if self.whole and not self.fault:
            untold = self._check.left_out() if self._english else ()
        else:
            untold = self._check.untold()
        return replace(self._telling, facts=untold) if untold else None

    def _unwrapped(self, sentences: Iterable[str]) -> Iterator[str]:
        """A weak model puts its whole story in quotation marks, where it would pass for talk."""
        wrapped = False
        for index, sentence in enumerate(sentences):
            if not index and self._is_quoted_story(sentence):
                wrapped, sentence = True, sentence[1:]
            if wrapped and len(re.findall('["“”]', sentence)) == 1 and sentence[-1] in '"”':
                wrapped, sentence = False, sentence[:-1]
            yield sentence

    def _is_quoted_story(self, sentence: str) -> bool:
        cast, facts = self._brief.cast, self._telling.facts
        tracked = ("party", *cast.party, *cast.foes, *(n for fact in facts for n in fact.hurt))
        if self._telling.topic != "narrate" or not _UNATTRIBUTED.fullmatch(sentence):
            return False
        named = any(name.casefold() in sentence.casefold() for name in tracked)
        return bool(_SECOND_PERSON.match(sentence)) or (named and not _SPOKEN.search(sentence))

    def _sentences(self, model: Model, lean: bool) -> Generator[str, None, None]:
        prompt = prompts.for_telling(self._telling, self._brief, self._preferences, lean=lean)
        # Most tokenizers spend more on other languages.
        cap = _TOKENS[self._preferences.length] * (1 if self._english else 2)
        splitter, seen = Splitter(), 0
        with closing(model.reply(prompt, None, cap, _TEMPERATURE)) as pieces:
            for piece, reply in pieces:
                if len(reply.text) != seen + len(piece):
                    splitter.rest()  # What came before turned out to be thought.
                seen = len(reply.text)
                yield from splitter.feed(piece)
        last = splitter.rest()
        if last and (is_finished(last) or (reply.finish and not reply.cut_off)):
            yield last
            last = ""
        self.whole = not (last or reply.cut_off)
