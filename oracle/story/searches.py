"""What comes of a deed that works outside a fight: a find, or a gain that stays true."""

import re

from oracle.engine import limits
from oracle.engine.dice import Stream
from oracle.engine.reading import Deed, Reading
from oracle.engine.ruling import Find, Ruling
from oracle.engine.story_events import Drew, FactSet, Found
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld
from oracle.story import things
from oracle.story.context import StoryContext
from oracle.story.mentions import keywords, people_in

_NAMED = r"(?:the|a|an) [^\W\d]+(?:[ '’-][^\W\d]+){0,3}"
_LOOKED_FOR = re.compile(rf"\bfor ({_NAMED})\W*$", re.IGNORECASE)


def _uses(context: StoryContext, words: str, text: str) -> bool:
    return bool(re.search(rf"\b(?:{'|'.join(context.tables()['sought'][words])})", text, re.I))


def is_search(context: StoryContext, deed: Deed, reading: Reading) -> bool:
    """A glance round is no search: it shows the place, and turns up nothing."""
    if deed.searching or _uses(context, "any", deed.text):
        return True
    glance = reading.effort == "automatic" and _uses(context, "glance", deed.text)
    return reading.intents[0] == "search" and not glance


def turns_up(context: StoryContext, world: AnyWorld, picks: Stream, text: str) -> tuple[Find, str]:
    """What was looked for, if the search names it. Otherwise a row of the likeliest table."""
    wanted = found[1] if (found := _LOOKED_FOR.search(text)) else ""
    delve = world.story.delve
    wanted = "" if delve and keywords(wanted) & keywords(delve.prize) else wanted
    if wanted and not _uses(context, "vague", wanted) and not people_in(world.story, wanted):
        fixed = _uses(context, "fixed", wanted.split(" to ")[0])
        return ("clue", f"{wanted} is here, as hoped") if fixed else ("thing", wanted)
    kinds: tuple[Find, ...] = ("rumour", "clue", "thing")
    kind = next((k for k in kinds if _uses(context, k, text)), None) or picks.pick(kinds[1:])
    return kind, context.suggest(world, picks, f"{kind}s")


def reward(
    context: StoryContext, turn: AnyTurn, deed: Deed, reading: Reading, ruling: Ruling
) -> None:
    story = turn.world.story
    if ruling.gain and not deed.gain:
        turn.emit(FactSet(ruling.gain))
    if story.questing or deed.effort:
        return
    if ruling.finds or is_search(context, deed, reading):
        kind, found = ruling.finds, ruling.found
        if not kind or not found or found in story.drawn:
            kind, found = turns_up(context, turn.world, turn.picks, "" if found else deed.text)
        turn.emit(Drew(found))
        if kind == "thing":
            things.offer_thing(turn, found[: limits.NAME_CHARS].rstrip("."))
        else:
            turn.emit(Found(kind, found))
