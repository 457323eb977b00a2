"""Laying out the places that the party knows, for a drawing on a page."""

import textwrap
from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import dist
from typing import Any

from oracle.engine.record import record
from oracle.engine.telling import printable

_COLUMNS, _CELL, _ROW = 4, 170, 84
_IN_THE_WAY = 1000
"""What it costs for a way to run through a place, in units of length."""

Point = tuple[float, float]


@record
class Spot:
    at: Point
    label: list[str]
    here: bool
    visited: bool


@record
class Drawing:
    width: float
    height: float
    spots: list[Spot]
    ways: list[tuple[Point, Point, bool]]
    """Both ends, and whether it is barred."""


def draw(known: Mapping[str, Any]) -> Drawing:
    """`known` is `state.story.map`."""
    points = _lay_out([place["id"] for place in known["places"]], known["ways"])
    spots = [
        Spot(
            points[place["id"]],
            textwrap.wrap(printable(place["name"]), 18, max_lines=2, placeholder="…"),
            place["id"] == known["here"],
            place["visited"],
        )
        for place in known["places"]
    ]
    ways = [
        (points[way["from"]], points[way["to"]], way["barred"])
        for way in known["ways"]
        if way["from"] in points and way["to"] in points
    ]
    return Drawing(_COLUMNS * _CELL, max(y for _, y in points.values()) + _ROW / 2, spots, ways)


def _cell(index: int) -> Point:
    """Every other column is half a row lower, which keeps most ways clear of other places."""
    row, column = divmod(index, _COLUMNS)
    return (column + 0.5) * _CELL, (row + 0.5 + column % 2 / 2) * _ROW


def _lay_out(places: Sequence[str], ways: Sequence[Mapping[str, Any]]) -> dict[str, Point]:
    """In the order they were found, each goes in the free cell nearest those that it joins."""
    joins = defaultdict(set)
    for way in ways:
        joins[way["from"]].add(way["to"])
        joins[way["to"]].add(way["from"])
    free = [_cell(index) for index in range(len(places) + 3 * _COLUMNS)]
    points: dict[str, Point] = {}
    drawn: list[tuple[Point, Point]] = []
    for place in places:
        ends = sorted(points[other] for other in joins[place] if other in points)
        nearby = list(points.values())[-40:]
        best = min(free[: 3 * _COLUMNS], key=lambda cell: _cost(cell, ends, nearby, drawn[-80:]))
        free.remove(best)
        points[place] = best
        drawn += [(best, end) for end in ends]
    return points


def _cost(
    cell: Point, ends: list[Point], taken: list[Point], drawn: list[tuple[Point, Point]]
) -> float:
    crossings = sum(_lies_on(other, cell, end) for end in ends for other in taken)
    crossings += sum(_lies_on(cell, *way) for way in drawn)
    return sum(max(dist(cell, end), 180) for end in ends) + crossings * _IN_THE_WAY + cell[1] / 4


def _lies_on(point: Point, one: Point, other: Point) -> bool:
    detour = dist(one, point) + dist(point, other) - dist(one, other)
    return point not in (one, other) and detour < 22
