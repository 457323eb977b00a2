"""Choosing among the phrases of `rules/words/`, whose README explains the notation."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from oracle.engine.dice import Stream

SLOT = re.compile(r"{(\w*)(?:\.(\w+))?(?: (\w+))?}")
"""A slot's name, the case of its pronoun, and a verb to agree with it."""
SHORTHANDS = {
    "he": ("who", "he"), "him": ("who", "him"), "his": ("who", "his"),
    "himself": ("who", "himself"), "it": ("foe", "he"), "them": ("foe", "him"),
    "its": ("foe", "his"), "itself": ("foe", "himself"),
}  # fmt: skip
_CHOICE = re.compile(r"\[([^\[\]]*)\]")
_RULE = re.compile(r"<(\w+)>")


@dataclass(slots=True)
class Draft:
    """A phrase with every choice made, and only its slots left to fill."""

    slots: Collection[str]
    traits: Collection[str]
    picks: Stream
    text: str = ""
    used: list[str] = field(default_factory=list)


class Phrasebook:
    def __init__(self, words: Mapping[str, Any]) -> None:
        self._words = words
        self._last_used: dict[str, int] = {}
        self._clock = 0

    def __contains__(self, rule: str) -> bool:
        return rule in self._words

    def draft(
        self, rule: str, slots: Collection[str], traits: Collection[str], picks: Stream
    ) -> Draft | None:
        """None if no phrase of the rule can be filled from `slots`."""
        draft = Draft(slots, traits, picks)
        text = self._expand(rule, draft)
        draft.text = text or ""
        return None if text is None else draft

    def keep(self, draft: Draft) -> None:
        """Its phrases go to the back of the queue."""
        self._clock += 1
        self._last_used |= dict.fromkeys(draft.used, self._clock)

    def _expand(self, rule: str, draft: Draft) -> str | None:
        for phrases in self._tiers(rule, draft.traits):
            phrases.sort(key=lambda phrase: self._last_used.get(phrase, 0))
            while phrases:
                # Any of the longest unused, so that the rules do not turn in step.
                fresh = sum(phrase not in self._last_used for phrase in phrases)
                phrase = phrases.pop(draft.picks.roll(fresh or (len(phrases) + 1) // 2) - 1)
                if (text := self._complete(phrase, draft)) is not None:
                    draft.used.append(phrase)
                    return text
        return None

    def _tiers(self, rule: str, traits: Collection[str]) -> Iterator[list[str]]:
        """Each list marked "only" that applies, in turn; then all the others that do, as one."""
        rows, pooled = self._words.get(rule, []), []
        for key, phrases in rows.items() if isinstance(rows, dict) else [("any", rows)]:
            needs = [word for word in key.split() if word not in ("only", "any")]
            if all(_holds(need, traits) for need in needs):
                if key.startswith("only"):
                    yield list(phrases)
                else:
                    pooled += phrases
        yield pooled

    def _complete(self, phrase: str, draft: Draft) -> str | None:
        text = _CHOICE.sub(lambda found: draft.picks.pick(found[1].split("|")), phrase)
        for name, _, _ in SLOT.findall(text):
            if name and SHORTHANDS.get(name, (name,))[0] not in draft.slots:
                return None
        pieces = _RULE.split(text)
        for at in range(1, len(pieces), 2):
            if (inner := self._expand(pieces[at], draft)) is None:
                return None
            pieces[at] = inner
        return "".join(pieces)


def _holds(need: str, traits: Collection[str]) -> bool:
    if need.startswith("-"):
        return need[1:] not in traits
    return any(trait in traits for trait in need.split("|"))
