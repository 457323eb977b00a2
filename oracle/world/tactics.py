"""What the foes do with the place when they gain ground. Each move is one that can be answered."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from oracle.engine import changes
from oracle.engine.arena import Mark
from oracle.engine.arena_events import CORNERING, Cause, FeatureChanged, Marked
from oracle.engine.entities import FASTENED, AnyEntity, Thing
from oracle.engine.names import the
from oracle.engine.record import record
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld
from oracle.world import describe, plot, reach, scenery, sorts
from oracle.world.apply import change, with_states

_WALLS = ("solid", "narrow", "deep", "footing", "breaks", "high", "light", "burns", scenery.PROP)
_OUTDOORS = (
    "bridge", "marsh", "forest", "mountain", "town", "road", "ship", "city", "roof", "desert",
    "shore", "snow", "meadow",
)  # fmt: skip


@record
class Plan:
    cause: Cause
    name: str
    """What it is done to."""
    state: str
    made: tuple[changes.Change, ...] = ()
    source: str = ""
    """Where the fire comes from, or who is cornered."""


def _plan(cause: Cause, entity: AnyEntity, state: str, *more: changes.Change, by: str = "") -> Plan:
    return Plan(cause, entity.name, state, (_now(entity, state), *more), by)


def _now(entity: AnyEntity, state: str) -> changes.Revise:
    """The foes' move tells of it, so it has no receipt."""
    traits = tuple(dict.fromkeys((*entity.traits, "altered")))
    return changes.Revise(
        replace(entity, states=with_states(entity.states, [state], ()), traits=traits)
    )


def _in_the_air(world: AnyWorld, state: str) -> changes.Revise:
    """A state of the whole place. The foes' move tells of it, so it has no receipt."""
    place = world.story.spot
    return changes.Revise(replace(place, states=with_states(place.states, [state], ())))


def _whole(world: AnyWorld, *traits: str) -> list[Thing]:
    """What an adventure relies on is not the foes' to wreck."""
    needed = plot.own_ids(world.story.plot.adventure)
    things = (t for t in scenery.at_hand(world) if t.id not in needed and not t.is_(*scenery.HOLDS))
    return [thing for thing in things if thing.has(*traits) and scenery.is_whole(thing)]


def _free(world: AnyWorld, *traits: str) -> list[Thing]:
    """Whole things, less those at which a character has made a stand or is cornered."""
    marks = " ".join(mark.state for mark in world.arena.marks if mark.role != "foe")
    return [thing for thing in _whole(world, *traits) if not describe.speaks_of(marks, thing)]


def _fire(world: AnyWorld) -> Iterator[Plan]:
    smoke = _in_the_air(world, scenery.SMOKY)
    flames = [t for t in _whole(world, "light") if not t.is_("unlit") and sorts.is_a_flame(t.name)]
    for fuel in (t for t in _whole(world, "burns") if not t.has("footing", "door", "light")):
        for fire in scenery.held(world.story, "burning")[:1]:
            yield _plan("spreads", fuel, "burning", smoke, by=fire.name)
        for flame in flames[:1]:
            upset = _now(flame, "overturned")
            yield _plan("kindles", fuel, "burning", upset, smoke, by=flame.name)


def _darkness(world: AnyWorld) -> Iterator[Plan]:
    lights = [thing for thing in _whole(world, "light") if not thing.is_("unlit")]
    others = [t for t in reach.in_reach(world.story) if t.is_("lit", "burning") and t not in lights]
    if len(lights) == 1 and not others and world.arena.terrain not in _OUTDOORS:
        yield _plan("darkens", lights[0], "unlit", _in_the_air(world, scenery.DARK))


def _cover(world: AnyWorld) -> Iterator[Plan]:
    if not scenery.held(world.story, scenery.COVER):
        yield from (_plan("shelters", thing, scenery.COVER) for thing in _free(world, "solid"))


def _height(world: AnyWorld) -> Iterator[Plan]:
    if not scenery.held(world.story, scenery.HEIGHT):
        yield from (_plan("climbs", thing, scenery.HEIGHT) for thing in _free(world, "high"))


def _guns(world: AnyWorld) -> Iterator[Plan]:
    yield from (_plan("mans", thing, scenery.MANNED) for thing in _free(world, "arms"))


