"""A delve that is a line of rooms. None is made any more, but a saved session may be in one."""

from dataclasses import fields
from typing import Any

from oracle.engine.errors import Refusal
from oracle.engine.events import Offered, Took
from oracle.engine.names import counted, listed, the
from oracle.engine.steps import Attempt
from oracle.engine.story_events import (
    Arrived,
    ClockStopped,
    DelveChanged,
    DelveEnded,
    Found,
    Rolled,
    SceneOpened,
)
from oracle.engine.story_state import Delve
from oracle.engine.turn import AnyTurn
from oracle.story import journeys, records, things
from oracle.story.context import StoryContext, check_peace, happen, unnumbered


def in_a_sentence(name: str) -> str:
    return name.replace("The ", "the ", 1)


def change(turn: AnyTurn, **changes: Any) -> None:
    now = {part.name: getattr(turn.world.story.delve, part.name) for part in fields(DelveChanged)}
    turn.emit(DelveChanged(**now | changes))


def alarm_of(delve: Delve) -> str:
    return f"The alarm in {in_a_sentence(delve.name)}"


def command(context: StoryContext, turn: AnyTurn, wish: str) -> None:
    check_peace(turn, "explore")
    delve = turn.world.story.delve
    if wish == "leave":
        leave(turn)
    elif wish == "side":
        _take_side_way(context, turn, _inside(turn))
    elif wish == "sneak":
        _sneak(context, turn, _inside(turn))
    elif not delve.inside:
        change(turn, inside=True)
        turn.emit(Arrived(delve.name))
        turn.emit(
            SceneOpened(f"Back into {in_a_sentence(delve.name)}", context.draw(turn, "returns"))
        )
        _name_foes(turn)
    else:
        press_on(context, turn, delve)


def _inside(turn: AnyTurn) -> Delve:
    delve: Delve | None = turn.world.story.delving
    if not delve:
        raise Refusal("The party is not inside a delve.")
    return delve


def ways_on(delve: Delve) -> list[Offered]:
    """What can be done from here. Unlike other offers, these stand until they are taken."""
    if delve.foes:
        fight = Offered(f"fight {_those_in_the_way(delve)}", f"/fight {delve.foes}")
        cornered = delve.alert or delve.depth == len(delve.rooms)
        return [fight] if cornered else [fight, Offered("try to slip past", "/delve sneak")]
    if delve.obstacle:
        return [Offered(delve.obstacle, "/delve")]
    side = [Offered(delve.side, "/delve side")] if delve.side else []
    return [Offered("go deeper", "/delve"), *side]


def leave(turn: AnyTurn) -> None:
    delve = _inside(turn)
    change(turn, inside=False)
    turn.emit(Arrived(delve.outside))
    happen(turn, f"Outside again. /delve goes back into {in_a_sentence(delve.name)}")


def press_on(context: StoryContext, turn: AnyTurn, delve: Delve) -> None:
    if delve.foes:
        context.ruleset.start_fight(turn, delve.foes)
    elif delve.obstacle:
        turn.then(Attempt(text=f"I {delve.obstacle}", by_best=True))
    elif delve.restocked:
        change(turn, restocked=delve.restocked - 1, foes=context.foes(turn, "easy", "few"))
        context.tell(turn, "restocks")
        _name_foes(turn)
    else:
        _enter(context, turn, delve, delve.depth + 1)


def _sneak(context: StoryContext, turn: AnyTurn, delve: Delve) -> None:
    if not delve.foes or delve.alert:
        raise Refusal("They are watching now." if delve.foes else "No foes are in the way.")
    turn.then(Attempt(text=f"I sneak past {_those_in_the_way(delve)}", by_best=True))


