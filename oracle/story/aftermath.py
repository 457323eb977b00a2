"""What the story makes of a step once the rules have played it."""

from collections.abc import Collection

from oracle.actions import fittings, gains, going, loot, people, progress, trails
from oracle.actions.context import Context, happen
from oracle.actions.prompts import prompt
from oracle.engine.action import Pen
from oracle.engine.entities import GROUP, Person
from oracle.engine.events import EncounterRolled, FightEnded, Offered, Rested
from oracle.engine.keywords import person_called
from oracle.engine.names import find
from oracle.engine.story_events import ClockSet, DaysPassed, Placed
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.story import armor
from oracle.story.adventure import bending, curtain
from oracle.story.campaign import dues, fronts, outdated, plans, standing, whereabouts
from oracle.story.fights import prisoners, staging, survivors
from oracle.world import reach
from oracle.world.apply import take_in
from oracle.world.describe import name_of

_PATIENCE = 15
"""Turns in a row that may find nothing new before an adventure's clock steps."""


def follow(context: Context, turn: AnyTurn, foes_before: Collection[str], day: int) -> None:
    """`foes_before` are the kinds that stood when the step began, on `day`."""
    story: Story = turn.world.story
    for name, count in context.ruleset.foes(turn.world).items():
        if count == 1 and name not in foes_before and (person := person_called(story, name)):
            people.check_alive(person)
    for event in turn.latest:
        if isinstance(event, FightEnded):
            _after_fight(context, turn, event)
        elif isinstance(event, EncounterRolled) and event.met and turn.world.up:
            _disturb(context, turn)
        elif event.type == "adventure_began":
            break  # The days that it takes to get there are not on its clock.
        elif isinstance(event, DaysPassed) or (isinstance(event, Rested) and event.kind != "short"):
            gains.step_the_clock(context, turn)
    dues.keep_what_is_done(context, turn)
    fronts.follow(context, turn, day)
    _ask_what_comes_to_pass(context, turn)
    if story.day > day:
        fittings.burn_out(turn)
    for key in _the_dead(turn):
        people.leave_belongings(turn, key)
    armor.offer_to_wear(context, turn)
    take_in(turn)
    bending.follow(turn)
    progress.settle(context, turn)
    trails.close_threads(turn)
    if any(event.type == "adventure_ended" for event in turn.latest):
        curtain.fall(turn)
        fronts.drop_the_moot(turn)
    outdated.follow(turn)
    if any(event.type == "fight_began" for event in turn.latest) and turn.world.fight:
        going.rally(turn)
        staging.stage(context, turn)
        take_in(turn)
    if turn.world.party and not turn.world.up and not turn.world.fight:
        turn.emit(Offered("send in a new party, in the same world", "/join"))


def _disturb(context: Context, turn: AnyTurn) -> None:
    """No pack of wolves comes up the stairs of an inn."""
    story: Story = turn.world.story
    is_in_town = whereabouts.town_of(story) and whereabouts.is_in_reach(story)
    if is_in_town and whereabouts.is_frequented(story.spot) and context.describes:
        lead = prompt(context, turn, "who")
        context.hand_over(turn, Pen("Something breaks the rest. What?", (story.here,), lead=lead))
    else:
        context.tell(turn, "disturbances")
        happen(turn, f"Coming closer: {context.offer_fight(turn)}")


def _ask_what_comes_to_pass(context: Context, turn: AnyTurn) -> None:
    """A clock that has only a name is the player's to make something of when it fills."""
    clocks = (event.clock for event in turn.latest if isinstance(event, ClockSet))
    if full := next((c for c in clocks if c.filled == c.size and not (c.ends or c.owner)), None):
        lead = prompt(context, turn, "who")
        context.hand_over(
            turn, Pen(f"{full.name}: what happens?", (turn.world.story.here,), lead=lead)
        )


def _the_dead(turn: AnyTurn) -> set[str]:
    placed = (each for event in turn.latest if isinstance(event, Placed) for each in event.entities)
    return {each.id for each in placed if isinstance(each, Person) and each.is_("dead")}


def _after_fight(context: Context, turn: AnyTurn, ended: FightEnded) -> None:
    story: Story = turn.world.story
    won = ended.outcome == "victory" and bool(turn.world.up)
    survivors.take_stock(context, turn, ended)
    if ended.spared:
        prisoners.take(context, turn, ended)
    decided = {e.id for event in turn.latest if isinstance(event, Placed) for e in event.entities}
    slain = filter(None, (person_called(story, name) for name in ended.slain))
    fallen = [p for p in slain if p.present and not (p.id in decided and p.fate == "spared")]
    for person in fallen:
        if context.describes:
            people.set_fate(turn, person.id, "dead")
        else:  # A model tells whether that blow was meant to kill.
            people.revise(turn, person.id, states=(*person.states, "beaten"))
    for group in (p for p in reach.company(story) if won and p.name.startswith(GROUP)):
        if find(group.name.removeprefix(GROUP), ended.slain, prefix=False):
            people.revise(turn, group.id, states=(*group.states, "beaten"))
    if won and context.describes:
        plans.drive_out(turn, (*ended.slain, *ended.spared))
    was_scripted = bool(story.plot.fighting)
    progress.after_the_fight(context, turn, won=ended.outcome in ("victory", "ended"))
    if won and ended.slain and context.describes:
        loot.offer_loot(context, turn)
    for person in fallen if won and context.describes else ():
        turn.emit(Offered(f"spare {name_of(person)} after all", f"/spare {person.name}"))
    if ended.outcome == "flight" or (was_scripted and ended.outcome == "defeat"):
        survivors.fall_back(context, turn)


def end_the_turn(context: Context, turn: AnyTurn, before: Story, was_fighting: bool) -> None:
    """Factions take note of the line. A party that finds nothing for long enough loses time."""
    standing.take_note(context, turn, before)
    story: Story = turn.world.story
    quest, earlier = story.questing, before.questing
    played = any(not event.aside for event in turn.events)
    if not (quest and earlier and played) or was_fighting or turn.world.fight:
        return
    is_new = len(story.visited) > len(before.visited) or len(quest.known) > len(earlier.known)
    had = {thing.origin for thing in reach.carried(before)}
    is_new |= any(thing.origin not in had for thing in reach.carried(story))
    if is_new or quest.time > earlier.time:
        if quest.idle:
            gains.move_on(turn, idle=0)
    elif quest.idle + 1 < _PATIENCE:
        gains.move_on(turn, idle=quest.idle + 1)
    else:
        gains.step_the_clock(context, turn)
        progress.settle(context, turn)
