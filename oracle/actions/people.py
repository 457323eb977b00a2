"""How people take what the party does."""

from dataclasses import replace
from typing import Any, Literal

from oracle.actions.context import Context, draw_from
from oracle.engine import changes
from oracle.engine.entities import Fate, Person, Thing
from oracle.engine.errors import Refusal
from oracle.engine.names import capital, find
from oracle.engine.story_events import Attended, Seen
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.world import describe, factions, ids, reach
from oracle.world.apply import change
from oracle.world.describe import name_of

_REMEMBERED = 6


class NotHere(Refusal):
    """Someone whom the player may put right is elsewhere, or missing."""

    def __init__(self, person: Person, told: str) -> None:
        super().__init__(f"{told} If that is wrong: /npc {person.name} here")
        self.person = person


def revise(turn: AnyTurn, key: str, news: str = "", **parts: Any) -> Person:
    person: Person = replace(turn.world.story.the(key, Person), **parts)
    change(turn, changes.Revise(person, news and f"{capital(name_of(person))} {news}"))
    return person


def remember(
    turn: AnyTurn, key: str, what: str, shift: Literal["", "better", "worse"] = ""
) -> None:
    revise(turn, key, memory=(*turn.world.story.the(key, Person).memory, what)[-_REMEMBERED:])
    if shift:
        change(turn, changes.Attitude(key, shift))


def warm(turn: AnyTurn, key: str) -> None:
    """Gifts and money make a friend, and no more than that."""
    if turn.world.story.the(key, Person).attitude not in ("friendly", "devoted"):
        change(turn, changes.Attitude(key, "better"))


def win_over(turn: AnyTurn, key: str) -> None:
    remember(turn, key, "got what they wanted from the party", "better")
    revise(turn, key, talking=True)
    turn.emit(Attended(key))


def set_fate(turn: AnyTurn, key: str, fate: Fate) -> None:
    """The rules or the player say so, and may bring back the dead."""
    had = turn.world.story.the(key, Person).states
    kept = tuple(state for state in had if state not in ("spared", "dead", "gone", "missing"))
    traits = (*turn.world.story.the(key, Person).traits, "altered")
    states = kept if fate == "alive" else (*kept, fate)
    revise(turn, key, f"is {fate}", states=states, traits=tuple(dict.fromkeys(traits)))


def check_alive(person: Person) -> None:
    if person.fate == "gone":
        raise Refusal(f"{describe.has_left(person)} If they are back: /npc {person.name} here")
    if not person.present:
        mend = f"If that is wrong: /npc {person.name} alive"
        raise Refusal(f"{describe.is_now(person, person.fate)} {mend}")


def at_hand(story: Story, key: str) -> Person:
    """Someone who can be dealt with: they are here, or the story has yet to say where they are."""
    person = story.the(key, Person)
    check_alive(person)
    is_cast = key in story.plot.adventure.person
    if person.at != story.here and (person.at or is_cast or person.is_("missing")):
        there = describe.whereabouts(story, person)
        told = f"{describe.is_now(person, 'not here')} {there}".strip()
        raise Refusal(told) if is_cast else NotHere(person, told)
    return person


def meet(context: Context, turn: AnyTurn, key: str) -> Person:
    """The person, here, with the attitude that is rolled at the first talk."""
    story: Story = turn.world.story
    person = at_hand(story, key)
    if not person.at:
        change(turn, changes.Move(key, story.here))
    turn.emit(Seen((key,)))
    turn.emit(Attended(key))
    if person.attitude or story.is_character(key):
        return story.the(key, Person)
    attitude, rolled = "hostile", ""
    is_a_foe = find(person.name, context.ruleset.foes(turn.world), prefix=False)
    side = factions.side_of(story, person)
    if side and side.attitude != "neutral" and not is_a_foe:
        attitude, rolled = side.attitude, f" (like all of {name_of(side)})"
    elif not is_a_foe and any(plan.about for plan in factions.plans_of(story, key)):
        attitude = "wary"  # Whoever has designs on something wants no questions.
    elif not is_a_foe:
        total = sum(turn.dice.roll(6, f"{person.name}'s attitude") for _ in range(2))
        attitude, rolled = context.tables()["attitudes"][total - 2], f" (2d6 {total})"
    news = f"is {attitude}{rolled}" + (f", and wants {person.want}" if person.want else "")
    return revise(turn, key, news, attitude=attitude)


def new_name(context: Context, turn: AnyTurn) -> str:
    world = turn.world
    taken = {name.casefold() for name in (*world.story.people, *world.story.party)}
    free = [name for name in context.rows(world, "names") if name.casefold() not in taken]
    name = draw_from(turn, free) if free else context.draw(turn, "names")
    while name.casefold() in taken:
        name += f" {context.draw(turn, 'names')}"
    return name


def bring_on(turn: AnyTurn, name: str, about: str) -> str:
    """A new person comes on the scene. Returns their id."""
    key = ids.fresh(turn.world.story, name)
    change(turn, changes.Add(key, "person", name, "here", about))
    person = turn.world.story.the(key, Person)
    change(turn, changes.Revise(person, f"Person: {person.card()}"))
    turn.emit(Attended(key))
    return key


def leave_belongings(turn: AnyTurn, key: str) -> None:
    """What the dead and the departed held lies where they were, and is nobody's to sell."""
    story: Story = turn.world.story
    place = reach.place_of(story, key) or story.here
    for thing in list(story.at(key, Thing)):
        change(turn, changes.Revise(replace(thing, at=place, price=None, unlimited=False)))
