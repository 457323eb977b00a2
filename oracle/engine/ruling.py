"""The part of a ruling that is the same under every rule set."""

from typing import Annotated, Any, Literal, Self

from pydantic import StringConstraints

from oracle.engine.arena import Terms
from oracle.engine.question import Field, Proposal
from oracle.engine.record import record

Prose = Annotated[str, StringConstraints(strip_whitespace=True, max_length=600)]
Cost = Literal["clock", "item", "person", "thread", "fight"]

REASON = Field("reason", "Why this ruling is fair, in one short sentence with no numbers")


class Ruling(Proposal):
    """A GM's call on a freeform action. A rule set adds its own fields."""

    reason: Prose = ""
    cost: Cost | None = None
    """What the engine does on a failure outside a fight."""
    stakes: Prose = ""
    """That cost in words."""
    gain: Prose = ""
    """What is true afterwards if it works, which the engine records."""
    terms: Terms | None = None
    """In a parley, how the fight ends if it works."""
    comforts: str = ""
    """Who is tended, if it is first aid for which the rules give nothing back."""

    def repeated(self) -> Self:
        """The ruling on the same deed, described in words, when it is tried again."""
        return self


@record
class Preview:
    """A ruling as the player sees it before the roll."""

    summary: str
    """Such as "Normal · Sun Priest +7 · 7 damage to the troll"."""
    chance: float
    on_failure: str
    """What the rules themselves make a failure cost, if anything."""
    json: dict[str, Any]
    """The rule set's keys for `oracle rule --json`."""
    harms: bool = False
    """Success hurts the foes by as much as the summary says, so a GM may promise no more."""
