"""Applying changes: each is checked, and then made into events with their receipts."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from oracle.engine import changes
from oracle.engine.entities import (
    ATTITUDES,
    HERE,
    PARTY,
    AnyEntity,
    Faction,
    Person,
    Place,
    Thing,
    Way,
)
from oracle.engine.errors import Refusal
from oracle.engine.names import capital, listed, singular, the
from oracle.engine.story_events import (
    ClockSet,
    ClockStopped,
    DaysPassed,
    Entered,
    Happened,
    Moved,
    Placed,
    Seen,
)
from oracle.engine.story_state import Clock, Story
from oracle.engine.turn import AnyTurn
from oracle.world import gear, ledger, reach, rules, sorts, things, ways

START = "(start)"
CLOCK_SIZES = {"short": 4, "long": 8}
_ENDS = {
    "open": ("closed", "locked", "barred", "barricaded"),
    "closed": ("open",),
    "locked": ("open", "unlocked"),
    "unlocked": ("locked",),
    "set": ("sprung",),
    "sprung": ("set",),
    "lit": ("unlit",),
    "unlit": ("lit",),
    "broken": ("lit", "locked", "barred", "barricaded"),
    "burnt": ("burning", "lit", "locked", "closed", "worn"),
    "dead": ("spared", "captive", "asleep", "unconscious", "missing"),
}
"""The states that cannot hold once another does."""

THE_WAY_TO = "The way to "
HOURS_PASS = "Hours pass"


def change(turn: AnyTurn, *proposed: changes.Change) -> None:
    """The only way to alter the world. Raises Refusal, and the caller drops the turn's fork."""
    for each in proposed:
        story: Story = turn.world.story
        rules.check(story, each)
        match each:
            case changes.Add():
                _add(turn, each)
            case changes.Bring():
                turn.emit(Placed(each.entities))
                if each.known:
                    turn.emit(Seen(tuple(entity.id for entity in each.entities)))
            case changes.Equip():
                for thing in gear.things_for(story, story.party[each.who], each.labels):
                    things.add(turn, thing)
            case changes.Revise():
                turn.emit(Placed((each.entity,), each.news))
            case changes.Move():
                _move(turn, each)
            case changes.Set():
                _set(turn, each)
            case changes.Remove():
                _remove(turn, each)
            case changes.Reveal():
                _reveal(turn, each.id)
            case changes.Way():
                _join(turn, each)
            case changes.Attitude():
                _sway(turn, each)
            case changes.Clock():
                size, ends = CLOCK_SIZES[each.size], each.ends
                if each.id in story.clocks:
                    tick(turn, story.clocks[each.id])
                else:
                    clock = Clock(each.id, each.name, size, 0, ends, each.owner)
                    turn.emit(ClockSet(replace(clock, moved=story.day * bool(each.owner))))
            case changes.Time():
                if days := each.days or changes.DAYS[each.span]:
                    turn.emit(DaysPassed(story.day + days))
                # Beside "all winter", a day's number would claim more than the story has said.
                long = "Months pass" if days >= 2 * changes.DAYS["month"] else f"Day {story.day}"
                turn.emit(Happened(long if days else HOURS_PASS, ""))
            case changes.Fact():
                ledger.record(turn, each)
            case changes.Pay():
                ledger.pay(turn, each)
            case changes.Promise():
                ledger.promise(turn, each)
            case changes.Count():
                ledger.count(turn, each.name, each.total)
            case _:
                raise AssertionError(f"{each.op} needs the plot or the rules: see actions.enact")


def begin(turn: AnyTurn) -> None:
    """Every story is somewhere, before anything has been said of where."""
    change(turn, changes.Bring((Place(START, "Where it began", traits=("unnamed",)),)))
    turn.emit(Entered(START))


def _holder(turn: AnyTurn, key: str) -> str:
    story = turn.world.story
    if key == PARTY:
        return str(story.party[(turn.world.lead() if turn.world.up else turn.world.party[0]).name])
    return str(story.here) if key == HERE else key


