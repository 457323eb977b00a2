"""Whom a deed is aimed at, and what it is done with."""

from oracle.engine.reading import Deed, Intent
from oracle.gm.house.reader import tags
from oracle.gm.house.reader.sentence import Sentence, label

_AWAY = ("from", "past", "ignore", "ignoring")


def foe(sentence: Sentence, deed: Deed) -> str | None:
    """The first foe named as an object: in "I dodge past the troll and stab a goblin", the goblin."""
    texts = [word.text for word in sentence.words]
    named = [
        (word.role == "aside", any(text in _AWAY for text in texts[max(at - 2, 0) : at]), at)
        for at, word in enumerate(sentence.words)
        if "$foe" in word.forms
    ]
    if named:
        return sentence.words[min(named)[-1]].name
    return deed.foes[0] if len(deed.foes) == 1 and sentence.has("$them", "its", "his") else None


def ally(sentence: Sentence, deed: Deed, intent: Intent) -> str | None:
    if named := [word.name for word in sentence.words if "$ally" in word.forms]:
        return named[0]
    own = sentence.has("myself", "own") or (intent == "heal" and sentence.has("my"))
    return deed.actor if own else None


def everyone(sentence: Sentence, intent: Intent) -> bool:
    if intent == "aid":
        return sentence.has("$party", "all", "our", "we") and not sentence.has("$ally")
    return intent == "sweep" or sentence.has("all", "every", "both", "whole")


def item(sentence: Sentence, deed: Deed, intent: Intent) -> str | None:
    """The gear that is named, or else what the deed calls for: a bow, to shoot."""
    said = {form for word in sentence.words if not word.name for form in word.forms}
    wanted = tags.crafts_said(sentence)

    def score(name: str) -> float:
        words = [word.text for word in label(name) if "$preposition" not in word.forms]
        named = sum(1 + (word == words[-1]) for word in words if word in said or word[:-1] in said)
        named += any(
            len(form) > 2 and word.endswith(form) for word in words for form in said & _ARMS
        )
        used = max(
            (share * wanted.get(craft, 0) for craft, share in tags.crafts_in(name).items()),
            default=0,
        )
        return named + used

    best = max(deed.gear, key=score, default=None)
    return best if best and score(best) >= 0.45 else None


_ARMS = {"sword", "bow", "axe", "hammer", "staff", "gun", "knife", "blade"}
