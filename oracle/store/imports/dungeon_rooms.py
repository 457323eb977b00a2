"""Names and looks for a One Page Dungeon's rooms, which its file gives only as rectangles."""

from collections import Counter
from itertools import cycle

from oracle.store.imports.dungeon_map import STAIRS_OUT, Room
from oracle.store.imports.dungeon_notes import noun_of, read_note

_FEET = 10
_MOODS = {
    "Echoing": "Every footstep comes back twice.",
    "Sooty": "An old fire has blackened the roof.",
    "Dripping": "Water ticks from a crack overhead.",
    "Cobwebbed": "Grey webs sag from wall to wall.",
    "Cold": "Breath smokes here, and the walls glitter with frost.",
    "Sunken": "The floor has settled, and slopes to the middle.",
    "Painted": "Red paint still clings to the plaster in flakes.",
    "Dusty": "The dust lies ankle deep, and nothing has crossed it.",
    "Mossy": "Pale moss deadens every sound.",
    "Cracked": "A crack as wide as a hand runs from floor to roof.",
    "Vaulted": "The roof climbs out of the light.",
    "Draughty": "A thin wind worries at the flames.",
    "Scratched": "Someone has counted days on the wall, and stopped.",
    "Rooted": "Roots have prised the stones apart, and hang like hair.",
    "Tiled": "Green tiles click loose underfoot.",
    "Low": "The roof is so low that the tallest must stoop.",
    "Reeking": "The air is sour enough to taste.",
    "Silent": "Even breathing seems too loud here.",
    "Sandy": "Sand has drifted into the corners.",
    "Rusty": "Iron hooks have bled long stains down the walls.",
}


def name_rooms(rooms: list[Room]) -> None:
    """By what is in each, where that is its alone, and else by a mood."""
    moods, seen = cycle(_MOODS), Counter[str]()
    for room in rooms:
        sights = (each.scenery for note in room.notes for each in read_note(note.text))
        marks = [noun_of(sight).title() for sight in sights if sight]
        marks += [
            mark for mark, has in (("Flooded", room.flooded), ("Pillared", room.pillared)) if has
        ]
        names = [f"{mark} {_noun(room)}" for mark in marks if mark not in ("Entrance", "Chamber")]
        if room is rooms[0] or room.rect.ending:
            names = ["Entrance" if room is rooms[0] else "Inner Sanctum"]
        if not (name := next((name for name in names if name not in seen), "")):
            mood = next(moods)
            name, room.mood = f"{mood} {_noun(room)}", _MOODS[mood]
        seen[name] += 1
        room.name = name if seen[name] == 1 else f"{name} {seen[name]}"


def _noun(room: Room) -> str:
    short, long = sorted((room.rect.w, room.rect.h))
    if room.narrow or room.rect.rotunda:
        return "Passage" if room.narrow else "Rotunda"
    if long >= 2 * short:
        return "Gallery"
    return "Hall" if short * long > 24 else "Chamber" if short * long > 9 else "Cell"


def describe(room: Room) -> list[str]:
    short, long = (side * _FEET for side in sorted((room.rect.w, room.rect.h)))
    if room.rect.rotunda:
        sentences = [f"A round room, {long} feet across."]
    elif room.narrow:
        sentences = [f"A passage, {long} feet long."]
    else:
        sides = f"{long} feet square" if short == long else f"{long} feet by {short}"
        sentences = [f"A {_noun(room).lower()}, {sides}."]
    if room.pillared:
        sentences.append("Columns hold up the roof.")
    if room.flooded:
        sentences.append("Water lies across the floor.")
    for door in room.outer_doors:
        down = door.type == STAIRS_OUT
        sentences.append("A stair goes down, choked with rubble." if down else "Daylight comes in.")
    return list(dict.fromkeys(filter(None, [*sentences, room.mood])))
