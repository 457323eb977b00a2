"""Whether a sentence plainly says that someone is dead, missing or locked up."""

import re

from oracle.engine.patterns import lazy_regex
from oracle.interpret.mentions import is_calling

_BESIDE = r"(?:,[^,]*,|,? who|,| the \w+| \([^)]*\))? "
_IS = r"(?:(?:has|have|had|is|are|was|were|went|gone|been|lies|found|now|still|just|\w+ly) )*"
_AFTER = lazy_regex(
    rf"{_BESIDE}(?:(?P<dead>{_IS}(?:dead|died)"
    rf"|(?:is|was|been|lies|has been|had been) {_IS}"
    r"(?:murdered|killed|slain|strangled|drowned|poisoned|stabbed|hanged|executed))"
    rf"|(?P<missing>{_IS}(?:vanished|disappeared|deserted|r[au]n (?:away|off)"
    r"|missing(?! (?:an?|the|his|her) )|nowhere to be)"
    rf"|(?:is|was|has been|had been) {_IS}"
    r"(?:kidnapped|abducted|snatched|carried off|taken (?:by|prisoner|captive|hostage)|lost)"
    r"|(?:has|had)(?:n['’]?t| not) (?:been (?:seen|heard)|come (?:home|back)|returned)"
    r"|(?:never|did not|didn['’]?t) (?:c[ao]me (?:home|back)|return(?:ed)?|arrived?)))\b"
)
_WHOSE = r"(?: (?:my|our|his|her|their|the))?(?:(?: (?!by )[a-z]+)? (?P<calling>[a-z]+),?)? $"
_BEFORE = lazy_regex(
    r"\b(?:(?P<dead>(?:murder|death|body|killing|funeral|grave|ghost|widow) of"
    r"|murdered|killed|dead|the late|(?:my|our|his|her|their) late"
    r"|bur(?:y|ied|ying)|mourn(?:s|ing)?)"
    r"|(?P<missing>disappearance of|missing|(?:my|our) lost|vanished|kidnapped|abducted"
    rf"|carried off|(?:[Nn]obody|[Nn]o one) has (?:seen|heard from))){_WHOSE}"
)
_TOOK = lazy_regex(rf"\b(?:took|taken){_WHOSE}")
_HELD = lazy_regex(
    rf"{_BESIDE}(?=is|was|has|had|lies|sits){_IS}(?:sits )?(?:arrested|imprisoned|jailed|gaoled"
    r"|locked up|under arrest|in (?:the )?(?:jail|gaol|prison|lock-up|cells|dungeon))\b"
    r"(?! (?:my|our|his|her|their|an?|the(?! (?:day|night|week|other))|[A-Z]))"
)
"""With an object after it, they are the gaoler."""
_HOLDS = lazy_regex(rf"\b(?:arrested|imprisoned|jailed|gaoled|locked up){_WHOSE}")
_UNTIL_DEATH = lazy_regex(
    r" [^,;]*\b(?:until|before) s?he (?:died|drowned|was (?:killed|murdered))"
)
_DOUBT = lazy_regex(
    r"\b(?:if|unless|whether|until|before|suppose|perhaps|maybe|nearly|almost|rumou?r\w*"
    r"|some say|thinks?|believes?|fears?|wants?|pretends?|not|never)\b[^,;]*$",
    re.IGNORECASE,
)
_UNDONE = lazy_regex(r"\bbut\b.*\b(?:back|returned|found|survived|lived|alive|home)\b")


def of(before: str, after: str) -> tuple[str, ...]:
    """The state, if any, of whoever is named between these two parts of a sentence."""
    if _DOUBT.search(before) or _UNDONE.search(after):
        return ()
    if _HELD.match(after) or (not after.startswith(("'", "’")) and _of_them(_HOLDS.search(before))):
        return ("captive",)
    if _UNTIL_DEATH.match(after):
        return ("dead",)
    told = _AFTER.match(after)
    if not (told or after.startswith(("'", "’"))):
        told = _of_them(_BEFORE.search(before))
    if told:
        return ("dead",) if told["dead"] else ("missing",)
    is_taken = re.match(r"[.!]|$| (?:away|prisoner|hostage)", after)
    return ("missing",) if is_taken and _of_them(_TOOK.search(before)) else ()


def _of_them(found: re.Match[str] | None) -> re.Match[str] | None:
    """ "Killed my brother Tom" is said of Tom, and "killed the sheep of Tom" is not."""
    calling = found["calling"] if found else ""
    return found if not calling or calling == "friend" or is_calling(calling) else None
