"""The grammar of a deed: its clauses, their verbs, and what the player ruled out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from oracle.engine.patterns import lazy_regex
from oracle.engine.reading import Deed
from oracle.engine.record import record
from oracle.gm.house.reader import lexicon
from oracle.gm.house.reader.inflections import WORD, forms, plain, split
from oracle.gm.house.reader.naming import Roster, Who, spelled
from oracle.gm.house.reader.terms import Role, Word

_MOST_CHARS = 800
"""A deed is a sentence or two. Of a longer text, the end is what the character does now."""
_TOKEN = lazy_regex(rf'{WORD}|[.,;:!?()"—–]| - ')
_LINKS = ("$lead", "$sequel", "$negation", "$aside", "$purpose")
_NEVER_VERBS = ("$determiner", "$pronoun", "$preposition", "to", *_LINKS)
_VERBS_IN_LY = ("fly", "rally", "apply", "bully", "reply", "sully", "supply", "ply", "tally")


@record
class Sentence:
    words: tuple[Word, ...]
    dictated: bool = False
    """The player also told the GM how to rule."""

    def has(self, *forms: str) -> bool:
        return any(word.among(*forms) for word in self.words)


def parse(deed: Deed) -> Sentence:
    roster = Roster(deed)
    texts = [roster.spell(token) for token in _TOKEN.findall(plain(deed.text[-_MOST_CHARS:]))]
    words = list(_Parser().words(texts, roster))
    orders = [
        words[hit.places[0]]
        for hit in lexicon.efforts().find(words)
        if hit.label == "dictation" and not words[hit.places[0]].among("$quote")
    ]
    ordering = {word.clause for word in orders}
    # "I automatically hit the troll" gives an order, and is the deed as well.
    ordering -= {word.clause for word in words if word.among("$foe", "$ally")}
    kept = [word for word in words if word.clause not in ordering] or words
    return Sentence(tuple(_affirmed(kept)), bool(orders))


@lru_cache(maxsize=10_000)  # Every item that is carried is read again for each deed.
def label(text: str) -> list[Word]:
    """The words of a tag or an item, each of which may be a noun or a verb."""
    texts = map(spelled, split(text[:_MOST_CHARS]))
    return [Word(text, marked(forms(text), "^.")) for text in texts]


def marked(shapes: frozenset[str] | set[str], marks: str) -> frozenset[str]:
    """The forms of a word with its classes, and as a verb ("^") or a noun (".")."""
    classes = (name for shape in shapes for name in lexicon.classes().get(shape, ()))
    return frozenset([*shapes, *classes, *(mark + shape for mark in marks for shape in shapes)])


@dataclass(slots=True)
class _Parser:
    """Reads from left to right. A verb is whatever stands where one is due."""

    clause: int = 0
    role: Role = "main"
    role_before_to: Role = "main"
    verb_due: bool = True
    quoted: bool = False

    def words(self, texts: Sequence[str], roster: Roster) -> Iterator[Word]:
        before = Word("", frozenset())
        for at, text in enumerate(texts):
            if text[0].isalnum():
                word = self._word(text, roster.who(at, texts), before)
                self._follow(word, before)
                yield (before := word)
            else:
                self.quoted ^= text == '"'
                self.clause, self.role, self.verb_due = self.clause + 1, "main", True

    def _word(self, text: str, who: Who | None, before: Word) -> Word:
        shapes = forms(text)
        kinds = marked(shapes, "")
        self.clause += "$sequel" in kinds
        quote = {"$quote"} if self.quoted else set()
        # Against guards, "I guard the door" names nobody.
        if who and not (who.kind == "$foe" and before.text in ("i", "we")):
            # A wolf is still an animal, but a friend called Ash is no ash.
            own = kinds if who.kind == "$foe" or text == "myself" else frozenset()
            return Word(text, own | quote | {who.kind}, self.clause, self.role, who.name)
        due = self.verb_due or (before.text in ("by", "keep", "start") and text.endswith("ing"))
        is_verb = due and kinds.isdisjoint(_NEVER_VERBS) and not _is_adverb(text)
        spellings = marked(shapes, "^" if is_verb else ".") | quote
        return Word(text, spellings, self.clause, self.role)

    def _follow(self, word: Word, before: Word) -> None:
        """What this word says of the next."""
        if word.text == "to":
            self.role_before_to = self.role
        if word.text == "then":
            self.role = "main"
        elif before.text == "to" and (word.name or word.among("$determiner", "$pronoun")):
            self.role = self.role_before_to  # "To the gallery" is a place, and no purpose.
        elif word.among("$aside") or self._looks_ahead(word, before):
            self.role = "aside"
        elif word.among("$purpose") or (word.text == "to" and not before.among("$helper")):
            self.role = "purpose" if self.role == "main" else self.role
        waits = _is_adverb(word.text) or word.among("$self")
        self.verb_due = word.among("to", *_LINKS) or (self.verb_due and waits)

    def _looks_ahead(self, word: Word, before: Word) -> bool:
        """In "so I can shoot" and "so it can't bite", nobody shoots or bites now."""
        later = word.text in ("can", "could") and before.text in ("i", "we") and self.role != "main"
        return later or (self.role == "purpose" and word.among("$negation"))


def _is_adverb(text: str) -> bool:
    return text.endswith("ly") and text not in _VERBS_IN_LY


def _affirmed(words: Sequence[Word]) -> Iterator[Word]:
    """The words, less what the player does not do: "I don't shoot, I just run"."""
    denied = False
    for _, group in groupby(words, key=lambda word: word.clause):
        clause = list(group)
        denied &= clause[0].text == "or"
        for word, after in zip(clause, [*clause[1:], clause[-1]], strict=True):
            if (word.text, after.text) in (("instead", "of"), ("rather", "than")):
                denied = True
            elif word.among("$negation") and word.role == "main" and not word.among("$quote"):
                denied |= after.text not in ("let", "letting", "stop", "fancy", "tricks")
            elif word.text in ("i", "we", "just", "so", "instead"):
                denied = False
            if not denied:
                yield word
