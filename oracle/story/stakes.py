"""Rolls that matter: what a failure outside a fight costs."""

import re
from collections.abc import Iterator
from dataclasses import replace

from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.events import Dropped
from oracle.engine.names import capital, the
from oracle.engine.question import NONE, Field, Question
from oracle.engine.reading import Deed, Reader, Reading
from oracle.engine.ruleset import R
from oracle.engine.ruling import Cost, Ruling
from oracle.engine.story_events import Drew, ThreadOpened
from oracle.engine.story_state import Clock, Person
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld
from oracle.story import people, records, searches
from oracle.story.context import StoryContext, happen
from oracle.story.mentions import bearing_on, people_in

COSTS: dict[Cost, str] = {
    "clock": "a clock ticks",
    "thread": "a new trouble opens",
    "item": "an item is lost",
    "person": "a person sours",
    "fight": "a fight is offered",
}
_FINDS = {
    NONE: "it is not a search or inquiry",
    "thing": "something to take",
    "clue": "evidence",
    "rumour": "hearsay",
}
_CROWDED = 6
"""With this many threads open, the house GM opens no more."""


def _concerned(world: AnyWorld, text: str) -> Person | None:
    """Whom a failure would sour."""
    story = world.story
    named = [*people_in(story, text), story.people.get(story.listener)]
    return next((person for person in named if person and person.present), None)


def _costs(world: AnyWorld, deed: Deed) -> dict[Cost, str]:
    barred = {"item": not deed.gear, "person": not _concerned(world, deed.text)}
    return {cost: means for cost, means in COSTS.items() if not barred.get(cost)}


def with_stakes(
    context: StoryContext, world: AnyWorld, question: Question[R], deed: Deed, reading: Reading
) -> Question[R]:
    """A rule set's question, with the story's own fields added outside a fight."""
    costs = {} if world.fight else _costs(world, deed)

    def check(ruling: R) -> R:
        if not costs:
            ruling = ruling.model_copy(update={"cost": None, "finds": None, "stakes": ""})
        if ruling.cost and ruling.cost not in costs:
            raise Refusal(
                f"The cost cannot be '{ruling.cost}' here. Choose from {', '.join(costs)}."
            )
        if ruling.finds and re.search(r"\d", ruling.found):
            raise Refusal("What is found is told without numbers.")
        return question.check(ruling)

    def guess(read: Reader, picks: Stream) -> Iterator[R]:
        added = _suggest(context, world, picks, deed, reading) if costs else {}
        return (ruling.model_copy(update=added) for ruling in question.guess(read, picks))

    fields = (
        Field("cost", "What a failure costs", {str(c): m for c, m in costs.items()}, key="c"),
        Field("stakes", "That cost in the story, in one short sentence. It is never an injury"),
        Field("finds", "What a successful search or inquiry turns up", _FINDS),
        Field("found", "What exactly turns up, in a few words with no numbers; else empty"),
    )
    return replace(
        question, fields=question.fields + fields * bool(costs), check=check, guess=guess
    )


def _suggest(
    context: StoryContext, world: AnyWorld, picks: Stream, deed: Deed, reading: Reading
) -> dict[str, str]:
    story, person = world.story, _concerned(world, deed.text)
    weights: dict[Cost, int] = {
        "clock": 4 if story.clocks else 1,
        "thread": 4 * (len(story.open_threads) < _CROWDED and not story.delving),
        "item": 2 * (len(deed.gear) > 1 and reading.risky),
        "fight": 2 * bool(story.delving) + reading.agile,
    }
    social = reading.intents[0] in ("parley", "scare") or person in people_in(story, deed.text)
    cost = "person" if person and social else picks.weighted(weights)
    stakes = ""
    if cost == "clock":
        stakes = next(reversed(story.clocks), None) or context.suggest(world, picks, "clocks")
    elif cost == "thread":
        stakes = context.suggest(world, picks, "troubles" if social else "setbacks")
    elif cost == "item":
        stakes = f"{deed.actor} loses {the(picks.pick(deed.gear[1:]))}."
    elif cost == "person" and person:
        stakes = f"{capital(the(person.name))} takes it badly."
    if not searches.is_search(context, deed, reading):
        return {"cost": cost, "stakes": stakes}
    kind, found = searches.turns_up(context, world, picks, deed.text)
    return {"cost": cost, "stakes": stakes, "finds": kind, "found": found}


def threat(ruling: Ruling) -> str:
    """What the player is told that a failure would cost."""
    if not ruling.cost:
        return ""
    return f"{COSTS[ruling.cost]}: {ruling.stakes}" if ruling.stakes else COSTS[ruling.cost]


def settle(
    context: StoryContext, turn: AnyTurn, deed: Deed, reading: Reading, ruling: Ruling, worked: bool
) -> None:
    if not worked:
        _pay(context, turn, deed, ruling)
    else:
        searches.reward(context, turn, deed, reading, ruling)


def _pay(context: StoryContext, turn: AnyTurn, deed: Deed, ruling: Ruling) -> None:
    world, story = turn.world, turn.world.story
    gear, person = world.named(deed.actor).gear, _concerned(world, f"{ruling.stakes} {deed.text}")
    if ruling.cost == "item" and gear:
        named = bearing_on(ruling.stakes, gear, 1)
        turn.emit(Dropped(deed.actor, named[0] if named else turn.picks.pick(gear), "loses"))
    elif ruling.cost == "person" and person:
        people.sway(turn, person, -1)
    elif ruling.cost == "fight" and world.up:
        context.offer_fight(turn)
        happen(turn, "", ruling.stakes or context.draw(turn, "alarms"))
    elif ruling.cost == "thread" and not story.threads.get(ruling.stakes):
        trouble = ruling.stakes or context.suggest(world, turn.picks, "troubles")
        turn.emit(Drew(trouble))
        turn.emit(ThreadOpened(trouble))
    elif not story.clocks:
        name = ruling.stakes.rstrip(".") if 0 < len(ruling.stakes) < 60 else ""
        name = name or context.suggest(world, turn.picks, "clocks")
        turn.emit(Drew(name))
        records.tick(turn, Clock(name, context.tables()["sizes"]["short"]))
    else:
        named = bearing_on(ruling.stakes, story.clocks, 1) or list(story.clocks)
        records.tick(turn, story.clocks[named[-1]])
