"""What a player means. Every reader of lines makes steps, and the runner plays nothing else.

People, places and things are named as the player named them, or by id. A step's handler finds
them in the scene when its turn comes, since an earlier step may have changed who is there.
"""

from typing import ClassVar, Literal

from pydantic import BaseModel, ConfigDict

MOST_STEPS = 4

When = Literal["always", "worked", "failed", "so", "later"]


class Step(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    kind: ClassVar[str]
    """Its name in `--json`."""
    who: str = ""
    """The character. With none, it is whoever acted last."""
    text: str = ""
    """The player's own words for it, if it was not a slash command."""
    when: When = "always"
    """It waits on the step before, on `condition` being so, or on something yet to happen."""
    condition: str = ""
    apart: bool = False
    """It does not rest on the step before, so a failure there does not stop it."""
    guessed: bool = False
    """A reader chose its kind, so the player may correct that."""
    joint: str = ""
    """The words that tie it to the step before: "and then "."""
    lead: str = ""
    """The id of what its words were found to mean, in an adventure."""


class Attempt(Step):
    """A deed that the GM rules on: "I climb the wall", "I threaten Mara"."""

    kind = "attempt"
    to: str = ""
    by_best: bool = False
    """Whoever stands the best chance tries it."""


class Do(Step):
    """A deed that anyone can manage, so nothing is rolled: "I sit by the fire"."""

    kind = "attempt"


class Refrain(Step):
    """What is pointedly not done: "I'm not touching that"."""

    kind = "refrain"


class Say(Step):
    kind = "say"
    to: str = ""
    topic: str = ""
    showing: str = ""
    pressing: bool = False
    """It persuades, deceives, threatens or bribes."""


class Ask(Step):
    """A question to the oracle."""

    kind = "ask"
    odds: str | None = None
    open: bool = False


class Write(Step):
    """The player's own prose."""

    kind = "write"


class Aside(Step):
    """Words to the GM, outside the story."""

    kind = "aside"


class Look(Step):
    kind = "look"
    at: str = ""


class Search(Step):
    kind = "search"
    where: str = ""


class Go(Step):
    kind = "go"
    to: str = ""
    far: bool = False
    """If it is no place on the map, it is a journey away."""


class Handle(Step):
    """Something done with things: "4 candles", "the key", "2 silver each"."""

    things: tuple[str, ...] = ()
    whom: str = ""


class Take(Handle):
    kind = "take"


class Drop(Handle):
    kind = "drop"


class Give(Handle):
    kind = "give"


class Pay(Handle):
    kind = "pay"


class Buy(Handle):
    kind = "buy"


class Sell(Handle):
    kind = "sell"


class Use(Handle):
    kind = "use"


class Break(Handle):
    kind = "use"


class Attack(Step):
    """In a fight it is an attempt. Outside one, it starts one."""

    kind = "fight"
    whom: str = ""


class Round(Step):
    """Carrying on with the fight."""

    kind = "fight"


class Accuse(Step):
    kind = "accuse"
    whom: str = ""


class Recruit(Step):
    kind = "recruit"
    whom: str = ""


class Unsure(Step):
    """Readings of the same words, for the player to choose among. The most harmless is first."""

    kind = "attempt"
    readings: tuple[tuple[str, Step], ...]
    likeliest: str


class Slash(Step):
    """A slash command of the session, the story or the rule set."""

    kind = "command"
    name: str
    arguments: str = ""
    label: str = ""
    """What it does, in words, when a reader took plain words for it."""


Plan = tuple[Step, ...]
