"""The first release's delve, a line of rooms, as an adventure."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from zlib import crc32

from oracle.engine.adventure import Adventure
from oracle.engine.changes import Remove
from oracle.engine.entities import Person
from oracle.engine.names import capital, plural, the
from oracle.engine.story_events import (
    AdventureBegan,
    AdventureEnded,
    DelveSetAside,
    Entered,
    Moved,
    Progressed,
    Tallied,
)
from oracle.engine.story_state import Story, backwards
from oracle.engine.turn import AnyTurn
from oracle.story.adventure import shape, staging

_SIDE_WAYS = ("foes", "delay", "find", "find", "weakness", "short cut")
_FINDS = ("bone-handled dagger", "brass spyglass", "silver holy symbol", "set of fine tools")
_HOURS = ({"op": "time", "span": "hours"},)
_PATROLS, _RESTOCKS = 20, 3
"""How many returns of foes the old log can account for, and how many more can follow."""


def _side_way(delve: dict[str, Any], number: int, data: dict[str, Any]) -> None:
    """It was a d6, rolled on taking it. Loading never rolls, so a hash stands in for the die."""
    room, key = delve["rooms"][number - 1], f"side-{number}"
    sight, _, deed = room["side"].partition(" | ")
    face = crc32(f"{delve['name']} {room['title']}".encode())
    outcome = _SIDE_WAYS[face % len(_SIDE_WAYS)]
    if outcome == "short cut" and number + 2 > len(delve["rooms"]):
        outcome = "find"
    place, exits = data["place"][f"room-{number}"], list[dict[str, Any]]()
    bar = {part: way[part] for way in place["exits"] for part in ("needs", "text")}
    place["text"] += f" {sight}"
    place["exits"].append({"to": key, "called": ["side way", deed.partition(" the ")[2]]} | bar)
    if outcome == "short cut":
        exits.append({"to": f"room-{number + 2}", "needs": [f"cut-{number}"], "secret": True})
    elif outcome == "find":
        data["thing"][f"find-{number}"] = {"name": _FINDS[number % len(_FINDS)]}
    name = f"A side way off {room['title']}"
    data["place"][key] = {"name": name, "text": sight, "exits": exits}
    results: dict[str, dict[str, Any]] = {
        "foes": {"text": "It comes out in a guard post.", "fight": f"few {delve['dwellers'][0]}"},
        "delay": {"text": "It is a long way round to nothing.", "changes": _HOURS},
        "find": {"text": "It opens on a forgotten store.", "gives": [f"find-{number}"]},
        "weakness": {
            "text": f"A spyhole shows where {the(delve['master'])} is slow.",
            "gives": ["weakness"],
        },
        "short cut": {"text": "It runs on, past some trouble.", "gives": [f"cut-{number}"]},
    }
    data["trigger"][f"explored-{number}"] = {"at": key} | results[outcome]


def _last_room(delve: dict[str, Any], data: dict[str, Any]) -> None:
    """Foes who have come back are met on the way in, and a known weakness spares the last fight."""
    here, dwellers = {"at": f"room-{len(delve['rooms'])}"}, delve["dwellers"]
    for number in range(1, _PATROLS + _RESTOCKS + 1):
        data["trigger"][f"patrol-{number}"] = here | {
            "needs": [f"restocked-{number}"],
            "text": "A patrol is out, and it is looking for the party.",
            "fight": f"few {dwellers[number % len(dwellers)]}",
        }
    steps = [
        {"text": f"Foes come back to {delve['name']}.", "gives": [f"restocked-{_PATROLS + number}"]}
        for number in range(1, _RESTOCKS + 1)
    ]
    data["clock"] = {"restocking": {"name": "Foes coming back", "steps": steps}}
    data["trigger"]["weak-spot"] = here | {
        "needs": ["weakness"],
        "text": f"You know where {the(delve['master'])} is slow, and it is soon over.",
        "try": [f"use the weakness of {the(delve['master'])}"],
        "roll": "easy",
        "gives": ["prize"],
    }


def _as_adventure(delve: dict[str, Any], story: Story) -> Adventure:
    places: dict[str, Any] = {
        "room-0": {"name": delve["name"], "text": delve["hook"], "exits": ["room-1"]}
    }
    triggers, people = dict[str, Any](), dict[str, Any]()
    for number, room in enumerate(delve["rooms"], 1):
        key, past, kind = f"room-{number}", f"past-{number}", room["kind"]
        foe = (
            delve["master"]
            if kind == "climax"
            else delve["dwellers"][number % len(delve["dwellers"])]
        )
        sight, _, deed = room["detail"].partition(" | ")
        here, text = {"at": key, "gives": [past]}, room["look"]
        if kind == "foes":
            text += f" {capital(plural(foe))} are in the way."
            triggers[f"fight-{number}"] = here | {
                "try": [f"fight {the(foe, 2)}"],
                "fight": f"few {foe}",
            }
            triggers[f"sneak-{number}"] = here | {
                "try": [f"sneak past {the(foe, 2)}"],
                "roll": "normal",
            }
        elif kind == "climax":
            text += f" {capital(the(foe))} is here, with {the(delve['prize'])}."
            fight = {"try": [f"fight {the(foe)}"], "fight": f"mighty {foe}", "gives": ["prize"]}
            triggers[f"fight-{number}"] = here | fight
        elif kind == "hazard":
            text += f" {sight}"
            triggers[f"cross-{number}"] = here | {"try": [deed], "roll": "normal"}
        elif kind == "stranger" and number > delve.get("depth", 0):
            people[f"stranger-{number}"] = {
                "name": "stranger",
                "at": key,
                "text": f"{capital(sight)}.",
            }
        needs = [past] if kind in ("foes", "hazard") else []
        bar = {"hazard": sight, "foes": f"{capital(plural(foe))} are in the way."}.get(kind, "")
        exits = (
            [{"to": f"room-{number + 1}", "needs": needs, "text": bar}]
            if number < len(delve["rooms"])
            else []
        )
        places[key] = {"name": room["title"], "text": text, "exits": exits}
    data: dict[str, Any] = {
        "title": delve["name"], "kind": "delve", "start": "room-0", "goal": delve["goal"],
        "place": places, "trigger": triggers, "person": people,
        "thing": {"prize": {"name": delve["prize"]}},
        "ending": {"done": {"needs": ["prize"], "win": True}},
    }  # fmt: skip
    for number, room in enumerate(delve["rooms"], 1):
        if room.get("side"):
            _side_way(delve, number, data)
    # The last room needs words that only the old log gives, which a file could not.
    data = shape.completed(Adventure.model_validate(data)).model_dump(exclude_defaults=True)
    _last_room(delve, data)
    adventure = Adventure.model_validate(data)
    alarm = f"the alarm in {delve['name']}".lower()
    stopped = tuple(Remove(c.id) for c in story.clocks.values() if c.name.lower() == alarm)
    ending = adventure.ending["done"].model_copy(update={"changes": stopped})
    return adventure.model_copy(update={"ending": {"done": ending}})


class OldDelve:
    def __init__(self, state: dict[str, Any]) -> None:
        self.state, self.staged = dict(state), False
        self._explored: list[int] = []
        """The rooms whose side ways have been taken."""
        self._returned = self._beaten = 0
        """How many bands of foes have turned up besides the rooms' own, and are dealt with."""
        self._is_patrolled = False
        """Such a band is in the way now."""

    def change(self, now: dict[str, Any]) -> None:
        was, self.state = self.state, self.state | now
        is_same_room = now["depth"] == was["depth"]
        if is_same_room and was.get("side") and not now.get("side"):
            self._explored.append(now["depth"])
        restocked = now["restocked"] - was["restocked"]
        self._returned += max(restocked, 0)
        if now["foes"] and not was["foes"]:
            is_from_the_side = not restocked and now["depth"] in self._explored
            self._returned += is_from_the_side
            self._is_patrolled = restocked < 0 or is_from_the_side
        elif self._is_patrolled and not now["foes"]:
            self._beaten, self._is_patrolled = self._beaten + 1, False

    def _words(self) -> Iterator[str]:
        """All that has come to hold, in the adventure's terms."""
        is_barred = self.state["obstacle"] or (self.state["foes"] and not self._is_patrolled)
        yield from (f"past-{n}" for n in range(1, self.state["depth"] + (not is_barred)))
        yield from (f"explored-{number}" for number in self._explored)
        yield from (f"restocked-{n + 1}" for n in range(min(self._returned, _PATROLS)))
        yield from (f"patrol-{n + 1}" for n in range(min(self._beaten, _PATROLS)))
        if self.state.get("weakness"):
            yield "weakness"

    @property
    def inside(self) -> bool:
        return bool(self.state["inside"])

    def catch_up(self, turn: AnyTurn) -> None:
        """Bring the adventure to where the old delve stands at the end of a turn."""
        story: Story = turn.world.story
        if not self.staged and not story.questing:
            self._stage(turn)
        if not (self.staged and (quest := story.open_delve)):
            return
        depth = self.state["depth"]
        if given := tuple(word for word in self._words() if word not in quest.known):
            turn.emit(Tallied(given=given))
        if quest.aside == self.inside:
            turn.emit(DelveSetAside(not self.inside))
        rooms = [f"room-{number}" for number in range(depth + 1)]
        if self.inside and story.here != rooms[-1]:
            for key in (*(k for k in rooms[:-2] if k not in story.visited), *rooms[-2:]):
                turn.emit(Entered(key))
            turn.emit(Moved(tuple(story.party.values()), rooms[-1]))
        # The old delve has brought on its own stranger, by name, in each room that was reached.
        for number in range(depth + 1):
            if (stranger := story.get(f"stranger-{number}", Person)) and stranger.at:
                turn.emit(Moved((stranger.id,), ""))
                named = (key for key in backwards(story.met) if not story.entities[key].at)
                turn.emit(Moved(tuple(named)[:1], stranger.at))
        is_its_fight = turn.world.fight and self.inside and self.state["foes"]
        key = f"patrol-{self._beaten + 1}" if self._is_patrolled else f"fight-{depth}"
        fighting = key if is_its_fight and key in quest.adventure.trigger else ""
        if fighting != quest.fighting:
            turn.emit(Progressed(0, 0, fighting))

    def _stage(self, turn: AnyTurn) -> None:
        story: Story = turn.world.story
        staging.stage(turn, _as_adventure(self.state, story))
        self.staged = True
        # The old turn has a heading of its own.
        turn.events[:] = [
            replace(event, title="") if isinstance(event, AdventureBegan) else event
            for event in turn.events
        ]
        turn.emit(Entered(story.entities[next(iter(story.party.values()))].at))

    def end(self, turn: AnyTurn, done: bool) -> None:
        if self.staged and turn.world.story.open_delve:
            turn.emit(AdventureEnded(self.state["name"], "done" if done else None, done))
