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
from oracle.engine.story_events import Drew, FactSet
from oracle.engine.story_state import Clock, Person
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld
from oracle.story import journeys, people, records, searches
from oracle.story.adventure import gains
from oracle.story.context import StoryContext, happen
from oracle.story.mentions import bearing_on, people_in

COSTS: dict[Cost, str] = {
    "clock": "a clock ticks",
    "thread": "there is trouble",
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
_CROWDED = 3
"""With this many people here, the house GM brings on no more."""


def _concerned(world: AnyWorld, deed: Deed) -> Person | None:
    """Whom a failure would sour. It is never someone who is elsewhere."""
    story = world.story
    if deed.to:
        return story.people.get(deed.to) or Person(deed.to)
    named = [*people_in(story, deed.text), story.people.get(story.listener)]
    return next((p for p in named if p and p.present and p.at in ("", story.here)), None)


def _costs(world: AnyWorld, deed: Deed) -> dict[Cost, str]:
    barred = {"item": not deed.gear, "person": not _concerned(world, deed)}
    return {cost: means for cost, means in COSTS.items() if not barred.get(cost)}


def with_stakes(
    context: StoryContext, world: AnyWorld, question: Question[R], deed: Deed, reading: Reading
) -> Question[R]:
    """A rule set's question, with the story's own fields added outside a fight."""
    # In an adventure, the file has the finds and the clock is the cost.
    costs = {} if world.fight or world.story.questing or deed.effort else _costs(world, deed)

    lost_time = ""
    if world.story.questing and not world.fight:
        late = deed.effort and not deed.blocks
        lost_time = "you get there late, and time passes" if late else "time passes"

    def check(ruling: R) -> R:
        if not costs:
            ruling = ruling.model_copy(update={"cost": None, "finds": None, "stakes": lost_time})
        ruling = ruling.model_copy(update={"gain": deed.gain or (ruling.gain if costs else "")})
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
        Field("gain", "What is true afterwards if it works, in one short sentence"),
        Field("finds", "What a successful search or inquiry turns up", _FINDS),
        Field("found", "What exactly turns up, in a few words with no numbers; else empty"),
    )
    return replace(
        question, fields=question.fields + fields * bool(costs), check=check, guess=guess
    )


def _suggest(
    context: StoryContext, world: AnyWorld, picks: Stream, deed: Deed, reading: Reading
) -> dict[str, str]:
    story, person = world.story, _concerned(world, deed)
    weights: dict[Cost, int] = {
        "clock": 4 if story.clocks else 1,
        "thread": 4 * (len(story.company) < _CROWDED and not story.delving),
        "item": 2 * (len(deed.gear) > 1 and reading.risky),
        "fight": 2 * bool(story.delving) + reading.agile,
    }
    social = (
        deed.to
        or reading.intents[0] in ("parley", "scare")
        or person in people_in(story, deed.text)
    )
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
        return ruling.stakes
    return f"{COSTS[ruling.cost]}: {ruling.stakes}" if ruling.stakes else COSTS[ruling.cost]


def settle(
    context: StoryContext, turn: AnyTurn, deed: Deed, reading: Reading, ruling: Ruling, worked: bool
) -> None:
    if not worked and turn.world.story.questing:
        if not deed.effort:
            gains.step_the_clock(context, turn)
    elif not worked:
        _pay(context, turn, deed, ruling)
    else:
        searches.reward(context, turn, deed, reading, ruling)


def _trouble(context: StoryContext, turn: AnyTurn, stakes: str) -> None:
    """It arrives at once. The house's own troubles come in person."""
    turn.emit(Drew(stakes))
    if about := context.tables()["comers"].get(stakes):
        name = journeys.meet_stranger(context, turn, about)
        people.change(
            turn, turn.world.story.people[name], "", attitude="wary", want="an explanation"
        )
        happen(turn, "", f"That brings {name}, {about}, who wants an explanation.")
    else:
        turn.emit(FactSet(stakes, quiet=True))
        happen(turn, "", stakes)


def _pay(context: StoryContext, turn: AnyTurn, deed: Deed, ruling: Ruling) -> None:
    world, story = turn.world, turn.world.story
    gear, person = world.named(deed.actor).gear, _concerned(world, deed)
    if ruling.cost == "item" and gear:
        named = bearing_on(ruling.stakes, gear, 1)
        turn.emit(Dropped(deed.actor, named[0] if named else turn.picks.pick(gear), "loses"))
    elif ruling.cost == "person" and person:
        people.sway(turn, person, -1)
    elif ruling.cost == "fight" and world.up:
        context.offer_fight(turn)
        happen(turn, "", ruling.stakes or context.draw(turn, "alarms"))
    elif ruling.cost == "thread":
        _trouble(context, turn, ruling.stakes or context.suggest(world, turn.picks, "troubles"))
    elif not story.clocks:
        name = ruling.stakes.rstrip(".") if 0 < len(ruling.stakes) < 60 else ""
        name = name or context.suggest(world, turn.picks, "clocks")
        turn.emit(Drew(name))
        records.tick(turn, Clock(name, context.tables()["sizes"]["short"]))
    else:
        named = bearing_on(ruling.stakes, story.clocks, 1) or list(story.clocks)
        records.tick(turn, story.clocks[named[-1]])
