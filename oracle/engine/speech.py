"""Putting a person's words on the page."""

import re

from oracle.engine.names import the


def quoted(words: str) -> str:
    """An author may give bare speech, or a sentence with the speech inside it."""
    return words if any(sign in words for sign in '"“') else f"“{words}”"


def said_by(speaker: str, words: str) -> str:
    """The speaker is named after their first sentence, as a novel would."""
    reported = re.split(r"\W", words)[0] in speaker.split() and speaker[0].isupper()
    if quoted(words) == words or (reported and not re.search(r"\b(?:I|my|me)\b", words)):
        return words
    first, *rest = re.split(r"(?<=[a-z]{2}[.!?]) (?=[A-Z])", words, maxsplit=1)
    first = re.sub(r"(?<!\.)\.$", ",", first)
    name = f"the {speaker[4:]}" if speaker.startswith("The ") else the(speaker)
    verb = "asks" if first.endswith("?") else "says"
    return " ".join((f"{quoted(first)} {name} {verb}.", *map(quoted, rest)))
