"""What the foes do with the place when they gain ground. Each move is one that can be answered."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from oracle.engine import changes
from oracle.engine.arena import Mark
from oracle.engine.arena_events import Cause, FeatureChanged, Marked
from oracle.engine.entities import Entity, Thing
from oracle.engine.names import the
from oracle.engine.record import record
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld
from oracle.world import plot, reach, scenery
from oracle.world.apply import change, with_states

_OUTDOORS = ("bridge", "marsh", "forest", "mountain", "town", "road", "ship", "city")


@record
class Plan:
    cause: Cause
    name: str
    """What it is done to."""
    state: str
    made: tuple[changes.Change, ...] = ()
    source: str = ""
    """Where the fire comes from, or who is cornered."""


def _plan(cause: Cause, entity: Entity, state: str, *more: changes.Change, by: str = "") -> Plan:
    return Plan(cause, entity.name, state, (changes.Set(entity.id, add=(state,)), *more), by)


def _in_the_air(world: AnyWorld, state: str) -> changes.Revise:
    """A state of the whole place. The foes' move tells of it, so it has no receipt."""
    place = world.story.spot
    return changes.Revise(replace(place, states=with_states(place.states, [state], ())))


def _whole(world: AnyWorld, *traits: str) -> list[Thing]:
    """What an adventure relies on is not the foes' to wreck."""
    needed = plot.own_ids(world.story.plot.adventure)
    things = (t for t in scenery.at_hand(world) if t.id not in needed and not t.is_(scenery.COVER))
    return [thing for thing in things if thing.has(*traits) and scenery.is_whole(thing)]


def _fire(world: AnyWorld) -> Iterator[Plan]:
    smoke = _in_the_air(world, scenery.SMOKY)
    flames = [thing for thing in _whole(world, "light") if not thing.is_("unlit")]
    for fuel in (thing for thing in _whole(world, "burns") if not thing.has("footing")):
        for fire in scenery.held(world.story, "burning")[:1]:
            yield _plan("spreads", fuel, "burning", smoke, by=fire.name)
        for flame in flames[:1]:
            upset = changes.Set(flame.id, add=("overturned",))
            yield _plan("kindles", fuel, "burning", upset, smoke, by=flame.name)


def _darkness(world: AnyWorld) -> Iterator[Plan]:
    lights = [thing for thing in _whole(world, "light") if not thing.is_("unlit")]
    others = [t for t in reach.in_reach(world.story) if t.is_("lit", "burning") and t not in lights]
    if len(lights) == 1 and not others and world.arena.terrain not in _OUTDOORS:
        yield _plan("darkens", lights[0], "unlit", _in_the_air(world, scenery.DARK))


def _cover(world: AnyWorld) -> Iterator[Plan]:
    if not scenery.held(world.story, scenery.COVER):
        yield from (_plan("shelters", thing, scenery.COVER) for thing in _whole(world, "solid"))


def _hostage(world: AnyWorld) -> Iterator[Plan]:
    if not (plot.is_authored(world.story) or scenery.held(world.story, scenery.HOSTAGE)):
        for person in reach.company(world.story):
            if person.attitude != "hostile" and not person.fights_as:
                yield _plan("takes_hostage", person, scenery.HOSTAGE)


def _theft(world: AnyWorld) -> Iterator[Plan]:
    story = world.story
    needed = plot.own_ids(story.plot.adventure)
    for thing in story.at(story.here, Thing):
        is_loot = (
            thing.has("portable") and not thing.has(*scenery.USEFUL) and thing.id in story.seen
        )
        if is_loot and thing.origin not in needed and not thing.is_(scenery.SEIZED):
            yield _plan("seizes", thing, scenery.SEIZED)


def _alarm(world: AnyWorld) -> Iterator[Plan]:
    story = world.story
    if world.arena.band.leader and not (story.spot.is_(scenery.ALARMED) or story.questing):
        yield Plan("calls", "", "", (_in_the_air(world, scenery.ALARMED),))


def _corner(world: AnyWorld) -> Iterator[Plan]:
    taken = {mark.on for mark in world.arena.marks if mark.role in ("cornered", "position")}
    things = _whole(world, "solid", "narrow", "footing", "breaks")
    things = things or scenery.at_hand(world)
    for who in (character.name for character in world.up if character.name not in taken):
        for thing in things:
            where = "to the edge of" if thing.has("footing") else "back against"
            where = "back toward" if thing.has("light") or thing.is_("burning") else where
            yield Plan("corners", thing.name, f"driven {where} {the(thing.name)}", source=who)
        if not things:
            yield Plan("corners", "", "hemmed in", source=who)


def _wreck(world: AnyWorld) -> Iterator[Plan]:
    litter = _in_the_air(world, scenery.LITTERED)
    yield from (_plan("wrecks", thing, "broken", litter) for thing in _whole(world, "breaks"))


Tactic = Callable[[AnyWorld], Iterator[Plan]]
_BY_MIND: dict[str, tuple[Tactic, ...]] = {
    "speaks": (_hostage, _theft, _darkness, _fire, _cover, _alarm, _corner),
    "animal": (_fire, _darkness, _wreck, _corner),
    "mindless": (_fire, _darkness, _wreck, _corner),
}
_BY_MOTIVE: dict[str, tuple[Tactic, ...]] = {
    "loot": (_theft, _hostage),
    "captive": (_hostage, _corner),
    "duty": (_alarm, _cover),
    "turf": (_alarm, _cover),
    "grudge": (_corner, _fire),
    "sport": (_darkness, _fire),
    "ruin": (_fire,),
    "warmth": (_darkness,),
}
"""What foes with each motive try first."""
_LAST_RESORTS: tuple[Tactic, ...] = (_corner, _wreck)


def _carry_out(turn: AnyTurn, plan: Plan) -> None:
    turn.emit(FeatureChanged(plan.name, plan.state, plan.cause, plan.source))
    change(turn, *plan.made)
    if plan.cause == "corners":
        turn.emit(Marked(Mark(plan.source, plan.state, "cornered")))


def press(turn: AnyTurn) -> None:
    """The foes' next move: what their motive calls for, or else any that the place allows."""
    world, band = turn.world, turn.world.arena.band
    picks = turn.picks.branch(f"tactics/{world.arena.number}/{len(turn.events)}")
    has_cornered = any(mark.role == "cornered" for mark in world.arena.marks)
    tiers = [
        [tactic for tactic in tier if not (tactic is _corner and has_cornered)]
        for tier in (_BY_MOTIVE.get(band.motive, ()), _BY_MIND[band.mind])
    ]
    spreading: list[Tactic] = [_fire] if scenery.held(world.story, "burning") else []
    for tactics in [spreading, *tiers, list(_LAST_RESORTS)]:
        if options := [plans for tactic in tactics if (plans := list(tactic(world)))]:
            _carry_out(turn, picks.pick(picks.pick(options)))
            return


def block_the_way(turn: AnyTurn) -> None:
    """With something heavy, or by taking the place's narrow way."""
    world = turn.world
    plans = [_plan("blocks", thing, "overturned") for thing in _whole(world, "heavy")]
    plans += [Plan("guards", t.name, "") for t in _whole(world, "narrow", "door", "footing")]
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
        if foes_get_away and not each.is_(scenery.COVER):
            gone = changes.Fact(f"The foes carried off {the(each.name)}.", about=(each.id,))
            change(turn, changes.Move(each.id), gone)
        change(turn, changes.Set(each.id, drop=scenery.HOLDS))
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
