"""Foes who are alive at the end of a fight, in the party's hands."""

from dataclasses import replace

from oracle.actions import people
from oracle.actions.context import Context
from oracle.engine import changes
from oracle.engine.arena_events import PrisonerTaken
from oracle.engine.events import FightEnded
from oracle.engine.families import family_of
from oracle.engine.keywords import person_called
from oracle.engine.names import counted
from oracle.engine.pronouns import pronoun_in
from oracle.engine.story_events import Attended
from oracle.engine.turn import AnyTurn
from oracle.story import secrets
from oracle.story.fights.staging import new_name, picks_for
from oracle.story.fights.survivors import add_foe
from oracle.world import ids


def take(context: Context, turn: AnyTurn, ended: FightEnded) -> None:
    """Recorded people stay who they are. Of the others, one who can talk becomes a person."""
    world, tables = turn.world, context.tables()["fights"]
    if not world.up:
        return
    known = [person for kind in ended.spared if (person := person_called(world.story, kind))]
    for person in known:
        people.set_fate(turn, person.id, "spared")
        turn.emit(Attended(person.id))
    families = tables["families"]
    talkers = [k for k in ended.spared if families[family_of(families, k)]["mind"] == "speaks"]
    if known or not talkers:
        return

    band, picks = world.arena.band, picks_for(turn, "prisoner")
    kind = band.kind if band.kind in talkers else talkers[-1]
    # The prose has been calling them something already.
    called = band.pronoun if kind == band.kind else ""
    if family_of(families, kind) == "person":
        called = called or pronoun_in(kind) or "he"
    name, pronoun = new_name(tables, world, kind, picks, called)
    if kind[:1].isupper():
        name, pronoun = kind, ""
    elif kind == band.kind and band.leader and world.arena.leader_lives:
        name, pronoun = band.leader, band.pronoun
    about = "taken prisoner" if name == kind else f"{counted(kind, 1)}, taken prisoner"
    turn.emit(PrisonerTaken(name, kind, pronoun, awake=ended.outcome == "ended"))
    key, states = ids.fresh(world.story, name), ("spared", "captive")
    names = ("prisoner", "survivor", "captive", kind)
    prisoner = changes.Add(key, "person", name, "here", about, states, called=names)
    add_foe(turn, replace(prisoner, attitude="wary", want="to be let go", pronoun=pronoun), kind)
    turn.emit(Attended(key))
    if not context.describes:
        return  # What a prisoner knows is for a model to say.
    hidden = tables["motives"].get(band.motive, {}).get("secrets") or tables["secrets"]
    secrets.record(turn, name, picks.pick(hidden).format(name=name))
