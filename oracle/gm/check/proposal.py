"""Checking the prose in a proposal: a ruling's reason, its stakes, an advance's wording."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from oracle.engine.question import Field, Question
from oracle.engine.telling import NarrationFact, Telling
from oracle.gm.check import numbers, sentences
from oracle.gm.check.prose import ProseCheck
from oracle.gm.protocol import Brief, NarrationPreferences

_MAX_CHARS = 400
_PHRASE_CHARS = 180
"""Text this long with no full stop was cut off."""
_NAME_WORDS = 3


def sound_prose(
    part: Field,
    answer: Mapping[str, Any],
    question: Question[Any],
    brief: Brief,
    preferences: NarrationPreferences,
) -> str:
    """The field's text up to its first fault. Nothing has been rolled, so nothing has happened."""
    text = answer[part.name][: _MAX_CHARS * 4]
    written = sentences.split(text)
    if written and len(text) > _PHRASE_CHARS and not sentences.is_finished(written[-1]):
        written.pop()
    brief = replace(brief, said=(), secrets=() if part.secret else brief.secrets)
    check = ProseCheck(_as_telling(part, answer, question, brief), brief, preferences, story=False)
    kept: list[str] = []
    attributed = 0
    for sentence in written:
        if check.fault(sentence) or len(" ".join((*kept, sentence))) > _MAX_CHARS:
            return " ".join(kept[:attributed])
        kept.append(sentence)
        attributed = attributed if check.unattributed else len(kept)
    return " ".join(kept)


def _as_telling(
    part: Field, answer: Mapping[str, Any], question: Question[Any], brief: Brief
) -> Telling:
    """What the prose may speak of: the question, the names chosen, and the blow being tried."""
    # One field of an answer must not vouch for a number in another.
    names = (
        value
        for other in question.fields
        if other is not part and isinstance(value := answer.get(other.name), str)
        if value in other.options or (len(value.split()) <= _NAME_WORDS and not _has_number(value))
    )
    aimed_at = tuple(brief.cast.foes) if "actor" in question.about else ()
    text = " ".join((*question.about.values(), *names))
    return Telling((NarrationFact("proposal", "", hurt=aimed_at),), text)


def _has_number(text: str) -> bool:
    return any(map(str.isdigit, text)) or numbers.has_mechanics(text.lower())
