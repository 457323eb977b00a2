"""The player's words, turned from "I swing my axe" into "swings her axe" and "swing her axe"."""

import re
from collections.abc import Mapping
from functools import cache

from oracle.engine.names import singular
from oracle.engine.patterns import lazy_regex
from oracle.engine.record import record
from oracle.gm.house.grammar import MODALS, agreeing
from oracle.gm.house.mentions import CASES
from oracle.gm.house.reader.inflections import forms
from oracle.shipped import read_folder

_LONGEST = 400
_TOKEN = lazy_regex(r"\"[^\"]*\"?|“[^”]*”?|[^\W_]+(?:['’-][^\W_]+)*|\s+|.", re.DOTALL)
_LEAD_IN = lazy_regex(
    r"\b(I|we)(?:['’]ll| will|(?:['’]m| am|['’]re| are) (?:going to(?! (?:the|an?|my|our) )|gonna)|"
    r"(?:['’]d| would) like to|(?:['’]m| am) trying to)(?= )|"
    r"(?: only| just)? (?:try|tries|attempt|attempts|want|wants|decide|decides) to(?= )|"
    r" try and(?= )|^(?:try|attempt) (?:to|and) ",
    re.IGNORECASE,
)
_SHORT_FORMS = {"'m": " am", "'re": " are", "'ve": " have", "'d": " would"}
_OWN = {"me": "him", "my": "his", "myself": "himself"}
_OURS = {"us": "them", "our": "the party's", "ours": "theirs", "ourselves": "themselves"}
_OF_THE_PARTY = {"our": "its", "ourselves": "itself"}
_AS_A = (("as", "a"), ("as", "an"))
_JOINTS = ("and", "then", "but", "or", ",", ";")


@record
class Retold:
    head: str = ""
    """What came before the subject, such as "With a roar, "."""
    does: str = ""
    deed: str = ""
    """The same after "tries to". Empty if it would not fit there."""
    verbs: tuple[str, ...] = ()
    objects: tuple[str, ...] = ()
    """What each verb is done to, or nothing."""
    everyone: bool = False
    """The subject was "we"."""


@cache
def _list(name: str) -> frozenset[str]:
    return frozenset(read_folder("words")["english"][name].split())


def plain_verb(word: str) -> str:
    """ "climbs", "climbed" or "climbing" as "climb", if that is a verb that is known."""
    pasts: Mapping[str, str] = read_folder("words")["english"]["pasts"]
    guesses = (word, pasts.get(word), *sorted(forms(word), key=lambda form: (-len(form), form)))
    return next((g for g in guesses if g and g in _list("verbs")), "")


def _is_adverb(word: str) -> bool:
    return word in _list("adverbs") or (word.endswith("ly") and word not in _list("verbs"))


def retell(text: str, who: str, pronoun: str) -> Retold:
    """Empty if the words have no verb of the character's that can be found."""
    text = " ".join(text.split())
    if not text or len(text) > _LONGEST or re.search(r"\?$", text):
        return Retold()
    text = re.sub(r"(?i)^(?:while|when|once|now that) [^,\"“]+, ", "", text)
    text = re.sub(r"^(?:let['’]?s|we)(?: all| both)? ", "we ", text, flags=re.IGNORECASE)
    text = re.sub(r"^(?:[A-Z]\w+ and I|I and [A-Z]\w+|Me and [A-Z]\w+) ", "we ", text)
    tokens = _tokens(text.rstrip(".! ") if text[-1] not in '"”' else text, who)
    subjects = ("i", "we", who.lower())
    at = next((n for n, token in enumerate(tokens) if token.lower() in subjects), None)
    opener = next((t.lower() for t in tokens if t.strip() and not _is_adverb(t.lower())), "")
    if opener in ("he", "she"):
        at = [token.lower() for token in tokens].index(opener)
    elif opener not in subjects and (
        opener in _list("verbs") or plain_verb(opener) + "s" == opener
    ):
        tokens, at = ["I", " ", tokens[0].lower(), *tokens[1:]], 0
    if at is None or _is_speech_or_two_clauses(tokens, at):
        return Retold()
    return _Retelling(tokens, at, who, pronoun).result()


