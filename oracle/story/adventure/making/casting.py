"""Who and what a new adventure is to be about. Whatever is left empty comes from the tables."""

from collections.abc import Iterator
from typing import Any, Literal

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
    is_known: bool = False
    """They are one of the story's own people, whose calling no plot may change."""
    haunt: str = ""
    """The name of the place where the story has them."""

    def __str__(self) -> str:
        if self.name and self.role not in self.name.lower():
            return f"{self.name} ({self.role})"
        return self.name or (self.about if self.about.startswith("an ") else f"the {self.role}")


@record
class Spot:
    name: str
    sort: str = ""
    """ "tavern", for the Salt Lantern."""
    is_scene: bool = False
    """The crime happened here, or it is what the party must get into."""
    text: str = ""
    """How the story has described it."""
    is_known: bool = False
    """It is on the story's own map."""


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
    frame: str = ""
    """The plot to use. With none, it is any that suits and is not among those `played`."""
    played: frozenset[str] = frozenset()
    """The triggers of the story's latest adventures of this kind."""
    case: str = ""
    """The key of the crime or the aim, where the story settles it."""
    is_cold: bool = False
    """The victim has been missing, or dead, since before it begins."""
    money: str = ""
    keepers: tuple[Figure, ...] = ()
    """Who has kept a shop in an earlier adventure, and keeps it still."""
    lead_in: str = ""
    """How it follows from the last adventure, as the opening says it."""
    hook: str = ""
    """What is at stake for the story, as the opening says it."""
    won: tuple[dict[str, Any], ...] = ()
    """The changes that any win makes to the story. Their ids may be slots."""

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
