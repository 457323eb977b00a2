"""Where the places of the map lie: on a honeycomb three cells wide, which grows up and down.

The ways are added in the order that they were found, so a place stays where it was unless moving
it untangles something.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from math import dist, inf
from random import Random

from oracle.journal.geometry import COLUMN, ROW, Point, cross, passes_under

Link = tuple[str, str]
Layout = dict[str, Point]

_CROSSING, _UNDER_A_PLACE = 14.0, 5.0
"""What each costs, where a way to the next cell costs about 1. A way can bend round a place."""
_MOVING = 0.4
_TRIES, _TRIES_AFRESH = 250, 1000
_MOST_MOVED = 12


def lay_out(places: Sequence[str], links: Sequence[Link]) -> Layout:
    layout: tuple[tuple[str, Point], ...] = ()
    for count in range(1, len(links) + 1):
        layout = _with_the_last(layout, tuple(links[:count]))
    spots = dict(layout)
    for place in places:
        if place not in spots:
            _add(place, spots, [])
    return spots


@lru_cache(maxsize=2000)
def _with_the_last(
    layout: tuple[tuple[str, Point], ...], links: tuple[Link, ...]
) -> tuple[tuple[str, Point], ...]:
    spots, newest = dict(layout), links[-1]
    for place in sorted(newest, key=lambda end: not _neighbours([end], links[:-1])):
        if place not in spots:
            _add(place, spots, links)
    if _cost(newest, spots, links, length=0) > _cost(newest, spots, links[:-1], length=0):
        near = list(newest)
        for _ in range(2):
            near = list(dict.fromkeys([*near, *_neighbours(near, links)]))[:_MOST_MOVED]
        spots = _annealed(spots, links, near, Random(len(links)), _TRIES, heat=2)
    return tuple(spots.items())


@lru_cache(maxsize=2000)
def _cells_near(y: float, rows: int) -> list[Point]:
    """The middle column first, and downward. The outer columns lie half a row lower."""
    middle = round(y / ROW)
    return [
        ((column + 0.5) * COLUMN, (row + (0 if column == 1 else 0.5)) * ROW)
        for column in (1, 0, 2)
        for row in range(middle + rows, middle - rows - 1, -1)
    ]


def _neighbours(places: Iterable[str], links: Sequence[Link]) -> list[str]:
    ends = (b if a == place else a for place in places for a, b in links if place in (a, b))
    return list(dict.fromkeys(ends))


def _add(place: str, spots: Layout, links: Sequence[Link]) -> None:
    lowest = max((y for _, y in spots.values()), default=0.0)
    joined = [spots[other][1] for other in _neighbours([place], links) if other in spots]
    cells = [cell for y in (*joined, lowest) for cell in _cells_near(y, 2)]
    free = [cell for cell in cells if cell not in spots.values()]
    if joined:
        spots[place] = min(free, key=lambda cell: _cost([place], spots | {place: cell}, links))
    else:
        below = (cell for cell in free if cell[1] >= lowest)
        spots[place] = min(
            below, key=lambda cell: cell[1] + _cost([place], spots | {place: cell}, links) * ROW
        )


class _Line:
    """A straight way between two cells. A search meets the same few again and again."""

    def __init__(self, a: Point, b: Point) -> None:
        cells = _cells_near((a[1] + b[1]) / 2, int(abs(a[1] - b[1]) / ROW / 2) + 2)
        self.over = frozenset(cell for cell in cells if passes_under(a, b, cell)) - {a, b}
        self.ends, self.cost = (a, b), (dist(a, b) / COLUMN) ** 1.5
        self.crosses = cache(lambda other: cross(a, b, *other.ends))


_line = lru_cache(maxsize=20_000)(_Line)


def _cost(
    places: Collection[str], spots: Layout, links: Sequence[Link], length: float = 1
) -> float:
    """How untidy these places, and the ways from them, make the map."""
    own: list[_Line] = []
    others: list[_Line] = []
    for one, other in links:
        if one in spots and other in spots:
            is_own = one in places or other in places
            (own if is_own else others).append(_line(spots[one], spots[other]))
    return length * sum(line.cost for line in own) + _tangles(places, spots, own, others)


def _tangles(
    places: Iterable[str], spots: Layout, own: list[_Line], others: list[_Line], most: float = inf
) -> float:
    """The cost of crossings and of ways under places. The count stops once it is past `most`."""
    cost, met = 0.0, others[:]
    for line in own:
        cost += _CROSSING * sum(map(line.crosses, met))
        if line.over:
            cost += _UNDER_A_PLACE * len(line.over.intersection(spots.values()))
        if cost > most:
            return cost
        met.append(line)
    covered = [cell for line in others for cell in line.over]
    return cost + _UNDER_A_PLACE * sum(covered.count(spots[place]) for place in places)


def _is_tangled(places: Collection[str], spots: Layout, links: Sequence[Link]) -> bool:
    return _cost(places, spots, links, length=0) > 0


def reshuffled(spots: Layout, links: Sequence[Link], seed: int) -> Layout:
    """Another layout, for one whose ways cannot be drawn without crossing."""
    joined = list(dict.fromkeys(end for link in links for end in link))
    tangled = [place for place in joined if _is_tangled([place], spots, links)]
    near = list(dict.fromkeys([*tangled, *_neighbours(tangled, links)])) or joined
    return _annealed(spots, links, near, Random(seed), _TRIES_AFRESH, heat=5)


def _annealed(
    before: Layout,
    links: Sequence[Link],
    movable: list[str],
    chance: Random,
    tries: int,
    heat: float,
) -> Layout:
    """The tidiest layout that is found by moving and swapping places, ever less freely."""
    beside = {place: _neighbours([place], links) for place in movable}
    ways = {place: {n for n, link in enumerate(links) if place in link} for place in before}
    lines = [_line(before[a], before[b]) for a, b in links]
    spots = best = before
    holders = {cell: place for place, cell in spots.items()}
    cost = least = 0.0
    tangled: dict[tuple[str, ...], float] = {}
    for step in range(tries):
        place = chance.choice(movable)
        cell = chance.choice(_cells_near(spots[chance.choice(beside[place])][1], 1 + step % 2))
        other = holders.get(cell, place)
        if cell == spots[place]:
            continue
        moves = {other: spots[place], place: cell}
        tried, own = spots | moves, ways[place] | ways[other]
        old = [lines[n] for n in own]
        new = [_line(tried[links[n][0]], tried[links[n][1]]) for n in own]
        others = [line for n, line in enumerate(lines) if n not in own]
        if (moved := (place, other)) not in tangled:
            tangled[moved] = _tangles(moves, spots, old, others)
        change = sum([line.cost for line in new]) - sum([line.cost for line in old])
        change += _MOVING * sum([(tried[p] != before[p]) - (spots[p] != before[p]) for p in moves])
        change -= tangled[moved]
        # Most moves are far worse, so the worst that will be taken is settled first.
        allowed = chance.expovariate(1) * heat * (1 - step / tries)
        change += _tangles(moves, tried, new, others, allowed - change)
        if change <= allowed:
            spots, cost, tangled = tried, cost + change, {}
            holders = {cell: place for place, cell in spots.items()}
            for n, line in zip(own, new, strict=True):
                lines[n] = line
        if cost < least:
            best, least = spots, cost
            if not _is_tangled(movable, best, links):
                break
    return best
