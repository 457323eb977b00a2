"""`/delve`: a new delve, and the plainest way on through one."""

from collections.abc import Iterator

from oracle.engine import steps
from oracle.engine.adventure import Exit, Place, Trigger, alternatives
from oracle.engine.errors import Refusal
from oracle.engine.names import match
from oracle.engine.story_events import AdventureEnded, Arrived, DelveSetAside, Entered
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.play.adventure import progress
from oracle.play.context import PlayContext
from oracle.play.world import adventures, going
from oracle.story import delves, places
from oracle.story.adventure import state
from oracle.story.context import check_peace, happen

_WAYS = ("leave", "new", "side", "sneak", "deeper", "enter")
_STEALTH = ("sneak", "creep", "slip")


def delve(context: PlayContext, turn: AnyTurn, text: str) -> None:
    check_peace(turn, "explore")
    story = turn.world.story
    wish = match(text, _WAYS, "way to delve") if text else ""
    if story.delve and wish != "new" and not story.questing:
        delves.command(context, turn, wish)
    elif wish in ("leave", "side", "sneak"):
        if not story.in_a_delve:
            raise Refusal("The party is not inside a delve.")
        {"leave": _leave, "side": _side, "sneak": _sneak}[wish](context, turn)
    elif wish == "new" or not story.open_delve:
        _begin(context, turn)
    elif story.open_delve.aside:
        go_back_in(context, turn)
    else:
        _press_on(context, turn)


def _begin(context: PlayContext, turn: AnyTurn) -> None:
    from oracle.play.world import new_adventures

    story = turn.world.story
    if story.delve:
        delves.close(turn, story.delve, done=False)
    if story.open_delve:
        turn.emit(AdventureEnded(story.open_delve.adventure.title, None, False))
    adventures.check_free(turn)
    adventures.begin(context, turn, new_adventures.made(context, turn, "delve", confirm=False))


def go_back_in(context: PlayContext, turn: AnyTurn) -> None:
    turn.emit(DelveSetAside(False))
    going.enter(context, turn, state.quest_of(turn.world.story).adventure.start)
    turn.notices += filter(None, [places.ways_on(turn.world.story)])


def _leave(context: PlayContext, turn: AnyTurn) -> None:
    """Walking out with the prize ends it. Otherwise it waits, and its clock stands still."""
    story = turn.world.story
    adventure = state.quest_of(story).adventure
    if story.here != adventure.start:
        going.enter(context, turn, adventure.start, passing=True)
        progress.settle(context, turn)
    if story.questing and not turn.world.fight:
        name = places.title_in_a_sentence(adventure.title)
        outside = f"Outside {name}"
        turn.emit(DelveSetAside(True))
        known = (key for key, place in story.places.items() if place.name == outside)
        turn.emit(Entered(next(known, "") or places.add(turn, Place(name=outside), joined=False)))
        turn.emit(Arrived(outside))
        happen(turn, f"Outside again. /delve goes back into {name}")


def unseen(story: Story, key: str = "", is_open: bool = True) -> list[Exit]:
    """The ways from a place, or from here, to where the party has not been."""
    key = key or story.here
    return [
        way
        for way in places.ways_from(story, key)
        if way.to not in story.visited and places.is_open(story, key, way) == is_open
    ]


def _head_on(story: Story, key: str) -> Iterator[Trigger]:
    """Deeds at a place that take no tool or secret, and win a way on or something to carry."""
    quest, held = state.quest_of(story), places.held(story)
    bars = (need for way in unseen(story, key, is_open=False) for need in way.needs)
    wanted = {*story.things, *(one for need in bars for one in alternatives(need))} - held
    for trigger in quest.adventure.trigger.values():
        is_plain = trigger.at == key and trigger.wordings and not trigger.needs
        if is_plain and wanted.intersection(trigger.gives):
            yield trigger


def _press_on(context: PlayContext, turn: AnyTurn) -> None:
    story = turn.world.story
    start = state.quest_of(story).adventure.start
    if story.here != start and _ends_outside(story):
        turn.then(steps.Go(to=start))
    elif ways := unseen(story):
        turn.then(steps.Go(to=ways[0].to))
    elif deeds := sorted(_head_on(story, story.here), key=lambda trigger: not trigger.fight):
        _attempt(turn, deeds[0])
    elif routes := sorted(_routes_to_more(story), key=len):
        turn.then(steps.Go(to=routes[0][-1]))
    else:
        adventures.what_next(context, turn)


def _ends_outside(story: Story) -> bool:
    walk = state.walk_from(story)
    walk.here = walk.adventure.start
    walk.settle()
    return walk.won


def _routes_to_more(story: Story) -> Iterator[list[str]]:
    for key in story.visited:
        has_more = unseen(story, key) or any(_head_on(story, key))
        if has_more and (route := places.route(story, key)):
            yield route


def _attempt(turn: AnyTurn, trigger: Trigger) -> None:
    turn.then(steps.Attempt(text=f"I {trigger.wordings[0]}", by_best=True))


def _side(context: PlayContext, turn: AnyTurn) -> None:
    story = turn.world.story
    ways = unseen(story)
    if len(ways) + bool(unseen(story, is_open=False)) < 2 or not ways:
        raise Refusal("No side way is open here.")
    turn.then(steps.Go(to=ways[-1].to))


def _sneak(context: PlayContext, turn: AnyTurn) -> None:
    due = state.triggers_due(turn.world.story).values()
    quiet = next((t for t in due if t.wordings and t.wordings[0].startswith(_STEALTH)), None)
    if not quiet:
        raise Refusal("No foes are in the way.")
    _attempt(turn, quiet)


COMMANDS = (("/delve [leave|side|sneak|new]", "Enter a dungeon, go deeper, or leave", delve),)
