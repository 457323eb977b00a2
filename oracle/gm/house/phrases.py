"""Choosing among the phrases of `rules/words/`, whose README explains the notation."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from oracle.engine.dice import Stream
from oracle.engine.patterns import lazy_regex
from oracle.engine.record import record
from oracle.gm.house.heard import Heard

SLOT = lazy_regex(r"{(\w*)(?:\.(\w+))?(?: (\w+))?}")
"""A slot's name, the case of its pronoun, and a verb to agree with it."""
SHORTHANDS = {
    "he": ("who", "he"), "him": ("who", "him"), "his": ("who", "his"),
    "himself": ("who", "himself"), "it": ("foe", "he"), "them": ("foe", "him"),
    "its": ("foe", "his"), "itself": ("foe", "himself"),
}  # fmt: skip
_CHOICE = lazy_regex(r"\[([^\[\]]*)\]")
_RULE = lazy_regex(r"<(\w+)>")


@record
class _Wanted:
    slots: Collection[str]
    traits: Collection[str]


class Phrasebook:
    def __init__(self, words: Mapping[str, Any], heard: Heard, picks: Stream) -> None:
        self._words, self._heard, self._picks = words, heard, picks

    def __contains__(self, rule: str) -> bool:
        return rule in self._words

    def draft(self, rule: str, slots: Collection[str], traits: Collection[str]) -> str | None:
        """A phrase with only its slots left to fill. None if none can be filled from `slots`."""
        return self._expand(rule, _Wanted(slots, traits))

    def _expand(self, rule: str, wanted: _Wanted) -> str | None:
        for phrases in self._tiers(rule, wanted.traits):
            when = {phrase: self._heard.when(phrase) for phrase in phrases}
            # A phrase that is all slots and rules is as fresh as any other, taken at random.
            known = [at for at in when.values() if at is not None] or [0]
            ages = {p: self._picks.pick(known) if at is None else at for p, at in when.items()}
            phrases.sort(key=ages.__getitem__)
            while phrases:
                # Any of the longest unused, so that the rules do not turn in step.
                fresh = sum(not ages[phrase] for phrase in phrases)
                phrase = phrases.pop(self._picks.roll(fresh or (len(phrases) + 1) // 2) - 1)
                if (text := self._complete(phrase, wanted)) is not None:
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

    def _complete(self, phrase: str, wanted: _Wanted) -> str | None:
        text = _CHOICE.sub(lambda found: self._picks.pick(found[1].split("|")), phrase)
        for name, _, _ in SLOT.findall(text):
            if name and SHORTHANDS.get(name, (name,))[0] not in wanted.slots:
                return None
        pieces = _RULE.split(text)
        for at in range(1, len(pieces), 2):
            if (inner := self._expand(pieces[at], wanted)) is None:
                return None
            pieces[at] = inner
        return "".join(pieces)


def _holds(need: str, traits: Collection[str]) -> bool:
    if need.startswith("-"):
        return need[1:] not in traits
    return any(trait in traits for trait in need.split("|"))
