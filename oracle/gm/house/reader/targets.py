"""Whom a deed is aimed at, and what it is done with."""

from functools import cache

from oracle.engine.reading import Deed, Intent
from oracle.gm.house.reader import crafts, lexicon
from oracle.gm.house.reader.crafts import Shares
from oracle.gm.house.reader.inflections import forms
from oracle.gm.house.reader.sentence import Sentence, label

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
    return deed.foes[0] if len(deed.foes) == 1 and sentence.has("$them", "its", "his") else None


def ally(sentence: Sentence, deed: Deed, intent: Intent) -> str | None:
    if named := [word.name for word in sentence.words if word.among("$ally")]:
        return named[0]
    hurts = zip(sentence.words, sentence.words[1:], strict=False)
    own = any(a.text == "my" and b.among("$hurt", "$body") for a, b in hurts)
    own |= sentence.has("myself", "own", "^drink", "^gulp", "^quaff", "^swallow")
    return deed.actor if (own and intent == "heal") or sentence.has("myself") else None


def everyone(sentence: Sentence, intent: Intent) -> bool:
    if intent == "aid":
        return sentence.has("$party", "all", "our") and not sentence.has("$ally")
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
