"""Making a new adventure, with the GM's help if it is a model."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from oracle.engine.adventure import Adventure
from oracle.engine.dice import Stream
from oracle.engine.lore import Person
from oracle.engine.names import match
from oracle.engine.record import record
from oracle.gm.house.veils import barred_words
from oracle.gm.protocol import GM, Author, Brief, NarrationPreferences
from oracle.interpret import premise as premises
from oracle.shipped import read_folder
from oracle.story.adventure.making import maker
from oracle.story.adventure.making.casting import KINDS, Casting
from oracle.story.adventure.making.commission import Commission, Commissioner

WRITING = "The model is writing it, part by part. Interrupt it to have the house write the rest."


@record
class Made:
    adventure: Adventure
    parts: int = 0
    """How many a model could have written."""
    by_model: int = 0

    @property
    def credit(self) -> str:
        if not self.parts:
            return ""
        rest = "." if self.by_model == self.parts else ", and the house tables gave the rest."
        return f"The model wrote {self.by_model} of its {self.parts} parts{rest}"


def casting_for(premise: str, kind: str, picks: Stream, party: Collection[str] = ()) -> Casting:
    """With no `kind`, it is the one that the premise asks for, or any."""
    kind = match(kind, KINDS, "kind of adventure") if kind else ""
    return premises.cast(premise, kind or premises.kind_of(premise) or picks.pick(KINDS), party)


def with_people(casting: Casting, people: Iterable[Person]) -> Casting:
    """Those of a setting file, or of the story so far, who are not cast already."""
    figures = list(casting.people)
    for person in people:
        words = set(person.name.split())
        if len(figures) < premises.MOST_OF_EACH and not any(
            words & set(f.name.split()) for f in figures
        ):
            figures.append(premises.figure_of(person.name, person.about))
    return replace(casting, people=tuple(figures))


def make(
    casting: Casting,
    picks: Stream,
    gm: GM,
    preferences: NarrationPreferences,
) -> Made:
    tables, barred = read_folder("making"), barred_words(preferences)
    if not isinstance(gm, Author):
        return Made(maker.make(tables, casting, picks, barred))
    brief = Brief(picks.branch("author"), casting.premise)

    stopped = False

    def write(commission: Commission) -> dict[str, str] | None:
        nonlocal stopped
        try:
            return None if stopped else gm.write(commission, brief)
        except KeyboardInterrupt:
            stopped = True
            return None

    commissioner = Commissioner(write, tables["commissions"], barred)
    adventure = maker.make(tables, casting, picks, barred, commissioner)
    return Made(adventure, commissioner.asked, commissioner.written)
