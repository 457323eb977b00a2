"""Watabou's One Page Dungeon, as an adventure. Its file has no foes and no goal, so we add them."""

import re
from collections import defaultdict
from typing import Any

from oracle.engine.names import plural
from oracle.store.imports import dungeon_map as plan
from oracle.store.imports.dungeon_map import Dungeon, Room, Way
from oracle.store.imports.dungeon_notes import Contents, noun_of, read_note
from oracle.store.imports.dungeon_rooms import describe, name_rooms
from oracle.store.imports.dungeon_story import dwellers_in, master_in
from oracle.store.imports.imported import Imported, Tally, as_toml, count, some

_FIGHT_EVERY = 4
_BARS = {
    plan.PORTCULLIS: ("portcullis", ("lift", "raise", "heave up")),
    plan.BARRED: ("steel door", ("force", "break down", "open")),
    plan.GATE: ("locked door", ("force", "unlock", "break down")),
}


def import_dungeon(data: Any) -> Imported:
    dungeon = Dungeon.model_validate(data)
    rooms, ways, cut_off = plan.read_map(dungeon)
    stray = [note for note in dungeon.notes if not any(note in room.notes for room in rooms)]
    name_rooms(rooms)
    builder = _Builder(rooms, ways)
    last = next((room for room in rooms if room.rect.ending), rooms[-1])
    fights = builder.add_fights(dungeon.story, last)
    title = dungeon.title.strip() or "The Dungeon"
    adventure = {
        "title": title,
        "kind": "delve",
        "start": builder.ids[rooms[0]],
        "opening": dungeon.story.strip() or f"The way into {title} stands open.",
        "goal": f"Find the {last.name}, and overcome what waits there.",
    }
    epilogue = (
        f"Nothing stirs now in the {last.name}. The party gathers what it can carry and retraces "
        f"its steps to the daylight, with the tale of {title} to tell."
    )
    builder.add("ending", "cleared", needs=[fights[-1]], win=True, text=epilogue)
    left_out = ["the drawing: rooms keep their sizes, but empty corridors are passed through"]
    if cut_off:
        corners = some([f"({room.rect.x:g}, {room.rect.y:g})" for room in cut_off])
        left_out.append(f"{count(len(cut_off), 'room')} that no door leads to, at {corners}")
    if stray:
        left_out.append(f"notes in no room that can be reached: {some([n.text for n in stray])}")
    if any(d.type == plan.STAIRS_OUT for room in rooms for d in room.outer_doors):
        left_out.append("whatever lies down the stairs that leave the map")
    barred = sum("needs" in way for place in builder.places for way in place["exits"])
    made = f"{count(len(rooms), 'room')}, {count(barred, 'locked or secret door')}"
    added = [
        "names and looks for the rooms",
        f"a goal, and {count(len(fights), 'fight')} sized to the party",
    ]
    text = as_toml(adventure | builder.tables)
    tallies = [
        Tally("rooms", len(rooms) + len(cut_off), len(rooms)),
        Tally("notes", len(dungeon.notes), len(dungeon.notes) - len(stray)),
    ]
    return Imported(text, ".toml", made, "oracle play --adventure {}", left_out, added, tallies)