def _spray(world: AnyWorld) -> Iterator[Plan]:
    yield from (_plan("bursts", thing, scenery.VENTING) for thing in _whole(world, "vents"))


def _spill(world: AnyWorld) -> Iterator[Plan]:
    litter = _in_the_air(world, scenery.LITTERED)
    for thing in _free(world, "container"):
        if thing.has("heavy") and not set(thing.name.split()).isdisjoint(sorts.LIQUIDS):
            yield _plan("spills", thing, "overturned", litter)


def _hostage(world: AnyWorld) -> Iterator[Plan]:
    if not (plot.is_authored(world.story) or scenery.held(world.story, scenery.HOSTAGE)):
        for person in reach.company(world.story):
            if person.attitude != "hostile" and not person.fights_as:
                yield _plan("takes_hostage", person, scenery.HOSTAGE)


def _theft(world: AnyWorld) -> Iterator[Plan]:
    story = world.story
    needed = plot.own_ids(story.plot.adventure)
    for thing in story.at(story.here, Thing):
        is_loot = thing.has("portable") and sorts.is_a_prize(thing.name) and thing.id in story.seen
        if is_loot and thing.origin not in needed and not thing.is_(scenery.SEIZED):
            yield _plan("seizes", thing, scenery.SEIZED)


def _alarm(world: AnyWorld) -> Iterator[Plan]:
    story = world.story
    if world.arena.band.leader and not (scenery.held(story, scenery.SUMMONING) or story.questing):
        means = (t for t in _free(world, "rings", "door", "narrow") if not t.is_(*FASTENED))
        for thing in means:
            yield _plan("rings" if thing.has("rings") else "calls", thing, scenery.SUMMONING)


def _exposed(world: AnyWorld) -> list[str]:
    taken = {mark.on for mark in world.arena.marks if mark.role in ("cornered", "position")}
    return [character.name for character in world.up if character.name not in taken]


def _drive_on(world: AnyWorld) -> Iterator[Plan]:
    """With nothing else left to do, they drive whoever is cornered somewhere else."""
    for mark in (mark for mark in world.arena.marks if mark.role == "cornered"):
        yield from (plan for plan in _corner(world, [mark.on]) if plan.state != mark.state)


def _corner(world: AnyWorld, whom: Sequence[str] = ()) -> Iterator[Plan]:
    """Toward a fire or a drop, if there is one."""
    dangers = [t for t in scenery.at_hand(world) if t.is_("burning") or t.has("deep")]
    things = dangers or _whole(world, "solid", "narrow")
    things = (
        things if things and not whom else [t for t in scenery.at_hand(world) if t.has(*_WALLS)]
    )
    for who in whom or _exposed(world):
        for thing in things:
            where = "to the edge of" if thing.has("footing", "deep") else "back against"
            where = "back toward" if thing.has("light") or thing.is_("burning") else where
            yield Plan("corners", thing.name, f"driven {where} {the(thing.name)}", source=who)
        if not things:
            yield Plan("corners", "", "hemmed in", source=who)


def _topple(world: AnyWorld) -> Iterator[Plan]:
    for thing in _free(world, "heavy"):
        if thing.has("burns") and not thing.has("light"):
            state, fallen = f"pinned by {the(thing.name)}", (_now(thing, "overturned"),)
            yield from (Plan("topples", thing.name, state, fallen, who) for who in _exposed(world))


def _undermine(world: AnyWorld) -> Iterator[Plan]:
    for thing in _whole(world, "footing"):
        if not (thing.has("high") or thing.is_("holed")):
            state, holed = f"caught in a hole in {the(thing.name)}", (_now(thing, "holed"),)
            yield from (Plan("undermines", thing.name, state, holed, w) for w in _exposed(world))


def _wreck(world: AnyWorld) -> Iterator[Plan]:
    litter = _in_the_air(world, scenery.LITTERED)
    for thing in _whole(world, "breaks", "heavy", scenery.PROP):
        if thing.has("breaks", "burns", scenery.PROP) and not thing.has("door", "proof"):
            yield _plan("wrecks", thing, "broken", litter)


