"""What a player means, in ids. A line is read into actions once, and play deals in nothing else."""

from typing import Literal

from oracle.engine.amounts import Sum
from oracle.engine.changes import Change
from oracle.engine.record import record

MOST_STEPS = 4
Verb = Literal[
    "go", "travel", "stay", "approach", "force", "wait", "sleep",
    "look", "search",
    "take", "gain", "drop", "put", "give", "consume",
    "buy", "sell", "pay", "receive", "haggle",
    "open", "close", "lock", "unlock", "light", "put out", "wear", "take off", "hide",
    "burn", "break", "overturn",
    "talk", "press", "please", "accuse", "recruit", "trigger",
    "attempt", "do", "parley", "attack", "round",
    "ask", "write", "aside", "refrain", "muse", "command", "play",
]  # fmt: skip


@record
class Action:
    verb: Verb
    who: str = ""
    """The character's name. With none, it is whoever acted last."""
    target: str = ""
    """The id of what it is done to. For a command, its name."""
    other: str = ""
    """The id of a container, a receiver, or what is spoken of."""
    tool: str = ""
    count: int = 0
    """Of a pile, or of days. With none, it is all of the pile, or one of a ware."""
    sum: Sum | None = None
    group: tuple[str, ...] = ()
    """The characters who go or stay, if that is not everyone here."""
    manner: str = ""
    """Which of the verb's own ways it is done in, such as "by stealth"."""
    quote: str = ""
    """The player's own words, which are only ever printed."""
    arguments: str = ""
    """What follows a command's name, or the foes of an attack as `/fight` takes them."""
    clues: tuple[str, ...] = ()
    """Those in the place that it lays hands or eyes on."""
    given: tuple[Change, ...] = ()
    """What the words take for granted, and so bring in, where the world leaves it open."""
    effects: tuple[Change, ...] = ()
    """What an improvised deed does if it works, or what a yes to a question makes true."""
    otherwise: tuple[Change, ...] = ()
    """What a no makes true."""
    spent: tuple[Change, ...] = ()
    """What it does either way."""
    guessed: bool = False
    """A reader chose it, so the player may correct that."""
    label: str = ""
    """What it does, in words, for a card or a button. For the oracle, what a yes leaves open."""


@record
class Pen:
    """Something that the house GM does not know, and leaves to the player."""

    question: str
    about: tuple[str, ...] = ()
    """The ids to which the answer is attached."""
    speaker: str = ""
    lead: str = ""
    """What the dice have settled, and a prompt."""
    suggestion: str = ""
    asked: str = ""
    """The player's own question, under which the answer is kept."""
    describes: bool = False
    """The answer is how the first of `about` looks."""


def command(line: str) -> Action:
    name, _, rest = line.removeprefix("/").replace("\t", " ").partition(" ")
    return Action("command", target=name, arguments=rest.strip())
