"""Scenes, threads, clocks and facts: adding, listing, changing and closing them."""

from dataclasses import replace
from typing import Literal

from oracle.actions import people
from oracle.actions.context import Context
from oracle.engine import changes
from oracle.engine.entities import PARTY
from oracle.engine.errors import Refusal
from oracle.engine.keywords import people_in, pick_out
from oracle.engine.names import find
from oracle.engine.story_events import (
    ClockSet,
    Noted,
    Renamed,
    SceneOpened,
    ThreadClosed,
    ThreadOpened,
)
from oracle.engine.story_state import Clock
from oracle.engine.turn import AnyTurn
from oracle.engine.words import short_name, whole
from oracle.story import secrets
from oracle.world import factions, ids
from oracle.world.apply import change, tick

_STEPS = 100
What = Literal["scene", "person", "thread", "clock", "faction"]


def note(context: Context, turn: AnyTurn, text: str) -> None:
    if not text:
        raise Refusal("Write the note after /note.")
    turn.emit(Noted(text))


def fact(context: Context, turn: AnyTurn, text: str) -> None:
    if text:
        about = tuple(person.id for person in people_in(turn.world.story, text))
        change(turn, changes.Fact(text, about=about))
    else:
        turn.notices += [f.text for f in turn.world.story.settled[-30:]] or [
            "Nothing is settled yet."
        ]


def thread(context: Context, turn: AnyTurn, text: str) -> None:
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
        # An adventure has its own answers.
        if text.endswith("?") and not (secrets.has_had_one(story, text) or story.questing):
            secrets.write(context, turn, text)


def _names_one(typed: str, names: list[str]) -> bool:
    """So that "/thread close the gate of hell" can still open a thread."""
    try:
        return bool(pick_out(typed, names, ""))
    except Refusal:
        return False


def close_thread(turn: AnyTurn, text: str) -> None:
    turn.emit(ThreadClosed(text))
    if secret := secrets.kept(turn.world.story).get(text):
        change(turn, changes.Reveal(secret.id))


def clock(context: Context, turn: AnyTurn, text: str) -> None:
    clocks = {each.name: each for each in turn.world.story.clocks.values()}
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
        old = clocks.get(name) or Clock(ids.fresh(turn.world.story, name), name, size)
        turn.emit(ClockSet(replace(old, size=size, filled=filled)))


def _records(turn: AnyTurn) -> dict[str, What]:
    story = turn.world.story
    found: dict[str, What] = dict.fromkeys(story.open_threads, "thread")
    found |= {each.name: "clock" for each in story.clocks.values()}
    found |= dict.fromkeys(story.people, "person")
    return found


def close(context: Context, turn: AnyTurn, text: str) -> None:
    story, records = turn.world.story, _records(turn)
    if text.lower() == "scene" and story.scene:
        turn.emit(SceneOpened("Later"))
        return
    owed = {
        p.text: p.id for p in story.promises.values() if p.text and PARTY in (p.debtor, p.creditor)
    }
    name = pick_out(
        text, [*records, *([] if find(text, records) else owed)], "thread, clock or person"
    )
    if name not in records:
        change(turn, changes.Remove(owed[name]))
    elif records[name] == "thread":
        close_thread(turn, name)
    elif records[name] == "clock":
        change(turn, changes.Remove(next(c.id for c in story.clocks.values() if c.name == name)))
    else:
        people.check_alive(story.people[name])
        people.set_fate(turn, story.people[name].id, "gone")


def rename(context: Context, turn: AnyTurn, text: str) -> None:
    old, new = text.partition(" = " if " = " in text else " to ")[::2]
    records: dict[str, What] = dict.fromkeys(turn.world.story.scenes[-1:], "scene")
    sides = {each.name: each for each in factions.known(turn.world.story)}
    records |= _records(turn) | dict.fromkeys(sides, "faction")
    name = pick_out(old, records, "scene, person, thread or clock")
    if (new := short_name(new, "new wording")) in records:
        raise Refusal(f"'{new}' is taken already.")
    if (what := records[name]) == "person":
        person = turn.world.story.people[name]
        change(turn, changes.Revise(replace(person, name=new), f"{name} is now: {new}"))
    elif what == "faction":
        change(turn, changes.Revise(replace(sides[name], name=new), f"{name} is now: {new}"))
    else:
        turn.emit(Renamed(what, name, new))
