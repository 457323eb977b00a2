"""Words that matter under these rules, and that the shared reader does not tell apart."""

import re

BAITS = re.compile(
    r"\b(lure|taunt|goad|bait|provoke|insult|mock|jeer|distract|attention|challenge|dare)"
    r"|\b(draw|lead)s? .{0,30}\b(off|away)\b",
    re.IGNORECASE,
)
ENDS_IT = re.compile(
    r"\b(truce|peace|surrender|yield|quit|parley|bargain|deal|bribe|spare|mercy|leave|go home"
    r"|let(s)? (us|me)|stand down|back (off|down)|call (it|them) off|give up|in (return|exchange)"
    r"|flee|away|off|begone|one more|stop)\b",
    re.IGNORECASE,
)
GETS_AWAY = re.compile(r"\b(flee|escape|run|bolt|retreat|get (out|away))", re.IGNORECASE)
TWO_DEEDS = re.compile(r",|\b(and|then|to|so)\b", re.IGNORECASE)
_ALIKE = 0.6


def alike(one: str, other: str) -> bool:
    """Whether two actions are the same trick."""
    ours, theirs = (set(re.findall(r"\w{4,}", text.lower())) for text in (one, other))
    return bool(ours and theirs) and len(ours & theirs) >= _ALIKE * min(len(ours), len(theirs))
