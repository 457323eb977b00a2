"""The path of each way on the map: straight where it can be, and otherwise round what is there."""

from collections.abc import Mapping, Sequence
from heapq import heappop, heappush
from itertools import combinations, pairwise
from math import dist

from oracle.journal.geometry import BOX_HEIGHT, BOX_WIDTH, ROW, Point, cross, passes_under

_MARGINS = (7, 13)
"""How far from a box's corner a way may turn. Two ways that pass one box keep apart."""
_BEND, _CROSSING, _SHARED_TURN = 15, 700, 900
"""What each costs, in units of length."""
_LONGEST_STRETCH = 2.5 * ROW

Path = list[Point]


def between(spots: Mapping[str, Point], links: Sequence[tuple[str, str]]) -> list[Path]:
    """The shortest ways are drawn first, and the others keep out of their way if they can."""
    places, paths = list(spots.values()), dict[tuple[str, str], Path]()
    for link in sorted(links, key=lambda link: dist(spots[link[0]], spots[link[1]])):
        paths[link] = _route(spots[link[0]], spots[link[1]], places, list(paths.values()))
    return [paths[link] for link in links]


def crossings(paths: Sequence[Path]) -> int:
    lines = [line for path in paths for line in pairwise(path)]
    return sum(cross(*one, *other) for one, other in combinations(lines, 2))


def _route(start: Point, end: Point, places: Sequence[Point], drawn: Sequence[Path]) -> Path:
    """The cheapest path by the corners of the boxes, found with A*."""
    top, bottom = min(start[1], end[1]) - 3 * ROW, max(start[1], end[1]) + 3 * ROW
    near = [place for place in places if top - ROW < place[1] < bottom + ROW]
    lines = [
        (a, b)
        for path in drawn
        for a, b in pairwise(path)
        if max(a[1], b[1]) > top and min(a[1], b[1]) < bottom
    ]
    used = {turn for path in drawn for turn in path[1:-1]}
    turns = [turn for place in near for turn in _corners(place) if top < turn[1] < bottom]
    # A stretch is checked only when it is the most promising, since few ever are.
    queue, reached = [(0.0, True, 0.0, [start])], set[Point]()
    while queue:
        hope, is_checked, cost, path = heappop(queue)
        if (here := path[-1]) in reached:
            continue
        if not is_checked:
            last = path[-2]
            if not any(passes_under(last, here, box) for box in near if box not in (last, here)):
                more = _CROSSING * sum(cross(last, here, a, b) for a, b in lines)
                heappush(queue, (hope + more, True, cost + more, path))
            continue
        if here == end:
            return path
        reached.add(here)
        for there in (end, *turns):
            is_far = there != end and abs(there[1] - here[1]) > _LONGEST_STRETCH
            if there not in reached and not is_far:
                so_far = cost + dist(here, there) + _BEND + (_SHARED_TURN if there in used else 0)
                heappush(queue, (so_far + dist(there, end), False, so_far, [*path, there]))
    return [start, end]


def _corners(place: Point) -> list[Point]:
    return [
        (place[0] + right * (BOX_WIDTH / 2 + margin), place[1] + down * (BOX_HEIGHT / 2 + margin))
        for margin in _MARGINS
        for right in (-1, 1)
        for down in (-1, 1)
    ]
