"""What the house GM makes of a player's words, in terms that any rule set can use."""

from collections.abc import Callable
from typing import Literal

from oracle.engine.record import record

Intent = Literal[
    "brawl",  # plain fighting: "I keep swinging"
    "strike",  # one aimed attack or harmful spell
    "sweep",  # an attack on many
    "trick",  # feint, distract, trip or blind
    "aid",  # guard, bless, advise or rally an ally
    "vantage",  # take high ground, cover or a choke point
    "retreat",  # get out of the melee
    "engage",  # get into it
    "challenge",  # draw a foe off to fight alone
    "heal",
    "douse",  # put out flames
    "scare",  # drive foes away
    "parley",  # persuade, deceive, bargain or threaten
    "search",  # look, listen, track, recall or inquire
    "other",
]
Effort = Literal["automatic", "easy", "normal", "hard", "impossible"]


@record
class Deed:
    """What a character tries, and what they have to try it with."""

    text: str
    actor: str
    tags: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    allies: tuple[str, ...] = ()
    foes: tuple[str, ...] = ()
    """The kinds that stand, in the singular, from the weakest. Empty outside a fight."""
    aliases: tuple[tuple[str, str], ...] = ()
    """Other words for a foe, such as its leader's name, each with its kind."""
    crowd: str = ""
    """The kind that "them" and "one" mean, if several of any stand."""
    in_hand: str = ""
    """The kind that "him" and "it" mean, if one has lately been singled out."""
    parley: bool = False
    """The words are terms, put to the foes to end the fight."""
    effort: Effort | None = None
    """How hard it is, where an author or the kind of step has settled that."""
    uncertain: bool = False
    """It was read as something that could fail, so it is not automatic."""
    searching: bool = False
    forced: bool = False
    """It is a roll that the rules call for, so only a tag that plainly fits will do."""
    aim: Intent | None = None
    """What it is for, where its changes to the world show that."""
    helped: str = ""
    """Why the place favours it, if it does."""
    uses_the_place: bool = False
    """It changes something besides the foes, so it is never just plain fighting."""
    answers: bool = False
    """It undoes one of the foes' moves, which therefore does not hamper it."""


@record
class Reading:
    intents: tuple[Intent, ...]
    """The likeliest first. Never empty."""
    tag: str | None = None
    """The tag that fits, if one does."""
    nearest_tag: str | None = None
    """The least bad tag, for an effect that must have one."""
    effort: Effort = "normal"
    foe: str | None = None
    ally: str | None = None
    """A character that the deed is for: the actor too, in "I bind my own wound"."""
    everyone: bool = False
    """It is aimed at all of a kind, or at the whole party."""
    item: str | None = None
    """The piece of gear in use."""
    agile: bool = False
    """It needs the stealth or agility that armor hampers."""
    showy: bool = False
    """It sends someone or something somewhere, and so is more than a plain blow."""
    risky: bool = False
    """Failing would hurt even with no foe about, as a climb would."""
    sure: bool = True


Reader = Callable[[Deed], Reading]
