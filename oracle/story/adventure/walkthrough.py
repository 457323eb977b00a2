"""The moves of a proof as lines that a player could type."""

from collections.abc import Iterator, Mapping, Sequence

from oracle.engine.names import find
from oracle.story.adventure.shape import purse_of
from oracle.story.adventure.walk import Move, Walk
from oracle.story.money import price


def lines(
    start: Walk, moves: Sequence[Move], money: Mapping[str, int] | None = None
) -> Iterator[str]:
    """`money` is what the party has, if that is no longer the adventure's purse."""
    purse = (
        {unit: count for count, unit in purse_of(start.adventure)} if money is None else {**money}
    )
    walk, places = start.copy(), start.adventure.place
    for move in moves:
        if move in walk.moves() and not walk.ending:
            before = walk.copy()
            yield from (f"/go {places[key].name}" for key in walk.make(move))
            if move.verb == "wait" or move.what in walk.held:
                yield from _doing(before, move, purse)


def _doing(walk: Walk, move: Move, purse: dict[str, int]) -> Iterator[str]:
    adventure, key = walk.adventure, move.what
    if move.verb == "go":
        yield f"/go {adventure.place[key].name}"
    elif move.verb == "search":
        yield "/search"
    elif move.verb == "read":
        yield f"/look {walk.things[adventure.clue[key].at].name}"
    elif move.verb == "ask":
        clue = adventure.clue[key]
        topic = f" about {clue.about[0]}" if clue.about else ""
        yield f"/{'press' if clue.roll else 'talk'} {adventure.person[clue.at].name}{topic}"
    elif move.verb == "take":
        yield from _getting(walk, key, purse)
    elif move.verb == "accuse":
        yield f"/accuse {adventure.person[adventure.revelation[key].culprit].name}"
    elif move.verb == "try":
        yield from adventure.trigger[key].wordings[:1]
    else:
        yield "/rest night"


def _getting(walk: Walk, key: str, purse: dict[str, int]) -> Iterator[str]:
    thing = walk.things[key]
    if thing.hidden:
        yield "/search"
    cost, unit = price(thing.price) or (0, "")
    unit = find(unit, purse, prefix=False) or next(iter(purse), "")
    # What cannot be paid for has to be got some other way.
    buys = thing.price and thing.at not in walk.absent and purse.get(unit, 0) >= cost
    purse[unit] = purse.get(unit, 0) - (cost if buys else 0)
    yield f"/{'buy' if buys else 'take'} {thing.name}"
