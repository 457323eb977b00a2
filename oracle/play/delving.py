"""`/delve`: a new delve, and the plainest way on through one."""

from collections.abc import Iterator

from oracle.actions import going, progress
from oracle.actions.context import check_peace, happen
from oracle.engine import changes
from oracle.engine.action import Action
from oracle.engine.adventure import Trigger, alternatives
from oracle.engine.entities import Place, Way
from oracle.engine.errors import Refusal
from oracle.engine.names import match
from oracle.engine.story_events import AdventureEnded, DelveSetAside
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.play import adventures, rolls
from oracle.play.context import PlayContext
from oracle.story.adventure import proof, rehearsal
from oracle.world import describe, ids, plot, ways
from oracle.world.apply import change

_WAYS = ("leave", "new", "side", "sneak", "deeper", "enter")
_STEALTH = ("sneak", "creep", "slip")


def delve(context: PlayContext, turn: AnyTurn, text: str) -> None:
    check_peace(turn, "explore")
    story = turn.world.story
    wish = match(text, _WAYS, "way to delve") if text else ""
    if wish in ("leave", "side", "sneak"):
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
    from oracle.play import new_adventures

    story = turn.world.story
    if story.open_delve:
        turn.emit(AdventureEnded(story.open_delve.adventure.title, None, False))
    adventures.check_free(turn)
    made = new_adventures.made(context, turn, "delve", confirm=False)
    adventures.begin(context, turn, made.adventure, on_our_map=made.by_model)


def go_back_in(context: PlayContext, turn: AnyTurn) -> None:
    turn.emit(DelveSetAside(False))
    going.arrive(context, turn, turn.world.story.plot.adventure.start)
    turn.notices += filter(None, [describe.ways_on(turn.world.story)])


def _leave(context: PlayContext, turn: AnyTurn) -> None:
    """Walking out with the prize ends it. Otherwise it waits, and its clock stands still."""
    story = turn.world.story
    adventure = story.plot.adventure
    if story.here != adventure.start:
        going.arrive(context, turn, adventure.start, passing=True)
        progress.settle(context, turn)
    if story.questing and not turn.world.fight:
        name = describe.name_of(Place("", adventure.title))
        outside = f"Outside {name}"
        turn.emit(DelveSetAside(True))
        known = next((key for key in story.visited if story.entities[key].name == outside), "")
        if not known:
            change(turn, changes.Add(known := ids.fresh(story, outside), "place", outside))
        change(turn, changes.Move("party", known))
        happen(turn, f"Outside again. /delve goes back into {name}")


def unseen(story: Story, key: str = "", is_open: bool = True) -> list[Way]:
    """The ways from a place, or from here, to where the party has not been."""
    key = key or story.here
    return [
        way
        for way in ways.ways_from(story, key)
        if way.to not in story.visited and ways.is_open(story, way) == is_open
    ]


def _head_on(story: Story, key: str) -> Iterator[Trigger]:
    """Deeds at a place that take no tool or secret, and win a way on or something to carry."""
    quest, held = story.plot, plot.held(story)
    bars = (need for way in unseen(story, key, is_open=False) for need in way.needs)
    wanted = {*quest.adventure.thing, *(one for need in bars for one in alternatives(need))} - held
    for trigger in quest.adventure.trigger.values():
        is_plain = trigger.at == key and trigger.wordings and not trigger.needs
        if is_plain and wanted.intersection(trigger.gives):
            yield trigger


def _press_on(context: PlayContext, turn: AnyTurn) -> None:
    story = turn.world.story
    start = story.plot.adventure.start
    if story.here != start and _ends_outside(turn):
        turn.then(Action("go", target=start))
    elif onward := unseen(story):
        turn.then(Action("go", target=onward[0].to))
    elif deeds := sorted(_head_on(story, story.here), key=lambda trigger: not trigger.fight):
        _attempt(context, turn, deeds[0])
    elif routes := sorted(_routes_to_more(story), key=len):
        turn.then(Action("go", target=routes[0][-1]))
    else:
        adventures.what_next(context, turn)


def _ends_outside(turn: AnyTurn) -> bool:
    start = turn.world.story.plot.adventure.start
    outside = rehearsal.after(
        rehearsal.from_play(turn.world), rehearsal.Move(Action("go", target=start), start)
    )
    return bool(outside and proof.is_won(outside.story))


def _routes_to_more(story: Story) -> Iterator[list[str]]:
    for key in story.visited:
        has_more = unseen(story, key) or any(_head_on(story, key))
        if has_more and (route := ways.route(story, key)):
            yield route


def _attempt(context: PlayContext, turn: AnyTurn, trigger: Trigger) -> None:
    """Whoever stands the best chance tries it."""
    key = next(k for k, each in turn.world.story.plot.adventure.trigger.items() if each is trigger)
    quote = f"I {trigger.wordings[0]}"
    who = rolls.ablest(context, turn.world, quote) if trigger.roll else ""
    turn.then(Action("trigger", who, key, quote=quote))


def _side(context: PlayContext, turn: AnyTurn) -> None:
    story = turn.world.story
    onward = unseen(story)
    if len(onward) + bool(unseen(story, is_open=False)) < 2 or not onward:
        raise Refusal("No side way is open here.")
    turn.then(Action("go", target=onward[-1].to))


def _sneak(context: PlayContext, turn: AnyTurn) -> None:
    due = plot.triggers_due(turn.world.story).values()
    quiet = next((t for t in due if t.wordings and t.wordings[0].startswith(_STEALTH)), None)
    if not quiet:
        raise Refusal("No foes are in the way.")
    _attempt(context, turn, quiet)


COMMANDS = (("/delve [leave|side|sneak|new]", "Enter a dungeon, go deeper, or leave", delve),)
