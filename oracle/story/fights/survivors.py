"""What a fight leaves behind it: a leader who lives, help that was sent for, and a way out."""

from dataclasses import replace

from oracle.actions import going
from oracle.actions.context import Context, happen
from oracle.engine import changes
from oracle.engine.arena_events import TermsAgreed
from oracle.engine.entities import Person
from oracle.engine.events import FightEnded
from oracle.engine.names import counted
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.world import ids, plot, scenery, tactics, ways
from oracle.world.apply import change
from oracle.world.describe import name_of


def take_stock(context: Context, turn: AnyTurn, ended: FightEnded) -> None:
    world, band = turn.world, turn.world.arena.band
    terms = next((event.terms for event in turn.latest if isinstance(event, TermsAgreed)), "")
    is_lost = ended.outcome in ("flight", "defeat") or terms == "submit"
    help_comes = scenery.held(world.story, scenery.SUMMONING) and ended.outcome == "victory"
    tactics.settle(turn, foes_get_away=is_lost or terms == "leave")
    if help_comes and world.up:
        kind = next((kind for kind in ended.slain if kind != band.kind), band.kind)
        happen(turn, f"Coming closer: {context.offer_fight(turn, counted(kind, 2))}")
    has_left = world.arena.leader_fate == "fled" or terms == "leave"
    stays = world.arena.leader and (is_lost or terms == "bargain")
    if band.leader and world.arena.leader_lives and (has_left or stays):
        at, attitude = "" if has_left else "here", "wary" if terms == "bargain" else "hostile"
        key, about = ids.fresh(world.story, band.leader), f"{counted(band.kind, 1)}, {band.manner}"
        leader = changes.Add(key, "person", band.leader, at, about, attitude=attitude)
        add_foe(turn, replace(leader, want=band.want, pronoun=band.pronoun), band.kind)


def add_foe(turn: AnyTurn, person: changes.Add, kind: str) -> None:
    """One of a kind of foe becomes a person, who keeps that kind's numbers."""
    change(turn, person)
    change(turn, changes.Revise(replace(turn.world.story.the(person.id, Person), fights_as=kind)))


def fall_back(context: Context, turn: AnyTurn) -> None:
    """The way that the party came, or any that is open; in open play, else a new one."""
    story: Story = turn.world.story
    near = [way.to for way in ways.ways_from(story) if ways.is_open(story, way) and not way.days]
    # With no way back, a model that runs the game says where they run to.
    if story.came_from in near or (near and context.describes):
        going.arrive(context, turn, story.came_from if story.came_from in near else near[0])
    elif context.describes and not plot.is_authored(story):
        name = "Out of reach" if story.spot.has("unnamed") else f"Away from {name_of(story.spot)}"
        key = ids.fresh(story, name)
        change(turn, changes.Add(key, "place", name, "here", "There is no sound of pursuit."))
        going.arrive(context, turn, key)
