"""The drawing of the places that the party knows."""

from itertools import combinations, pairwise
from random import Random

import pytest

from oracle.game import open_game
from oracle.journal.geometry import cross
from oracle.journal.map import draw
from oracle.store.adventures import shipped


def known(links):
    keys = dict.fromkeys(end for link in links for end in link) or ["0"]
    places = [{"id": key, "name": f"Room {key}", "visited": True} for key in keys]
    ways = [{"from": a, "to": b, "barred": False} for a, b in links]
    return {"here": "0", "places": places, "ways": ways}


def branching(count, seed=0):
    random = Random(seed)
    return [(str(random.randrange(max(n - 3, 0), n)), str(n)) for n in range(1, count)]


def explored(source, seed):
    """Every way of an adventure, in the order that a party might find them."""
    with open_game(adventure=source, seed=seed) as game:
        adventure = game.world.story.quest.adventure
    random, ahead, seen, links = Random(seed), [adventure.start], set(), {}
    while ahead:
        seen.add(here := ahead.pop(random.randrange(len(ahead))))
        for way in adventure.place[here].exits:
            links.setdefault(frozenset((here, way.to)), (here, way.to))
            if way.to not in seen and way.to not in ahead:
                ahead.append(way.to)
    return list(links.values())


def ways_under_places(drawing):
    """By walking along each way, and not by the drawing's own sums."""
    width, height = drawing.box
    return [
        (way, spot.name)
        for way in drawing.ways
        for (x1, y1), (x2, y2) in pairwise(way.points)
        for spot in drawing.spots
        if spot.at not in (way.points[0], way.points[-1])
        and any(
            abs(x1 + (x2 - x1) * step / 60 - spot.at[0]) < width / 2
            and abs(y1 + (y2 - y1) * step / 60 - spot.at[1]) < height / 2
            for step in range(61)
        )
    ]


def crossings(drawing):
    lines = [line for way in drawing.ways for line in pairwise(way.points)]
    return sum(cross(*one, *other) for one, other in combinations(lines, 2))


@pytest.mark.parametrize("count", [1, 2, 9, 100])
def test_every_place_is_on_the_page_and_clear_of_the_others(count):
    drawing = draw(known(branching(count)))
    points, (width, height) = [spot.at for spot in drawing.spots], drawing.box
    assert (len(points), len(drawing.ways)) == (count, count - 1)
    assert all(width <= 2 * x <= 2 * drawing.width - width for x, _ in points)
    assert all(height <= 2 * y <= 2 * drawing.height - height for _, y in points)
    pairs = combinations(points, 2)
    assert all(abs(a[0] - b[0]) > width or abs(a[1] - b[1]) > height for a, b in pairs)


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize("source", [*shipped(), "new mystery", "new job", "new delve"])
def test_an_adventures_ways_neither_cross_nor_pass_under_a_place(source, seed):
    drawing = draw(known(explored(source, seed)))
    assert drawing.ways and not ways_under_places(drawing) and not crossings(drawing)


@pytest.mark.parametrize(
    "links",
    [[("0", str(n)) for n in range(1, 13)], list(combinations("012345", 2))],
    ids=["a hub", "no flat drawing"],
)
def test_no_way_passes_under_a_place_even_in_a_crowd(links):
    assert not ways_under_places(draw(known(links)))


def test_a_new_place_that_tangles_nothing_moves_no_other():
    def offsets(count):
        spots = draw(known([(str(n), str(n + 1)) for n in range(count)])).spots[:4]
        return [(spot.at[0], spot.at[1] - spots[0].at[1]) for spot in spots]

    assert offsets(3) == offsets(8)
