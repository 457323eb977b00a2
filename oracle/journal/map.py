"""The drawing of the places that the party knows, which the browser and the export share."""

import textwrap
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from oracle.engine.names import capital
from oracle.engine.record import record
from oracle.engine.telling import printable
from oracle.journal import honeycomb, routes
from oracle.journal.geometry import BOX_HEIGHT, BOX_WIDTH, ROW, WIDTH, Point

_ATTEMPTS = 6
_MOST_RESHUFFLED = 40
"""With more ways than this, a search for another layout would keep the player waiting."""


@record
class Spot:
    id: str
    at: Point
    name: str
    label: list[str]
    """The name in rows that fit its box."""
    here: bool
    visited: bool


@record
class Way:
    points: list[Point]
    barred: bool
    middle: Point
    """Where the mark of a barred way goes."""


@record
class Drawing:
    width: float
    height: float
    box: Point
    spots: list[Spot]
    ways: list[Way]


def draw(known: Mapping[str, Any]) -> Drawing:
    """`known` is `state.story.map`. No way passes under a place."""
    places = [place["id"] for place in known["places"]]
    ways = [way for way in known["ways"] if {way["from"], way["to"]} <= {*places}]
    ways = [way for way in ways if way["from"] != way["to"]]
    # Which end is `from` changes as the party explores, and the map must not change with it.
    links = [(min(way["from"], way["to"]), max(way["from"], way["to"])) for way in ways]
    points, paths = _laid_out(tuple(sorted(places)), tuple(links))
    return Drawing(
        WIDTH,
        max(y for _, y in points.values()) + ROW / 2,
        (BOX_WIDTH, BOX_HEIGHT),
        [_spot(place, points[place["id"]], known["here"]) for place in known["places"]],
        [Way(path, way["barred"], _middle(path)) for way, path in zip(ways, paths, strict=True)],
    )


@lru_cache(maxsize=50)
def _laid_out(
    places: tuple[str, ...], links: tuple[honeycomb.Link, ...]
) -> tuple[honeycomb.Layout, list[routes.Path]]:
    """The layout that grew with the map or, if its ways cross, the best of a few others."""
    grown, drawn = honeycomb.lay_out(places, links), []
    for attempt in range(_ATTEMPTS if len(links) <= _MOST_RESHUFFLED else 1):
        points = honeycomb.reshuffled(grown, links, attempt) if attempt else grown
        top = min(y for _, y in points.values()) - ROW / 2
        points = {key: (x, y - top) for key, (x, y) in points.items()}
        drawn.append((points, routes.between(points, links)))
        if not routes.crossings(drawn[-1][1]):
            break
    return min(drawn, key=lambda each: routes.crossings(each[1]))


def _spot(place: Mapping[str, Any], at: Point, here: str) -> Spot:
    name = printable(place["name"])
    name = capital(name[4:] if name.lower().startswith("the ") else name)
    note = printable(", ".join((*place.get("party", ()), *place.get("states", ()))))
    label = textwrap.wrap(name, 13, max_lines=2 if note else 3, placeholder="…")
    if note:
        label.append(f"({note if len(note) <= 13 else note[:12] + '…'})")
        name += f" ({note})"
    return Spot(place["id"], at, name, label, place["id"] == here, place["visited"])


def _middle(path: list[Point]) -> Point:
    (x1, y1), (x2, y2) = path[(len(path) - 1) // 2], path[len(path) // 2]
    return (x1 + x2) / 2, (y1 + y2) / 2
