"""A turn's prose: the model's share of it, and the house GM's."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from typing import cast

from oracle.engine.errors import Refusal
from oracle.engine.telling import Telling
from oracle.gm.check.faults import FAULTS
from oracle.gm.check.prose import Fault
from oracle.gm.model import prompts
from oracle.gm.model.failures import STRIKES, Failure
from oracle.gm.model.full.judge import Case, judge
from oracle.gm.model.model import Model
from oracle.gm.model.narrator import Passage
from oracle.gm.model.prompts import Prompt
from oracle.gm.model.sharing import Facts, Job, Shares, divide, lead_in
from oracle.gm.protocol import GM, Brief, NarrationPreferences

_QUOTED = re.compile(r'["“][^"“”]*["”]?')
_SENTENCES = {"short": 3, "medium": 6, "long": 14}
_LEAN_SENTENCES = {"short": 3, "medium": 4, "long": 8}
_RETOLD: tuple[Job, ...] = ("whole", "look", "speak", "answer")
_PLAIN: tuple[Job, ...] = ("deed",)

Guard = Callable[[], AbstractContextManager[None]]


class Teller:
    def __init__(
        self,
        model: Model,
        house: GM,
        preferences: NarrationPreferences,
        notify: Callable[[str], None],
        *,
        tells_all: bool,
        retells: bool,
        judge: Model | None,
        judges_job: Callable[[], str],
    ) -> None:
        self.judge, self.judge_strikes = judge, 0
        self._judges_job = judges_job
        self.tells_all = tells_all
        """The model is large, and is asked outside a conversation, as by `oracle rule`."""
        self._model, self._house, self._preferences = model, house, preferences
        self._notify, self._retells = notify, retells

    def tell(self, telling: Telling, brief: Brief, guard: Guard) -> Iterator[str]:
        """`guard` turns a failed request into a notice."""
        shares, told = self._shares(telling, brief), list[str]()
        in_english = self._preferences.in_english

        def kept(sentences: Iterator[str]) -> Iterator[str]:
            for sentence in sentences:
                told.append(sentence)
                yield sentence

        def by_the_house(facts: Facts) -> Iterator[str]:
            if facts:
                so_far = replace(brief, said=(*brief.said, *told))
                yield from kept(self._house.narrate(replace(telling, facts=facts), so_far))

        def introduced(sentences: Iterator[str]) -> Iterator[str]:
            for sentence in sentences:
                if shares.job == "speak" and in_english and _is_bare(sentence, told[before:]):
                    yield from by_the_house((lead_in(telling),))
                yield from kept(iter([sentence]))

        yield from by_the_house(shares.first)
        before = len(told)
        if shares.job:
            part = replace(telling, facts=shares.model)
            passage = Passage(part, replace(brief, said=(*brief.said, *told)), self._preferences)
            with guard():
                yield from introduced(self._by_the_model(shares, passage, part, brief))
            yield from introduced(iter(passage.ending()))
            if not shares.extra and (rest := passage.remainder()):
                yield from by_the_house(rest.facts)
        yield from by_the_house(shares.last)

    def warm(self, brief: Brief) -> None:
        """The built-in model reads the start of its prompts while the player types."""
        jobs = _RETOLD if self._retells else _PLAIN
        self._model.warm([self._prompt(job, Telling(()), brief) for job in jobs])

    def _shares(self, telling: Telling, brief: Brief) -> Shares:
        if self.tells_all:
            return Shares(job="whole", model=telling.facts)
        retells = self._retells or bool(telling.hint)
        return divide(telling, fighting=any(brief.cast.foes.values()), retells=retells)

    def _by_the_model(
        self, shares: Shares, passage: Passage, telling: Telling, brief: Brief
    ) -> Iterator[str]:
        assert shares.job
        judged = self.judge and self.judge_strikes < STRIKES
        ask = partial(self._verdicts, telling, brief) if judged else None
        prompt = self._prompt(shares.job, telling, brief)
        yield from passage.told_by(self._model, prompt, self._most(shares.job), ask)
        if not shares.extra and (passage.fault or not passage.shown):
            cause = FAULTS[passage.fault] if passage.fault else "was empty or cut off"
            self._notify(f"The model's prose {cause}, so the house GM took over.")

    def _prompt(self, job: Job, telling: Telling, brief: Brief) -> Prompt:
        if job == "whole":
            return prompts.for_telling(telling, brief, self._preferences, lean=not self.tells_all)
        return prompts.for_card(job, telling, brief, self._preferences)

    def _most(self, job: Job) -> int:
        # Speech comes in short sentences.
        return (_SENTENCES if job == "speak" or self.tells_all else _LEAN_SENTENCES)[
            self._preferences.length
        ]

    def _verdicts(
        self, telling: Telling, brief: Brief, sentences: Sequence[str]
    ) -> Sequence[Fault | None]:
        """If the judge fails, the other checks still stand."""
        assert self.judge
        try:
            facts = [fact.text for fact in telling.facts]
            case = Case(telling.text, facts, brief.situation, secrets=brief.secrets)
            fault = judge(self.judge, self._judges_job(), case, " ".join(sentences))
        except (Failure, Refusal) as error:
            self.judge_strikes += error.strikes if isinstance(error, Failure) else 1
            rest = " It is set aside until /model." if self.judge_strikes >= STRIKES else ""
            self._notify(f"The judge did not check that prose. {error}{rest}")
            return ()
        self.judge_strikes = 0
        if not fault:
            return ()
        quoted = (at for at, each in enumerate(sentences) if fault.quote[:30] in each)
        return [*[None] * next(quoted, 0), cast(Fault, fault.kind)]


def _is_bare(sentence: str, before: Sequence[str]) -> bool:
    """A reply that opens with speech, and nothing to say whose it is."""
    return not (before or _QUOTED.sub("", sentence).strip())
