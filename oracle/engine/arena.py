"""A fight as fiction: its place, what the foes are after, and the marks that stunts leave.

None of it is a number, so every rule set shares it, and odds ignore it.
"""

from typing import Literal

from oracle.engine.record import record

Mind = Literal["speaks", "animal", "mindless"]
Terms = Literal["surrender", "leave", "bargain", "submit"]
"""The foes give up, go away or take an offer; or the party gives itself up."""


@record
class Feature:
    """Something that stands in the place, such as an ore cart."""

    name: str
    uses: tuple[str, ...] = ()
    """Any of "solid", "heavy", "burns", "breaks" and "flame"."""
    state: Literal["", "burning", "burnt", "broken", "overturned"] = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.state})" if self.state else self.name


@record
class Scar:
    """A feature as a fight left it."""

    spot: str
    day: int
    feature: Feature


@record
class Band:
    """The foes as people, or as beasts. `kind` is the strongest, and speaks for all."""

    kind: str = ""
    mind: Mind = "speaks"
    manner: str = ""
    motive: str = ""
    """Names the want in `rules/story/fights.toml`."""
    want: str = ""
    price: tuple[str, ...] = ()
    """Words for what would satisfy that want."""
    leader: str = ""
    pronoun: str = ""


@record
class Mark:
    """A state in the fiction that a rule's effect stands for, such as "blinded"."""

    on: str
    """A character, or a kind of foe."""
    state: str
    role: Literal["foe", "boon", "setback", "position"]
    every: bool = False
    """It is on all of the kind, and not only one."""

    def __str__(self) -> str:
        return f"one {self.state}" if self.role == "foe" and not self.every else self.state


@record
class Arena:
    """The fight under way, or else the last one."""

    number: int = 0
    spot: str = ""
    """Where it is in the story. Empty if the story has not said."""
    terrain: str = ""
    features: tuple[Feature, ...] = ()
    band: Band = Band()
    leader_fate: Literal["", "killed", "knocked out", "fled"] = ""
    marks: tuple[Mark, ...] = ()
    sparing: bool = False
    nerve_tested: bool = False
    scars: tuple[Scar, ...] = ()
    """Of every fight so far."""

    @property
    def leader(self) -> str:
        return "" if self.leader_fate else self.band.leader

    @property
    def leader_lives(self) -> bool:
        """And is still here, awake or not."""
        return self.leader_fate in ("", "knocked out")

    def mark_on(self, name: str) -> Mark | None:
        return next((mark for mark in reversed(self.marks) if mark.on == name), None)
