"""A One Page Dungeon's rectangles and doors, as named rooms and the ways between them."""

from dataclasses import dataclass, field
from itertools import combinations

from pydantic import Field

from oracle.engine.errors import Refusal
from oracle.store.imports.imported import Foreign

# The generator's door types. The rest are doors, arches and stairs that bar nobody.
ENTRANCE, PORTCULLIS, GATE, SECRET, BARRED, STAIRS_OUT = 3, 4, 5, 6, 7, 8
_BARS = (PORTCULLIS, GATE, SECRET, BARRED)
_MOST = 1000


class Point(Foreign):
    x: float = Field(allow_inf_nan=False)
    y: float = Field(allow_inf_nan=False)


class Rect(Point):
    w: int = Field(gt=0)
    h: int = Field(gt=0)
    rotunda: bool = False
    ending: bool = False

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.x + self.w and self.y <= y < self.y + self.h

    def touches(self, other: "Rect") -> bool:
        across = min(self.x + self.w, other.x + other.w) - max(self.x, other.x)
        down = min(self.y + self.h, other.y + other.h) - max(self.y, other.y)
        return min(across, down) >= 0 and max(across, down) > 0


class Door(Point):
    dir: Point
    type: int = 0


class Note(Foreign):
    text: str = Field(max_length=1000)
    ref: str | int = ""
    pos: Point


class Dungeon(Foreign):
    title: str = "The Dungeon"
    story: str = Field("", max_length=5000)
    rects: list[Rect] = Field(min_length=1, max_length=_MOST)
    doors: list[Door] = Field(max_length=_MOST)
    notes: list[Note] = Field([], max_length=_MOST)
    columns: tuple[Point, ...] = ()
    water: tuple[Point, ...] = ()


@dataclass(eq=False, slots=True)
class Room:
    rect: Rect
    notes: list[Note]
    pillared: bool
    flooded: bool
    outer_doors: list[Door] = field(default_factory=list)
    name: str = ""
    mood: str = ""
    """A sentence of ours, for a room that nothing else tells from the others."""

    @property
    def narrow(self) -> bool:
        return min(self.rect.w, self.rect.h) == 1

    @property
    def only_leads_on(self) -> bool:
        return self.narrow and not (self.notes or self.outer_doors or self.rect.ending)


@dataclass(eq=False, slots=True)
class Way:
    ends: list[Room]
    """Once the map is made, the end that is nearer the entrance is first."""
    bar: int = 0


def read_map(dungeon: Dungeon) -> tuple[list[Room], list[Way], list[Room]]:
    """The rooms, nearest the entrance first; the ways; and the rooms that no way leads to."""
    doorways = {(door.x, door.y, 1, 1) for door in dungeon.doors}
    rooms = [_room(r, dungeon) for r in dungeon.rects if (r.x, r.y, r.w, r.h) not in doorways]
    if not rooms:
        raise Refusal("It has no rooms.")
    ways = [Way([a, b]) for a, b in combinations(rooms, 2) if a.rect.touches(b.rect)]
    for door in dungeon.doors:
        sides = [(door.x + n * door.dir.x, door.y + n * door.dir.y) for n in (-1, 1)]
        ends = [room for room in rooms if any(room.rect.holds(*side) for side in sides)][:2]
        if len(ends) == 2:
            ways.append(Way(ends, door.type if door.type in _BARS else 0))
        elif ends:
            ends[0].outer_doors.append(door)
    # The generator puts the main entrance at the origin.
    entered = [room for room in rooms if any(d.type == ENTRANCE for d in room.outer_doors)]
    start = min(entered, key=_from_origin, default=rooms[0])
    for room in rooms:
        if room.only_leads_on and room is not start:
            _pass_through(room, ways)
    drawn, rooms = rooms, reachable(start, ways)
    ways = [way for way in ways if way.ends[0] in rooms]
    for way in ways:
        way.ends.sort(key=rooms.index)
    return rooms, ways, [room for room in drawn if room not in rooms and not room.only_leads_on]


def _from_origin(room: Room) -> float:
    return min(abs(door.x) + abs(door.y) for door in room.outer_doors)


def _room(rect: Rect, dungeon: Dungeon) -> Room:
    notes = [note for note in dungeon.notes if rect.holds(note.pos.x, note.pos.y)]
    pillared = any(rect.holds(at.x, at.y) for at in dungeon.columns)
    flooded = sum(rect.holds(at.x, at.y) for at in dungeon.water) * 4 >= rect.w * rect.h
    return Room(rect, notes, pillared, flooded)


def _pass_through(room: Room, ways: list[Way]) -> None:
    """An empty corridor is not worth a turn, so its ways become those of an open neighbour."""
    own = [way for way in ways if room in way.ends]
    opened = [way for way in own if not way.bar]
    if not opened:
        return
    ways.remove(opened[0])
    neighbour = next(end for end in opened[0].ends if end is not room)
    for way in own:
        way.ends = [neighbour if end is room else end for end in way.ends]
    ways[:] = [way for way in ways if way.ends[0] is not way.ends[1]]


def reachable(start: Room, ways: list[Way]) -> list[Room]:
    found = [start]
    for room in found:
        for way in (way for way in ways if room in way.ends):
            found += [end for end in way.ends if end not in found]
    return found
