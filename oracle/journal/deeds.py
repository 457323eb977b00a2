"""What a player typed, as a sentence of the story, for when the narration does not tell it."""

import re

from oracle.engine.names import capital
from oracle.gm.check.vocabulary import stems
from oracle.gm.house.retelling import retell

_QUOTED = re.compile(r"[\"“]([^\"“”]+)[\"”]?")
_TOLD = 0.6
"""Prose that has this share of a deed's words tells it."""


def is_told(text: str, prose: str) -> bool:
    """Speech must be there word for word."""
    if speeches := _QUOTED.findall(text):
        return all(speech.strip(" ,.!?").casefold() in prose.casefold() for speech in speeches)
    words = stems(text)
    return bool(prose) and len(words & stems(prose)) >= _TOLD * len(words)


def as_deed(text: str, who: str, pronoun: str, *, failed: bool, spoken: bool) -> str:
    """ "I pick the lock" as "Tam picks the lock.", or "Tam tries to pick the lock." """
    reported = not spoken or _QUOTED.search(text) or re.match(rf"(I|[Ww]e|{re.escape(who)}) ", text)
    retold = retell(text.rstrip("?"), who, pronoun) if reported else None
    if retold and retold.does:
        subject = "the party" if retold.everyone else who
        does = f"tries to {retold.deed}" if failed and retold.deed else retold.does
        return closed(f"{retold.head}{subject} {does}")
    speech = _QUOTED.fullmatch(text)
    if speech or (spoken and not _QUOTED.search(text)):
        words = capital(speech[1] if speech else text).rstrip(".,")
        comma = "" if words.endswith(("?", "!", "…")) else ","
        return f"“{words}{comma}” {who} {'asks' if words.endswith('?') else 'says'}."
    return closed(text if who.casefold() in text.casefold() else f"{who}: {text}")


def closed(text: str) -> str:
    return capital(text) + ("" if re.search(r"[.!?…][\"”]?$", text) else ".")
