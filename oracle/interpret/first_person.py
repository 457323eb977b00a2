"""A premise that speaks of the characters by name says the same as one that says "I" and "we"."""

import re
from collections.abc import Collection, Iterable, Iterator

from oracle.engine.patterns import lazy_regex

_PRONOUN = lazy_regex(r"^(?:(He|She|They)|His|Her|Their)\b")
_THEIRS = lazy_regex(r"\b(?:his|their|her(?= (?!to\b|an?\b|the\b)[a-z]))\b")
_VERB = lazy_regex(r"\bwe((?: \w+ly| still| only| now| also)?) (is|was|has|does|[a-z]+[^s\W]s)\b")
_PLURALS = {"is": "are", "was": "were", "has": "have", "does": "do"}
_OF_SEVERAL = lazy_regex(r"\bwe(?:,? (?:and )?we)+\b")
_AN_OBJECT = lazy_regex(
    r"\b(owes?|hates?|hunts?|hunting|after|chasing|wants?|hired|asked|sent|trusts?|distrusts?"
    r"|suspects?|protects?|shelters?|for|lent|loaned|to|by) we\b"
)
_WHO_I_AM = lazy_regex(
    r"(?:^|[.!?] )(?:I am|I['’]m|My name is|I play)(?: (?P<name>[A-Z][a-z]+(?: [A-Z][a-z]+){0,2})"
    r"(?=[.,]| and |$),?)?(?: (?P<calling>an? [a-z][^.,;]{2,80}?)(?=[.,;]| and | with | who |$))?"
)


def who_i_am(premise: str) -> tuple[str, str]:
    """The name and the calling in "I am Isolde, a surgeon". Either may be empty."""
    said = list(_WHO_I_AM.finditer(premise))
    name, calling = (next((m[key] for m in said if m[key]), "") for key in ("name", "calling"))
    return name, calling


def sentences(told: Iterable[str], party: Collection[str]) -> Iterator[str]:
    """Each with "we" for the party, and for the pronoun that takes up a sentence about them."""
    names = "|".join(map(re.escape, party))
    ours = re.compile(rf"\b(?:{names}|[Tt]he (?:party|characters|PCs))\b(?! [A-Z])(['’]s)?")
    is_of_us = False
    for sentence in told:
        said = ours.sub(lambda name: "our" if name[1] else "we", sentence) if party else sentence
        if is_of_us:
            said = _PRONOUN.sub(lambda word: "we" if word[1] else "our", said)
        is_of_us = said != sentence and said.startswith("we ")
        said = _AN_OBJECT.sub(r"\1 us", _OF_SEVERAL.sub("we", said))
        said = _VERB.sub(lambda verb: f"we{verb[1]} {_plural(verb[2])}", said)
        said = _THEIRS.sub("our", said) if is_of_us and not _names_another(said) else said
        yield said[:1].upper() + said[1:] if said != sentence else sentence


def _names_another(said: str) -> bool:
    """Before the first "his" or "her", which could then be theirs."""
    before = _THEIRS.split(said)[0]
    return any(word[0].isupper() for word in before.split())


def _plural(verb: str) -> str:
    return _PLURALS.get(verb) or re.sub(r"ies$", "y", verb).removesuffix("s")
