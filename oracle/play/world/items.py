"""Which things some words mean: what is carried, what is counted, and of what kind."""

import re
from collections.abc import Iterable

from oracle.engine import steps
from oracle.engine.errors import Refusal
from oracle.engine.names import bare, find, singular, the
from oracle.engine.story_events import Declared
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld, Character
from oracle.interpret import gist, matching
from oracle.play.confirm import show_reading
from oracle.play.context import PlayContext
from oracle.play.world import looking
from oracle.story import purse
from oracle.story.money import Amount, amount

_IT = re.compile(r"\b(?:it|them|that|this|those|these|one)\b", re.IGNORECASE)


def declare(context: PlayContext, turn: AnyTurn, step: steps.Step, reading: str) -> None:
    show_reading(context, step, reading)
    if step.text:
        turn.emit(Declared(step.who, step.text))


def objects(story: Story, step: steps.Handle) -> list[str]:
    """With "it" as what was last in hand."""
    whole = {
        thing.name.casefold() for thing in map(story.things.get, looking.in_sight(story)) if thing
    }
    parts = (
        part
        for thing in step.things or ["it"] * bool(_IT.search(step.text) or not step.text)
        for part in ([thing] if bare(thing).casefold() in whole else re.split(r",? and |, ", thing))
    )
    named = (story.focus if _IT.fullmatch(part) else part for part in parts)
    return [*dict.fromkeys(typed for typed in named if not matching.is_pronoun(typed))]


def counted(story: Story, typed: str) -> Amount | None:
    """An amount of money, of something that is counted, or of several of a kind."""
    found = amount(typed)
    if found and (purse.counter_for(story, found.unit) or found.number != "1"):
        return found
    if found and found.unit and purse.is_money(found.unit) and typed[0].isdigit():
        return found
    return (
        Amount("1", typed)
        if find(typed, story.counters, prefix=False) and not purse.is_money(typed)
        else None
    )


def carried(world: AnyWorld, who: str, typed: str) -> tuple[Character, str] | None:
    """Who has a thing, looking at `who` before the others."""
    also = {thing.name: thing.names for thing in world.story.carried.values()}
    for least in (0.85, 0.68):
        for owner in (world.named(who), *world.party):
            if item := matching.named(typed, {i: also.get(i, (i,)) for i in owner.gear}, least):
                return owner, item
    key = like(world.story, typed, world.story.carried)
    name = world.story.things[key].name if key else ""
    return next(((owner, name) for owner in world.party if name in owner.gear), None)


def must_carry(world: AnyWorld, who: str, typed: str) -> tuple[Character, str]:
    if not (found := carried(world, who, typed)):
        raise Refusal(f"Nobody is carrying {the(typed[:60])}. /inventory lists what is.")
    return found


def is_kind(context: PlayContext, name: str, table: str) -> bool:
    return singular(matching.head(name)) in context.tables()[table].split()


def like(story: Story, typed: str, keys: Iterable[str]) -> str | None:
    """An author's thing, by a word that is only near its own."""
    about = {key: (story.things[key].names, story.things[key].text) for key in keys}
    return gist.nearest(typed, about, 0.45) if story.questing else None
