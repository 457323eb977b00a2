"""Just enough English: verbs that agree, and a question turned into a statement."""

import re

from oracle.engine.patterns import lazy_regex

_IRREGULAR = {"be": ("is", "are"), "have": ("has", "have"), "do": ("does", "do")}
MODALS = ("can", "cannot", "could", "will", "would", "should", "must", "may", "might")
_NAME = r"(?-i:[A-Z][\w'’-]*(?: [A-Z][\w'’-]*)*)"
_YES_OR_NO = lazy_regex(
    rf"(is|are|was|were) (there|it|he|she|they|{_NAME}(?= (?-i:[a-z]))|"
    r"the \w+(?= (?:still )?\w+\?)) ([^,?]+)\?",
    re.IGNORECASE,
)


def agreeing(verb: str, plural: bool = False) -> str:
    """ "parry" as "parries", unless the subject is plural."""
    if verb in _IRREGULAR:
        return _IRREGULAR[verb][plural]
    if plural or verb in MODALS:
        return verb
    if re.search(r"[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return verb + ("es" if re.search(r"(?:[sxz]|[cs]h|[^aeiou]o)$", verb) else "s")


def claim(question: str, true: bool) -> str:
    """ "Is the door locked?" as "the door is not locked"; or nothing."""
    found = _YES_OR_NO.fullmatch(question[:200])
    if not found or re.search(
        r"\b(?:i|me|my|we|us|our|you|not|no|any\w*|some\w*|or)\b|['’]s\b", question, re.I
    ):
        return ""
    verb, subject, rest = found[1].lower(), found[2], found[3]
    if not true:
        rest = re.sub(r"^an? ", "no ", rest) if subject.lower() == "there" else rest
        rest = re.sub(r"^still ", "no longer ", rest)
    return f"{subject} {verb} {'' if true or rest.startswith('no ') else 'not '}{rest}"
