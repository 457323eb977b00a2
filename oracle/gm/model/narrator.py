"""A model's narration, let through one checked sentence at a time."""

import re
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import chain, islice, repeat

from oracle.engine.telling import Telling
from oracle.gm.check.prose import Fault, ProseCheck
from oracle.gm.check.sentences import Splitter, is_finished
from oracle.gm.model.model import Model
from oracle.gm.model.prompts import Prompt
from oracle.gm.protocol import Brief, NarrationPreferences

_TOKENS = {"short": 120, "medium": 240, "long": 520}
_HARMLESS = ("aside", "repeat")
_SKIPS = 2
_UNATTRIBUTED = re.compile(r'["“][^"“”]+\.["”]?')
_SPOKEN = re.compile(r"\b(?:I|[Mm]y|me|[Ww]e|us|[Oo]ur|[Yy]our?)\b")
_SECOND_PERSON = re.compile(r"[\"“]Your?\b(?!['’]ll| will| shall| can| should| must)")
_QUOTE_PAIRS = {"“": "”", "«": "»", "「": "」", "„": "“", '"': '"'}

Judge = Callable[[Sequence[str]], Sequence[Fault | None]]
"""Gives the fault of each sentence, or nothing if it cannot say."""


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
        self._held: list[str] = []
        """Passed, but kept back until a quotation is closed, or its speaker is known."""

    def told_by(
        self, model: Model, prompt: Prompt, most: int, judge: Judge | None = None
    ) -> Iterator[str]:
        """With a judge, nothing is shown until the passage has been written and judged."""
        with closing(self._sentences(model, prompt)) as written:
            sentences: Iterable[str] = self._unwrapped(map(model.endpoint.scrub, written))
            verdicts: Sequence[Fault | None] = ()
            if judge and (sentences := list(islice(sentences, most + _SKIPS + 1))):
                verdicts = judge(sentences)
            yield from self._checked(
                zip(sentences, chain(verdicts, repeat(None)), strict=False), most
            )

    def _checked(self, judged: Iterable[tuple[str, Fault | None]], most: int) -> Iterator[str]:
        skipped: list[Fault | None] = []
        for written, verdict in judged:
            if len(self.shown) >= most:
                self.whole = False
                return
            fault = verdict or self._check.fault(written)
            if fault in _HARMLESS and len(skipped) < _SKIPS:
                skipped.append(fault)
                continue
            if fault == "menu" and self.shown:
                self.whole = True
                return
            if fault:
                self.fault = fault
                return
            self.shown.append(written)
            self._held.append(self.shown[-1])
            if not self._check.unattributed:
                # The last is held while its quotation is open, so that a stop can close it.
                ready = len(self._held) - self._check.in_quote
                yield from self._held[:ready]
                del self._held[:ready]
        if skipped and not self.shown:
            self.fault = skipped[-1]

    def ending(self) -> list[str]:
        """What was held back, with its quotation closed."""
        stopped = (self.fault or not self.whole) and self._telling.topic != "speak"
        if self._check.unattributed and (stopped or self.fault == "dead"):
            # In '"Wait!" Odo calls', the words go with the sentence that gave them to the dead.
            self._check.take_back(len(self._held))
            del self.shown[len(self.shown) - len(self._held) :]
            return []
        if self._held and self._check.in_quote:
            marks = re.findall("[" + "".join(_QUOTE_PAIRS) + "]", " ".join(self.shown)) or ['"']
            self._held[-1] += _QUOTE_PAIRS[marks[-1]]
        return self._held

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
        wrapped = scripted = False
        for index, sentence in enumerate(sentences):
            if not index and (label := self._label(sentence)):
                scripted, sentence = True, f'"{sentence[len(label) :]}'
            if scripted:
                sentence = re.sub(r"""(?<=[.!?])'"?$|(?<=[.!?])'(?= )""", '"', sentence)
            if not index and self._is_quoted_story(sentence):
                wrapped, sentence = True, sentence[1:]
            if wrapped and len(re.findall('["“”]', sentence)) == 1 and sentence[-1] in '"”':
                wrapped, sentence = False, sentence[:-1]
            yield sentence

    def _label(self, sentence: str) -> str:
        """A weak model also writes a reply as a script would: `"Marta: 'No.'"`."""
        speaker = re.escape(self._telling.speaker)
        found = re.match(rf""""?(?:the )?{speaker}(?:, who is [^:]{{1,60}})?: '""", sentence, re.I)
        return found[0] if found and speaker else ""

    def _is_quoted_story(self, sentence: str) -> bool:
        cast, facts = self._brief.cast, self._telling.facts
        tracked = ("party", *cast.party, *cast.foes, *(n for fact in facts for n in fact.hurt))
        if self._telling.topic != "narrate" or not _UNATTRIBUTED.fullmatch(sentence):
            return False
        named = any(name.casefold() in sentence.casefold() for name in tracked)
        return bool(_SECOND_PERSON.match(sentence)) or (named and not _SPOKEN.search(sentence))

    def _sentences(self, model: Model, prompt: Prompt) -> Generator[str, None, None]:
        # Most tokenizers spend more on other languages.
        cap = _TOKENS[self._preferences.length] * (1 if self._english else 2)
        splitter, seen = Splitter(), 0
        with closing(model.reply(prompt, None, cap, prompt.temperature)) as pieces:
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
