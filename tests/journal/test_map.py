"""The drawing of the places that the party knows."""

from itertools import combinations
from random import Random

import pytest

from oracle.journal.map import draw


def known(count, seed=0):
    random = Random(seed)
    places = [{"id": str(n), "name": f"Room {n}", "visited": n < count - 1} for n in range(count)]
    ways = [
        {"from": str(random.randrange(max(n - 3, 0), n)), "to": str(n), "barred": n == count - 1}
        for n in range(1, count)
    ]
    return {"here": "0", "places": places, "ways": ways}


@pytest.mark.parametrize("count", [1, 2, 9, 300])
def test_every_place_is_on_the_page_and_clear_of_the_others(count):
    drawing = draw(known(count))
    points = [spot.at for spot in drawing.spots]
    assert (len(points), len(drawing.ways)) == (count, count - 1)
    assert all(70 <= x <= drawing.width - 70 and 22 <= y <= drawing.height - 22 for x, y in points)
    assert all(abs(a[0] - b[0]) > 140 or abs(a[1] - b[1]) > 44 for a, b in combinations(points, 2))
