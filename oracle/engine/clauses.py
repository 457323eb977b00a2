"""A line cut into its parts, each with its kind. The house reader and a model both give these."""

from typing import Literal

from oracle.engine.record import record

Situation = Literal["calm", "talk", "fight"]

DEEDS = {
    "attempt": "a risky or uncertain deed, or a stunt in a fight",
    "attack": "violence against a creature",
    "round": "just carrying on with the fight",
    "do": "a deed that anyone can manage",
    "say": "speech with no pressure in it",
    "press": "persuading, lying, threatening, bribing or haggling",
    "accuse": "naming the culprit",
    "show": "showing someone a thing",
    "look": "looking, reading, listening, or asking what is in sight",
    "search": "searching for what is hidden",
    "yesno": "a yes or no question to the oracle",
    "open": "an open question to the oracle",
    "go": "walking to a place nearby",
    "travel": "a long journey",
    "onward": "letting the story move on",
    "flee": "running from the fight",
    "rest": "a short rest",
    "camp": "sleeping for the night",
    "take": "picking something up",
    "drop": "putting something down",
    "give": "handing a thing over",
    "pay": "paying money",
    "buy": "buying a thing",
    "sell": "selling a thing",
    "use": "using up something carried",
    "break": "breaking a thing",
    "spare": "letting foes live",
    "recruit": "asking someone to join the party",
    "write": "the player's own prose: true, as typed",
    "not": "something that is not done",
    "aside": "a word to the GM, out of character",
}
WEIGHTY = ("undo", "again", "yes", "levelup", "quit")
"""The table talk that does something. The rest only shows."""
TABLE_TALK = {
    "undo": "taking the last line back",
    "inventory": "what is carried",
    "status": "the party's sheets and health",
    "recap": "the story so far",
    "clues": "the clues so far",
    "map": "the map",
    "hint": "a hint",
    "help": "how to play",
    "odds": "the chances in a fight",
    "again": "the last action again",
    "retell": "the last telling in other words",
    "yes": "accepting what is on offer",
    "levelup": "gaining a level",
    "save": "saving the game",
    "quit": "stopping for now",
}
JOINTS = {
    "skip": "filler beside a real step",
    "if-no": "a condition that the step before fails",
    "if-yes": "a condition that the step before works",
    "if-fact": "a condition about how the world is now",
    "if-later": "a condition about what may happen later",
}
KINDS = DEEDS | TABLE_TALK | JOINTS


@record
class Clause:
    kind: str
    """One of KINDS."""
    text: str
    """The player's own words for it."""
    things: tuple[str, ...] = ()
    """The things, sums and places that are its objects: "4 candles", "2 silver each"."""
    whom: str = ""
    """Who is addressed, attacked or dealt with: a name, a role or a pronoun."""
    who: str = ""
    """The character who acts. With none, it is read from the words."""
    rivals: tuple["Clause", ...] = ()
    """Other readings of the same words, when the reader is not sure."""
