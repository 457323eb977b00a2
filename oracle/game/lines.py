"""Which kind of line the player typed: an action, a question, speech or their own prose."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from oracle.engine.errors import Refusal
from oracle.engine.names import bare, find, hint
from oracle.engine.story.mentions import people_in
from oracle.engine.story.questions import odds_named
from oracle.engine.story.stage import Stage
from oracle.engine.world import AnyWorld

Kind = Literal["action", "question", "speech", "prose"]


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_QUOTED = re.compile(r'["“][^"“”]*["”]?|^[\'‘].*[\'’]')
_AUX = "is|are|was|were|does|did|has|can|could|will|would|should"
_ASKING = _pattern(
    rf"^(?:(?:{_AUX})(?:n['’]?t)? (?:the|there|it|this|that|he|she|they|any\w*|i|we|a|an|my|our)\b"
    rf"|(?:do|have|am) (?:i|we|they)\b|(?:what|who|where|why|how)(?:['’]?s| (?:{_AUX}|do|many|much))\b"
    r"|i wonder\b)"
)
_SAYING = _pattern(
    r"^(?:(?:i|we) )?(?:\w+ly )?(?:ask|tell|say|greet|thank|answer|reply|whisper|shout|yell|call out|"
    r"talk|speak|chat|question|introduce|apologi[sz]e|explain|admit|warn)(?:e?s)?\b(?! around| about town)"
)
_SWAYING = _pattern(
    r"\b(?:persuad|convinc|bluff|threat|brib|intimidat|haggl|deceiv|flatter|seduc|coax|plead|"
    r"interrogat|blackmail|pretend|bargain|negotiat)\w*|\b(?:i|we) (?:lie|beg|trick|charm)\b(?! down| low| still)"
    r"|\blying\b|\bor (?:else|i['’]ll|i will|we['’]ll|we will|you['’]ll|you will|you die|die)\b"
    r"|\b(?:talk|sweet.?talk)s? (?:\w+ ){1,3}(?:into|out of)\b|\btalk (?:my|our) way\b"
)
_PERSON = r"(?P<name>(?:the|a|an) (?:(?:old|young|tall|first|other|\w+'s) )?[\w-]+(?: (?:keeper|master|guard|officer|man|woman))?|(?-i:[A-ZÀ-Þ][\w'’-]+(?: [A-ZÀ-Þ][\w'’-]+)?))"
_ADDRESSED = _pattern(
    r"\b(?:(?:ask|tell|greet|thank|answer|question|warn|persuade|convince|threaten|bribe|beg|"
    r"intimidate|flatter|interrogate|bluff)s?|(?:say|talk|speak|chat|whisper|shout|call|reply|lie|"
    rf"myself|haggle|plead|bargain|negotiate|apologi[sz]e)s?(?: out)? (?:to|with|at)) {_PERSON}"
)
_VOCATIVE = re.compile(
    r"[\"“]?(?:(?:Hey|Hello|Hi|Please),? )?([^\W\d][\w'’-]*(?: [\w'’-]+){0,2}), (.+)"
)
_OPENERS = _pattern(
    r"^(?:\w+ly|\w+ing|\w+ed|well|then|now|ok|okay|so|yes|no|next|first|later|meanwhile|fine|right|"
    r"wait|hmm+|oh|ah|again|still|instead|alright|outside|inside|suddenly|sorry|look|listen|please)$"
)
_INNER = _pattern(
    r"^(?:i|we)(?:['’](?:m|ve|re)| am| are| was| were| feel| felt| have| had| miss| hate| love| hope|"
    r" remember| grew| used to| never| wake| woke| dream| don['’]t (?:trust|like|know))\b"
    r"(?! (?:going|gonna|trying|to|a (?:look|go)|around|along|for|my way|what|where|how|whether|if|\w+ing)\b)"
)
_SCENERY = _pattern(
    r"^(?:(?:the|a|an|it|there|this|that|these|those|he|she|they|his|her|their|my|our|some\w*|no\w*|"
    r"every\w*|outside|overhead|far|by|in|at|later|meanwhile)\b.*?|\w+) "
    r"(?:is|are|was|were|has|have|had|[a-z]{2,}(?:[^\Wsu]s|ed)|fell|came|rose|went|lay|hang|lie|fall)\b"
)
_FIRST_PERSON = _pattern(r"\b(?:i|we)\b")


@dataclass(frozen=True, slots=True)
class Said:
    kind: Kind
    text: str
    who: str = ""
    """The character, if the line names one."""
    odds: str | None = None
    listener: str = ""
    forced: bool = False
    """The player said which kind it is."""


def read_line(stage: Stage, world: AnyWorld, line: str) -> Said:
    marks: dict[str, Kind] = {">": "prose", "?": "question", "@": "action"}
    if forced := marks.get(line[0]):
        if not (line := line[1:].strip()):
            raise Refusal("Write something after the sign.")
        if forced == "prose":
            return Said("prose", line, forced=True)
    who, odds, text = _prefixes(stage, world, line)
    kind = forced or ("question" if odds else _guess(world, text, who))
    return read_as(world, Said(kind, text, who, odds, forced=bool(forced or odds)), kind)


def read_as(world: AnyWorld, said: Said, kind: Kind) -> Said:
    talking = kind == "speech" or (kind == "action" and _SWAYING.search(said.text))
    return replace(said, kind=kind, listener=_listener(world, said.text) if talking else "")


def _prefixes(stage: Stage, world: AnyWorld, line: str) -> tuple[str, str | None, str]:
    """The character and the odds that open a line, and the rest of it."""
    party = [character.name for character in world.party]
    for name in sorted(party, key=len, reverse=True):
        named = re.match(rf"\(?{re.escape(name)}(?:(\)|\s*:) *|(?=[ ,]))", line, re.IGNORECASE)
        if named and line[named.end() :].strip():
            return name, None, line[named.end() :] if named[1] else line
    head, colon, rest = (part.strip() for part in line.partition(":"))
    if colon and rest and len(head) < 30 and not _QUOTED.search(head):
        if odds := odds_named(stage.tables(), head):
            return "", odds, rest
        if who := find(head, party):
            return who, None, rest
        if "Did you mean" in (close := hint(head, party)):
            raise Refusal(f"There is no character '{head}'.{close}")
    first = line.split()[0]
    return next((name for name in party if name.split()[0] == first), ""), None, line


def _guess(world: AnyWorld, text: str, who: str) -> Kind:
    body = text[len(who) :].lstrip(" ,") if who and text.lower().startswith(who.lower()) else text
    outside = _QUOTED.sub("", body).strip(" ,.")
    quoted = outside != body.strip(" ,.")
    if _SAYING.match(outside) or (quoted and len(outside.split()) < 3) or _vocative(world, body):
        return "action" if _SWAYING.search(body) else "speech"
    if not quoted and (body.rstrip("!").endswith("?") or _ASKING.match(body)):
        # In a conversation, "Who paid you?" is put to the other person, not to the oracle.
        to_them = world.story.listener and re.search(r"\byou(?:r|rs)?\b", body, re.IGNORECASE)
        return "speech" if to_them else "question"
    if quoted and _ADDRESSED.search(outside) and not _SWAYING.search(body):
        return "speech"
    described = _SCENERY.match(body) and not _FIRST_PERSON.search(body) and body[0].isupper()
    return (
        "prose" if not world.fight and not who and (described or _INNER.match(body)) else "action"
    )


def _vocative(world: AnyWorld, text: str) -> str:
    """The name in "Mara, who paid you?"."""
    if not (found := _VOCATIVE.match(text)):
        return ""
    name, rest = found[1], found[2]
    if known := find(name, world.story.people, prefix=False) or _first_name(world, name):
        return known
    plausible = name.istitle() and not _OPENERS.match(name.split()[0]) and len(name.split()) < 3
    to_someone = re.search(r"\byou(?:r|rs)?\b|\bme\b", rest, re.IGNORECASE) or rest.endswith("?")
    return name if plausible and to_someone else ""


def _first_name(world: AnyWorld, name: str) -> str:
    return "" if " " in name else next((p.name for p in people_in(world.story, name)), "")


def _listener(world: AnyWorld, text: str) -> str:
    """Who is spoken to: someone named, else whoever was spoken to last. Never one of the party."""
    outside = _QUOTED.sub("", text)
    addressed = _ADDRESSED.search(outside)
    name = _vocative(world, text) or (bare(addressed["name"]) if addressed else "")
    if find(name, [character.name for character in world.party], prefix=False):
        return ""
    if known := people_in(world.story, name or outside):
        return known[0].name
    listener = world.story.people.get(world.story.listener)
    return name or (listener.name if listener and listener.present else "")