def _add(turn: AnyTurn, add: changes.Add) -> None:
    at, name = _holder(turn, add.at), " ".join(add.name.split())
    states = with_states((), add.states, ())
    if add.kind == "thing":
        traits = add.traits or sorts.traits_of(name)
        is_ware = bool(add.price and add.price.count)
        thing = Thing(
            add.id, name, at, add.called, add.text, (), traits, states, count=add.count,
            price=add.price if is_ware else None, unlimited=is_ware and add.count == 1,
        )  # fmt: skip
        things.add(turn, thing)
    elif add.kind == "person":
        person = Person(
            add.id, name, at, add.called, add.text, (), add.traits, states,
            attitude=add.attitude, want=add.want, ties=add.ties, pronoun=add.pronoun,
            strength=add.strength,
        )  # fmt: skip
        turn.emit(Placed((person,)))
    elif add.kind == "faction":
        faction = Faction(add.id, name, "", add.called, add.text, (), add.traits, states)
        turn.emit(Placed((replace(faction, attitude=add.attitude or "neutral", want=add.want),)))
    else:
        turn.emit(Placed((Place(add.id, name, "", add.called, add.text, (), add.traits, states),)))
        if at:
            _link(turn, at, Way(add.id, secret="hidden" in states))
    if add.kind != "thing" and "hidden" not in states:
        turn.emit(Seen((add.id,)))


def _move(turn: AnyTurn, move: changes.Move) -> None:
    story: Story = turn.world.story
    to = _holder(turn, move.to)
    if move.id == PARTY:
        turn.emit(Moved(tuple(c.id for c in reach.characters_here(story)), to))
        turn.emit(Entered(to))
    elif thing := story.get(move.id, Thing):
        things.move(turn, thing, to, move.count)
    else:
        turn.emit(Moved((move.id,), to))


def with_states(had: Iterable[str], add: Iterable[str], drop: Iterable[str]) -> tuple[str, ...]:
    states = [state for state in had if state not in drop]
    for state in add:
        states = [old for old in states if old != state and old not in _ENDS.get(state, ())]
        states += ["closed", state] if state == "locked" else [state]
    return tuple(dict.fromkeys(states))


def _set(turn: AnyTurn, change: changes.Set) -> None:
    story: Story = turn.world.story
    old = story.entities[_holder(turn, change.id)]
    new: AnyEntity = replace(old, states=with_states(old.states, change.add, change.drop))
    if change.text:
        new = replace(
            new, text=change.text, texts=(), traits=(*new.traits, "redescribed", "altered")
        )
        new = replace(new, shows=()) if isinstance(new, Place) else new
    elif set(new.states) - set(old.states):
        kept = (trait for trait in new.traits if trait not in ("redescribed", "altered"))
        new = replace(new, traits=(*kept, "altered"))
    if change.want and isinstance(new, Person | Faction):
        new = replace(new, want=change.want)
    name, news = capital(the(old.name)), []
    if gained := [state for state in change.add if state not in old.states]:
        news.append(f"{name}: {listed(gained)}")
    if lost := [state for state in change.drop if state in old.states]:
        news.append(f"{name}: no longer {listed(lost, 'or')}")
    if change.name and change.name != old.name:
        new = replace(new, name=change.name, called=(*new.called, old.name))
        new = replace(new, traits=tuple(trait for trait in new.traits if trait != "unnamed"))
        news += [] if old.has("unnamed") else [f"{name} is now: {change.name}"]
    turn.emit(Placed((new,), "\n".join(news) if old.id in reach.in_view(story) else ""))


def _remove(turn: AnyTurn, remove: changes.Remove) -> None:
    story: Story = turn.world.story
    if remove.id in story.promises:
        ledger.settle(turn, story.promises[remove.id])
    elif clock := story.clocks.get(remove.id):
        turn.emit(ClockStopped(clock.id, clock.name))
    elif thing := story.get(remove.id, Thing):
        things.remove(turn, thing, remove.count, remove.how)
    else:
        # Facts and promises may still speak of a person or a faction, so they stay on record.
        _set(turn, changes.Set(remove.id, add=("gone",)))


