"""The state of play, from one row for each character and each kind of foe."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import field
from typing import Any

from oracle.engine.names import capital, listed, roughly, the
from oracle.engine.record import record
from oracle.engine.views import Gauge, Status, View, plain_profile
from oracle.engine.world import AnyWorld
from oracle.world import scenery


@record
class Row:
    """A character or a kind of foe, with `now` out of `most` of whatever wears down."""

    name: str
    now: float
    most: float
    notes: Sequence[str] = ()
    """For the player's status."""
    states: Sequence[str] = ()
    """For the GM, with no numbers."""
    json: Mapping[str, Any] = field(default_factory=dict)
    in_peril: bool = False


@record
class FoeRow(Row):
    count: int = 1
    label: str = ""
    """What the status calls them, if not by `name`."""
    hurt: bool = False
    has_a_body: bool = True


def view(
    world: AnyWorld,
    party: Sequence[Row],
    foes: Sequence[FoeRow],
    notes: Iterable[str] = (),
    told: Iterable[str] = (),
    **json: Any,
) -> View:
    """`notes` and `told` are whole sentences about the fight, for the player and for the GM."""

    def gauge(row: Row, label: str = "") -> Gauge:
        note = ", ".join([*row.notes, *_marks(world, row)])
        return Gauge(label or row.name, row.now, row.most, note)

    pairs = list(zip(world.party, party, strict=True))
    imperilled = tuple(row.name for row in party if row.in_peril)
    warning = [f"One blow can fell {listed(imperilled, 'or')}."] if imperilled else []
    status = Status(
        tuple(map(gauge, party)),
        tuple(gauge(row, row.label) for row in foes),
        (*notes, *warning, *_changes(world)),
    )
    situation = [*(_fighting(world, row) for row in foes), *told, *_setting(world)]
    situation += filter(None, (_health(world, row) for row in party))
    wounded = [c.name for c, row in pairs if row.now < row.most or c.conditions]
    state = {
        "party": [row.json or plain_profile(c).json for c, row in pairs],
        "foes": [{"name": row.name.lower(), "standing": row.count, **row.json} for row in foes],
        "fight": {"round": 0} if world.fight else None,
    }
    return View(
        status,
        situation,
        (*wounded, *(row.name for row in foes if row.hurt)),
        tuple(row.name for row in foes if not row.has_a_body),
        state | json,
        imperilled,
    )


def _marks(world: AnyWorld, row: Row) -> list[str]:
    return [str(mark) for mark in world.arena.marks if mark.on == row.name and row.now > 0]


def _fighting(world: AnyWorld, row: FoeRow) -> str:
    foes = roughly(row.name, row.count) + (" (hurt)" if row.hurt else "")
    return f"Fighting: {'; '.join(filter(None, [foes, *row.states, *_marks(world, row)]))}."


def _health(world: AnyWorld, row: Row) -> str:
    states = [*row.states, *_marks(world, row)]
    if 0 < row.now < row.most:
        states.insert(0, "badly hurt" if row.now * 2 <= row.most else "hurt")
    elif row.now <= 0 and not states:
        states.append("down")
    return f"{capital(row.name)}: {', '.join(states)}." if states else ""


def _changes(world: AnyWorld) -> Iterator[str]:
    """For the status: what the fight has changed."""
    if not world.fight:
        return
    if changed := [scenery.label(f) for f in scenery.at_hand(world) if not scenery.is_whole(f)]:
        yield f"Here: {listed(changed)}."
    yield from (why for why, _ in scenery.hindrances(world))
    yield from scenery.cornered(world).values()
    if world.arena.sparing:
        yield "Fighting to knock out, and not to kill."


def _setting(world: AnyWorld) -> Iterator[str]:
    """For a GM: the foes' purpose, and all that the place holds."""
    if not world.fight:
        return
    arena, band = world.arena, world.arena.band
    if band.want:
        leader = f" They are led by {arena.leader} {the(band.kind)}." if arena.leader else ""
        yield f"The foes are {band.manner}, and want {band.want}.{leader}"
    if features := scenery.at_hand(world):
        yield f"Here: {listed(map(scenery.label, features))}."
    yield from (why for why, _ in scenery.hindrances(world))
    yield from scenery.cornered(world).values()
    if arena.sparing:
        yield "The party is fighting to knock out, and not to kill."
