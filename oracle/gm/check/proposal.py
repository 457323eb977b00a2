"""Checking the prose in a proposal: a ruling's reason, its stakes, an advance's wording."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from oracle.engine.question import Field, Question
from oracle.engine.telling import Beat, Telling
from oracle.gm.check import sentences
from oracle.gm.check.prose import ProseCheck
from oracle.gm.protocol import Brief, Taste

_MAX_CHARS = 400


def sound_prose(
    part: Field, answer: Mapping[str, Any], question: Question[Any], brief: Brief, taste: Taste
) -> str:
    """The field's text up to its first fault. Nothing has been rolled, so nothing has happened."""
    written = sentences.split(answer[part.name][: _MAX_CHARS * 4])
    if len(written) > 1 and not sentences.is_finished(written[-1]):
        written.pop()
    brief = replace(brief, said=(), secrets=() if part.secret else brief.secrets)
    check = ProseCheck(_as_telling(answer, question, brief), brief, taste)
    kept: list[str] = []
    for sentence in written:
        if check.fault(sentence) or len(" ".join((*kept, sentence))) > _MAX_CHARS:
            break
        kept.append(sentence)
    return " ".join(kept)


def _as_telling(answer: Mapping[str, Any], question: Question[Any], brief: Brief) -> Telling:
    """What the prose may speak of: the question, the choices made, and the blow being tried."""
    fields = {part.name: part for part in question.fields}
    chosen = (
        value
        for name, value in answer.items()
        if isinstance(value, str) and (fields[name].options or value.isalpha())
    )
    aimed_at = tuple(brief.cast.foes) if "text" in question.about else ()
    text = " ".join((*question.about.values(), *chosen))
    return Telling((Beat("proposal", "", hurt=aimed_at),), text)
