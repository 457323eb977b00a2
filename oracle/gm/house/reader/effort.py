"""How hard a deed is. Most are normal, so it takes a clear sign to say otherwise."""

from collections import Counter
from collections.abc import Mapping, Sequence

from oracle.engine.reading import Deed, Effort, Intent
from oracle.gm.house.reader import lexicon, tags
from oracle.gm.house.reader.sentence import Sentence, label
from oracle.gm.house.reader.terms import Hit

_STEP = 2
_CALM: tuple[Intent, ...] = ("other", "parley", "search")


class Signs:
    """What the words say of a deed's difficulty."""

    def __init__(self, sentence: Sentence) -> None:
        self.hits = lexicon.efforts().find(sentence.words)

    def of(self, name: str) -> list[Hit]:
        return [hit for hit in self.hits if hit.label == name]

    def points(self, name: str) -> float:
        best = {hit.places[0]: hit.weight for hit in self.of(name)}
        return sum(best.values())

    def show(self, name: str) -> bool:
        """A near miss in meaning is not enough."""
        return any(hit.weight != lexicon.efforts().AKIN for hit in self.of(name))


def judge(sentence: Sentence, signs: Signs, deed: Deed, intent: Intent, fit: float) -> Effort:
    """`fit` is the score of the best tag."""
    if signs.show("impossible") or _lacks_the_means(signs, deed, fit):
        return "impossible"
    strain = signs.points("hard") - (0 if sentence.dictated else signs.points("easy"))
    if strain >= _STEP:
        return "hard"
    if sentence.dictated:
        return "normal"
    if (intent in _CALM or not deed.foes and intent != "heal") and _is_mundane(sentence, signs):
        return "automatic"
    return "easy" if strain <= -_STEP else "normal"


def _lacks_the_means(signs: Signs, deed: Deed, fit: float) -> bool:
    """A spell from one who has no magic, or a machine gun from nowhere."""
    if signs.show("wonder"):
        magical = any(map(tags.is_magical, deed.tags))
        return not (magical or signs.show("marvel") or fit >= 1.2)
    if signs.show("ordnance") and fit < 1:
        return not any("guns" in tags.crafts_in(item) for item in deed.gear)
    return False


def _is_mundane(sentence: Sentence, signs: Signs) -> bool:
    """Every verb is one that anyone can manage, and nothing is in the way."""
    if signs.show("obstacle"):
        return False
    plain = {at for hit in signs.of("mundane") for at in hit.places}
    skilled = {
        hit.places[0]
        for hit in lexicon.crafts().deeds.find(sentence.words)
        if hit.weight >= 1 and len(hit.places) > 1
    }
    verbs = {
        at
        for at, word in enumerate(sentence.words)
        if f"^{word.text}" in word.forms
        and word.forms.isdisjoint(("$quote", "$helper", "$sequel", "$aside", "$purpose", "to"))
        and word.role != "aside"
    }
    crafted = {
        hit.places[0] for hit in lexicon.crafts().deeds.find(sentence.words) if hit.weight >= 0.45
    }
    if skilled - plain or (verbs - plain) & crafted:
        return False
    return (
        bool(plain)
        and min(verbs, default=-1) in plain | {-1}
        or (not verbs and sentence.has("$quote"))
    )
