"""How events are told: as lines of mechanics, and as number-free facts for a narrator."""

from collections.abc import Iterator, Mapping
from dataclasses import field
from typing import Literal, NamedTuple

from oracle.engine.patterns import lazy_regex
from oracle.engine.record import record

# Lonelog's symbols, then a heading, prose that is kept as given, and a note.
Mark = Literal["@", "?", "d:", "->", "=>", "#", ">", "note"]

SAID = "said"
"""The kind of a fact whose text is prose already."""
SHOWN = "shown"
"""The kind of a fact that the mechanics tell in full, so the house GM adds nothing."""

LATE = "late"
"""The kind of a fact that cancels the telling of the failure before it."""

_CONTROL = lazy_regex(
    r"\x1b\[[0-?]*[ -/]*[@-~]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]"
)


def printable(text: str) -> str:
    """Text without the escape codes and control characters that could move a cursor."""
    return _CONTROL.sub("", text)


class Line(NamedTuple):
    mark: Mark
    text: str

    @classmethod
    def receipt(cls, news: str) -> Iterator["Line"]:
        """A line for each line of `news`."""
        return (cls("=>", text) for text in news.splitlines())


@record
class NarrationFact:
    """One thing that happened, such as "Ilse hits the troll, which stays standing"."""

    kind: str
    """Names the house GM's phrases in `rules/words/`. With no phrases, it says the text."""
    text: str
    slots: Mapping[str, str] = field(default_factory=dict)
    hurt: tuple[str, ...] = ()
    """The characters, and kinds of foe, that were harmed."""
    fell: tuple[str, ...] = ()
    """The characters that went down, and the kinds of which at least one did."""
    worked: bool | None = None
    """Whether an attempt succeeded, or the oracle said yes."""
    deed: str = ""
    """The player's own words, if this is how their deed came out."""
    traits: tuple[str, ...] = ()
    """How it went, and where, such as "barely" or "mine". They choose among the house's phrases."""
    pronouns: Mapping[str, str] = field(default_factory=dict)
    """ "she", "he", "they" or "it", by name, where it is known."""


@record
class Cast:
    """Who is tracked, as things stand now. Prose is checked against it."""

    party: tuple[str, ...] = ()
    down: tuple[str, ...] = ()
    """Characters who are down, and recorded people who are dead."""
    wounded: tuple[str, ...] = ()
    """Characters and kinds of foe that carry harm from any turn."""
    foes: Mapping[str, int] = field(default_factory=dict)
    """How many of each kind stand."""
    bestiary: tuple[str, ...] = ()
    people: tuple[str, ...] = ()


@record
class Telling:
    """What a narrator is asked to put into words."""

    facts: tuple[NarrationFact, ...]
    text: str = ""
    """What the player typed, if it was their own words."""
    topic: Literal["narrate", "speak", "answer", "scene"] = "narrate"
    """Tell an outcome, reply as `speaker`, interpret the oracle, or describe a place."""
    speaker: str = ""
    hint: str = ""
    """The player's wish, from `/retell`."""
    manner: str = ""
    """Who the speaker is."""
    attitude: str = ""
    authored: bool = False
    """An adventure's author wrote the place."""
