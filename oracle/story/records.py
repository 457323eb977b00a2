"""Scenes, threads, clocks and facts: adding, listing, changing and closing them."""

import re
from dataclasses import replace
from typing import Literal

from oracle.engine.errors import Refusal
from oracle.engine.names import find
from oracle.engine.story_events import (
    ClockSet,
    ClockStopped,
    FactSet,
    Noted,
    Renamed,
    SceneOpened,
    ThreadClosed,
    ThreadOpened,
)
from oracle.engine.story_state import Clock
from oracle.engine.turn import AnyTurn
from oracle.engine.words import short_name, whole
from oracle.story import people, places, secrets
from oracle.story.context import StoryContext, happen
from oracle.story.mentions import pick_out

_STEPS = 100
What = Literal["scene", "person", "thread", "clock"]


def scene(context: StoryContext, turn: AnyTurn, title: str) -> None:
    if title:
        places.cut_to(turn, short_name(title, "scene"))
    else:
        turn.notices += turn.world.story.scenes[-20:] or ["No scene has opened yet."]


def note(context: StoryContext, turn: AnyTurn, text: str) -> None:
    if not text:
        raise Refusal("Write the note after /note.")
    turn.emit(Noted(text))


def fact(context: StoryContext, turn: AnyTurn, text: str) -> None:
    if text:
        turn.emit(FactSet(text))
    else:
        turn.notices += turn.world.story.facts[-30:] or ["Nothing is settled yet."]


def thread(context: StoryContext, turn: AnyTurn, text: str) -> None:
    story = turn.world.story
    verb, _, rest = text.partition(" ")
    if not text:
        turn.notices += story.open_threads or ["No thread is open."]
    elif verb.lower() == "close" and _names_one(rest, story.open_threads):
        close_thread(turn, pick_out(rest, story.open_threads, "open thread"))
    elif story.threads.get(text):
        raise Refusal("That thread is open already.")
    else:
        turn.emit(ThreadOpened(text))
        # A mystery gets its one answer now, before anyone goes looking.
        if text.endswith("?") and not secrets.has_had_one(story, text):
            secrets.write(context, turn, text)


def _names_one(typed: str, names: list[str]) -> bool:
    """So that "/thread close the gate of hell" can still open a thread."""
    try:
        return bool(pick_out(typed, names, ""))
    except Refusal:
        return False


def close_thread(turn: AnyTurn, text: str) -> None:
    turn.emit(ThreadClosed(text))
    if text in turn.world.story.secrets:
        secrets.tell(turn, text)


def clock(context: StoryContext, turn: AnyTurn, text: str) -> None:
    clocks = turn.world.story.clocks
    name, _, steps = text.rpartition(" ")
    if not text:
        turn.notices += [str(c) for c in clocks.values()] or ["No clock is running."]
    elif steps[:1] in "+-" and name:
        known = clocks[pick_out(name, clocks, "clock")]
        tick(turn, known, whole(steps, "The change", -_STEPS, _STEPS))
    elif not name or not steps.isdigit():
        raise Refusal("Give a name and its steps, such as /clock The alarm 4; or +1 to tick it.")
    else:
        size = whole(steps, "A clock's steps", 1, _STEPS)
        name = find(name, clocks, prefix=False) or short_name(name.strip('"'), "clock")
        filled = min(clocks[name].filled, size - 1) if name in clocks else 0
        turn.emit(ClockSet(Clock(name, size, filled)))


def tick(turn: AnyTurn, running: Clock, steps: int = 1) -> None:
    """A clock that fills comes to pass, and closes."""
    ticked = replace(running, filled=max(0, min(running.size, running.filled + steps)))
    turn.emit(ClockSet(ticked))
    if ticked.filled == ticked.size:
        turn.emit(ClockStopped(ticked.name))
        turn.emit(FactSet(f"It has come to pass: {ticked.name}"))
        happen(turn, "", f"Time has run out: {ticked.name.rstrip('.')}.")


def _records(turn: AnyTurn) -> dict[str, What]:
    story = turn.world.story
    found: dict[str, What] = dict.fromkeys(story.open_threads, "thread")
    found |= dict.fromkeys(story.clocks, "clock")
    found |= dict.fromkeys(story.people, "person")
    return found


def close(context: StoryContext, turn: AnyTurn, text: str) -> None:
    story, records = turn.world.story, _records(turn)
    if text.lower() == "scene" and story.scene:
        turn.emit(SceneOpened("Later"))
        return
    name = pick_out(text, records, "thread, clock or person")
    if records[name] == "thread":
        close_thread(turn, name)
    elif records[name] == "clock":
        turn.emit(ClockStopped(name))
    else:
        people.check_present(story.people[name])
        people.set_fate(turn, story.people[name], "gone")


def rename(context: StoryContext, turn: AnyTurn, text: str) -> None:
    old, new = [*re.split(r" = ", text, maxsplit=1), ""][:2] if " = " in text else _at_to(text)
    records: dict[str, What] = dict.fromkeys(turn.world.story.scenes[-1:], "scene")
    records |= _records(turn)
    name = pick_out(old, records, "scene, person, thread or clock")
    if (new := short_name(new, "new wording")) in records:
        raise Refusal(f"'{new}' is taken already.")
    turn.emit(Renamed(records[name], name, new))


def _at_to(text: str) -> list[str]:
    old, _, new = text.partition(" to ")
    return [old, new]
