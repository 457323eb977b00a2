"""Just enough English to hand the player's own words back inside a sentence."""

import re

from oracle.engine.names import singular

_LEAD_IN = r"(?:(?:try|tries|attempt|attempts|want|wants|start|starts) to |will |try and )?"
_NOT_VERBS = re.compile(
    r"(?:am|is|are|was|were|have|has|had|do|does|don|can|could|would|should|just|also|then|and|"
    r"\w+ly|\w{3,}ed|\w{3,}ing|think|guess|need)\b"
)
# With a pronoun, a second verb or a quotation, the words no longer fit in another sentence.
_AWKWARD = re.compile(r"\b(?:i|me|we|us|myself|mine|and|then|but|while|so)\b|[\"“,;:.!?]", re.I)
# "And open the door" is a deed, but "and cheese" is not.
_SECOND_VERB = re.compile(
    r"(?:wait|listen|watch|leave|sit|look|go|nod|smile)\b|(?!(?:the|an?|some) )\w+ (?:the|an?|it)\b"
)
_YES_OR_NO = re.compile(
    r"(is|are|was|were) (there|it|he|she|they|(?-i:[A-Z])\w+|the \w+(?= (?:still )?\w+\?))"
    r" ([^,?]+)\?",
    re.IGNORECASE,
)


def deed(text: str, who: str, my: str = "the") -> str:
    """ "I pick my way across" as "pick a way across"; or nothing, if that is not safe."""
    found = re.fullmatch(
        rf"(I|we|{re.escape(who)}) {_LEAD_IN}([a-z]+)\b(.*?)[.!]*", text[:200], re.I
    )
    if not found or _NOT_VERBS.match(found[2]) or _AWKWARD.search(found[3]) or len(text) > 70:
        return ""
    verb = found[2].lower()
    if found[1].casefold() == who.casefold():
        verb = {"goes": "go"}.get(verb) or singular(verb)
    rest = re.sub(r"\b(?:my|our) way\b", "a way", found[3])
    return verb + re.sub(r"\b(?:my|our)\b", my, rest)


def does(text: str, who: str) -> str:
    """ "I draw my pistol and wait" as "draws their pistol and waits"; or nothing."""
    first, *rest = text.split(" and ")
    deeds = [deed(part, who, "their") for part in (first, *(f"I {more}" for more in rest))]
    if not all(deeds) or not all(map(_SECOND_VERB.match, deeds[1:])):
        return ""
    verbs = (each.partition(" ") for each in deeds)
    return " and ".join(_third_person(verb) + gap + tail for verb, gap, tail in verbs)


def _third_person(verb: str) -> str:
    if re.search(r"[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return verb + ("es" if re.search(r"(?:[sxz]|[cs]h|[^o]o)$", verb) else "s")


def claim(question: str, true: bool) -> str:
    """ "Is the door locked?" as "the door is not locked"; or nothing."""
    found = _YES_OR_NO.fullmatch(question[:200])
    if not found or re.search(
        r"\b(?:i|me|my|we|us|our|you|not|no|any\w*|some\w*|or)\b", question, re.I
    ):
        return ""
    verb, subject, rest = found[1].lower(), found[2], found[3]
    if not true:
        rest = re.sub(r"^an? ", "no ", rest) if subject.lower() == "there" else rest
        rest = re.sub(r"^still ", "no longer ", rest)
    return f"{subject} {verb} {'' if true or rest.startswith('no ') else 'not '}{rest}"