def _take_side_way(context: StoryContext, turn: AnyTurn, delve: Delve) -> None:
    """A gamble: it may give a find, a weakness or a short cut, or it may cost."""
    if not delve.side or delve.foes or delve.obstacle:
        raise Refusal("No side way is open here.")
    face = turn.dice.roll(6, "the side way")
    outcome = context.tables()["side_ways"]["outcomes"][face - 1]
    if (outcome == "weakness" and delve.weakness) or (
        outcome == "short cut" and delve.depth + 2 > len(delve.rooms)
    ):
        outcome = "find"
    change(turn, side="")
    turn.emit(Rolled(f"{delve.side}, d6 {face}", (face,), outcome))
    context.tell(turn, f"side_{outcome.replace(' ', '_')}", master=f"the {delve.master}")
    if outcome == "foes":
        change(turn, foes=context.foes(turn, "easy", "few"), alert=True)
        _name_foes(turn)
    elif outcome == "delay" and (alarm := turn.world.story.clocks.get(alarm_of(delve))):
        records.tick(turn, alarm)
    elif outcome == "find":
        things.offer_loot(context, turn)
    elif outcome == "weakness":
        change(turn, weakness=True)
        happen(turn, f"The fight with the {delve.master} will be easier")
    elif outcome == "short cut":
        _enter(context, turn, delve, delve.depth + 2)


def _enter(context: StoryContext, turn: AnyTurn, delve: Delve, depth: int) -> None:
    room = delve.rooms[depth - 1]
    side_sight, _, side = room.side.partition(" | ")
    change(turn, depth=depth, side=side)
    turn.emit(SceneOpened(room.title, room.look))
    if room.kind == "foes":
        change(turn, foes=context.foes(turn, "easy", turn.picks.pick(("few", "few", "many"))))
        context.tell(turn, "guards")
    elif room.kind == "climax":
        foes = context.foes(turn, "easy" if delve.weakness else "fair", "one", delve.master)
        change(turn, foes=foes)
        words = {"master": f"the {delve.master}", "prize": f"the {delve.prize}"}
        context.tell(turn, "climaxes", **words)
    elif room.kind == "hazard":
        sight, _, deed = room.detail.partition(" | ")
        change(turn, obstacle=deed)
        happen(turn, "A hazard bars the way", sight)
    elif room.kind == "find":
        things.offer_loot(context, turn)
    elif room.kind == "stranger":
        name = journeys.meet_stranger(context, turn, room.detail)
        context.tell(turn, "arrivals", name=name)
    else:
        turn.emit(
            Found("clue", context.draw(turn, "master_signs").format(master=f"the {delve.master}"))
        )
    if side_sight:
        happen(turn, "", side_sight)
    _name_foes(turn)


def _name_foes(turn: AnyTurn) -> None:
    if (delve := _inside(turn)).foes:
        happen(turn, f"In the way: {_those_in_the_way(delve)}")


def _those_in_the_way(delve: Delve) -> str:
    foes = unnumbered(delve.foes)
    return the(foes) if foes == counted(delve.master, 1) else foes


def get_past(context: StoryContext, turn: AnyTurn) -> None:
    """The foes in the way are beaten, or got round. If they were the last, the delve is done."""
    delve = turn.world.story.delving
    if delve and delve.foes:
        change(turn, foes="", alert=False)
        if delve.depth == len(delve.rooms):
            _finish(context, turn, delve)


def _finish(context: StoryContext, turn: AnyTurn, delve: Delve) -> None:
    up = [character.name for character in turn.world.up]
    if up:
        turn.emit(Took(turn.world.lead().name, delve.prize))
        context.tell(turn, "endings", prize=the(delve.prize))
    close(turn, delve, done=True)
    if rising := [name for name in up if context.ruleset.can_advance(turn.world.named(name))]:
        turn.emit(Offered(f"advance {listed(rising)}", "\n".join(f"/advance {n}" for n in rising)))


def close(turn: AnyTurn, delve: Delve, done: bool) -> None:
    story = turn.world.story
    if story.threads.get(delve.goal):
        records.close_thread(turn, delve.goal)
    if alarm_of(delve) in story.clocks:
        turn.emit(ClockStopped(alarm_of(delve)))
    if delve.inside:
        turn.emit(Arrived(delve.outside))
    turn.emit(DelveEnded(delve.name, done))
