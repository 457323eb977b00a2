"""The moves of a proof as lines that a player could type."""

from collections.abc import Iterator, Sequence

from oracle.story.adventure.walk import Move, Walk


def lines(start: Walk, moves: Sequence[Move]) -> Iterator[str]:
    walk, places = start.copy(), start.adventure.place
    for move in moves:
        if move in walk.moves() and not walk.ending:
            before = walk.copy()
            yield from (f"/go {places[key].name}" for key in walk.make(move))
            if move.verb == "wait" or move.what in walk.held:
                yield from _doing(before, move)


def _doing(walk: Walk, move: Move) -> Iterator[str]:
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
        yield from _getting(walk, key)
    elif move.verb == "accuse":
        yield f"/accuse {adventure.person[adventure.revelation[key].culprit].name}"
    elif move.verb == "try":
        yield from adventure.trigger[key].wordings[:1]
    else:
        yield "/rest night"


def _getting(walk: Walk, key: str) -> Iterator[str]:
    thing = walk.things[key]
    if thing.hidden:
        yield "/search"
    yield f"/{'buy' if thing.price and thing.at not in walk.absent else 'take'} {thing.name}"
