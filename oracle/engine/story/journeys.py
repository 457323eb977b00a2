"""Travel: a day and a rolled event for each leg."""

import re

from oracle.engine.errors import Refusal
from oracle.engine.names import capital
from oracle.engine.story import people, records, things
from oracle.engine.story.events import Arrived, DaysPassed, Found, Rolled, SceneOpened
from oracle.engine.story.stage import Stage, check_peace, happen
from oracle.engine.turn import AnyTurn
from oracle.engine.words import short_name, whole

_LONGEST = 30


def travel(stage: Stage, turn: AnyTurn, text: str) -> None:
    story = turn.world.story
    check_peace(turn, "travel")
    if story.delving:
        raise Refusal("The party is inside a delve. /delve leave goes back out.")
    timed = re.fullmatch(r"(.+?),? (?:in |for )?([0-9]+) (?:days?|legs?)", text[:300], re.I)
    place = short_name(re.sub(r"^to ", "", timed[1] if timed else text), "place")
    if place.casefold() == story.place.casefold():
        raise Refusal(f"The party is at {place} already.")
    legs = whole(timed[2], "The days", 1, _LONGEST) if timed else turn.picks.roll(3)
    turn.emit(SceneOpened(f"On the way to {place}", stage.draw(turn, "departures")))
    chased = False
    for _ in range(legs):
        turn.emit(DaysPassed(story.day + 1))
        face = turn.dice.roll(6, f"day {story.day} of the journey")
        event = stage.tables()["legs"][face - 1]
        turn.emit(Rolled(f"day {story.day}, d6 {face}", (face,), event))
        chased |= event == "foes"
        _leg(stage, turn, event)
    turn.emit(Arrived(place))
    turn.emit(SceneOpened(capital(place), capital(stage.draw(turn, "ends").format(place=place))))
    if chased:
        happen(turn, f"Close behind: {stage.offer_fight(turn)}")


def _leg(stage: Stage, turn: AnyTurn, event: str) -> None:
    story = turn.world.story
    stage.tell(turn, f"leg_{event}")
    if event == "stranger":
        meet_stranger(stage, turn)
    elif event == "find":
        things.offer_thing(turn, stage.draw(turn, "things"))
    elif event == "sign":
        turn.emit(Found("clue", stage.draw(turn, "clues")))
    elif event == "delay":
        turn.emit(DaysPassed(story.day + 1))
        if story.clocks:
            records.tick(turn, turn.picks.pick(list(story.clocks.values())))


def meet_stranger(stage: Stage, turn: AnyTurn, about: str = "") -> str:
    world = turn.world
    taken = {name.casefold() for name in (*world.story.people, *(c.name for c in world.party))}
    name = stage.draw(turn, "names")
    while name.casefold() in taken:
        name += f" {stage.draw(turn, 'names')}"
    return people.record(turn, name, about or stage.draw(turn, "strangers"), met=True).name
