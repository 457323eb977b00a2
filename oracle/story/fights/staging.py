"""A new fight's place, and what its foes are after."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from oracle.actions import sketches
from oracle.actions.context import Context
from oracle.engine.arena import Band
from oracle.engine.arena_events import FightStaged
from oracle.engine.dice import Stream
from oracle.engine.entities import ESTABLISHED, Thing
from oracle.engine.families import family_of
from oracle.engine.keywords import person_called
from oracle.engine.names import is_proper, singular
from oracle.engine.pronouns import pronoun_in
from oracle.engine.story_state import Story, until_the_people_change
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld
from oracle.world import plot, scenery, sorts
from oracle.world.apply import change

Tables = Mapping[str, Any]
_FEATURES, _MOST_FEATURES, _PLACES = 3, 7, 40
_A_NAME = 5
_READ = 600
"""Letters. Further on, a premise is seldom about the first place."""


def picks_for(turn: AnyTurn, purpose: str) -> Stream:
    """Chance of its own, so that a seed's dice and picks are what they were without it."""
    return turn.picks.branch(f"{purpose}/{turn.world.arena.number}")


def stage(context: Context, turn: AnyTurn) -> None:
    world, tables, picks = turn.world, context.tables()["fights"], picks_for(turn, "stage")
    foes = context.ruleset.foes(world)
    families = {kind: family_of(tables["families"], kind) for kind in foes}
    rows = {kind: tables["families"][family] for kind, family in families.items()}
    # Cultists speak for the ghoul that they keep, though it is the stronger.
    speakers = [kind for kind, row in rows.items() if row["mind"] == "speaks" and row["motives"]]
    kind = list(foes)[-1]
    kind = speakers[-1] if speakers and rows[kind]["mind"] != "speaks" else kind
    count, family = foes[kind], families[kind]
    if kind in context.ruleset.view(world).bodiless:
        turn.emit(FightStaged("", (), Band(kind)))
        return
    terrain = _terrain(tables, world, family, picks)
    if not context.describes:  # A model has said what is here, and what the foes are after.
        turn.emit(FightStaged(terrain, (), Band(kind, tables["families"][family]["mind"])))
        return
    _furnish(context, turn, picks.shuffled(tables["terrains"][terrain]["features"]))
    features = tuple(map(scenery.label, scenery.at_hand(world)))
    turn.emit(FightStaged(terrain, features, _band(tables, world, kind, count, picks)))


@lru_cache(maxsize=8192)
def _words(text: str) -> frozenset[str]:
    return frozenset(map(singular, re.findall(r"[^\W\d]+", text.lower())))


@until_the_people_change
def _words_of_names(story: Story) -> set[str]:
    return set[str]().union(*map(_words, story.people))


def _terrain(tables: Tables, world: AnyWorld, family: str, picks: Stream) -> str:
    """The nearest thing that the story has said about where this is decides."""
    story, terrains = world.story, tables["terrains"]
    things = " ".join(thing.name for thing in scenery.at_hand(world))
    # The premise's saloon is not its church.
    premise = "" if story.spot.has(ESTABLISHED) else story.premise
    clues = (story.scene, story.place, *story.spot.called, story.spot.text, premise, things)
    kinds = {w: str(name) for name, row in reversed(terrains.items()) for w in row["words"].split()}
    for clue in clues:
        # The first such word says where this is: a village with an alehouse is no alehouse.
        said = (singular(word) for word in re.findall(r"[^\W\d]+", clue.lower()))
        found = [kinds[word] for word in said if word in kinds]
        if found:
            # But a name ends in its noun, so Mill Bridge is a bridge.
            return found[-1] if len(clue.split()) < _A_NAME else found[0]
    haunts = [] if any(clues) else tables["families"][family]["haunts"].split()
    return picks.pick([str(name) for name in haunts if name != world.arena.terrain] or ["anywhere"])


def _furnish(context: Context, turn: AnyTurn, stock: Sequence[str]) -> None:
    """A place gets, for good, what it was said to have. A bare one gets a few of `stock` too."""
    world, story = turn.world, turn.world.story
    if plot.is_authored(story):
        return
    # The premise tells of where play began, or of the first place that it names.
    is_named = story.here in story.visited[1:2] and _words(story.place) <= {
        "the",
        *_words(story.premise),
    }
    is_the_first = not story.visited[1:] or story.here == story.visited[0] or is_named
    said = (story.spot.text, story.scene.lower(), story.premise if is_the_first else "")
    own = (name for text in said for name in context.fixtures_in(text[:_READ]))
    others = (place for place in story.known_places[-_PLACES:] if place.has(ESTABLISHED))
    elsewhere = (place for place in others if "deep" not in sorts.traits_of(place.name))
    known = {
        sorts.noun_in(each.name.lower()) for each in (*story.at(story.here, Thing), *elsewhere)
    }

    def add(names: Iterable[str], most: int) -> None:
        for name in names:
            if len(scenery.at_hand(world)) < most and sorts.noun_in(name) not in known:
                known.add(sorts.noun_in(name))
                new = sketches.scenery(story, name, story.here)
                unsorted = set(new.traits).isdisjoint(scenery.USEFUL)
                change(turn, replace(new, traits=(*new.traits, scenery.PROP)) if unsorted else new)

    add(own, _MOST_FEATURES)
    if not scenery.at_hand(world)[1:]:
        add(stock, _FEATURES)


def _band(tables: Tables, world: AnyWorld, kind: str, count: int, picks: Stream) -> Band:
    family = family_of(tables["families"], kind)
    row, last = tables["families"][family], world.arena.band
    # The story has said why a known person fights, and an unknown creature could want anything.
    if person_called(world.story, kind) or is_proper(kind) or not row["motives"]:
        return Band(kind, row["mind"])
    likely = [m for m, it in tables["motives"].items() if _words(kind) & set(it["foes"].split())]
    motive = _other(picks, likely or row["motives"].split(), last.motive)
    if motive == "grudge" and not last.kind:  # The party has yet to fight anyone.
        motive = next((each for each in row["motives"].split() if each != motive), motive)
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
    others = (*(c.name for c in world.party), world.arena.band.leader)
    taken = _words_of_names(world.story) | _words(" ".join(others))
    rows = tables["names"].get(family, tables["names"]["brute"])
    names = [(n, p) for p, row in rows.items() for n in row.split() if only in ("", p)]
    if free := [each for each in names if not _words(each[0]) & taken]:
        return picks.pick(free)
    (first, pronoun), (second, _) = picks.pick(names), picks.pick(names)
    return first + second.lower(), pronoun
