"""The house GM's prose: one paragraph for a turn, built from the phrases in `rules/words/`."""

import re
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from oracle.engine.dice import Stream
from oracle.engine.names import listed
from oracle.engine.telling import SAID, SHOWN, NarrationFact, Telling
from oracle.gm.check.sentences import split
from oracle.gm.house.heard import Heard
from oracle.gm.house.material import Gatherer, Material
from oracle.gm.house.paragraph import Paragraph
from oracle.gm.house.phrases import Phrasebook
from oracle.gm.house.veils import filtered
from oracle.gm.protocol import Brief, NarrationPreferences
from oracle.shipped import read_folder

_MINOR = ("blocked", "unharmed", "dodges", "resists", "covers", "advance_story")
"""Left out when the player wants it short, or the paragraph is long enough."""
_ENOUGH = {"short": 2, "medium": 6, "long": 20}
_SHARED = ("hurt", "blocked", "unharmed", "hurt_in_ambush", "hurt_in_flight")
"""The same blow from the same foe at several characters is told once."""
_TRIES, _REWRITES = 8, 3


class Narrator:
    def __init__(self, preferences: NarrationPreferences) -> None:
        self._preferences = preferences

    @cached_property
    def _words(self) -> Mapping[str, Any]:
        return filtered(read_folder("words"), self._preferences)

    def tell(self, telling: Telling, brief: Brief) -> Iterator[str]:
        facts = _shared(_answered([fact for fact in telling.facts if fact.kind != SHOWN]))
        if len(facts) > _ENOUGH[self._preferences.length]:
            facts = [fact for fact in facts if fact.kind not in _MINOR] or facts
        writer = _Writer(self._words, Heard(" ".join((brief.heard, *brief.said))), brief.picks)
        for _ in range(_REWRITES):
            sentences = split(writer.paragraph(facts))
            if not set(sentences) & set(brief.said) or all(f.kind == SAID for f in facts):
                break
        yield from dict.fromkeys(sentences)


class _Writer:
    def __init__(self, words: Mapping[str, Any], heard: Heard, picks: Stream) -> None:
        self._words, self._heard, self._picks = words, heard, picks
        self._phrases = Phrasebook(words, heard, picks)

    def paragraph(self, facts: Sequence[NarrationFact]) -> str:
        paragraph, gatherer = Paragraph(), Gatherer(self._words, self._picks)
        left, side, turned = deque(facts), "", False
        while left:
            fact = left.popleft()
            material, own = gatherer.gather(fact), self._side(fact)
            turns = bool(own and side and own != side and not turned)
            side, turned = own or side, turned or turns
            if turns:
                material.traits.add("turning")
            clauses = [(fact.kind, material)]
            if left and self._pair(fact, left[0]) and self._picks.roll(4) > 1:
                second = left.popleft()
                clauses = [
                    (f"{fact.kind}_briefly", material),
                    ("joint", material),
                    (f"{second.kind}_briefly", gatherer.gather(second)),
                ]
            if not self._write(paragraph, clauses, f"turn_to_{own}" if turns else ""):
                paragraph.add_plain(fact.text)
        return paragraph.text()

    def _side(self, fact: NarrationFact) -> str:
        """Whether it is good news or bad, in a fight."""
        sides = self._words["sides"].items()
        return next((side for side, kinds in sides if fact.kind in kinds.split()), "")

    def _pair(self, first: NarrationFact, second: NarrationFact) -> bool:
        """Two like blows can share a sentence. One that has a mark to tell keeps its own."""
        plain = all(
            f"{f.kind}_briefly" in self._phrases and "mark" not in f.slots for f in (first, second)
        )
        return plain and self._side(first) == self._side(second)

    def _write(self, paragraph: Paragraph, clauses: list[tuple[str, Material]], turn: str) -> bool:
        """One sentence, or a few. False if there is no phrase for it."""
        if turn:
            clauses = [(turn, clauses[0][1]), *clauses]
        choices: list[tuple[int, list[str]]] = []
        while len(choices) < _TRIES and all(when for when, _ in choices):
            tried = [self._phrases.draft(rule, m.slots, m.traits) for rule, m in clauses]
            drafts = [draft for draft in tried if draft is not None]
            if len(drafts) < len(tried):
                return False
            sentences = _sentences(drafts, clauses[-1][1])
            when = max(map(self._heard.when_sentence, sentences))
            choices.append((when + _echoes(drafts[bool(turn) :]), drafts))
        _, drafts = min(choices, key=lambda choice: choice[0])
        self._heard.add("".join(drafts))
        for draft, (_, material) in zip(drafts, clauses, strict=True):
            paragraph.add(draft, material)
        closed = drafts[-1].endswith((".", "!", "?", ".”", "{gist}"))
        paragraph.add(" " if closed else ". ", clauses[-1][1])
        return True


def _echoes(drafts: Sequence[str]) -> bool:
    """Two blows in one sentence should not share a word of their own."""
    first, last = (set(re.findall(r"(?<![{\w])\w{5,}", d)) for d in (drafts[0], drafts[-1]))
    return len(drafts) > 1 and bool(first & last)


def _sentences(drafts: Sequence[str], material: Material) -> list[str]:
    text, retold = "".join(drafts), material.retold
    for slot, words in (("{told}", retold.does), ("{does}", retold.does), ("{deed}", retold.deed)):
        text = text.replace(slot, words)
    return text.rstrip(".").split(". ")


def _shared(facts: Sequence[NarrationFact]) -> list[NarrationFact]:
    groups: list[list[NarrationFact]] = []
    for fact in facts:
        like = (
            g
            for g in groups
            if (g[0].kind, g[0].slots.get("foe")) == (fact.kind, fact.slots.get("foe"))
        )
        if fact.kind in _SHARED and (group := next(like, None)):
            group.append(fact)
        else:
            groups.append([fact])
    return [
        replace(
            first,
            kind=f"{first.kind}_several",
            slots={"who": listed(f.slots["who"] for f in (first, *rest)), "foe": _all(first)},
        )
        if rest
        else first
        for first, *rest in groups
    ]


def _all(fact: NarrationFact) -> str:
    return fact.slots.get("foes", fact.slots["foe"])


def _answered(facts: Sequence[NarrationFact]) -> list[NarrationFact]:
    """Someone who yields or refuses is part of the deed that pressed them."""
    told: list[NarrationFact] = []
    for fact in facts:
        if fact.kind in ("yields", "refuses") and told and told[-1].worked is not None:
            deed = told.pop()
            slots, pronouns = {**deed.slots, **fact.slots}, {**deed.pronouns, **fact.pronouns}
            fact = replace(deed, kind=fact.kind, slots=slots, pronouns=pronouns)
        told.append(fact)
    return told
