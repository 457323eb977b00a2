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
    r"(?i)\bdisarms?\b|\b(?:from|out of) (?:his|her|its|their|(?:\w+ ){0,2}\w+['’]s?) "
    r"(?:hands?|grip|grasp|fist|fingers|paw)\b"
    rf"|(?:['’]s|\bhis|\bits|\btheir) {_ARMS} (?:aside|away|flying|spinning|skittering)"
)
SETS_ALIGHT = lazy_regex(
    r"(?i)\bsets? (?:them|him|her) (?:on fire|alight|ablaze)\b"
    r"|\b(?:pour|splash|throw|fling|smash|empt|dump|spray|spit)\w* .*\b(?:over|on|onto|at) .*"
    r"\b(?:and|then) (?:strikes? a (?:spark|match|light)|(?:light|ignite|torche?)s? (?:it|them))\b",
)
"""Fire is put to the foes themselves."""
BARRIER = lazy_regex(
    rf"(?i)\b(?:cannot|can['’]t|won['’]t|dare not) (?:cross|pass)\b|\bwalls? {_WHOM} off\b"
    r"|\b(?:line|ring|circle) of (?:salt|chalk|iron|ash)\b"
    r"|\bas a (?:barrier|barricade)\b|\b(?:line|wall) of (?:fire|flames?)\b"
)
THREATENS = lazy_regex(r"(?i)\b(?:back off|or else|or (?:I|we|you)\b|unless (?:they|you|he|she)\b)")
FEIGNS = lazy_regex(r"(?i)\bas (?:if|though) to\b|\b(?:pretend|feign|fake)(?:s|ing)?\b")


def is_a_capture(text: str) -> bool:
    return bool(_CAPTURES.search(text)) and not DRAWS_BLOOD.search(text)
