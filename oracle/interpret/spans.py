"""Spans of time in the player's words: how many days, and whether a deed lasts so long."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from oracle.engine.amounts import amount
from oracle.engine.names import singular
from oracle.engine.patterns import lazy_regex

_LONGEST = 3650
_DAYS = {"day": 1, "night": 1, "week": 7, "fortnight": 14, "month": 30}
_UNIT = lazy_regex(r"\b(?:day|night|week|fortnight|month|hour|morning|afternoon|evening)s?\b", re.I)
_VAGUE = {"a few": 3, "few": 3, "several": 3, "some": 3, "the rest of the": 0, "half the": 0}
_VAGUE |= {"half a": 0, "all": 1, "the": 1}
_FILLER = ("more", "whole", "entire", "full", "long", "good", "next", "quiet", "slow")
_MOST_WORDS = 5
_MEASURES = lazy_regex(
    r"\b(?:for|over|(?:spend|kill|pass|wait|sleep|rest|stay|let|idle|take)s?|whiles? away) $", re.I
)
_NOT_A_LENGTH = lazy_regex(r"['’]| (?:ago|earlier|before|from|away|of|off|old)\b")
_OPENS = lazy_regex(r"(?:^|[.!?] )(?:(?:Then|And|After|Over|For|So),? )?$")
_ONLY_IS = lazy_regex(r" (?:is|was|are|were|to|north|south|east|west)\b")


class Span(NamedTuple):
    days: int
    """0 for some hours."""
    start: int
    end: int


def spans_in(text: str) -> Iterator[Span]:
    for unit in _UNIT.finditer(text):
        before = list(re.finditer(r"\S+", text[: unit.start()]))[-_MOST_WORDS:]
        for at, first in enumerate(before):
            words = (word[0].strip('"“(').lower() for word in before[at:])
            said = " ".join(word for word in words if word not in _FILLER)
            if (count := _count(said, singular(unit[0].lower()) != unit[0].lower())) is not None:
                # Unless it is counted, a day is the hours of daylight.
                is_daylight = unit[0].lower() == "day" and said in ("all", "the")
                days = count * _DAYS.get(singular(unit[0].lower()), 0) * (not is_daylight)
                yield Span(min(days, _LONGEST), first.start(), unit.end())
                break


def _count(words: str, is_plural: bool) -> int | None:
    words = words.removeprefix("the ") if words not in _VAGUE else words
    if words in _VAGUE:
        return None if is_plural and _VAGUE[words] == 1 else _VAGUE[words]
    found = amount(f"{words} days") if words else None
    return found.count if found and found.unit == "days" and not found.dice else None


def days_in(text: str) -> int:
    """ "Within three days" is 3, and "tomorrow" is 1. With none named, 0."""
    # "The night of the fair" counts nothing.
    counted = (s.days for s in spans_in(text) if not _is_definite(text, s))
    return next(filter(None, counted), int("tomorrow" in text.lower()))


def _is_definite(text: str, span: Span) -> bool:
    return bool(re.fullmatch(r"(?:the|all) \w+", text[span.start : span.end], re.IGNORECASE))


def lasting(text: str) -> Span | None:
    """The span for which a deed goes on: "for a week", "I spend two days", "all night"."""
    for span in spans_in(text):
        is_measured = _MEASURES.search(text[: span.start]) or text.startswith("all ", span.start)
        if is_measured and not _NOT_A_LENGTH.match(text, span.end):
            return span
    return None


def going_by(prose: str) -> int:
    """The days that pass in "A week slips by" or "After two days, the rain stops"."""
    return sum(
        span.days
        for span in spans_in(prose)
        if _OPENS.search(prose[: span.start]) and not _is_definite(prose, span)
        if not (_NOT_A_LENGTH.match(prose, span.end) or _ONLY_IS.match(prose, span.end))
        if not prose[span.start : span.end].lower().startswith("one ") or " pass" in prose
    )
