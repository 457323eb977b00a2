"""Whether dice in a table's row count something, as in `2d6 rats`, or describe an effect.

A count is rolled as the row is drawn. An effect, as in `Sword (1d8 damage)`, is for later.
"""

import re

_HARM = r"damage|dmg|dam\b|hp|hit ?points?|hit protection|hit dice|hd|to[- ]hit"
# These are effects only where no noun follows: `1d6 fire`, but not `1d6 fire beetles`.
_TRAIT = (
    r"healing|health|harm|wounds?|stress|strain|fatigue|sanity|san|stamina|mana|force|armou?r"
    r"|str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?"
    r"|wil(?:l|lpower)?|acid|bludgeoning|cold|fire|lightning|necrotic|piercing|poison|psychic"
    r"|radiant|slashing|thunder|blast|bonus|penalty"
)
_NO_NOUN = (
    r"(?= ?(?:$|[^\w\s])| (?:to|on|of|from|per|each|every|if|when|unless|for|in|at|and|or|with"
    r"|against|vs|instead|until)\b)"
)
_NO_PLURAL = r"(?:(?:bonus|\w+ous|[\w-]*[^\Ws]) )"
_EFFECT_AFTER = re.compile(
    rf"\)? ?(?:points? of )?(?:{_NO_PLURAL}{{0,2}}(?:{_HARM})\b|(?:{_TRAIT}){_NO_NOUN})"
    r"|\)? ?(?:\w+ ){0,2}(?:(?:per|each|every|a) |/ ?)(?:round|turn|hit|use|level)\b"
    r"|\)? (?:\w+ ){0,2}(?:daily|(?:each|every) (?:day|dawn|night))\b"
    r"| (?:usage|weapon|attack|die|check|roll|save)\b",
    re.IGNORECASE,
)
_EFFECT_LABEL = re.compile(
    rf"\b(?:{_HARM}|attacks?|atk|usage|usage die|ud)(?: die| dice)?(?: ?[:=(]| of| is)? ?$",
    re.IGNORECASE,
)
_EFFECT_VERB = re.compile(
    r"(?:\b(?:deal|do(?:e|ing)?|inflict|tak(?:e|ing)|suffer|heal|cure|restor(?:e|ing)|regain"
    r"|recover|los(?:e|ing)|drain|add|subtract|reduce[\w ]{0,30} by|(?:hit|heal|burn)s? for"
    r"|bite|claw|sting)(?:s|ing)?:?(?: an?)?(?: extra| additional| another)? \+?)$",
    re.IGNORECASE,
)
_BONUS = re.compile(r"(?:^|[\s(])\+$")
_BRACKETED = re.compile(r"(\w+)\W{0,3} ?\($")
_PLURAL = re.compile(r"\w+[^su]s|\w*(?:men|folk)|mice|geese|oxen|children|people", re.IGNORECASE)
_ARMS = re.compile(r"claws|fangs|fists|horns|jaws|knuckles|talons|tusks", re.IGNORECASE)


def is_effect(before: str, after: str) -> bool:
    """`before` and `after` are the row's text on each side of the dice."""
    if _EFFECT_AFTER.match(after):
        return True
    if not re.match(_NO_NOUN, after):
        return False  # They count whatever is named next.
    if _EFFECT_LABEL.search(before) or _EFFECT_VERB.search(before) or _BONUS.search(before):
        return True
    # `Wolves (2d6)` is a count, and `Dagger (d6)` is not.
    thing = _BRACKETED.search(before)
    return bool(thing and (_ARMS.fullmatch(thing[1]) or not _PLURAL.fullmatch(thing[1])))
