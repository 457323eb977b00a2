"""A new fight's place, and what its foes are after."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from oracle.engine.arena import Band, Feature
from oracle.engine.arena_events import FightStaged
from oracle.engine.dice import Stream
from oracle.engine.names import bare, is_proper, singular
from oracle.engine.pronouns import pronoun_in
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld
from oracle.story.context import StoryContext
from oracle.story.fights.families import family_of
from oracle.story.mentions import person_called

Tables = Mapping[str, Any]
_FEATURES, _OWN_FEATURES = 3, 5


def picks_for(turn: AnyTurn, purpose: str) -> Stream:
    """Chance of its own, so that a seed's dice and picks are what they were without it."""
    return turn.picks.branch(f"{purpose}/{turn.world.arena.number}")


def stage(context: StoryContext, turn: AnyTurn) -> None:
    world, tables, picks = turn.world, context.tables()["fights"], picks_for(turn, "stage")
    kind, count = list(context.ruleset.foes(world).items())[-1]
    family = family_of(tables["families"], kind)
    if not context.ruleset.has_a_body(world, kind):
        turn.emit(FightStaged("", "", (), Band(kind)))
        return
    spot, terrain = _spot(world), _terrain(tables, world, family, picks)
    features = _features(tables, world, spot, terrain, picks)
    turn.emit(FightStaged(spot, terrain, features, _band(tables, world, kind, count, picks)))


def _words(text: str) -> set[str]:
    return {singular(word) for word in re.findall(r"[^\W\d]+", text.lower())}


def _spot(world: AnyWorld) -> str:
    story = world.story
    return " / ".join(dict.fromkeys(filter(None, (story.place, story.scene))))


def _terrain(tables: Tables, world: AnyWorld, family: str, picks: Stream) -> str:
    """The nearest thing that the story has said about where this is decides."""
    story, terrains = world.story, tables["terrains"]
    clues = (story.scene, story.place, story.delving.name if story.delving else "", story.premise)
    for clue in map(_words, clues):
        for name, row in terrains.items():
            if clue & set(row["words"].split()):
                return str(name)
    if story.delving and not story.premise:
        return "crypt"
    haunts = [] if any(clues) else tables["families"][family]["haunts"].split()
    return picks.pick([str(name) for name in haunts if name != world.arena.terrain] or ["anywhere"])


def _features(
    tables: Tables, world: AnyWorld, spot: str, terrain: str, picks: Stream
) -> tuple[Feature, ...]:
    """What earlier fights left here, then the scene's own, else some to suit."""
    found = {
        scar.feature.name: replace(scar.feature, state="burnt")
        if scar.feature.state == "burning" and scar.day < world.story.day
        else scar.feature
        for scar in world.arena.scars
        if scar.spot == spot
    }
    # A scene's features include its smells and its people, which are of no use in a fight.
    own = [bare(name) for name in world.story.features_here() if _uses(tables, name)]
    del own[:-_OWN_FEATURES]
    if not own and spot and spot == world.arena.spot:
        own = [feature.name for feature in world.arena.features]
    drawn = picks.shuffled(tables["terrains"][terrain]["features"])
    # An author has said what a place holds.
    drawn = [] if world.story.questing else drawn
    for name in own or drawn[: max(_FEATURES - len(found), 0)]:
        found.setdefault(name, Feature(name, _uses(tables, name)))
    return tuple(found.values())


def _uses(tables: Tables, name: str) -> tuple[str, ...]:
    return tuple(use for use, cues in tables["uses"].items() if _words(name) & set(cues.split()))


def _band(tables: Tables, world: AnyWorld, kind: str, count: int, picks: Stream) -> Band:
    family = family_of(tables["families"], kind)
    row, last = tables["families"][family], world.arena.band
    # The story has said why a known person fights, and an unknown creature could want anything.
    if person_called(world.story, kind) or is_proper(kind) or not row["motives"]:
        return Band(kind, row["mind"])
    likely = [m for m, it in tables["motives"].items() if _words(kind) & set(it["foes"].split())]
    motive = _other(picks, likely or row["motives"].split(), last.motive)
    want = tables["motives"][motive]
    manner = _other(picks, tables["manners"][row["mind"]], last.manner)
    band = Band(kind, row["mind"], manner, motive, want["want"], tuple(want["price"].split()))
    if row["mind"] != "speaks" or (count == 1 and family == "person"):
        return band
    name, pronoun = new_name(
        tables, world, kind, picks, pronoun_in(kind) if family == "person" else ""
    )
    return replace(band, leader=name, pronoun=pronoun)


def _other(picks: Stream, rows: Sequence[str], last: str) -> str:
    return picks.pick([row for row in rows if row != last] or rows or [""])


def new_name(
    tables: Tables, world: AnyWorld, kind: str, picks: Stream, only: str = ""
) -> tuple[str, str]:
    """A name that nobody in the story has, and its pronoun, which `only` may fix."""
    family = family_of(tables["families"], kind)
    taken = _words(" ".join((*world.story.people, *(c.name for c in world.party))))
    taken |= _words(world.arena.band.leader)
    rows = tables["names"].get(family, tables["names"]["brute"])
    names = [(n, p) for p, row in rows.items() for n in row.split() if only in ("", p)]
    if free := [each for each in names if not _words(each[0]) & taken]:
        return picks.pick(free)
    (first, pronoun), (second, _) = picks.pick(names), picks.pick(names)
    return first + second.lower(), pronoun