def _is_speech_or_two_clauses(tokens: list[str], subject: int) -> bool:
    """ "Dob, I'll keep your secret" and "While Dob is away, I take it" would come out garbled."""
    head = [token.lower() for token in tokens[:subject] if token.isalpha()]
    if not head or any(token.startswith("“") for token in tokens[:subject]):
        return False
    is_a_phrase = (
        head[0] in _list("small") or _is_adverb(head[0]) or head[0].endswith(("ing", "ed"))
    )
    has_a_verb = not {"is", "are", "was", "were", "while"}.isdisjoint(head)
    is_a_name = all(token.istitle() for token in tokens[:subject] if token.isalpha())
    return has_a_verb or (is_a_name and not is_a_phrase)


def _tokens(text: str, who: str) -> list[str]:
    """Words, spaces, marks and whole quotations. The character's name is one word."""
    tokens: list[str] = []
    for piece in re.split(r"(\"[^\"]*\"?|“[^”]*”?)", text):
        if piece[:1] in ('"', "“"):
            tokens.append(f"“{piece.strip('“”' + chr(34))}”")
            continue
        piece = _LEAD_IN.sub(lambda found: found[1] or "", piece)
        piece = re.sub(
            r"\b(I|we)['’](m|re|ve|d)\b",
            lambda m: m[1] + _SHORT_FORMS[f"'{m[2].lower()}"],
            piece,
            flags=re.I,
        )
        for part in re.split(rf"\b({re.escape(who)})\b(?!['’])", piece, flags=re.IGNORECASE):
            tokens += [who] if part.lower() == who.lower() else _TOKEN.findall(part)
    return tokens