Tactic = Callable[[AnyWorld], Iterator[Plan]]
_BY_FORCE: tuple[Tactic, ...] = (_fire, _darkness, _spray, _spill, _topple, _undermine, _corner)
_BY_MIND: dict[str, tuple[Tactic, ...]] = {
    "speaks": (*_BY_FORCE, _hostage, _theft, _cover, _alarm, _height, _guns),
    "animal": (*_BY_FORCE, _wreck),
    "mindless": (*_BY_FORCE, _wreck),
}
_BY_MOTIVE: dict[str, tuple[Tactic, ...]] = {
    "loot": (_theft, _hostage),
    "captive": (_hostage, _corner),
    "duty": (_alarm, _guns),
    "turf": (_height, _cover),
    "grudge": (_corner, _fire),
    "sport": (_darkness, _fire),
    "ruin": (_fire,),
    "warmth": (_darkness,),
}
"""What foes with each motive try first."""
_NEED_NO_SCENERY = (_hostage, _theft, _corner)


def _carry_out(turn: AnyTurn, plan: Plan) -> None:
    turn.emit(FeatureChanged(plan.name, plan.state, plan.cause, plan.source))
    change(turn, *plan.made)
    if plan.cause in CORNERING:
        turn.emit(Marked(Mark(plan.source, plan.state, "cornered")))


def press(turn: AnyTurn) -> None:
    """The foes' next move: what their motive calls for, or else any that the place allows."""
    world, band = turn.world, turn.world.arena.band
    picks = turn.picks.branch(f"tactics/{world.arena.number}/{len(turn.events)}")
    spreading = (_fire,) if scenery.held(world.story, "burning") else ()
    tiers = (spreading, _BY_MOTIVE.get(band.motive, ()), _BY_MIND[band.mind], (_wreck, _drive_on))
    # Odds play thousands of fights in an empty place, where most moves need not be looked for.
    usable = _NEED_NO_SCENERY if not scenery.at_hand(world) else None
    for stale in (world.arena.moves, ()):
        for tier in tiers:
            tactics = (tactic for tactic in tier if not usable or tactic in usable)
            drawn = ([p for p in tactic(world) if p.cause not in stale] for tactic in tactics)
            if options := [plans for plans in drawn if plans]:
                _carry_out(turn, picks.pick(picks.pick(options)))
                return


def block_the_way(turn: AnyTurn) -> None:
    """By taking the place's narrow way, or with something heavy."""
    world = turn.world
    ways = (t for t in _free(world, "narrow", "door", "footing") if not t.is_(*FASTENED))
    plans = [Plan("guards", t.name, "") for t in ways if t.has("narrow") or not t.has("high")]
    plans += [_plan("blocks", thing, "overturned") for thing in _free(world, "heavy")]
    plans += [Plan("flanks", thing.name, "") for thing in _free(world, *_WALLS)]
    if plans:
        _carry_out(turn, plans[0])


def stray_blow(turn: AnyTurn) -> None:
    """A fire spreads or starts; failing that, something is wrecked, if anything is left."""
    if plan := next(_fire(turn.world), None) or next(_wreck(turn.world), None):
        _carry_out(turn, plan)


def settle(turn: AnyTurn, foes_get_away: bool) -> None:
    """When the fight is over, the foes keep what they hold only if they leave unbeaten."""
    story = turn.world.story
    for each in scenery.held(story, *scenery.HOLDS):
        if foes_get_away and each.is_(scenery.SEIZED, scenery.HOSTAGE):
            gone = changes.Fact(f"The foes carried off {the(each.name)}.", about=(each.id,))
            change(turn, changes.Move(each.id), gone)
        freed = turn.world.story.entities[each.id]
        states = with_states(freed.states, (), scenery.HOLDS)
        change(turn, changes.Revise(replace(freed, states=states)))
    for who, key in story.party.items():
        thrown = scenery.thrown_by(who)
        for thing in [thing for thing in reach.in_reach(story) if thing.is_(thrown)]:
            change(
                turn, changes.Revise(replace(thing, states=with_states(thing.states, (), [thrown])))
            )
            if thing.at == story.here and not foes_get_away:
                change(turn, changes.Move(thing.id, key))
    states = with_states(story.spot.states, (), scenery.IN_THE_AIR)
    if states != story.spot.states:
        change(turn, changes.Revise(replace(story.spot, states=states)))
