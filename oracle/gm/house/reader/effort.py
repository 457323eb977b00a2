"""How hard a deed is. Most are normal, so it takes a clear sign to say otherwise."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from oracle.engine.reading import Deed, Effort, Intent
from oracle.gm.house.reader import crafts, lexicon, tags
from oracle.gm.house.reader.crafts import Shares
from oracle.gm.house.reader.sentence import Sentence, label
from oracle.gm.house.reader.terms import Hit

_STEP = 2
_IDLE: tuple[Intent, ...] = ("other", "parley", "search")


@dataclass
class Attempt:
    """A deed, with what its words say of the odds."""

    deed: Deed
    sentence: Sentence
    signs: Mapping[int, Shares]

    @cached_property
    def _hits(self) -> list[Hit]:
        return lexicon.efforts().find(self.sentence.words)

    def shows(self, name: str) -> list[Hit]:
        return [hit for hit in self._hits if hit.label == name]

    def effort(self, intent: Intent, tag: str | None, fit: float) -> Effort:
        """`fit` is the score of `tag`, the one that fits best."""
        if self._is_superhuman() or self._lacks_magic() or self._lacks_arms(fit):
            return "impossible"
        # A player who tells the GM that it is easy has not made it so.
        dictated = self.sentence.dictated
        strain = self.points("hard") - (0 if dictated else self.points("easy"))
        if strain >= _STEP:
            return "hard"
        calm = intent in _IDLE if self.deed.foes else intent not in ("heal", *tags.ATTACKS)
        if calm and not dictated and self._is_mundane(tag, fit):
            return "automatic"
        return "easy" if strain <= -_STEP else "normal"

    def points(self, name: str) -> float:
        return sum({hit.places[0]: hit.weight for hit in self.shows(name)}.values())

    def _is_superhuman(self) -> bool:
        return any(self._ends_on_its_object(hit.places[-1]) for hit in self.shows("impossible"))

    def _ends_on_its_object(self, at: int) -> bool:
        """To lift the castle is a feat, but not to lift the castle keys or the troll's club."""
        word, *rest = self.sentence.words[at:]
        if not word.among("$colossal", "$giant", "$building"):
            return True
        after = rest[0] if rest and rest[0].clause == word.clause else None
        goes_on = after and not after.among("$preposition", "to", "overhead", "whole", "go", "$foe")
        return not (goes_on or word.text.endswith("'s"))

    def _lacks_magic(self) -> bool:
        """A spell from one who has no magic, or none of that kind."""
        # A wall of fire that comes of breaking a lamp is no spell.
        words, has_means = self.sentence.words, self.sentence.has("$thing", "$load", "oil", "torch")
        wonders = [h for h in self.shows("wonder") if words[h.places[0]].role == "main"]
        wonders = wonders if has_means else self.shows("wonder")
        if not wonders or self._has_a_marvel():
            return False
        magic = lexicon.crafts().magic
        places = sorted({at for hit in wonders for at in hit.places})
        # The last word is the wonder: a pilot may fly, but a knife-thrower throws no lightning.
        last = [word for at in places if not lexicon.is_small((word := words[at]).text)][-1:]
        own = tags.weigh(last, crafts.of_words(last), self.deed)
        known = crafts.merged(map(crafts.of_tag, self.deed.tags))
        if max(own.values(), default=0) >= 0.7:
            return False  # "Dragon Breath" needs no place in our lists.
        if crafts.most(known, magic) < 0.4:
            return True
        said = crafts.merged(self.signs.values())
        schools = magic.intersection(said) - {"spells"}
        return crafts.most(said, schools) >= 0.9 and crafts.most(known, schools) < 0.3

    def _has_a_marvel(self) -> bool:
        """A wand works for whoever carries one, and a shuttle flies for anyone."""
        if any(hit.weight >= _STEP for hit in self.shows("marvel")):
            return True
        items = [label(item) for item in self.deed.gear]
        used = [item for item in items if self.sentence.has(*(word.text for word in item))]
        return any(hit.label == "marvel" for item in used for hit in lexicon.efforts().find(item))

    def _lacks_arms(self, fit: float) -> bool:
        """A machine gun from nowhere."""
        carried = crafts.merged(map(crafts.of_item, self.deed.gear))
        known = crafts.merged(map(crafts.of_tag, self.deed.tags))
        armed = max(crafts.most(shares, ("guns", "gunnery")) for shares in (carried, known))
        return bool(self.shows("ordnance")) and armed < 0.5 and fit < 2

    def _is_mundane(self, tag: str | None, fit: float) -> bool:
        """The verbs are ones that anyone can manage, and nothing is in the way."""
        plain = {at: hit.weight for hit in self.shows("mundane") for at in hit.places}
        verbs = self._verbs()
        if any(self._is_a_further_deed(at) for at in verbs[1:] if at not in plain):
            return False
        # "Tell him what we saw" is plain, though "tell what left it" is not.
        if any(plain.get(hit.places[0], 0) < _STEP for hit in self.shows("obstacle")):
            return False
        if not verbs:
            return self.sentence.has("$quote") or (bool(plain) and fit < tags.FITS)
        first = verbs[0]
        if plain.get(first, 0) >= _STEP:
            return True
        if first in plain and self.sentence.has("$quote"):
            return self._quotes_nothing_of_weight()
        # "Take" and "ask" are plain only until a craft comes into it: "ask the skeleton".
        martial = crafts.most(crafts.of_tag(tag or ""), lexicon.crafts().martial) >= 0.8
        if fit >= 0.6 and not martial:
            return False
        if any(self._calls_on_a_craft(at, 0.9) for at in self.signs if at not in plain):
            return False
        return first in plain or self._is_fidgeting(first, fit)

    def _verbs(self) -> list[int]:
        words = self.sentence.words
        helpers = {at - 1 for at, word in enumerate(words) if word.text == "to"}
        return [
            at
            for at, word in enumerate(words)
            if word.is_verb and word.role != "aside" and not word.among("$quote")
            if not (at in helpers and word.among("$helper"))
        ]

    def _is_a_further_deed(self, at: int) -> bool:
        """ "I bow and usurp the throne" is two deeds, but "I buy bread and cheese" is one."""
        verb, *rest = self.sentence.words[at:]
        objects = ("$determiner", "$pronoun", "$preposition")
        takes_an_object = verb.role == "main" and any(word.among(*objects) for word in rest[:1])
        return takes_an_object or self._calls_on_a_craft(at, 0.4, is_verb=True)

    def _calls_on_a_craft(self, at: int, least: float, is_verb: bool = False) -> bool:
        """To mention a sword or a fire is not yet to fight or to cast."""
        idle = () if is_verb else lexicon.crafts().martial | lexicon.crafts().magic
        sign = self.signs.get(at, {})
        return any(weight >= least for craft, weight in sign.items() if craft not in idle)

    def _quotes_nothing_of_weight(self) -> bool:
        """A battle cry needs no roll, but a threat or a plea does."""
        heard = lexicon.intents().find(self.sentence.words)
        return not any(hit.weight >= _STEP and hit.label in ("parley", "scare") for hit in heard)

    def _is_fidgeting(self, verb: int, fit: float) -> bool:
        """Whatever "I wring out my socks" may mean, it is done to one's own things."""
        after = [word.text for word in self.sentence.words[verb + 1 : verb + 3]]
        idle = fit < tags.FITS and not self._calls_on_a_craft(verb, 0.8, is_verb=True)
        return idle and not self.deed.foes and "my" in after
