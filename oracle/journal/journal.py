"""All that a reader is shown of a session, whatever the format."""

from collections.abc import Iterator, Sequence
from typing import Any

from oracle.engine.names import capital
from oracle.engine.record import record
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.telling import printable
from oracle.engine.views import Status
from oracle.engine.world import AnyWorld
from oracle.journal.chapters import Chapter, chapters
from oracle.store.history import Played
from oracle.store.log import Record
from oracle.story.adventure import notebook


@record
class CastMember:
    name: str
    about: str
    note: str
    """A character's sheet, or what became of someone else."""


@record
class Journal:
    title: str
    created: str
    rules: str
    premise: str
    chapters: list[Chapter]
    party: list[CastMember]
    people: list[CastMember]
    map: dict[str, Any] | None
    status: Status


def compile_journal(
    ruleset: AnyRuleset,
    header: Record,
    title: str,
    turns: Sequence[Played],
    world: AnyWorld,
    start: int,
) -> Journal:
    premise = "" if start else printable(world.story.premise)
    told = chapters(ruleset, turns, start, title, premise)
    party = [
        CastMember(
            printable(c.name),
            printable(c.about),
            printable(ruleset.profile(c).line).removeprefix(f"{c.name}: "),
        )
        for c in world.party
    ]
    return Journal(
        title,
        header["created"],
        header["rules"]["ruleset"],
        premise,
        told,
        party,
        list(_people(world, told)),
        notebook.chart(world.story),
        ruleset.view(world).status,
    )


def _people(world: AnyWorld, told: Sequence[Chapter]) -> Iterator[CastMember]:
    """Only those whom these pages name, so that the cast gives nothing away."""
    passages = [passage for chapter in told for passage in chapter.passages]
    lines = (line.text for passage in passages for line in passage.mechanics)
    text = " ".join((*lines, *(p for passage in passages for p in passage.paragraphs))).casefold()
    party = {character.name for character in world.party}
    for person in world.story.people.values():
        if person.name not in party and person.name.casefold() in text:
            fate = "" if person.fate == "alive" else person.fate
            yield CastMember(capital(printable(person.name)), printable(person.text), fate)
