"""Finding who a clause says is killed or wounded."""

import re
from collections.abc import Iterator

from oracle.gm.check.clauses import MARK
from oracle.gm.check.vocabulary import BODY, verbs

_WHO = rf"(?P<who>{MARK})"
_WORD = r"(?:(?!at\b|to\b|towards?\b|near\b|past\b|beside\b|by\b|of\b|for\b|with\b)[a-z0-9-]+ )"
_OBJECT = rf"(?:(?:one|two|three|each|both|all|several|some|last) of )?{_WORD}{{0,3}}?{_WHO}"
_VICTIM = rf"{_OBJECT}(?!'s(?! (?:\w+ )?{BODY}\b))"
_THEN = rf"{_WHO}(?: (?:\w+ly|now|soon|all|both|too|also|just|has|have|had))* "
_IS = rf"{_WHO}(?:'s|'re| is| are| was| were| gets?| got| ha[sd] been| have been)?(?: \w+ly| now)? "
_FINITE = r"(?<!\bto )(?<!\bthe )(?<!\ba )(?<!'s )\b"
_FLOOR = r"(?: (?:to|on|onto|in|into) (?:the|a) (?:\w+ )?\w+)?"
_WOUND = r"(?:wounds?|gash|cut|injury|injuries|bruise|burns?)"


def _any_of(*patterns: str) -> tuple[re.Pattern[str], ...]:
    return tuple(map(re.compile, patterns))


_DEATHS = _any_of(
    _THEN + rf"(?:{verbs('die perish expire succumb')}|dying\b)",
    _THEN + verbs("breathe draw") + rf" (?:{MARK}'s|\w+) (?:last|final)\b",
    _THEN + rf"{verbs('fall drop lie slump collapse go crumple topple sink')}{_FLOOR} "
    r"(?:\w+ )?(?:dead|lifeless|unconscious|senseless|limp|for good|in a heap)\b",
    _THEN + rf"(?:{verbs('bleed pass black')} out|{verbs('bleed burn')} to death|moves? no more)",
    _IS + r"(?:dead|slain|killed|lifeless|unconscious|felled|cut down|struck down|beheaded|"
    r"defeated|vanquished|destroyed|no more|knocked out)\b(?! (?:set|tired|last|ahead|cent))",
    rf"{_FINITE}{verbs('kill slay behead decapitate dispatch vanquish slaughter defeat')} "
    + _VICTIM,
    rf"{_FINITE}(?:fells|felled|felling|finishes|finishing) {_VICTIM}",
    rf"{_FINITE}{verbs('cut strike bring finish mow gun')} (?:down|off) {_VICTIM}",
    rf"{_FINITE}{verbs('cut strike cleave knock finish')} {_OBJECT} (?:down|dead|in two|out|off)\b",
    rf"{verbs('sever')} {_OBJECT}'s head",
    rf"{verbs('end')} {_OBJECT}'s life",
    rf"{_WHO}'s (?:\w+ )?(?:corpse|lifeless|dead body|carcass|death throes|last breath|dying)",
    rf"{_WHO}'s (?:severed head|head (?:rolls|tumbles|flies) (?:across|off|away|to the))",
    rf"(?:life (?:leaves|drains from|fades from)|death (?:takes|claims)) {_OBJECT}",
    rf"(?:killing|fatal|mortal) (?:blow|wound|strike) (?:to|on|against) {_OBJECT}",
)
# Going down is a death in a fight, and a stumble anywhere else.
_FALLS = _any_of(
    _THEN
    + rf"{verbs('fall collapse crumple topple')}(?:$| (?:to|onto) the (?:\w+ )?(?:ground|floor))",
    _THEN + rf"(?:{verbs('go')} down$|{verbs('lie')} (?:still|motionless)|{verbs('keel')} over)",
)
_WOUNDS = _any_of(
    rf"{_FINITE}{verbs('wound injure hurt stab slash gash maul gore bite pierce impale skewer')} "
    + _VICTIM,
    rf"{_FINITE}{verbs('scorch sear burn engulf crush slice graze maim sever')} {_VICTIM}",
    rf"{_FINITE}{verbs('sink bite tear rip slice cut plunge bury lodge dig')} (?:\S+ ){{0,3}}?"
    rf"(?:into|through|in|across|open) {_OBJECT}'s (?:\w+ )?{BODY}\b",
    rf"{_FINITE}{verbs('sink bite tear rip slice plunge')} (?:deep )?into {_VICTIM}",
    rf"{_FINITE}{verbs('catch take')} {_OBJECT} (?:\w+ )?(?:in|across|under) the {BODY}\b",
    rf"{_FINITE}{verbs('break shatter snap find')} {_OBJECT}'s "
    r"(?:arm|leg|ribs?|jaw|skull|neck|throat|calf|thigh|heart)\b",
    rf"{_FINITE}{verbs('throw slam hurl smash')} {_OBJECT} (?:against|into|across)\b",
    rf"{_FINITE}{verbs('rip tear bite hack lop')} off {_VICTIM}",
    rf"{_FINITE}{verbs('run')} {_OBJECT} through\b",
    _IS + r"(?:stabbed|slashed|bitten|pierced|impaled|gored|mauled|burned|burnt|scorched)\b",
    _THEN + rf"{verbs('take suffer receive')} {_WORD}{{0,3}}?(?:{_WOUND}|damage)\b",
    _THEN + rf"{verbs('lose')} (?:an?|{MARK}'s) (?:\w+ )?(?:arm|leg|hand|eye|finger)\b",
    _THEN + rf"{verbs('break twist sprain cut')} {MARK}'s (?:\w+ )?(?:arm|leg|ankle|wrist|hand)\b",
)
_HITS = _any_of(
    rf"{_FINITE}{verbs('hit strike')} {_VICTIM}(?! as\b| like\b)",
    rf"{verbs('land')} {_WORD}{{0,3}}?(?:blows?|hits?|strikes?) (?:on|to|against) {_VICTIM}",
    rf"{_FINITE}{verbs('thud slam smash crash punch')} into {_VICTIM}",
    rf"{_FINITE}{verbs('connect')} with {_VICTIM}",
)
_SCARS = _any_of(
    _THEN + rf"(?:is |are )?{verbs('bleed')}",
    _THEN + rf"{verbs('howl scream cry roar shriek writhe')} (?:out )?(?:in|with) (?:pain|agony)",
    r"(?<!makes )(?<!make )(?<!made )(?<!making )"
    + _IS
    + r"(?:wounded|injured|hurt|bloodied|maimed)\b",
    rf"{_WHO}'s (?:\w+ )?(?:wounds?|injury|injuries|gash)\b",
    rf"\b(?:arrow|bolt|blade|knife|dagger|spear|bullet) (?:\w+ )?(?:in|from) "
    rf"{_OBJECT}'s {BODY}\b",
    rf"\b(?:wounded|injured|bleeding) {_WHO}",
    rf"\b(?:blood|{_WOUND}) (?:\w+ ){{0,2}}(?:from|down|on|in|across) "
    rf"{_OBJECT}'s (?:\w+ )?{BODY}\b",
)
_UNHARMED = _any_of(
    rf"^{_WHO} (?:(?:through|of|from) {MARK} |(?!{MARK})\S+ ){{0,6}}?"
    r"(?:without (?:so much as )?an? (?:scratch|mark|wound)|"
    r"un(?:harmed|hurt|scathed|touched|injured|wounded)\b|(?:takes?|suffers?) no (?:harm|hurt))",
    rf"{verbs('leave')} {_WHO} un(?:harmed|hurt|scathed|touched)\b",
    rf"(?:not|never) a (?:scratch|mark) on {_WHO}",
)

