"""The first release's delve, a line of rooms, as an adventure."""

from dataclasses import replace
from typing import Any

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
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.story.adventure import shape, staging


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
        if side := room.get("side", "").partition(" | ")[0]:
            places[f"side-{number}"] = {
                "name": f"A side way off {room['title']}",
                "text": side,
                "exits": [key],
            }
    data = {
        "title": delve["name"], "kind": "delve", "start": "room-0", "goal": delve["goal"],
        "place": places, "trigger": triggers, "person": people,
        "thing": {"prize": {"name": delve["prize"]}},
        "ending": {"done": {"needs": ["prize"], "win": True}},
    }  # fmt: skip
    adventure = shape.completed(Adventure.model_validate(data))
    alarm = f"the alarm in {delve['name']}".lower()
    stopped = tuple(Remove(c.id) for c in story.clocks.values() if c.name.lower() == alarm)
    ending = adventure.ending["done"].model_copy(update={"changes": stopped})
    return adventure.model_copy(update={"ending": {"done": ending}})


class OldDelve:
    def __init__(self, state: dict[str, Any]) -> None:
        self.state, self.staged = dict(state), False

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
        depth, is_barred = self.state["depth"], self.state["foes"] or self.state["obstacle"]
        passed = (f"past-{number}" for number in range(1, depth + (not is_barred)))
        if given := tuple(word for word in passed if word not in quest.known):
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
                named = (key for key in reversed(story.met) if not story.entities[key].at)
                turn.emit(Moved(tuple(named)[:1], stranger.at))
        is_its_fight = turn.world.fight and self.inside and self.state["foes"]
        fighting = (
            f"fight-{depth}" if is_its_fight and f"fight-{depth}" in quest.adventure.trigger else ""
        )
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
