"""The grammar of a deed: its clauses, their verbs, who is named, and what the player ruled out."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from oracle.engine.names import plural
from oracle.engine.reading import Deed
from oracle.gm.house.reader import lexicon
from oracle.gm.house.reader.terms import Role, Word
from oracle.gm.house.reader.words import WORD, forms, plain, slips, split

MOST_CHARS = 800
"""A deed is a sentence or two. Of a longer text, the end is what the character does now."""
_TOKEN = re.compile(rf'{WORD}|[.,;:!?()"—–]| - ')
_NOT_VERBS = {"$determiner", "$pronoun", "$preposition", "$foe", "$ally", "$self", "$lead"}
_SMALL = {"$determiner", "$preposition", "$sequel"}


@dataclass(frozen=True, slots=True)
class Sentence:
    words: tuple[Word, ...]
    dictated: bool = False
    """The player also told the GM how to rule."""

    def has(self, *wanted: str) -> bool:
        return any(not word.forms.isdisjoint(wanted) for word in self.words)


def parse(deed: Deed) -> Sentence:
    tokens = _TOKEN.findall(plain(deed.text[-MOST_CHARS:]))
    words = list(_words(tokens, deed))
    dictation = {
        words[hit.places[0]].clause
        for hit in lexicon.efforts().find(words)
        if hit.label == "dictation" and hit.weight >= 1
    }
    # "I automatically hit the troll" is all one clause, and still an attack.
    kept = [word for word in words if word.clause not in dictation]
    if not any(_is_verb(word) for word in kept):
        kept = words
    return Sentence(tuple(_affirmed(kept)) or tuple(kept), bool(dictation))


def label(text: str) -> list[Word]:
    """The words of a tag or an item, each of which may be a noun or a verb."""
    spelled = [_spelled(word, {}) for word in split(text[:MOST_CHARS])]
    return [Word(word, _marked(forms(word), "^.")) for word in spelled]


def _is_verb(word: Word) -> bool:
    return f"^{word.text}" in word.forms


def _marked(plain_forms: set[str], marks: str) -> frozenset[str]:
    classes = [name for form in plain_forms for name in lexicon.classes().get(form, ())]
    return frozenset([*plain_forms, *classes, *(m + form for m in marks for form in plain_forms)])


def _names(deed: Deed) -> dict[str, tuple[str, str]]:
    """The class and full name for each word that names somebody."""
    found: dict[str, tuple[str, str]] = {}
    groups = (("$foe", deed.foes), ("$ally", deed.allies), ("$self", (deed.actor,)))
    for kind, names in groups:
        for name in names:
            parts = split(name) + (split(plural(name)) if kind == "$foe" else [])
            for part in parts:
                if _SMALL.isdisjoint(lexicon.classes().get(part, ())) or len(parts) == 1:
                    found[part] = (kind, name)
    return found | {"myself": ("$self", deed.actor)}


def _spelled(word: str, names: Mapping[str, object]) -> str:
    """The word with a slip of the fingers put right: "trol" as "troll"."""
    shapes = forms(word)
    if len(word) > 20 or not word.isalpha() or any(f in names for f in shapes):
        return word
    if not lexicon.listed().isdisjoint(shapes) or any(map(lexicon.nearest, shapes)):
        return word
    guesses = list(slips(word))
    for known in (names, lexicon.listed()):
        for guess in guesses:
            if guess in known or (guess.endswith("s") and guess[:-1] in known):
                return guess
    return word


def _akin(shapes: set[str], mark: str) -> frozenset[str]:
    if lexicon.listed().isdisjoint(shapes):
        for shape in sorted(shapes, key=lambda shape: (len(shape), shape)):
            if (near := lexicon.nearest(shape)) and near[0]:
                return _marked({near[0]}, mark)
    return frozenset()


def _named(
    at: int, texts: Sequence[str], deed: Deed, names: Mapping[str, tuple[str, str]]
) -> tuple[str, str] | None:
    """Whom a word names. Against a fire fiend, "the fiend" does and "I fire" does not."""
    found = next((names[form] for form in sorted(forms(texts[at])) if form in names), None)
    if found is None or found[0] != "$foe":
        return found
    around = {form for text in texts[max(at - 1, 0) : at + 2] for form in forms(text)}
    bearers = [foe for foe in deed.foes if not forms(texts[at]).isdisjoint(split(foe))] or [
        found[1]
    ]
    foe = max(bearers, key=lambda foe: (len(around.intersection(split(foe))), -len(foe)))
    parts = split(foe)
    is_head = not forms(texts[at]).isdisjoint((parts[-1], split(plural(foe))[-1]))
    if is_head or len(around.intersection(parts)) > 1 or "of" in parts or foe[:1].isupper():
        return "$foe", foe
    return None


def _words(tokens: Sequence[str], deed: Deed) -> Iterator[Word]:
    names = _names(deed)
    texts = [_spelled(token, names) for token in tokens]
    plain_words = [_marked(forms(text), "") for text in texts]
    named = [_named(at, texts, deed, names) for at in range(len(texts))]
    clause, verb_due, quoted = 0, True, False
    role: Role = "main"
    for at, text in enumerate(texts):
        if not text[0].isalnum():
            quoted ^= text == '"'
            clause, verb_due, role = clause + 1, True, "main"
            continue
        kinds = plain_words[at]
        if "$sequel" in kinds:
            clause += 1
        extra = {"$quote"} if quoted else set()
        is_verb = verb_due and kinds.isdisjoint(_NOT_VERBS) and not _is_adverb(text)
        is_verb |= at > 0 and texts[at - 1] == "by" and text.endswith("ing")
        if (who := named[at]) and not (is_verb and who[0] == "$foe" and texts[at - 1] == "i"):
            # A wolf is still an animal, but a friend called Ash is no ash.
            own = _marked(forms(text), "") if who[0] == "$foe" else frozenset({text} & {"myself"})
            yield Word(text, own | extra | {who[0]}, clause, role, who[1])
            verb_due = verb_due and who[0] == "$self"
            continue
        mark = "^" if is_verb else "."
        yield Word(
            text, _marked(forms(text), mark) | extra, clause, role, None, _akin(forms(text), mark)
        )
        if text == "to":
            verb_due = True
            if at == 0 or "$helper" not in plain_words[at - 1]:
                role = "purpose" if role == "main" else role
        elif "$purpose" in kinds or "$aside" in kinds:
            verb_due, role = True, "purpose" if "$purpose" in kinds else "aside"
        elif text == "then":
            verb_due, role = True, "main"
        else:
            leads = not kinds.isdisjoint(("$lead", "$sequel", "$negation"))
            goes_on = "$helper" in kinds and is_verb or text in ("keep", "of") and verb_due
            verb_due = leads or goes_on or (verb_due and _is_adverb(text))


def _is_adverb(text: str) -> bool:
    return text.endswith("ly") and text not in ("fly", "rally", "apply", "bully", "reply", "sully")


def _affirmed(words: Sequence[Word]) -> Iterator[Word]:
    """The words, less what the player says that they do not do: "I don't shoot, I just run"."""
    for _, group in groupby(words, key=lambda word: word.clause):
        clause = list(group)
        denied = False
        for word, after in zip(clause, [*clause[1:], clause[-1]], strict=True):
            if (word.text, after.text) in (("instead", "of"), ("rather", "than")):
                denied = True
            elif "$negation" in word.forms and word.role == "main" and "$quote" not in word.forms:
                denied = after.text not in ("let", "stop")
            elif word.text in ("i", "we", "just", "so"):
                denied = False
            if not denied:
                yield word
