"""Delves: a place with a hook and a goal, revealed room by room."""

from typing import Any

from oracle.engine.errors import Refusal
from oracle.engine.events import Offered, Took
from oracle.engine.names import capital, listed, match, the
from oracle.engine.story import journeys, records, things
from oracle.engine.story.events import (
    Arrived,
    ClockSet,
    ClockStopped,
    DelveBegan,
    DelveChanged,
    DelveEnded,
    Found,
    SceneOpened,
    ThreadOpened,
)
from oracle.engine.story.stage import Stage, check_peace, draw_from, happen
from oracle.engine.story.state import Clock, Delve, Room
from oracle.engine.turn import AnyTurn


def change(turn: AnyTurn, **changes: Any) -> None:
    kept = ("depth", "inside", "obstacle", "foes", "restocked")
    turn.emit(DelveChanged(**{key: getattr(turn.world.story.delve, key) for key in kept} | changes))


def alarm_of(delve: Delve) -> str:
    return f"The alarm in {_in_a_sentence(delve.name)}"


def _in_a_sentence(name: str) -> str:
    return name.replace("The ", "the ", 1)


def command(stage: Stage, turn: AnyTurn, text: str) -> None:
    check_peace(turn, "explore")
    delve = turn.world.story.delve
    wish = match(text, ("leave", "new", "deeper", "enter"), "way to delve") if text else ""
    if wish == "leave":
        leave(turn)
    elif not delve or wish == "new":
        if delve:
            _close(turn, delve, done=False)
        begin(stage, turn)
    elif not delve.inside:
        change(turn, inside=True)
        turn.emit(Arrived(delve.name))
        turn.emit(
            SceneOpened(f"Back into {_in_a_sentence(delve.name)}", stage.draw(turn, "returns"))
        )
        offer_way_on(stage, turn)
    else:
        press_on(stage, turn, delve)


def leave(turn: AnyTurn) -> None:
    if not (delve := turn.world.story.delving):
        raise Refusal("The party is not inside a delve.")
    change(turn, inside=False)
    turn.emit(Arrived(delve.outside))
    happen(turn, f"Outside again. /delve goes back into {_in_a_sentence(delve.name)}")


def begin(stage: Stage, turn: AnyTurn) -> None:
    story = turn.world.story
    delve = _design(stage, turn)
    turn.emit(DelveBegan(delve))
    turn.emit(Arrived(delve.name))
    turn.emit(SceneOpened(delve.name, delve.hook))
    turn.emit(ThreadOpened(delve.goal))
    if alarm_of(delve) not in story.clocks:
        turn.emit(ClockSet(Clock(alarm_of(delve), stage.tables()["sizes"]["short"])))
    offer_way_on(stage, turn)


def _design(stage: Stage, turn: AnyTurn) -> Delve:
    tables, story = stage.tables(), turn.world.story
    sites = {k: s for k, s in tables["sites"].items() if s["any_setting"] == bool(story.premise)}
    site = sites[draw_from(turn, list(sites))]

    def draw(table: str) -> str:
        return draw_from(turn, site[table] or ["Unknown | Something is here."])

    name, master, prize = draw("names"), draw("masters"), draw("prizes")
    hook, _, goal = stage.draw(turn, "quests").partition(" | ")
    words = {
        "name": _in_a_sentence(name),
        "master": f"the {master}",
        "prize": f"the {prize}",
    }
    kinds = draw_from(turn, tables["plans"]).split()
    rooms = []
    for kind in kinds:
        title, _, look = draw("rooms").partition(" | ")
        detail = {"hazard": "hazards", "stranger": "strangers"}.get(kind)
        rooms.append(Room(kind, title, look, draw(detail) if detail else ""))  # type: ignore[arg-type]
    title, _, look = draw("lairs").partition(" | ")
    return Delve(
        name=name,
        hook=f"{capital(hook.format_map(words))} {draw('doors')}",
        goal=capital(goal.format_map(words)),
        prize=prize,
        dwellers=tuple(site["dwellers"] or ["lurker"]),
        master=master,
        rooms=(*rooms, Room("climax", title, look)),
        outside=story.place,
    )


def press_on(stage: Stage, turn: AnyTurn, delve: Delve) -> None:
    if delve.foes:
        stage.play(turn, f"/fight {delve.foes}")
    elif delve.obstacle:
        stage.play(turn, f"@ I {delve.obstacle}")
    elif delve.restocked:
        change(turn, restocked=delve.restocked - 1, foes=stage.foes(turn, "easy", "few"))
        stage.tell(turn, "restocks")
        offer_way_on(stage, turn)
    else:
        change(turn, depth=delve.depth + 1)
        _enter(stage, turn, delve, delve.rooms[delve.depth])


def _enter(stage: Stage, turn: AnyTurn, delve: Delve, room: Room) -> None:
    turn.emit(SceneOpened(room.title, room.look))
    if room.kind == "foes":
        change(turn, foes=stage.foes(turn, "easy", turn.picks.pick(("few", "many"))))
        stage.tell(turn, "guards")
    elif room.kind == "climax":
        change(turn, foes=stage.foes(turn, "fair", "one", delve.master))
        words = {"master": f"the {delve.master}", "prize": f"the {delve.prize}"}
        stage.tell(turn, "climaxes", **words)
    elif room.kind == "hazard":
        sight, _, deed = room.detail.partition(" | ")
        change(turn, obstacle=deed)
        happen(turn, "A hazard bars the way", sight)
    elif room.kind == "find":
        things.offer_loot(stage, turn)
    elif room.kind == "stranger":
        name = journeys.meet_stranger(stage, turn, room.detail)
        stage.tell(turn, "arrivals", name=name)
    else:
        turn.emit(
            Found("clue", stage.draw(turn, "master_signs").format(master=f"the {delve.master}"))
        )
    offer_way_on(stage, turn)


def offer_way_on(stage: Stage, turn: AnyTurn) -> None:
    if not (delve := turn.world.story.delving):
        return
    if delve.foes:
        happen(turn, f"In the way: {stage.offer_fight(turn, delve.foes)}")
    elif delve.obstacle:
        turn.emit(Offered(delve.obstacle, "/delve"))


def get_past(stage: Stage, turn: AnyTurn) -> None:
    """The foes in the way are beaten, or got round. If they were the last, the delve is done."""
    delve = turn.world.story.delving
    if delve and delve.foes:
        change(turn, foes="")
        if delve.depth == len(delve.rooms):
            _finish(stage, turn, delve)


def _finish(stage: Stage, turn: AnyTurn, delve: Delve) -> None:
    up = [character.name for character in turn.world.up]
    if up:
        turn.emit(Took(turn.world.lead().name, delve.prize))
    stage.tell(turn, "endings", prize=the(delve.prize))
    _close(turn, delve, done=True)
    if rising := [name for name in up if stage.ruleset.can_advance(turn.world.named(name))]:
        turn.emit(Offered(f"advance {listed(rising)}", "\n".join(f"/advance {n}" for n in rising)))


def _close(turn: AnyTurn, delve: Delve, done: bool) -> None:
    story = turn.world.story
    if story.threads.get(delve.goal):
        records.close_thread(turn, delve.goal)
    if alarm_of(delve) in story.clocks:
        turn.emit(ClockStopped(alarm_of(delve)))
    if delve.inside:
        turn.emit(Arrived(delve.outside))
    turn.emit(DelveEnded(delve.name, done))
