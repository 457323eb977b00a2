"""Filling drafts with names and pronouns, in the order in which they will be read."""

import re

from oracle.engine.names import singular
from oracle.engine.patterns import lazy_regex
from oracle.gm.house.grammar import agreeing
from oracle.gm.house.material import Material
from oracle.gm.house.mentions import CASES, Mentions, Noun
from oracle.gm.house.phrases import SHORTHANDS, SLOT

_PIECE = lazy_regex(rf"{SLOT.pattern}|[.!?](?= |$)|\.”")
# Of two ", and" in a sentence, the first becomes a full stop if a new subject follows it.
_RUN_ON = lazy_regex(r", and (?={(?:it|its|he|his|foe|who|enemy|ally)\b[^.;:]*(?:, and |; ))")
# "He slips, and he is left sprawling" needs only one "he".
_SAME_SUBJECT = lazy_regex(r"((?:^|, but |[.;:] ){he} (?:(?!{he}|{it|{who})[^,;.:])*, and ){he} ")
_START = "\0"
"""Stands where a sentence begins, until it is known what the first word is."""
_OWN_WORDS = ("told", "does", "deed")


class Paragraph:
    def __init__(self) -> None:
        self._mentions = Mentions()
        self._text = _START
        self._plural = False
        """Of the last subject, which a bare `{ verb}` agrees with."""

    def add(self, draft: str, material: Material) -> None:
        draft = _SAME_SUBJECT.sub(r"\1", _RUN_ON.sub(". ", draft))
        draft = draft.replace("{he} tries to {deed}, but {he} ", "{he} tries to {deed}, but ")
        self._text += _PIECE.sub(lambda found: self._piece(found, material), draft)

    def add_plain(self, text: str) -> None:
        self._text += f"{text} {_START}"
        self._mentions = Mentions()

    def text(self) -> str:
        text = re.sub(r"([.!?]”)\.", r"\1", self._text)
        text = re.sub(rf"{_START}([\s{_START}“]*)(\w)", lambda m: m[1] + m[2].upper(), text)
        return " ".join(text.replace(_START, "").split())

    def _piece(self, found: re.Match[str], material: Material) -> str:
        if not found[0].startswith("{"):
            self._mentions.end_sentence()
            return found[0] + _START
        name, case, verb = found[1], found[2] or "", found[3]
        if not name:
            return agreeing(verb, self._plural)
        name, case = SHORTHANDS.get(name, (name, case))
        value = material.slots[name]
        if name in _OWN_WORDS:
            return self._own_words(name, str(value), material)
        if isinstance(value, str):
            return value
        called = self._call(value, case, acts=bool(verb))
        if not verb:
            return called
        self._plural = value.plural
        return f"{called} {agreeing(verb, value.plural)}"

    def _call(self, noun: Noun, case: str, acts: bool) -> str:
        if noun.text in ("her", "him", "them", "it"):  # It is all that the player called them.
            return CASES[noun.pronoun][case or "him"]
        return self._mentions.call(noun, case, acts=acts)

    def _own_words(self, name: str, words: str, material: Material) -> str:
        retold, who = material.retold, material.slots["who"]
        assert isinstance(who, Noun)
        if name == "told":
            subject = "the party" if retold.everyone else self._mentions.call(who, "he")
            words = f"{retold.head}{subject} {words}"
        said = re.findall(r"\w+", re.sub("“.*?”", "", words).lower())
        for slot in ("thing", "ally", "name", "foe"):
            noun = material.slots.get(slot)
            if isinstance(noun, Noun) and _is_among(noun, said, material):
                self._mentions.note(noun)
        if said and said[-1] in CASES[who.pronoun or "they"].values() and "thing" in material.slots:
            self._mentions.note(who)  # After "to come with her", "she" would be the speaker.
        return re.sub(r"([.!?]) (?=[^“”]*(?:“|$))", rf"\1 {_START}", words)


def _is_among(noun: Noun, said: list[str], material: Material) -> bool:
    """Whether the player's words name it. "The goblins" does not name "a pair of goblins"."""
    foe, head = material.slots.get("foe"), noun.text.lower().split()[-1]
    if noun.plural and not noun.text.startswith("the "):
        return False
    twin = isinstance(foe, Noun) and noun is not foe and singular(head) in foe.text.lower()
    return head in said and not twin
