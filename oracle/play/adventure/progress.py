"""What an adventure does by itself: revelations, triggers, the clock and the ending."""

from oracle.engine.adventure import Trigger
from oracle.engine.events import FightEnded, Offered, Rested, Took
from oracle.engine.names import listed, singular, the
from oracle.engine.story_events import (
    AdventureEnded,
    Arrived,
    Entered,
    Happened,
    Learned,
    SceneOpened,
)
from oracle.engine.story_state import Quest
from oracle.engine.turn import AnyTurn
from oracle.play import action
from oracle.play.context import PlayContext
from oracle.story import places
from oracle.story.adventure import gains, state

_WARM = ("friendly", "devoted")
_PATIENCE = 15
"""Turns in a row that may find nothing new before the clock steps."""


def follow(context: PlayContext, turn: AnyTurn) -> None:
    """Called after each step of a line."""
    for event in turn.latest:
        if not (quest := turn.world.story.questing):
            return
        if isinstance(event, FightEnded) and quest.fighting:
            _after_the_fight(context, turn, quest.fighting, event)
        elif isinstance(event, Rested) and event.kind != "short":
            gains.step_the_clock(context, turn)
    settle(context, turn)


def settle(context: PlayContext, turn: AnyTurn) -> None:
    """All that follows from what now holds."""
    world = turn.world
    beaten = any(
        isinstance(event, FightEnded) and event.outcome in ("flight", "defeat")
        for event in turn.events
    )
    while (quest := world.story.questing) and not world.fight:
        adventure = quest.adventure
        for key, revelation in adventure.revelation.items():
            known = state.quest_of(world.story).known
            if key not in known and not revelation.culprit and adventure.is_proven(key, known):
                gains.reveal(turn, key)
        if ending := adventure.ending_for(places.held(world.story)):
            return _end(context, turn, state.quest_of(world.story), ending)
        due = state.triggers_due(world.story).items() if world.up else ()
        key = next((k for k, t in due if not t.wordings and not (beaten and t.fight)), "")
        if not key:
            break
        spring(context, turn, key)
    return None


def spring(context: PlayContext, turn: AnyTurn, key: str, who: str = "", text: str = "") -> None:
    """A trigger happens. `text` is the player's words, if they set it off."""
    trigger = state.quest_of(turn.world.story).adventure.trigger[key]
    worked = True
    if trigger.roll:
        if not text:
            context.passage(turn, trigger.text)
        deed = text or "I keep my head and get through it"
        gain = (
            f"you {trigger.wordings[0].removeprefix('I ')}"
            if trigger.wordings
            else "no time is lost"
        )
        worked = action.set_piece(context, turn, who, deed, trigger.roll, gain)
    if not worked:
        context.passage(turn, trigger.fails or context.draw(turn, "late"))
    if text or not trigger.roll:
        context.passage(turn, trigger.text)
    if trigger.fight:
        _start_the_fight(context, turn, key, trigger)
    else:
        _complete(context, turn, key)
    if not worked:
        lose_time(context, turn)


def lose_time(context: PlayContext, turn: AnyTurn) -> None:
    """The cost of failing one of the file's rolls, unless what it gained has ended the story."""
    story = turn.world.story
    if (quest := story.questing) and not quest.adventure.ending_for(places.held(story)):
        gains.step_the_clock(context, turn)


def _start_the_fight(context: PlayContext, turn: AnyTurn, key: str, trigger: Trigger) -> None:
    size, _, kind = trigger.fight.partition(" ")
    danger, shape = context.tables()["bands"][size.lower()]
    state.move_on(turn, fighting=key)
    context.ruleset.start_fight(turn, context.foes(turn, danger, shape, singular(kind)))


def _complete(context: PlayContext, turn: AnyTurn, key: str) -> None:
    trigger = state.quest_of(turn.world.story).adventure.trigger[key]
    turn.emit(Learned("trigger", key))
    gains.send_away(turn, trigger.removes)
    gains.give(context, turn, trigger.gives)


def _after_the_fight(context: PlayContext, turn: AnyTurn, key: str, ended: FightEnded) -> None:
    story = turn.world.story
    state.move_on(turn, fighting="")
    if ended.outcome in ("victory", "ended"):
        _complete(context, turn, key)
    elif story.came_from:
        context.tell_so_far(turn)
        turn.emit(Entered(story.came_from))
        turn.emit(Arrived(story.spot.name))
        turn.emit(SceneOpened(story.spot.name, places.describe(story, False) or story.spot.text))


def _end(context: PlayContext, turn: AnyTurn, quest: Quest, key: str) -> None:
    ending, world = quest.adventure.ending[key], turn.world
    context.passage(turn, ending.text)
    turn.emit(AdventureEnded(quest.adventure.title, key, ending.win))
    turn.emit(Happened(_epilogue(turn, quest), ""))
    rising = [c.name for c in world.up if ending.win and context.ruleset.can_advance(c)]
    if rising:
        commands = "\n".join(f"/advance {name}" for name in rising)
        turn.emit(Offered(f"an advance for {listed(rising)}", commands))
    turn.emit(Offered("another adventure", "/adventure new"))


def _epilogue(turn: AnyTurn, quest: Quest) -> str:
    story = turn.world.story
    met = [person for person in story.people.values() if person.role]
    groups = {
        "Friends made": [p for p in met if p.present and p.memory and p.attitude in _WARM],
        "Grudges left": [p for p in met if p.present and p.memory and p.attitude == "hostile"],
        "Dead": [p for p in met if p.fate == "dead"],
    }
    fates = (
        f" {title}: {listed(the(p.name) for p in them)}." for title, them in groups.items() if them
    )
    found = f"{len(state.known_clues(story))} of {len(quest.adventure.clue)} clues found"
    seen = sum(key in story.visited for key in quest.adventure.place)
    return f"{found}, and {seen} of {len(quest.adventure.place)} places seen.{''.join(fates)}"


def end_the_turn(context: PlayContext, turn: AnyTurn) -> None:
    """A party that finds nothing for long enough loses time."""
    before, quest = context.world, turn.world.story.questing
    played = any(not event.aside for event in turn.events)
    if not (quest and played and before.story.questing) or before.fight or turn.world.fight:
        return
    new = len(turn.world.story.visited) > len(before.story.visited)
    new |= len(quest.known) > len(before.story.questing.known)
    new |= any(isinstance(e, Took) for e in turn.events) and bool(
        turn.world.story.carried.keys() - before.story.carried.keys()
    )
    if new or quest.time > before.story.questing.time:
        if quest.idle:
            state.move_on(turn, idle=0)
    elif quest.idle + 1 < _PATIENCE:
        state.move_on(turn, idle=quest.idle + 1)
    else:
        gains.step_the_clock(context, turn)
        settle(context, turn)
