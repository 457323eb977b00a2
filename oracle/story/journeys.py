"""Travel: a day and a rolled event for each leg."""

import re

from oracle.engine.adventure import Place
from oracle.engine.errors import Refusal
from oracle.engine.names import capital
from oracle.engine.story_events import Arrived, DaysPassed, Entered, Found, Rolled, SceneOpened
from oracle.engine.turn import AnyTurn
from oracle.engine.words import short_name, whole
from oracle.story import people, places, records, things
from oracle.story.context import StoryContext, check_peace, happen

_LONGEST = 30


def travel(context: StoryContext, turn: AnyTurn, text: str) -> None:
    story = turn.world.story
    check_peace(turn, "travel")
    if story.delving:
        raise Refusal("The party is inside a delve. /delve leave goes back out.")
    timed = re.fullmatch(r"(.+?),? (?:in |for )?([0-9]+) (?:days?|legs?)", text[:300], re.I)
    place = short_name(re.sub(r"^to ", "", timed[1] if timed else text), "place")
    if place.casefold() == story.place.casefold():
        raise Refusal(f"The party is at {place} already.")
    legs = whole(timed[2], "The days", 1, _LONGEST) if timed else turn.picks.roll(3)
    turn.emit(SceneOpened(f"On the way to {place}", context.draw(turn, "departures")))
    chased, met, lying = False, set(story.people), set(story.things)
    for _ in range(legs):
        turn.emit(DaysPassed(story.day + 1))
        face = turn.dice.roll(6, f"day {story.day} of the journey")
        event = context.tables()["legs"][face - 1]
        turn.emit(Rolled(f"day {story.day}, d6 {face}", (face,), event))
        chased |= event == "foes"
        _leg(context, turn, event)
    known = (k for k, there in story.places.items() if there.name.casefold() == place.casefold())
    key = next(known, "") or places.add(turn, Place(name=capital(place)), joined=False)
    # Those who were met on the road, and what was found there, arrive with the party.
    for person in (person for person in story.company if person.name not in met):
        people.change(turn, person, "", at=key)
    for found in story.things_at(story.here).keys() - lying:
        places.alter(turn, found, at=key)
    turn.emit(Entered(key))
    turn.emit(Arrived(place))
    turn.emit(SceneOpened(capital(place), capital(context.draw(turn, "ends").format(place=place))))
    if chased:
        happen(turn, f"Close behind: {context.offer_fight(turn)}")


def _leg(context: StoryContext, turn: AnyTurn, event: str) -> None:
    story = turn.world.story
    context.tell(turn, f"leg_{event}")
    if event == "stranger":
        meet_stranger(context, turn)
    elif event == "find":
        things.offer_thing(turn, context.draw(turn, "things"))
    elif event == "sign":
        turn.emit(Found("clue", context.draw(turn, "clues")))
    elif event == "delay":
        turn.emit(DaysPassed(story.day + 1))
        if story.clocks:
            records.tick(turn, turn.picks.pick(list(story.clocks.values())))


def meet_stranger(context: StoryContext, turn: AnyTurn, about: str = "") -> str:
    name = people.new_name(context, turn)
    return people.record(turn, name, about or context.draw(turn, "strangers"), met=True).name