def _reveal(turn: AnyTurn, key: str) -> None:
    story: Story = turn.world.story
    if key in story.facts:
        ledger.record(turn, changes.Fact(id=key))
        return
    found = story.entities[_holder(turn, key)]
    news = f"Found: {found.name}" if found.is_("hidden") else ""
    turn.emit(Placed((replace(found, states=with_states(found.states, (), ["hidden"])),), news))
    turn.emit(Seen((found.id,)))
    if (way := ways.way_to(story, found.id)) and way.secret:
        _link(turn, story.here, replace(way, secret=False))


def _join(turn: AnyTurn, change: changes.Way) -> None:
    story: Story = turn.world.story
    start, to = _holder(turn, change.source), _holder(turn, change.to)
    old = ways.way_to(story, to, start)
    way = old or Way(to)
    way = replace(way, days=change.days or changes.DAYS.get(change.span, way.days))
    if change.open:
        way = replace(way, needs=(), secret=False, barred=False, opens="")
    else:
        way = replace(way, barred=True, text=change.text)
    was_open = not old or ways.is_open(story, old)
    _link(turn, start, way)
    if change.open and (door := story.get(way.door, Thing)) and not door.is_("open", "broken"):
        turn.emit(Placed((replace(door, states=with_states(door.states, ["open"], ())),)))
    if was_open != change.open and story.here in (start, to):
        beyond = story.entities[to if start == story.here else start].name
        turn.emit(
            Happened(f"{THE_WAY_TO}{the(beyond)} is {'open' if change.open else 'barred'}", "")
        )


def _link(turn: AnyTurn, start: str, way: Way) -> None:
    """A way is one and the same from both sides, but for its names and its direction."""
    story: Story = turn.world.story
    back = ways.way_to(story, start, way.to) or way
    direction = ways.OPPOSITE.get(way.direction, "")
    sides = {start: way, way.to: replace(way, to=start, called=back.called, direction=direction)}
    for key, side in sides.items():
        place = story.the(key, Place)
        kept = {old.to: old for old in place.ways} | {side.to: side}
        turn.emit(Placed((replace(place, ways=tuple(kept.values())),)))


def _sway(turn: AnyTurn, shift: changes.Attitude) -> None:
    swayed = turn.world.story.entities[shift.id]
    step = ATTITUDES.index(swayed.attitude or "neutral") + (1 if shift.shift == "better" else -1)
    was, swayed = swayed, replace(swayed, attitude=ATTITUDES[max(0, min(step, len(ATTITUDES) - 1))])
    if isinstance(swayed, Person) and shift.shift == "worse":
        swayed = replace(swayed, talking=False)
    now = "still" if was.attitude == swayed.attitude else "now"
    is_many = isinstance(swayed, Faction) and singular(swayed.name) != swayed.name
    news = f"{capital(the(swayed.name))} {'are' if is_many else 'is'} {now} {swayed.attitude}"
    turn.emit(Placed((swayed,), news))


def tick(turn: AnyTurn, clock: Clock, steps: int = 1) -> None:
    """A clock that fills comes to pass, and closes."""
    most = clock.size - (turn.world.story.day < clock.due)
    ticked = replace(clock, filled=max(0, min(most, clock.filled + steps)))
    if turn.latest[-1:] == [ClockSet(clock)] and not clock.filled:
        turn.events.pop()  # A clock that starts with a tick has one receipt.
    turn.emit(ClockSet(ticked))
    if ticked.filled == ticked.size:
        turn.emit(ClockStopped(clock.id, clock.name))
        change(turn, changes.Fact(f"It has come to pass: {clock.name}", quiet=bool(clock.owner)))
        told = "It has come to pass" if clock.owner else "Time has run out"
        turn.emit(Happened("", f"{told}: {clock.name.rstrip('.')}.", follows=True))
        where_possible(turn, clock.ends)


def where_possible(turn: AnyTurn, planned: Iterable[changes.Change]) -> None:
    """Changes that were written long before. One that play has overtaken is passed over."""
    for each in planned:
        with suppress(Refusal):
            change(turn, each)


def take_in(turn: AnyTurn) -> None:
    """The party comes to know of whatever is in sight."""
    story: Story = turn.world.story
    near = (*reach.in_reach(story), *reach.people_at(story, story.here))
    ids = (*(entity.id for entity in near), *(way.to for way in ways.ways_from(story)))
    if new := tuple(key for key in ids if key not in story.seen):
        turn.emit(Seen(new))
