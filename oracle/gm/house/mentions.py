"""What each person or thing is called at each mention in a paragraph: a name, or a pronoun."""

import re
from dataclasses import dataclass

from oracle.engine.names import is_proper, plural, singular
from oracle.engine.patterns import lazy_regex

CASES = {
    "he": {"he": "he", "him": "him", "his": "his", "himself": "himself"},
    "she": {"he": "she", "him": "her", "his": "her", "himself": "herself"},
    "it": {"he": "it", "him": "it", "his": "its", "himself": "itself"},
    "they": {"he": "they", "him": "them", "his": "their", "himself": "themselves"},
}
_SOME = lazy_regex(r"\b(?:a pair of|a mob of|several|an?) ")
_MORE = {
    "a pair of ": "another pair of ",
    "a mob of ": "another mob of ",
    "several ": "several more ",
}


@dataclass(eq=False, slots=True)
class Noun:
    text: str
    plural: bool = False
    pronoun: str = ""
    """Empty, or a singular "they", keeps the name wherever a verb would have to agree."""
    role: str = ""
    """Another thing to call them, such as "the ferry guard"."""
    distinct: bool = False
    """It is known not to be the "a wolf" of a moment ago."""
    one_of_many: bool = False
    """ "A thug" is first called "one of the thugs"."""


def is_plural(text: str) -> bool:
    if " and " in text or text in ("them", "they"):
        return True
    return not is_proper(text) and singular(head := _SOME.sub("", text)) != head


class Mentions:
    def __init__(self) -> None:
        self._now: list[Noun] = []
        self._before: list[Noun] = []
        self._seen: list[Noun] = []
        self._roles: set[str] = set()
        self._subject: Noun | None = None

    def end_sentence(self) -> None:
        self._before, self._now = self._now, []
        self._subject = None

    def note(self, noun: Noun) -> None:
        """It has been mentioned, by us or in the player's words."""
        self._now.append(noun)
        self._seen.append(noun)

    def call(self, noun: Noun, case: str = "", *, acts: bool = False) -> str:
        """`case` is "he", "him" or "his" to allow a pronoun, which is used if it is clear."""
        clear = case == "himself" or (case and self._is_clear(noun, case))
        if acts or case == "he" or not self._now:
            self._subject = noun
        if clear:
            self.note(noun)
            return CASES["they" if noun.plural else noun.pronoun or "they"][case]
        name = re.sub("^The ", "the ", self._name(noun, case))
        self.note(noun)
        if case != "his":
            return name
        return name + ("'" if noun.plural and name.endswith("s") else "'s")

    def _name(self, noun: Noun, case: str) -> str:
        if noun in self._seen:
            if noun.role and case and noun.role not in self._roles and noun not in self._now:
                self._roles.add(noun.role)
                return noun.role
            return self._shortened(_SOME.sub("the ", noun.text), noun)
        if noun.one_of_many and case != "his":
            return f"one of the {plural(_SOME.sub('', noun.text))}"
        some = _SOME.match(noun.text)
        if some and noun.distinct and any(o.distinct and o.text == noun.text for o in self._seen):
            return _MORE.get(some[0], "another ") + noun.text[some.end() :]
        return noun.text

    def _shortened(self, name: str, noun: Noun) -> str:
        """ "the armored knight" as "the knight", if there is no other."""
        found = re.fullmatch(r"the [a-z-]+ ([a-z]+)", name)
        others = (other.text for other in self._seen if other is not noun)
        if found and not any(singular(found[1]) in other for other in others):
            return f"the {found[1]}"
        return name

    def _is_clear(self, noun: Noun, case: str) -> bool:
        own = _gender(noun)
        rivals = [other for other in self._now if other is not noun and _gender(other) == own]
        latest = next((other for other in reversed(self._now) if _gender(other) == own), None)
        if case == "his" and noun is self._subject:
            return True
        if not noun.plural and noun.pronoun in ("", "they"):
            return case == "his" and noun is latest and is_proper(noun.text)
        if noun in self._now:
            # In "Wren stabs the bandit, and she falls", it is Wren who seems to fall.
            return noun is latest and not (rivals and case != "him" and noun is not self._subject)
        rivals += [other for other in self._before if other is not noun and _gender(other) == own]
        # "It" could be any thing in the last sentence, so it is kept for the subject.
        return not rivals and noun in (self._before[:1] if own == "it" else self._before)


def _gender(noun: Noun) -> str:
    return "they" if noun.plural else noun.pronoun or "they"
