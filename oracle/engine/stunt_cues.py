"""Words that say what a stunt is after, whatever blow or throw it is done with."""

from oracle.engine.patterns import lazy_regex

_WHOM = r"(?:him|her|them|it|(?:[\w-]+ ){0,3}?[\w-]+)"
_ARMS = (
    r"(?:weapon|\w*sword|blade|knife|dagger|axe|club|mace|spear|\w*bow|sabre|cutlass|wand|staff"
    r"|gun|pistol|rifle|blaster)s?"
)
_SOMEONE = r"(?:him|her|them|(?:the|an?|one) (?:[\w-]+ ){0,2}?[\w-]+)"
_CAPTURES = lazy_regex(
    r"(?i)\b(?:truss(?:es)?|hog-?ties?|manacles?|shackles?|handcuffs?|subdues?|captures?) "
    r"(?:up )?(?:him|her|them|it|the|an?|one|(?-i:[A-Z]\w+))\b(?!.{0,20}attention)"
    r"|\b(?:ties?|binds?) (?:him|her|them) (?:to|hand)\b|\bties? up (?:the|an?|one)\b"
    rf"|\bties? {_SOMEONE} up\b|\b(?:rolls?|bundles?) {_WHOM} up in\b|\bsits? on (?:him|her)\b"
    rf"|\btakes? {_WHOM} (?:prisoner|captive|alive)\b"
)
DRAWS_BLOOD = lazy_regex(
    r"(?i)\b(?:stab|slash|hack|kill|behead|skewer|impale|slit)(?:e?s)?\b|\bruns? \w+ through\b"
)
DISARMS = lazy_regex(
    rf"(?i)\bdisarms?\b|\b(?:flick|knock|twist|kick|wrench|strike|shoot|bat|whip|hook|slap)s? "
    rf"(?:\S+ ){{1,3}}{_ARMS} (?:aside|away|(?:from|out of) (?:\S+ ){{1,2}}(?:hand|grip|grasp|fi))"
    rf"|\bsends? (?:\S+ ){{1,2}}{_ARMS} (?:flying|spinning|skittering)"
)
DRIVES_BACK = lazy_regex(
    r"(?i)\bat bay\b|\b(?:torch|brand|lantern|chair|stool|broom|pole|ladder)\b.{0,60}"
    r"\b(?:back(?:s|ing)? (?:it|him|her|them) (?:toward|off|up|away)"
    r"|(?:driv|forc|keep|hold|ward|fend)\w* (?:it|him|her|them) (?:back|off|away))"
)
TRIPLINE = lazy_regex(
    r"(?i)\b(?:rope|line|wire|chain|cord|cable)\b.{0,50}\b(?:taut|tight)\b.{0,30}"
    r"\b(?:shin|ankle|leg|knee|path|doorway)s?\b|\btrip-?(?:line|wire)"
    r"|\b(?:stretch|string)(?:e?s)? (?:\w+ ){1,2}(?:rope|line|wire|chain|cord|cable) across\b"
)
BARRIER = lazy_regex(
    rf"(?i)\b(?:cannot|can['’]t|won['’]t|dare not) (?:cross|pass)\b|\bwalls? {_WHOM} off\b"
    r"|\b(?:line|ring|circle) of (?:salt|chalk|iron|ash)\b|\bas a (?:barrier|barricade)\b"
)
UNDERFOOT = lazy_regex(
    r"(?i)\bcaltrops?\b|\b(?:scatter|strew|spread|spill)s? .{0,40}"
    r"\b(?:(?:across|over|on) the (?:floor|ground|deck|steps|stairs?)|underfoot|in their path)"
)
LURES = lazy_regex(
    r"(?i)\b(?:lure|bait|goad|taunt|tempt|entice)(?:s|ing)?\b"
    r"|\b(?:lead|draw)s? (?:him|it|them|(?:the|an?|one) \w+) (?:on|into|over|off|down|toward)"
)
STICKS = lazy_regex(
    r"(?i)\b(?:wedges|jams|traps|tangles) (?:it|him|her)self|\bgets? (?:stuck|wedged)\b"
)
FEIGNS = lazy_regex(r"(?i)\bas (?:if|though) to\b|\b(?:pretend|feign)(?:s|ing)?\b")
REBUKES = lazy_regex(r"(?i)\b(?:command|order|rebuke|banish|turn)(?:e?s)? the (?:un)?dead\b")


def is_a_capture(text: str) -> bool:
    return bool(_CAPTURES.search(text)) and not DRAWS_BLOOD.search(text)
