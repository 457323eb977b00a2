"""Deeds that only the player may give a character, and deeds that the dead cannot do."""

import re

from oracle.gm.check.clauses import MARK
from oracle.gm.check.vocabulary import verbs

SPEECH = verbs(
    "say ask reply answer whisper mutter shout yell call cry tell speak growl snap add declare "
    "exclaim murmur hiss respond insist warn"
)
_LEAD = rf"{MARK}(?: (?:\w+ly|then|now|also|both|all))* "
_ATTACK = "attack stab shoot strike punch kill slash fight hit charge"
_OPENING = r"(?:lane|path|gap|way|space|wound|gash|cut)\b"
# A clause is cut at a negative, so "pays no attention" ends in a space.
_NO_TRADE = (
    rf"(?:for (?:it|that|{MARK})|dearly|the price|(?:little |close )?(?:attention|heed|mind)|"
    r"(?:\S+ ){0,2}(?:time|moment|glance|look))\b"
)

# What the prose has a character do, and the words of the player or the engine that allow it.
_CHOICES = tuple(
    (re.compile(_LEAD + f"(?:{deed})"), re.compile(rf"\b{verbs(allowed_by)}"))
    for deed, allowed_by in (
        (verbs("decide choose resolve"), "decide choose resolve"),
        (verbs("agree accept promise vow swear"), "agree accept promise vow swear offer deal"),
        (verbs("confess apologize apologise forgive kiss"), "confess apologize forgive kiss sorry"),
        (
            rf"{verbs('surrender')}|{verbs('give')} up|{verbs('throw lay')} down",
            "surrender yield give drop lay throw capture",
        ),
        (
            rf"{verbs('open unlock')} (?!{MARK}'s|fire\b|(?:up )?an? (?:\w+ )?{_OPENING})|"
            rf"{verbs('push pull swing throw kick')} (?:\S+ ){{0,3}}(?:open|door down)",
            "open unlock pick force pry break kick bash search enter push pull loot rummage go",
        ),
        (
            rf"{verbs('enter')}|{verbs('step walk go head')} "
            rf"(?:inside(?!.* (?:reach|guard|swing)\b)|through the door|in$)",
            "enter go walk step arrive reach travel head sneak follow come move explore delve run",
        ),
        (
            rf"{verbs('flee')}|{verbs('run walk')} (?:away|off)|{verbs('leave')}(?:$| the)|"
            rf"{verbs('set')} (?:off|out)",
            "flee run leave retreat withdraw escape go get travel walk head back",
        ),
        (
            rf"{verbs('pocket steal buy sell pay')}(?! $| {_NO_TRADE})|{verbs('hand')} over",
            "pocket steal buy sell pay take give hand find grab loot bribe offer get gain pick",
        ),
        (
            verbs("drink eat swallow") + " (?:the|a|it|from)",
            "drink eat swallow taste sip rest camp",
        ),
    )
)
_VIOLENCE = re.compile(_LEAD + verbs(_ATTACK) + rf" (?:the )?{MARK}")
_LIVING = re.compile(
    _LEAD
    + rf"(?:{SPEECH}|"
    + verbs(
        f"{_ATTACK} stand rise walk run step move nod smile grin laugh shrug look watch turn swing "
        "draw raise grab reach throw fire cast leap jump dodge parry lunge rush follow join help "
        "take give hand point wave listen cheer sigh pull push open climb sit get wipe glance "
        "ready roar snarl advance keep cover loose nock gesture lean approach lead search scan "
    )
    + ")"
)
_INERT = verbs(
    "lie fall remain rest slump bleed die stay sprawl sink hang float drift collapse crumple seem "
    "drop slide weigh groan moan breathe twitch sleep need deserve haunt"
)
_PRESENT = re.compile(_LEAD + rf"(?!{_INERT}|(?:is|was|has|does|as|his|its|always)\b)[a-z]+s\b")
_VENTURE = re.compile(
    _LEAD + verbs("swim climb jump dive dart sneak creep search pick force smash cast shoot charge")
)
# "King Aldous I" and "a gold mine" are nobody's voice.
_FIRST_PERSON = re.compile(
    r"(?:^\W*|[,:;] |\b(?:and|but|as|when|while) )i(?: [a-z]|'[a-z])|\bmy \w"
)
_MENACE = verbs(
    f"{_ATTACK} appear emerge burst leap lunge rush swing join arrive step lumber bite claw roar "
    "snarl advance block surround close pour swarm come spring grab"
)


def decides(clause: str, allowed: str, *, fighting: bool) -> bool:
    """Whether `clause` has its subject make a choice that `allowed` does not speak of."""
    if not fighting and _VIOLENCE.search(clause) and not re.search(verbs(_ATTACK), allowed):
        return True
    return any(deed.search(clause) and not allows.search(allowed) for deed, allows in _CHOICES)


def impersonates(told: str) -> bool:
    """Whether the narrator's own words are in the first person, and so a character's."""
    return bool(_FIRST_PERSON.search(told))


def ventures(clause: str) -> bool:
    """Whether the subject does more than a companion who looks on may do."""
    return bool(_VENTURE.search(clause))


def acts(clause: str) -> bool:
    return bool(_LIVING.search(clause))


def does_anything(clause: str) -> bool:
    """Whether the subject does, in the present tense, more than a body can."""
    return bool(_PRESENT.search(clause))


def menaces(clause: str) -> bool:
    return bool(re.search(_LEAD + _MENACE, clause))
