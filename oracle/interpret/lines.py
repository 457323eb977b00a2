"""Which kind of line the player typed: an action, a question, speech or their own prose."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from oracle.engine.errors import Refusal
from oracle.engine.names import bare, capital, find, hint
from oracle.engine.world import AnyWorld
from oracle.interpret import cues
from oracle.story.context import StoryContext
from oracle.story.mentions import people_in, person_called
from oracle.story.questions import odds_named

Kind = Literal["action", "question", "speech", "prose"]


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


def read_line(stage: StoryContext, world: AnyWorld, line: str) -> Said:
    marks: dict[str, Kind] = {">": "prose", "?": "question", "@": "action"}
    if forced := marks.get(line[0]):
        if not (line := line[1:].strip()):
            raise Refusal("Write something after the sign.")
        if forced == "prose":
            return Said("prose", line, forced=True)
    if not (forced or re.search(r"[^.,;:!\s-]", line)):
        raise Refusal("That line has no words. Say what someone tries, or /help.")
    who, odds, text = _prefixes(stage, world, line)
    kind = forced or ("question" if odds else _guess(world, text, who))
    return read_as(world, Said(kind, text, who, odds, forced=bool(forced or odds)), kind)


def read_as(world: AnyWorld, said: Said, kind: Kind) -> Said:
    talking = kind == "speech" or (kind == "action" and cues.SWAYING.search(said.text))
    return replace(said, kind=kind, listener=_listener(world, said.text) if talking else "")


def _prefixes(stage: StoryContext, world: AnyWorld, line: str) -> tuple[str, str | None, str]:
    """The character and the odds that open a line, and the rest of it."""
    party = [character.name for character in world.party]
    for name in sorted(party, key=len, reverse=True):
        named = re.match(rf"\(?{re.escape(name)}(?:(\)|\s*:) *|(?=[ ,]))", line, re.IGNORECASE)
        if named and line[named.end() :].strip():
            return name, None, line[named.end() :] if named[1] else line
    head, colon, rest = (part.strip() for part in line.partition(":"))
    if colon and rest and len(head) < 30 and not cues.QUOTED.search(head):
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
    body = body or text
    outside = cues.QUOTED.sub("", body).strip(" ,.")
    quoted = outside != body.strip(" ,.")
    spoken = quoted and (len(outside.split()) < 3 or cues.ADDRESSED.search(outside))
    if spoken or cues.SAYING.match(outside) or _vocative(world, body) or _is_reply(world, body):
        return "action" if cues.SWAYING.search(body) else "speech"
    if not quoted and (body.rstrip("!").endswith("?") or cues.ASKING.match(body)):
        return "question"
    if world.fight or who:
        return "action"
    about_other = cues.SCENERY.match(body) or person_called(world.story, body.split()[0])
    described = about_other and not cues.FIRST_PERSON.search(body)
    musing = cues.INNER_LIFE.match(body) and not cues.REASON.match(body)
    return "prose" if (described and body[0].isupper()) or musing else "action"


def _is_reply(world: AnyWorld, text: str) -> bool:
    """In a conversation, "Who paid you?" is put to the other person, not to the oracle."""
    return bool(world.story.listener and cues.YOU.search(text))


def _vocative(world: AnyWorld, text: str) -> str:
    """The name in "Mara, who paid you?"."""
    last = re.search(r", ([^\W\d][\w'’ -]{0,40})[\"”?!. ]*$", text)
    if last and cues.YOU.search(text) and (person := person_called(world.story, capital(last[1]))):
        return person.name
    if not (found := cues.VOCATIVE.match(text)):
        return ""
    name, rest = found[1], found[2]
    if person := person_called(world.story, capital(name)):
        return person.name
    plausible = (
        name.istitle() and not cues.NO_NAME.fullmatch(name.split()[0]) and len(name.split()) < 3
    )
    to_someone = cues.YOU.search(rest) or " me " in f"{rest} " or rest.endswith("?")
    return name if plausible and to_someone else ""


def _listener(world: AnyWorld, text: str) -> str:
    """Who is spoken to: someone named, else whoever was spoken to last. Never one of the party."""
    outside = cues.QUOTED.sub("", text)
    addressed = cues.ADDRESSED.search(outside)
    name = _vocative(world, text) or (bare(addressed["name"]) if addressed else "")
    if find(name, [character.name for character in world.party], prefix=False):
        return ""
    if known := people_in(world.story, name or outside):
        return known[0].name
    listener = world.story.people.get(world.story.listener)
    return name or (listener.name if listener and listener.present else "")
