"""A sentence as clauses about tracked names: "Ilse ducks and kills it" is two, both Ilse's.

Each name or pronoun becomes a mark such as `§0`, which stands for whoever it could mean.
"""

import re
from collections.abc import Iterable, Set
from functools import lru_cache

from oracle.engine.names import bare, is_proper, plural
from oracle.engine.record import record
from oracle.gm.check import vocabulary as words

MARK = r"§\d+\b"

_BREAK = re.compile(
    r"\s*(?:[,;:—–()]|\s-\s|\b(?:and|but|as(?! if| though)|while|then|before|after|when|until|"
    r"though|yet|so|(?P<relative>who|which))\b)\s*"
)
_OPENING = (
    r"(?:(?:the|a|an|one|another|each|every|both|all|some|several|more|\d+|"
    rf"{words.SPELLED}|now|suddenly|finally)"
    r"\s+(?:of\s+(?:the\s+)?)?(?:[a-z-]+\s+){0,2}?)?"
)
_SUBJECT = re.compile(rf"{_OPENING}({MARK})(?!')")
_VERB_FIRST = re.compile(
    r"(?!his\b|its\b|this\b|\w+ (?:of|is|are|was|were)\b)"
    r"(?:[a-z]+(?:s|ed|ing|ly)|dead|slain|unconscious|fell|said|took|went|left|fled|ran)\b"
)
_PRONOUN = rf"\b(?:he|she|him|it|they|them|you|your|his|her|its|their|{words.WHOLE_PARTY})\b"
_US = ("you", "your", "party", "adventurers", "heroes", "companions", "everyone")
_POSSESSIVE = re.compile(r"your|his|its|their")
_AFTER_HER = re.compile(
    r"\s*(?:$|\W|(?:in|on|with|to|across|down|and|through|off|from|as|a|the)\b)"
)
_QUOTE = re.compile(r"[\"“”«»„「」]")


@record
class Clause:
    text: str
    """In lower case, and led by its subject's mark if that was left unsaid."""
    real: str
    """The part that is reported as fact."""
    subject: frozenset[str]
    named: bool
    """The subject is given by name, here or earlier in the sentence."""


@record
class Sentence:
    told: str
    """The narrator's own words, with names as marks."""
    spoken: str
    """The words inside quotation marks, with names as marks."""
    clauses: tuple[Clause, ...]
    spoken_clauses: tuple[Clause, ...]


class Parser:
    """Reads the sentences of one passage, keeping track of quotations and of who "she" may be."""

    def __init__(self, party: Iterable[str], foes: Iterable[str], others: Set[str]) -> None:
        """`others` are the names that take no part: the fallen, people, and foes not here."""
        self.party, self.foes = frozenset(party), frozenset(foes)
        self.in_quote = False
        self._up = self.party - others
        self._meanings: list[frozenset[str]] = []
        self._by_name: set[str] = set()
        self._lately: list[frozenset[str]] = []
        self._spellings = _spellings(self.party | self.foes, others)
        names = "|".join(map(re.escape, sorted(self._spellings, key=len, reverse=True))) or "(?!)"
        self._mention = re.compile(
            rf"(?<!\w)(?P<name>{names})(?!\w)|\b(?P<foe>{words.ANY_FOE})\b|{_PRONOUN}", re.I
        )

    def who(self, mark: str) -> frozenset[str]:
        return self._meanings[int(mark[1:])]

    def is_name(self, mark: str) -> bool:
        return mark in self._by_name

    def read(self, text: str, *, speech: bool = False) -> Sentence:
        """`speech` says that the words are someone's own, even with no quotation marks."""
        text = re.sub(r"[§*_`]", " ", text).replace("’", "'")
        text = re.sub(r"(?<!\w)['‘](?=\w)(.+?[,.!?])'(?!\w)", r'"\1"', text)
        parts: tuple[list[str], list[str]] = ([], [])
        for index, part in enumerate(_QUOTE.split(text)):
            self.in_quote ^= index > 0
            parts[self.in_quote or speech].append(part.strip())
        earlier = len(self._lately)
        told = self._marked(", ".join(filter(None, parts[0])), pronouns=True)
        spoken = self._marked(", ".join(filter(None, parts[1])), pronouns=False)
        del self._lately[: earlier if len(self._lately) > earlier else 0]
        return Sentence(told, spoken, self._clauses(told), self._clauses(spoken))

    def _marked(self, text: str, *, pronouns: bool) -> str:
        def mark(found: re.Match[str]) -> str:
            word = found[0].casefold()
            meant = self._named(found[0]) if found["name"] else frozenset()
            if pronouns and not found["name"]:
                meant = self.foes if found["foe"] else self._antecedents(word)
            if not meant:
                return found[0]
            self._meanings.append(meant)
            made = f"§{len(self._meanings) - 1}"
            if found["name"] or word in _US:
                self._by_name.add(made)
            if pronouns and (found["name"] or found["foe"]):
                self._lately.append(meant)
            owns = word == "her" and not _AFTER_HER.match(text, found.end())
            return f"{made}'s" if owns or _POSSESSIVE.fullmatch(word) else made

        return self._mention.sub(mark, text).lower()

    def _named(self, spelling: str) -> frozenset[str]:
        # A character called Pike is not the weapon.
        meant = self._spellings.get(spelling.lower(), ())
        return frozenset(name for name in meant if not (is_proper(name) and spelling.islower()))

    def _antecedents(self, pronoun: str) -> frozenset[str]:
        if pronoun in _US:
            return self._up
        lately = frozenset[str]().union(*self._lately)
        return lately & self.foes if pronoun in ("it", "its") else lately

    def _clauses(self, text: str) -> tuple[Clause, ...]:
        if text.endswith("?"):
            return ()
        clauses: list[Clause] = []
        subject = last = ""
        named = relative = supposing = False
        for index, part in enumerate(_BREAK.split(text)):
            if index % 2:
                relative |= bool(part)
            elif part := part.strip(" .!…"):
                if relative:
                    subject, named = last, self.is_name(last)
                if found := _SUBJECT.match(part):
                    subject, named = found[1], self.is_name(found[1])
                elif subject and (relative or _VERB_FIRST.match(part)):
                    part = f"{subject} {part}"
                else:
                    subject = ""
                real = "" if supposing else re.split(f"{words.UNREAL}|{words.SUPPOSING}", part)[0]
                supposing |= bool(re.search(words.SUPPOSING, part))
                meant = self.who(subject) if subject else frozenset()
                clauses.append(Clause(part, real, meant, named and bool(subject)))
                ending = re.search(rf"({MARK})$", part)
                last, relative = ending[1] if ending else "", False
        return tuple(clauses)


def _spellings(present: Iterable[str], others: Iterable[str]) -> dict[str, set[str]]:
    """Each way of writing a name, with those whom it may mean."""
    spellings: dict[str, set[str]] = {}
    here = set(present)
    for name in here | set(others):
        for form in _forms(name, name in here):
            spellings.setdefault(form, set()).add(name)
    return spellings


@lru_cache(maxsize=20_000)  # A long story has thousands of people.
def _forms(name: str, is_present: bool) -> tuple[str, ...]:
    whole = bare(name).replace("’", "'")
    forms = {whole} if is_proper(name) else {whole, plural(whole)}
    parts = re.findall(r"\w[\w'-]+", re.split(r" (?:of|the) |[:,(]", whole)[0])
    if is_proper(name):
        forms |= set(parts[:1] + parts[-1:])
    elif parts and is_present:
        forms |= {parts[-1], plural(parts[-1])}
    return tuple(form.lower() for form in forms if form)
