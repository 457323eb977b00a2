"""A reading of a line in a few plain words, for the player to choose it by."""

from oracle.engine import changes
from oracle.engine.action import Action
from oracle.engine.clauses import KINDS
from oracle.engine.entities import Place
from oracle.engine.story_state import Story
from oracle.world.describe import name_of

_BY_VERB = {
    "attempt": ("try it, with a roll", "try it, with a roll"),
    "do": ("just do it, with no roll", "just do it, with no roll"),
    "look": ("just look", "just look at {}"),
    "search": ("search here", "search {}"),
    "go": ("go there", "go to {}"),
    "approach": ("go over there", "go over to {}"),
    "travel": ("set out on a journey", "travel to {}"),
    "talk": ("just say it", "just say it to {}"),
    "press": ("press the point, with a roll", "press {}, with a roll"),
    "parley": ("offer terms", "offer terms"),
    "accuse": ("make an accusation", "accuse {}"),
    "attack": ("start a fight", "attack {}"),
    "recruit": ("ask them to join you", "ask {} to join you"),
    "ask": ("ask the oracle", "ask the oracle"),
    "write": ("write it into the story, as true", "write it into the story, as true"),
    "aside": ("say it out of character", "say it out of character"),
    "refrain": ("do nothing", "do nothing"),
    "consume": ("use it up", "use up {}"),
    "pay": ("pay", "pay {}"),
}
"""With no object, and with one."""


def of(story: Story, kind: str, action: Action) -> str:
    if action.verb == "command":
        return f"use /{action.target} ({KINDS[kind]})"
    added = (name_of(Place("", e.name)) for e in action.given if isinstance(e, changes.Add))
    target = story.entities.get(action.target)
    name = name_of(target) if target else next(added, "")
    alone, with_one = _BY_VERB.get(action.verb, (f"{action.verb} it", f"{action.verb} {{}}"))
    return with_one.format(name) if name else alone
