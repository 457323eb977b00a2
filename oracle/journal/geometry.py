"""The measures of the map, and whether two things on it touch."""

Point = tuple[float, float]

COLUMN, ROW = 120, 84
WIDTH = 3 * COLUMN
"""Three places side by side fit a phone."""
BOX_WIDTH, BOX_HEIGHT = 88, 44
_CLEARANCE = 4


def _side(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Whether the lines a–b and c–d cross. Those that only share an end do not."""
    return _side(a, b, c) * _side(a, b, d) < 0 and _side(c, d, a) * _side(c, d, b) < 0


def passes_under(a: Point, b: Point, place: Point) -> bool:
    """Whether the line a–b touches the box that is centred on `place`."""
    half_width, half_height = BOX_WIDTH / 2 + _CLEARANCE, BOX_HEIGHT / 2 + _CLEARANCE
    (ax, ay), (bx, by), (x, y) = a, b, place
    if abs(ay + by - 2 * y) >= abs(by - ay) + 2 * half_height:
        return False
    if abs(ax + bx - 2 * x) >= abs(bx - ax) + 2 * half_width:
        return False
    return abs(_side(a, b, place)) < half_width * abs(by - ay) + half_height * abs(bx - ax)
