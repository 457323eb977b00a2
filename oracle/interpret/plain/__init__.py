"""Plain words that mean a command: "we make camp", "run!", "I pay 5 silver"."""

import re

from oracle.engine.events import Offered
from oracle.engine.world import AnyWorld, Character
from oracle.interpret.plain import doings, things
from oracle.interpret.plain.words import Words
from oracle.story.context import unnumbered
from oracle.story.mentions import person_called

_ASIDES = {
    r"i|(?:show |open )?(?:inv|inventory|gear)|what (?:do (?:i|we) have|(?:am i|are we) carrying)|"
    r"(?:(?:i )?check|what(?:['’]?s| is) in) (?:my|our) (?:inventory|gear|pack|bag)": "/inventory",
    r"status|stats|where (?:am i|are we)|how (?:am i|are we)(?: doing)?": "/status",
    r"how (?:badly )?(?:hurt|wounded) (?:am i|are we)": "/status",
    r"(?:i )?count (?:my|our) (?:money|coins?)|how much money do (?:i|we) have": "/inventory",
    r"help|what (?:can|do|should) (?:i|we) do(?: now)?": "/help",
    r"quit|exit": "/quit",
    r"save(?: game)?": "/save",
    r"undo": "/undo",
    r"(?:(?:i )?(?:do it|do that|try|try it) |same )?again": "/again",
    r"recap|what happened(?: so far)?": "/recap",
    r"odds|what are (?:my|our|the) (?:odds|chances)": "/odds",
    r"y|yes|ok|okay|accept|do it": "/accept",
    r"what (?:now|next|happens next)": "/next",
    r"l|look": "look around",
}


def aside_for(world: AnyWorld, line: str) -> str | None:
    """Words about the game, not in it. They are never a guess."""
    words = line.strip(" .!?")
    if dice := re.fullmatch(r"(?:(?:i )?roll )?([0-9]*d[0-9%][0-9a-z+*! -]{0,30})", words, re.I):
        return f"/roll {dice[1]}"
    asked = re.fullmatch(r"who(?:['’]?s| is| was) (.{1,60})", words, re.IGNORECASE)
    if asked and (person := person_called(world.story, asked[1].title())):
        return f"/npc {person.name}"
    return next((it for said, it in _ASIDES.items() if re.fullmatch(said, words.lower())), None)


def command_for(
    world: AnyWorld, actor: Character, text: str, offers: list[Offered]
) -> Offered | None:
    said = Words(world, actor, text, offers)
    readers = (*doings.READERS, *things.READERS)
    command = next(filter(None, (reader(said) for reader in readers)), None)
    return Offered(unnumbered(command).replace("\n", ", then "), command) if command else None
