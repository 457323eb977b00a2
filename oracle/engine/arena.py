"""A fight as fiction: what the foes are after, and the marks that stunts leave.

None of it is a number, so every rule set shares it, and odds ignore it.
"""

from collections.abc import Collection
from typing import Literal

from oracle.engine.record import record

Mind = Literal["speaks", "animal", "mindless"]
Terms = Literal["surrender", "leave", "bargain", "submit"]
"""The foes give up, go away or take an offer; or the party gives itself up."""


@record
class Band:
    """The foes as people, or as beasts. `kind` speaks for all: the strongest that can."""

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
    role: Literal["foe", "boon", "setback", "position", "cornered"]
    every: bool = False
    """It is on all of the kind, and not only one."""
    lasts: bool = False
    """It will outlast the round in which it was made."""

    def __str__(self) -> str:
        return f"one {self.state}" if self.role == "foe" and not self.every else self.state


@record
class Arena:
    """The fight under way, or else the last one."""

    number: int = 0
    terrain: str = ""
    band: Band = Band()
    leader_fate: Literal["", "killed", "knocked out", "fled"] = ""
    leader_is_hurt: bool = False
    """Blows fall on the most hurt first, so the leader is then the next to go."""
    marks: tuple[Mark, ...] = ()
    sparing: bool = False
    nerve_tested: bool = False
    moves: tuple[str, ...] = ()
    """The foes' latest moves, which they would rather not repeat."""

    @property
    def leader(self) -> str:
        return "" if self.leader_fate else self.band.leader

    @property
    def leader_lives(self) -> bool:
        """Whether the leader is neither dead nor fled."""
        return self.leader_fate in ("", "knocked out")

    @property
    def leader_names(self) -> tuple[str, ...]:
        """The words by which a deed may name the foes' leader."""
        return (*self.band.leader.lower().split()[-1:], "leader", "boss", "chief", "captain")

    def is_leader(self, words: Collection[str]) -> bool:
        return any(name in words for name in self.leader_names)

    def mark_on(self, name: str) -> Mark | None:
        return next((mark for mark in reversed(self.marks) if mark.on == name), None)
