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
    guessed: bool = False
    """A reader chose its kind, so the player may correct that."""


class Attempt(Step):
    """A deed that the GM rules on: "I climb the wall", "I threaten Mara"."""

    kind = "attempt"
    aim: Literal["", "attack", "press"] = ""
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


class Slash(Step):
    """A slash command of the session, the story or the rule set."""

    kind = "command"
    name: str
    arguments: str = ""
    label: str = ""
    """What it does, in words, when a reader took plain words for it."""


Plan = tuple[Step, ...]
