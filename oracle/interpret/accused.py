"""Which one is accused, in a line that names several people."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from oracle.engine.patterns import lazy_regex
from oracle.interpret import matching

_CLAUSES = lazy_regex(r"[,.;:!?]|\b(?:that|and|but|because)\b")
_CLEARED = lazy_regex(r"\b(?:not|never|innocent|blameless|wasnt|isnt|didnt)\b|n['’]t\b")
_TELLING = {"tell", "tells", "told", "inform", "show", "before", "front"}


def among_several(text: str, cast: Mapping[str, Iterable[str]]) -> str | None:
    """The first who is not cleared, told of it, or only hailed."""
    owners = _owners(cast)
    clauses = [clause for clause in _CLAUSES.split(text.lower()) if clause.strip()]
    named, charged = set(), []
    for clause, after in zip(clauses, [*clauses[1:], ""], strict=False):
        words = re.findall(r"\w+", clause)
        roles = [next((owners.get(w) for w in matching.words_of(word)), None) for word in words]
        named |= set(filter(None, roles))
        told = next((_first(roles[at:]) for at, word in enumerate(words) if word in _TELLING), None)
        only_a_name = all(word in owners for word in matching.words_of(clause)) and len(words) < 3
        hailed = only_a_name and after and not re.search(r"\byou\b", after)
        if not (hailed or _CLEARED.search(clause)):
            charged += [role for role in roles if role != told]
    return _first(charged) if len(named) > 1 else None


def _first(roles: Iterable[str | None]) -> str | None:
    return next(filter(None, roles), None)


def _owners(cast: Mapping[str, Iterable[str]]) -> dict[str, str]:
    """Each word that names one of them and nobody else."""
    words = {key: set(matching.words_of(" ".join(names))) for key, names in cast.items()}
    counts = Counter(word for own in words.values() for word in own)
    return {word: key for key, own in words.items() for word in own if counts[word] == 1}