_LANDS = re.compile(
    rf"{verbs('strike')} (?:true|home)|(?:is|flies) true|"
    rf"{verbs('find')} \S+ mark|{verbs('draw')} blood"
)


def lands(text: str) -> bool:
    """Whether a blow lands, on nobody in particular."""
    return bool(_LANDS.search(text))


def _found(patterns: tuple[re.Pattern[str], ...], text: str) -> Iterator[str]:
    if "§" in text:
        for pattern in patterns:
            yield from (found["who"] for found in pattern.finditer(text) if found["who"])


def killed(text: str) -> Iterator[str]:
    return _found(_DEATHS, text)


def fallen(text: str) -> Iterator[str]:
    return _found(_FALLS, text)


def wounded(text: str) -> Iterator[str]:
    """Those who take a new wound."""
    return _found(_WOUNDS, text)


def hit(text: str) -> Iterator[str]:
    """Those on whom a blow lands, which armor may yet turn."""
    return _found(_HITS, text)


def unharmed(text: str) -> Iterator[str]:
    """Those who are said to have come to no harm."""
    denied = re.search(r"(?:\bnot|n't|\bhardly|\bfar from) (?:\w+ ){0,3}?un[a-z]+(?:ed|t)\b", text)
    return _found(_UNHARMED, "" if denied else text)


def scarred(text: str) -> Iterator[str]:
    """Those who show a wound, new or old."""
    return _found(_SCARS, text)
