"""What stands round a line's words: a sign, a character's name, or the odds."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

from oracle.engine.errors import Refusal
from oracle.engine.names import find, hint
from oracle.engine.patterns import lazy_regex
from oracle.engine.world import AnyWorld
from oracle.story.questions import odds_named

QUOTED = lazy_regex(r'["“«][^"“”»]*["”»]?|^[\'‘].*[\'’](?!\w)')
BEFORE_A_CALL = r"(?:(?i:all right|alright|ok|okay|now|look|listen|so|well|hey|come on),? )?"
_JOINING = lazy_regex(
    r"^(?:[\s,;.—–-]|(?:and|but(?: first)?|then|so|while|meanwhile|after(?: that|wards)|before"
    r" that|ok|okay|also|finally)\b)+",
    re.IGNORECASE,
)
_OWN_SUBJECT = lazy_regex(r"\b(?:i|we|he|she|they|let['’]?s)\b|^[\"“*]", re.IGNORECASE)


class Framed(NamedTuple):
    text: str
    sign: str = ""
    """`>`, `?` or `@`, by which the player said what kind of line it is."""
    who: str = ""
    odds: str | None = None


def unframe(tables: Mapping[str, Any], world: AnyWorld, line: str) -> Framed:
    sign = line[0] if line[0] in ">?@" else ""
    if sign and not (line := line[1:].strip()):
        raise Refusal("Write something after the sign.")
    if sign == ">":
        return Framed(line, sign)
    if not (sign or re.search(r"[^.,;:!\s-]", line)):
        raise Refusal("That line has no words. Say what someone tries, or /help.")
    bracket = re.search(r" ?[(\[]([^()\[\]]{1,30})[)\]]\W*$", line)
    if bracket and bracket.start() and (odds := odds_named(tables, bracket[1])):
        return Framed(line[: bracket.start()], "?", odds=odds)
    party = [character.name for character in (*world.party, *world.far_off)]
    for name in sorted(party, key=len, reverse=True):
        named = re.match(rf"\(?{re.escape(name)}(?:\)|\s*:) *(?=\S)", line, re.IGNORECASE)
        if named:
            return Framed(line[named.end() :], sign, name)
    head, colon, rest = (part.strip() for part in line.partition(":"))
    if colon and rest and len(head) < 30 and not QUOTED.search(head):
        if odds := odds_named(tables, head):
            return Framed(rest, "?", odds=odds)
        if who := find(head, party):
            return Framed(rest, sign, who)
        if "Did you mean" in (close := hint(head, party)):
            raise Refusal(f"There is no character '{head}'.{close}")
    return Framed(line, sign)


def joining_words(text: str) -> str:
    found = _JOINING.match(text)
    return found[0].lower() if found else ""


def trimmed(text: str) -> str:
    """A clause without the words that tie it to its neighbours."""
    return text[len(joining_words(text)) :].rstrip(" ,;—–-") or text


def subject_of(world: AnyWorld, text: str) -> str:
    """The character whose name opens a clause, or follows its quotation: `"Go," Ilse says`."""
    outside = QUOTED.sub(" ", text)
    opening = r"\W*(?:(?:says?|said|asks?|have|get|let) |\w+ly,? |(?:with|using) [^,]+, )?"
    for character in sorted((*world.party, *world.far_off), key=lambda c: -len(c.name)):
        for name in dict.fromkeys((character.name, character.name.split()[0])):
            if re.match(rf"{opening}{re.escape(name)}(?![\w'’])", outside, re.IGNORECASE):
                return str(character.name)
    return ""


def has_a_subject(text: str) -> bool:
    return bool(_OWN_SUBJECT.search(text))


def is_first_person(text: str) -> bool:
    return bool(re.match(r"(?:i|we)\b", text, re.IGNORECASE))


def says_i_or_we(text: str) -> bool:
    return bool(re.search(r"\b(?:I|[Ww]e)\b|^i\b", text))