class _Retelling:
    def __init__(self, tokens: list[str], subject: int, who: str, pronoun: str) -> None:
        self._words = [token.lower().replace("’", "'") for token in tokens]
        self._subject, self._who, self._pronoun = subject, who, pronoun
        self._does = [self._turned(at, token) for at, token in enumerate(tokens)]
        self._deed = list(self._does)
        self._verbs: list[int] = []

    def result(self) -> Retold:
        first = self._main_verb(self._subject, ours=True)
        if first is None:
            return Retold()
        self._follow_on(first)
        head = re.split(r"(?<=\w[.!?]) ", "".join(self._does[: self._subject]))[-1]
        does, deed = ("".join(each[self._subject + 1 :]) for each in (self._does, self._deed))
        verbs = tuple(self._deed[at] for at in self._verbs)
        deed = "" if "“" in head + does else re.split(r"[.!?] ", deed)[0]
        return Retold(
            head,
            " ".join(does.split()),
            " ".join(deed.split()),
            verbs,
            tuple(map(self._object, self._verbs)),
            self._words[self._subject] == "we",
        )

    def _turned(self, at: int, token: str) -> str:
        word = self._words[at]
        if word == "mine" and self._words[max(at - 2, 0)] == "of":
            return {"she": "hers", "he": "his"}.get(self._pronoun, "theirs")
        if word in _OWN:
            return CASES[self._pronoun or "they"][_OWN[word]]
        if self._words[self._subject] == "we" and word in _OF_THE_PARTY:
            return _OF_THE_PARTY[word]
        if word == "us" and "they" in self._words:
            return "the party"
        return _OURS.get(word, token)

    def _next(self, at: int, skip_adverbs: bool = False) -> int | None:
        for later, word in enumerate(self._words[at + 1 :], at + 1):
            if word.strip() and not (skip_adverbs and _is_adverb(word)):
                return later
        return None

    def _word_after(self, at: int) -> str:
        return "" if (later := self._next(at)) is None else self._words[later]

    def _main_verb(self, subject: int, ours: bool) -> int | None:
        """Makes the verb after a subject agree. `ours` is the deed's own subject."""
        at = self._next(subject, skip_adverbs=True)
        if at is None or not self._words[at][0].isalpha():
            return None
        word, later = self._words[at], self._next(at, skip_adverbs=True)
        if word in ("am", "is", "are") and later and self._words[later].endswith("ing"):
            if not (verb := plain_verb(self._words[later])):
                return None
            self._does[at] = self._deed[at] = ""
            at = later
        elif word in ("am", "is", "are", "was", "were", "don't", "dont", *MODALS) or "'" in word:
            if ours:
                return None
            verb = {"am": "is", "don't": "does not", "dont": "does not"}.get(word, word)
            self._does[at] = self._deed[at] = verb
            return at
        elif not (verb := plain_verb(word)):
            named = self._words[subject] not in ("i", "we")
            if (
                word.endswith(("ed", "ing"))
                or word in _list("small")
                or named != word.endswith("s")
            ):
                return None
            verb = singular(word) if named else word
        self._does[at] = agreeing(verb)
        self._deed[at] = verb if ours else agreeing(verb)
        if ours:
            self._verbs.append(at)
        return at

    def _follow_on(self, first: int) -> None:
        """The further verbs of the same subject, and any further "I" or "we"."""
        same_subject = True
        for at, word in enumerate(self._words[first + 1 :], first + 1):
            if word == "we":
                self._does[at] = self._deed[at] = "they"
                same_subject = False
            elif word == "i":
                same_subject = self._again(at)
            elif (
                word in (".", "!", "?")
                or (word in _list("subordinators") and (word, self._word_after(at)) not in _AS_A)
                or (word == "to" and self._is_verb(self._next(at)))
            ):
                same_subject = False
            elif word in _JOINTS and (same_subject or word == "then"):
                verb = self._next(at, skip_adverbs=True)
                if verb is not None and verb not in self._verbs and self._is_verb(verb):
                    plain = plain_verb(self._words[verb]) or singular(self._words[verb])
                    self._does[verb], self._deed[verb] = agreeing(plain), plain
                    self._verbs.append(verb)
                    same_subject = True

    def _again(self, at: int) -> bool:
        """A second "I". After "and" or "then" it is only another verb of the same subject."""
        before = next(word for word in reversed(self._words[:at]) if word.strip())
        verb = self._word_after(at)
        # "The tune Ann and I used", or "as if I came to pray".
        is_irregular = verb in read_folder("words")["english"]["pasts"]
        is_past = (verb.endswith("ed") or is_irregular) and plain_verb(verb) != verb
        if not is_past and before in ("and", "then") and self._main_verb(at, ours=True):
            self._does[at] = self._deed[at] = ""
            return True
        name = self._pronoun if self._pronoun in ("he", "she", "it") else self._who
        self._does[at] = self._deed[at] = name
        if not is_past:
            self._main_verb(at, ours=False)
        return before in (".", "!", ",")

    def _is_verb(self, at: int | None) -> bool:
        """In "my sword and shield" the last word is a noun, and in "and shield Tam" it is not."""
        if at is None or not self._words[at].isalpha():
            return False
        word, after = self._words[at], self._word_after(at)
        if word.endswith(("ing", "ed")) and word not in _list("verbs"):
            return False
        takes_one = after in _list("determiners") or after in _list("objects")
        takes_one |= (later := self._next(at)) is not None and self._does[later][:1].isupper()
        if not (verb := plain_verb(word)):
            agrees = word.endswith("s") != (self._words[self._subject] in ("i", "we"))
            return takes_one and word not in _list("small") and agrees
        if word != verb and self._words[self._subject] in ("i", "we"):
            return False
        return (
            takes_one
            or after in _list("ways")
            or (verb not in _list("also_nouns") and after != "of")
        )

    def _object(self, verb: int) -> str:
        at = self._next(verb)
        if at is not None and self._words[at] in _list("particles"):
            at = self._next(at)
        if at is None:
            return ""
        if self._words[at] in _list("objects") and self._word_after(at) in ("", *_list("small")):
            return self._does[at]
        if self._words[at] not in _list("determiners") and not self._does[at][:1].isupper():
            return ""
        end = at
        while (later := self._next(end)) is not None and self._words[later][0].isalpha():
            if self._words[later] in _list("small") or _is_adverb(self._words[later]):
                break
            end = later
        return "".join(self._does[at : end + 1])
