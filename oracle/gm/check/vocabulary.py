"""The English that the check understands, as pieces of regular expressions."""

import re

from oracle.engine.stemming import stem

_IRREGULAR = {
    "fall": "fell fallen", "slay": "slew slain", "strike": "struck", "bite": "bit bitten",
    "tear": "tore torn", "catch": "caught", "sink": "sank", "bleed": "bled", "flee": "fled",
    "run": "ran", "say": "said", "speak": "spoke", "tell": "told", "take": "took", "go": "went",
    "give": "gave", "drink": "drank", "eat": "ate", "pay": "paid", "leave": "left", "lie": "lay",
    "choose": "chose", "swear": "swore", "find": "found", "break": "broke", "swing": "swung",
    "steal": "stole", "rise": "rose", "stand": "stood", "draw": "drew", "throw": "threw",
    "shoot": "shot", "make": "made", "see": "saw", "hear": "heard", "buy": "bought",
    "creep": "crept", "drive": "drove", "bring": "brought", "hold": "held", "lose": "lost",
}  # fmt: skip
_FILLER = re.compile(
    r"the|and|but|for|with|that|this|they|them|their|his|her|its|was|were|are|has|had|have|who|"
    r"which|what|from|into|not|you|your|she|him|there|any|does|did|can|will|been|still|all|one|"
    r"our|out|some|really|here|about|than|then|when"
)
_UNSPACED = re.compile(r"[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]+")


def verbs(words: str) -> str:
    """ "kill slay" as a pattern for kills, killed, killing, slew and the rest."""
    forms = []
    for verb in words.split():
        root = verb.removesuffix("e")
        forms += [verb, f"{verb}e?s", f"{root}{root[-1]}?(?:ed|ing)"]
        forms += _IRREGULAR.get(verb, "").split()
        if verb.endswith("y"):
            forms.append(f"{verb[:-1]}ie[sd]")
    return rf"(?:{'|'.join(forms)})\b"


def stems(text: str) -> set[str]:
    """The words that carry meaning, cut short so that "drowned" meets "drowning"."""
    text = text.casefold()
    pairs = {run[at : at + 2] for run in _UNSPACED.findall(text) for at in range(len(run) - 1)}
    words = re.findall(r"[^\W\d_]{3,}", _UNSPACED.sub(" ", text))
    # Six letters, so that "smuggler" meets "smuggling" too.
    return pairs | {stem(word)[:6] for word in words if not _FILLER.fullmatch(word)}


NEGATION = r"\b(?:not|never|no|nobody|none|nothing|neither|nor|without|cannot)\b|n't\b"
# What follows one of these in a clause is denied, feared or intended, not reported.
UNREAL = (
    rf"{NEGATION}|'ll\b|\b(?:would|could|might|will|shall|may|must|should|can|nearly|almost|"
    r"narrowly|about to|ready to|meant|instead of|rather than|short of|half|"
    rf"{verbs('try attempt threaten hope want fail fear intend aim pretend imagine wish seem')})\b"
)
SUPPOSING = r"\b(?:if|unless|whether|as though|lest|in case|on a? ?(?:failure|success|miss))\b"
HISTORY = (
    r"\b(?:ago|once|years|centuries|ancient|used to|legends?|tales?|rumou?rs?|they say|"
    r"remembers?|recalls?|last (?:night|week|month|year|winter|spring|summer|autumn))\b"
)
CONTRAST = r"\b(?:but|until|only to|yet|however|though|before|when)\b"
SETBACK = (
    rf"{NEGATION}|\b(?:too|wide|short|instead|vain|stuck|alarm|wrong|harmless\w*|off)\b|\b(?:"
    + verbs(
        "fail miss slip fall trip stumble snap jam refuse hold lose spot catch dodge duck parry"
    )
    + ")"
)

_NUMERAL = (
    r"(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|dozen|hundred|thousand|"
    r"(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)\b"
)
SPELLED = (
    rf"half a dozen|a score(?= of)|"
    rf"{_NUMERAL}(?:(?:[ -]|(?:(?<=hundred)|(?<=thousand)) and ){_NUMERAL}){{0,6}}"
)
"""Where a number is written in words. `amounts.amount` says what it comes to."""
NUMBER = rf"(?<![\w§])(?:\d[\d,.]*(?<![,.])|{SPELLED})\b"

BODY = (
    r"(?:head|skull|face|jaw|cheek|eyes?|throat|neck|shoulder|arms?|forearm|hand|wrist|chest|ribs?|"
    r"side|flank|back|belly|gut|stomach|heart|hip|thigh|legs?|knee|calf|ankle|foot|flesh|skin|hide)"
)
WHOLE_PARTY = r"(?<=the )(?:party|adventurers|heroes|companions)|^everyone"
# Foes that a model is apt to bring in, whatever the bestiary holds.
MONSTERS = (
    "dragon", "orc", "goblin", "troll", "ogre", "skeleton", "zombie", "ghoul", "demon", "kobold",
    "vampire", "wraith", "minotaur", "werewolf", "bandit", "assassin",
)  # fmt: skip
ANY_FOE = r"creatures?|beasts?|monsters?|brutes?|foes?|enemy|enemies|attackers?|opponents?"
