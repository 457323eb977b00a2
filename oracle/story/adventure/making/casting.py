"""Who and what a new adventure is to be about. Whatever is left empty comes from the tables."""

from collections.abc import Iterator
from typing import Literal

from oracle.engine.names import capital, listed
from oracle.engine.record import record

KINDS = ("mystery", "job", "delve")
Part = Literal["", "victim", "patron", "villain"]


@record
class Figure:
    name: str = ""
    """Empty for "the harbourmaster's widow", who is then given one."""
    role: str = ""
    about: str = ""
    part: Part = ""
    pronoun: str = ""
    attitude: str = ""
    returning: bool = False
    """The party has met them before."""
    last_seen: str = ""
    """How they were described then, so that they keep their manner."""

    def __str__(self) -> str:
        if self.name and self.role not in self.name.lower():
            return f"{self.name} ({self.role})"
        return self.name or f"the {self.role}"


@record
class Spot:
    name: str
    sort: str = ""
    """ "tavern", for the Salt Lantern."""
    is_scene: bool = False
    """The crime happened here, or it is what the party must get into."""


@record
class Casting:
    kind: str
    premise: str = ""
    question: str = ""
    town: str = ""
    prize: str = ""
    people: tuple[Figure, ...] = ()
    places: tuple[Spot, ...] = ()
    loose_ends: tuple[str, ...] = ()
    taken: tuple[str, ...] = ()
    """Names that the story has used already."""
    last_played: str = ""
    """The words of the last adventure, whose rows are passed over."""
    is_sequel: bool = False
    """The premise has had its plot, and now only says what sort of place this is."""

    def playing(self, part: Part) -> list[Figure]:
        return [figure for figure in self.people if figure.part == part]

    def lines(self) -> Iterator[str]:
        """For the player to confirm. It says nothing that they did not say themselves."""
        labels: dict[Part, str] = {
            "victim": "victim",
            "patron": "asking for help",
            "villain": "against you",
        }
        rows = {
            "question": [self.question],
            "set in": [self.town],
            "at stake": [self.prize],
            **{label: list(map(str, self.playing(part))) for part, label in labels.items()},
            "people": [str(one) for one in self.playing("") if not one.returning],
            "back again": [str(one) for one in self.playing("") if one.returning],
            "places": [spot.name for spot in self.places],
            "loose ends": list(self.loose_ends),
        }
        for label, names in rows.items():
            if any(names):
                yield f"{capital(label)}: {listed(names)}"
