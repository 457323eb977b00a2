"""The house GM's sense of what a character could fight a foe with."""

import re
from collections.abc import Iterable

from oracle.engine.patterns import lazy_regex
from oracle.rulesets.fighting_dice.rulebook import FoeKind, Nature, Rulebook
from oracle.rulesets.fighting_dice.state import BROKEN, Hero

_BARE_HANDED = re.compile(r"\b(bare.?hand|unarmed strike|punch|fists?\b|head.?butt|slap|wrestl)")
_CUTS = lazy_regex(r"\b(?:slash|stab|hack|cleave|slice|behead|skewer|impale|cut)(?:e?s)?\b")
_TAKES_UP = lazy_regex(r"\bwith an? |\b(?:snatch|grab|seize|pick)(?:e?s)? (?:up )?(?:an?|the) ")
_ARMED = lazy_regex(
    r"\b(?:my|his|her) (?:sword|blade|weapon)\b|\b(?:attack|lunge|thrust|swing at)"
    r"|^(?:\w+ )?(?:strike|hit|kill|fight|charge)s? (?:\w+ ){0,2}\w+\W*$"
)


def mentions(text: str, words: Iterable[str]) -> str | None:
    """The first of `words` in `text`: "silver" is in "silvered", "sword" in "longsword"."""
    text = text.lower()
    for word in words:
        start = "" if len(word) > 4 else r"\b"
        if re.search(rf"{start}{re.escape(word.lower())}(?:s|es|ed|en|y)?\b", text):
            return word
    return None


def nature_of(book: Rulebook, name: str) -> Nature:
    natures = book.means.natures
    return next((nature for nature in natures if mentions(name, natures[nature])), "mundane")


def weaknesses(book: Rulebook, name: str, kind: FoeKind) -> list[str]:
    """What harms an uncanny foe: what its entry says, else what its name suggests; and magic."""
    guessed = [w for bane in book.means.banes if mentions(name, bane.foes) for w in bane.weak_to]
    return [*(kind.weak_to or guessed), *book.means.magic]


def weapons(book: Rulebook, hero: Hero) -> list[str]:
    """Sheets list the main weapon first, so a first item that we do not know is taken for one."""
    first = hero.gear[:1] if hero.potential != "iron fist" else []
    return [
        item
        for item in hero.gear
        if not item.endswith(BROKEN)
        and (
            mentions(item, book.means.arms)
            or (item in first and not mentions(item, book.means.makeshift))
        )
    ]


def against(
    book: Rulebook, hero: Hero, name: str, kind: FoeKind, text: str = "", item: str | None = None
) -> tuple[bool, str | None]:
    """Whether `hero` is equipped, and with what. `item` is the gear that `text` names."""
    if kind.nature == "uncanny":
        return _against_uncanny(book, hero, weaknesses(book, name, kind), text, item)
    arms = weapons(book, hero)
    is_shot = re.search(r"(?i)\b(?:shoot|fire|loose|arrow|bolt)", text)
    if item and item in arms:
        return True, item if mentions(text, item.split()) or _is_armed(text) or is_shot else None
    # In "I swing on my rope and slash it", the rope is not what cuts.
    is_drawn = not item or (_CUTS.search(text.lower()) and not _is_with(text, item))
    if arms and is_drawn and not _BARE_HANDED.search(text.lower()):
        return True, arms[0] if _is_armed(text) else None
    armored = kind.armored or mentions(name, book.means.armored)
    return not armored and kind.hd <= book.means.makeshift_up_to, item


def _is_with(text: str, item: str) -> bool:
    return bool(mentions(text.lower().partition(" with ")[2], item.split()[-1:]))


def _is_armed(text: str) -> bool:
    """The sword on the sheet is what strikes only if the words say so, or say nothing else."""
    if _TAKES_UP.search(text.lower()):
        return False
    return not text or bool(_CUTS.search(text.lower()) or _ARMED.search(text.lower()))


def _against_uncanny(
    book: Rulebook, hero: Hero, banes: list[str], text: str, item: str | None
) -> tuple[bool, str | None]:
    fit = [each for each in hero.gear if not each.endswith(BROKEN) and mentions(each, banes)]
    if item in fit:
        return True, item
    if named := next((each for each in fit if mentions(text, _shared(each, banes))), None):
        return True, named
    # Water or sand can be found. Silver must be carried.
    if mentions(text, (bane for bane in banes if bane in book.means.at_hand)):
        return True, item
    if fit and not item and not _BARE_HANDED.search(text.lower()):
        return True, fit[0]
    return False, item


def _shared(item: str, banes: list[str]) -> list[str]:
    return [bane for bane in banes if mentions(item, [bane])]