class _Builder:
    def __init__(self, rooms: list[Room], ways: list[Way]) -> None:
        self.tables: dict[str, dict[str, Any]] = defaultdict(dict)
        self._rooms, self._ways = rooms, ways
        self._keys: dict[str, Room] = {}
        self._locks: dict[Room, int] = {}
        self._ambushes: list[str] = []
        self.ids = {room: self.add("place", room.name, name=room.name) for room in rooms}
        self.places = list(self.tables["place"].values())
        for room, place in zip(rooms, self.places, strict=True):
            self._furnish(room, place)
        for way in sorted(ways, key=lambda way: bool(way.bar)):
            near, far = (self.ids[end] for end in way.ends)
            exits = self.tables["place"][near]["exits"]
            if all(each["to"] != far for each in exits):
                exits.append({"to": far} | self._bar(way))

    def add(self, table: str, words: str, **keys: Any) -> str:
        """Returns the new id. All of an adventure's ids share one namespace."""
        stem = "-".join(re.findall(r"[a-z0-9]+", words.lower())) or table
        taken = {id_ for entries in self.tables.values() for id_ in entries}
        ids = (stem if n == 1 else f"{stem}-{n}" for n in range(1, len(taken) + 2))
        id_ = next(id_ for id_ in ids if id_ not in taken)
        self.tables[table][id_] = keys
        return id_

    def _furnish(self, room: Room, place: dict[str, Any]) -> None:
        found = [each for note in room.notes for each in read_note(note.text)]
        features = {noun_of(each.scenery): each for each in found if each.scenery}
        place["called"] = [f"room {note.ref}" for note in room.notes if note.ref]
        place["text"] = " ".join(
            [*describe(room), *(each.scenery for each in found if each.scenery)]
        )
        place["features"] = [
            {"name": name, "text": each.scenery if each.things else each.look}
            for name, each in features.items()
        ]
        place["exits"] = []
        for each in found:
            self._fill(room, each)

    def _fill(self, room: Room, contents: Contents) -> None:
        at, text = self.ids[room], contents.look
        for name in contents.things:
            noun = noun_of(name)
            called = [noun] if noun != name else []
            keys = {"at": at, "name": name, "called": called, "hidden": contents.hidden}
            id_ = self.add("thing", name, **keys, text=text)
            if noun == "key":
                self._keys[id_] = room
        if name := contents.person:
            self.add("person", name, at=at, name=name, attitude="neutral", text=text)
        if contents.ambusher:
            fight = f"few {plural(contents.ambusher)}"
            self._ambushes.append(self.add("trigger", "ambush", at=at, fight=fight, text=text))
        if contents.keyholes:
            self._locks[room] = contents.keyholes

    def _bar(self, way: Way) -> dict[str, Any]:
        near, far = way.ends
        if way.bar == plan.SECRET:
            about = ["walls", "wall", "stones", "draught", "secret door"]
            text = f"A slab of the wall swings inward: a secret door, to the {far.name}."
            clue = self.add("clue", "secret-door", at=self.ids[near], about=about, text=text)
            return {"needs": [clue], "secret": True}
        locks = self._locks.get(near, 0) if way.bar == plan.GATE else 0
        if not locks and way.bar not in (plan.PORTCULLIS, plan.BARRED):
            return {}
        before = plan.reachable(self._rooms[0], [w for w in self._ways if w.bar != plan.GATE])
        keys = [id_ for id_, room in self._keys.items() if room in before]
        if 0 < locks <= len(keys):
            text = f"The door is locked, and has {count(locks, 'keyhole')}."
            needs = [" or ".join(keys)] if locks == 1 else keys[:locks]
            return {"needs": needs, "text": text, "opens": "The door unlocks, and swings open."}
        noun, verbs = _BARS[way.bar]
        deed = {
            "at": self.ids[near],
            "try": [
                f"{verbs[0]} the {noun} to the {far.name}",
                *(f"{v} the {noun}" for v in verbs),
            ],
            "roll": "normal",
            "fails": "It takes far too long, and the din carries through the dark.",
            "text": f"The {noun} gives, and the way to the {far.name} is open.",
        }
        return {"needs": [self.add("trigger", noun, **deed)], "text": f"A {noun} bars the way."}

    def add_fights(self, story: str, last: Room) -> list[str]:
        """The foes are those that the story names, if it names any. The last fight comes last."""
        master, dwellers = master_in(story), dwellers_in(story)
        many = dwellers or "tomb robbers"
        peopled = {person["at"] for person in self.tables["person"].values()}
        peopled |= {self.tables["trigger"][id_]["at"] for id_ in self._ambushes}
        free = [r for r in self._rooms[1:] if r is not last and self.ids[r] not in peopled]
        fights = list(self._ambushes)
        for room in free[1::_FIGHT_EVERY]:
            text = f"Something moves at the edge of the light: {many}, and they have seen you."
            fights.append(self._fight(room, f"few {many}", text))
        if dwellers and not master:
            text = f"This is where the {many} nest, and all of them turn at once."
            return [*fights, self._fight(last, f"many {many}", text)]
        name = master or "an ancient guardian"
        text = f"Here is the master of this place, {name}, and it rises to meet you."
        return [*fights, self._fight(last, f"mighty {name.partition(' ')[2]}", text)]

    def _fight(self, room: Room, foes: str, text: str) -> str:
        return self.add("trigger", "fight", at=self.ids[room], fight=foes, text=text)
