"""Starting a plan: one that the player has told of, or one rolled from the story's own stuff."""

from collections.abc import Sequence
from dataclasses import replace

from oracle.engine import changes
from oracle.engine.entities import CLOSED_DOWN, SCHEMER, Faction, Person, Place
from oracle.engine.keywords import keywords
from oracle.engine.names import capital
from oracle.engine.story_events import ClockSet
from oracle.engine.story_state import Clock, Story, until_the_people_change
from oracle.engine.turn import AnyTurn
from oracle.story.campaign import whereabouts
from oracle.world import factions, ids
from oracle.world.apply import change
from oracle.world.describe import name_of

STEPS = 6
_HELD = "held by "
_FATES = {
    "close": CLOSED_DOWN, "shut": CLOSED_DOWN, "burn": "burnt", "destroy": "wrecked",
    "wreck": "wrecked", "rob": "robbed",
}  # fmt: skip
_HOMES = ("'s place", " House", " Home", " Room")


def drawn_up(
    story: Story,
    owner: Person | Faction,
    aim: str,
    about: Place | Faction | None = None,
    days: int = 0,
) -> Clock:
    """`aim` goes on from "to". With a place or a rival that it is `about`, its end changes that.

    With `days`, it comes to pass in just so many."""
    who = capital(name_of(owner))
    name = who + ("'" if who.endswith("s") else "'s") + f" plan to {aim}"
    ends: tuple[changes.Plain, ...] = ()
    if isinstance(about, Place) and (fate := _FATES.get(aim.split()[0])):
        ends = (changes.Set(about.id, (fate,)),)
    elif isinstance(about, Place):
        earlier = tuple(state for state in about.states if state.startswith(_HELD))
        ends = (changes.Set(about.id, (f"{_HELD}{name_of(owner)}",), earlier),)
    elif about:
        ends = (changes.Set(about.id, ("weakened",)),)
    key = ids.fresh(story, f"plan-{owner.id}-{story.day}")
    clock = Clock(
        key, name, STEPS, 0, ends, owner.id, about=about.id if about else "", moved=story.day
    )
    if not days:
        return clock
    due = story.day + days
    return replace(clock, name=f"{name} on day {due}", pace=max(days // STEPS, 1), due=due)


@until_the_people_change
def _schemers(story: Story) -> list[Person]:
    return [p for p in story.living if SCHEMER in p.traits and factions.is_free(p) and not p.serves]


def the_idle(story: Story) -> list[Person | Faction]:
    """The factions and schemers who have no plan."""
    busy = {clock.owner for clock in story.clocks.values()}
    everyone: list[Person | Faction] = [*factions.known(story), *_schemers(story)]
    return [each for each in everyone if each.id not in busy]


def drive_out(turn: AnyTurn, beaten: Sequence[str]) -> None:
    """Whoever holds a place loses it when their people are beaten there."""
    spot, fallen = turn.world.story.spot, keywords(" ".join(beaten))
    holds = (state for state in spot.states if state.startswith(_HELD))
    if lost := tuple(state for state in holds if keywords(state.removeprefix(_HELD)) & fallen):
        change(turn, changes.Set(spot.id, drop=lost))


def roll_one(turn: AnyTurn, owner: Person | Faction) -> None:
    """A faction is never idle for long, while the story has anything for it to go after."""
    story: Story = turn.world.story
    if owner.is_("weakened"):
        mended = (changes.Set(owner.id, drop=("weakened",)),)
        turn.emit(ClockSet(replace(drawn_up(story, owner, "recover"), ends=mended)))
        return
    taken = {clock.about for clock in story.clocks.values()}
    public = (p for p in whereabouts.landmarks(story) if not p.name.endswith(_HOMES))
    places = (p for p in public if not p.is_(f"{_HELD}{name_of(owner)}"))
    rivals = (f for f in factions.known(story) if f.id != owner.id and not f.is_("weakened"))
    aims: list[Place | Faction] = [*places, *rivals]
    if aims := [each for each in aims if each.id not in taken]:
        about = turn.picks.pick(aims)
        verb = "control" if isinstance(about, Place) else "weaken"
        turn.emit(ClockSet(drawn_up(story, owner, f"{verb} {name_of(about)}", about)))
