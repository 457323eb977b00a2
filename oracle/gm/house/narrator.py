"""The house GM's prose: a phrase from `rules/words/` for each fact, never one heard lately."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from oracle.engine.dice import Stream
from oracle.engine.names import capital, singular
from oracle.engine.telling import SAID, SHOWN, NarrationFact, Telling
from oracle.gm.check.sentences import split
from oracle.gm.house import grammar
from oracle.gm.house.veils import filtered
from oracle.gm.protocol import Brief, NarrationPreferences
from oracle.shipped import read_folder
from oracle.story.mentions import keywords

_SLOT = re.compile(r"{(\w+)}")
_CHOICE = re.compile(r"\[([^\[\]]*)\]")
_OWN_WORDS = re.compile("{deed}|{claim}")
_TRIES = 3
_MINOR = ("blocked", "wound", "dodges", "resists", "advance_story")
"""Left out when the player wants it short, or the paragraph is long enough."""
_ENOUGH = {"short": 2, "medium": 6, "long": 20}


class Narrator:
    def __init__(self, preferences: NarrationPreferences) -> None:
        self._preferences = preferences
        self._used: list[str] = []

    @cached_property
    def _words(self) -> Mapping[str, Any]:
        return filtered(read_folder("words"), self._preferences)

    def tell(self, telling: Telling, brief: Brief) -> Iterator[str]:
        said = list(brief.said)
        crowded = len(telling.facts) > _ENOUGH[self._preferences.length]
        for fact in telling.facts:
            if fact.kind == SHOWN or (crowded and fact.kind in _MINOR):
                continue
            for sentence in self._sentences(fact, telling, brief.picks, said):
                if sentence not in said:
                    said.append(sentence)
                    yield sentence

    def _sentences(
        self, fact: NarrationFact, telling: Telling, picks: Stream, said: list[str]
    ) -> list[str]:
        slots = self._slots(fact, telling, picks)
        phrases = [] if fact.kind == SAID else self._words.get(fact.kind, [])
        apt = self._for_the_deed(fact, telling)
        fitting = [
            p for p in picks.shuffled(apt + phrases) if all(map(slots.get, _SLOT.findall(p)))
        ]
        # Those for this kind of deed first; then the longest unused; then the player's own words.
        ages = {phrase: age for age, phrase in enumerate(self._used)}
        fitting.sort(key=lambda p: (p not in apt, ages.get(p, -1), not _OWN_WORDS.search(p)))
        for phrase in fitting * _TRIES:
            chosen = _CHOICE.sub(lambda found: picks.pick(found[1].split("|")), phrase)
            sentences = split(capital(_SLOT.sub(lambda found: slots[found[1]], chosen)))
            if not any(sentence in said for sentence in sentences):
                self._used = [*self._used[-200:], phrase]
                return sentences
        return split(fact.text)

    def _for_the_deed(self, fact: NarrationFact, telling: Telling) -> list[str]:
        """Phrases that tell a climb as a climb, and a plain deed in the player's own words."""
        if fact.kind == "does":
            return ["{who} {does}."]
        # The first verb says what the deed is: to climb up and listen is a climb.
        for word in re.findall(r"\w+", telling.text[:200].lower())[:6]:
            for kind in self._words["deeds"].values():
                if word in kind["verbs"].split() or singular(word) in kind["verbs"].split():
                    return list(kind.get(fact.kind, ()))
        return []

    def _slots(self, fact: NarrationFact, telling: Telling, picks: Stream) -> dict[str, str]:
        slots = dict(fact.slots)
        slots["attack"] = picks.pick(slots.get("attack", "").split("|"))
        slots["deed"] = grammar.deed(telling.text, slots.get("who", ""))
        slots["does"] = grammar.does(telling.text, slots.get("who", ""))
        slots["claim"] = grammar.claim(slots.get("question", ""), slots.get("answer") == "yes")
        gear = [item for item in slots.get("gear", "").split("|") if "(broken)" not in item]
        for item in gear:
            family = next((f for f in ("blade", "blunt", "shot") if self._is(item, f)), None)
            if family:
                slots |= {"weapon": item, family: item}
                break
        return slots

    def _is(self, item: str, family: str) -> bool:
        endings = tuple(keywords(self._words[f"{family}_weapons"]))
        return any(word.endswith(endings) for word in keywords(item))
