"""Whom a deed is aimed at, and what it is done with."""

from functools import cache
from itertools import pairwise

from oracle.engine.reading import Deed, Effort, Intent
from oracle.gm.house.reader import crafts, lexicon
from oracle.gm.house.reader.crafts import Shares
from oracle.gm.house.reader.evidence import meaning
from oracle.gm.house.reader.inflections import forms, split
from oracle.gm.house.reader.sentence import Sentence, label

_ALIKE, _CLEARLY = 0.33, 0.1
_PASSED_OVER = ("from", "past", "ignore", "leave", "forget", "dodge", "avoid")


def foe(sentence: Sentence, deed: Deed, intent: Intent) -> str | None:
    """The foe that is the object: in "I dodge the troll and stab a goblin", the goblin."""
    words = sentence.words
    named = []
    for at, word in enumerate(words):
        if word.among("$foe"):
            before = words[max(at - 3, 0) : at]
            passed = any(other.among(*_PASSED_OVER) for other in before)
            if intent == "challenge":
                # "Leave the troll to me" picks it, and "you take the goblins" does not.
                passed = any(other.among("you", "$ally", "from") for other in before)
            named.append((passed, word.role == "aside", at))
    if named:
        passed, _, at = min(named)
        others = [kind for kind in deed.foes if kind != words[at].name]
        # "Forget the troll, I stab the other one."
        turns_away = passed and intent == "strike" and words[at].clause < words[-1].clause
        if turns_away and len(others) == 1 and not sentence.has("$them"):
            return others[0]
        return words[at].name
    if deed.foes and sentence.has("$greatest", "$least"):
        return deed.foes[-1 if sentence.has("$greatest") else 0]
    if len(deed.foes) == 1:
        return deed.foes[0] if sentence.has("$them", "its", "his") else None
    if described := _described(sentence, deed):
        return described
    if sentence.has("one", "another", "them", "their", "em") and intent != "challenge":
        return deed.crowd or None
    return deed.in_hand or None if sentence.has("him", "his", "it", "its", "he") else None


def _described(sentence: Sentence, deed: Deed) -> str | None:
    """ "The mage" is the sorcerer, and "the dog" the hound."""
    pairs = pairwise(sentence.words)
    nouns = [meaning(word.text) for before, word in pairs if before.text in ("the", "that")]
    likeness = {
        kind: max((noun @ meaning(own) for noun in nouns for own in split(kind)), default=0)
        for kind in deed.foes
    }
    *_, second, best = sorted([0, 0, *likeness.values()])
    is_clear = best >= _ALIKE and best - second >= _CLEARLY
    return max(likeness, key=likeness.__getitem__) if is_clear else None


def ally(sentence: Sentence, deed: Deed, intent: Intent) -> str | None:
    if named := [word.name for word in sentence.words if word.among("$ally")]:
        return named[0]
    hurts = zip(sentence.words, sentence.words[1:], strict=False)
    own = any(a.text == "my" and b.among("$hurt", "$body") for a, b in hurts)
    own |= sentence.has("myself", "own", "^drink", "^gulp", "^quaff", "^swallow")
    return deed.actor if (own and intent == "heal") or sentence.has("myself") else None


def everyone(sentence: Sentence, intent: Intent, effort: Effort) -> bool:
    if intent == "aid":
        # Help that names nobody, and reads as hard, is hard for being meant for all.
        is_wide = sentence.has("$party", "all", "our") or effort == "hard"
        return is_wide and not sentence.has("$ally", "myself")
    return intent == "sweep" or sentence.has("all", "every", "both", "whole")


def item(sentence: Sentence, deed: Deed, said: Shares) -> str | None:
    """The gear that is named, or else what the deed calls for: a bow, to shoot."""

    # "My sword" is the longsword.
    arms = tuple(word.text for word in sentence.words if word.among("$blade", "$shooter"))
    is_said = cache(lambda text: sentence.has(*forms(text)))

    def score(name: str) -> float:
        texts = [word.text for word in label(name) if not lexicon.is_small(word.text)]
        named = sum(map(is_said, texts)) + any(text.endswith(arms) for text in texts)
        return named + crafts.overlap(crafts.of_item(name), said)

    best = max(deed.gear, key=score, default=None)
    return best if best and score(best) >= 0.45 else None
