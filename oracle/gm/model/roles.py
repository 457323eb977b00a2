"""A person's part, for a small model to play.

Asked to write a reply, such a model loses track of who said what. Spoken to, it simply answers.
"""

import re

from oracle.engine.names import the
from oracle.engine.telling import SAID, NarrationFact, Telling
from oracle.gm.house.retelling import retell
from oracle.gm.model.briefing import data
from oracle.gm.model.budget import clip
from oracle.gm.model.cards import LINE_TOKENS, records, with_story
from oracle.gm.protocol import Brief

_QUOTED = re.compile(r'["“]([^"“”]{12,}?),?["”]')
_SPOKEN = re.compile("“([^”]*)”")
_FEELINGS = {
    "hostile": "You dislike them, and show it.",
    "wary": "You do not trust them yet.",
    "neutral": "You have nothing against them.",
    "friendly": "You like them.",
    "devoted": "You like them very much.",
}


def role(telling: Telling, brief: Brief) -> str:
    """What changes least comes first, so that it stays cached."""
    lines = {
        "You are at": brief.place,
        "You are": "; ".join(filter(None, (the(telling.speaker), telling.manner))),
        "Some strangers are talking to you": _FEELINGS.get(telling.attitude, ""),
        "You know": " ".join(records(telling, brief)),
        "You have just told them": _last_words(telling.speaker, brief),
    }
    return with_story("The story", brief, lines.items())


def cue(telling: Telling) -> str:
    """The hero's words, and how they are to be answered."""
    said = " ".join(_QUOTED.findall(telling.text)) or _as_heard(telling)
    notes = (f"({clip(data(note), LINE_TOKENS)})" for note in map(_note, telling.facts) if note)
    return "\n".join((clip(data(said), 2 * LINE_TOKENS), *notes))


def _last_words(speaker: str, brief: Brief) -> str:
    """For "What do you mean?". Any more, and it says them again."""
    last = "".join(brief.recent[-1:])
    theirs = last[last.index(speaker) :] if speaker and speaker in last else ""
    return " ".join(_SPOKEN.findall(theirs))


def _as_heard(telling: Telling) -> str:
    """Told "I ask Marta if she knows", it would take the hero's part."""
    if not re.match(r"(?:i|we) (?:ask|tell|say|greet|thank)\b", telling.text, re.IGNORECASE):
        return telling.text
    names = "|".join(map(re.escape, (the(telling.speaker), *telling.speaker.split())))
    does = retell(telling.text, "A stranger", "they").does
    does = re.sub(rf"\b(?:{names})\b", "you", does, count=1)
    return f"(A stranger {does}.)" if does else telling.text


def _note(fact: NarrationFact) -> str:
    settled = " ".join(_SPOKEN.findall(fact.text)) if fact.kind == SAID else ""
    if answer := fact.slots.get("answer") or settled.rstrip(",."):
        return f"Your answer: {answer}."
    return fact.slots.get("gist") or fact.text
