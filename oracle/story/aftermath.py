"""What the story makes of a step once the rules have played it."""

from collections.abc import Collection

from oracle.engine.events import EncounterRolled, FightEnded, Offered, Rested
from oracle.engine.names import the
from oracle.engine.reading import Reading
from oracle.engine.story_events import ClockSet, DelveEnded, PersonRecorded
from oracle.engine.story_state import Delve
from oracle.engine.turn import AnyTurn
from oracle.story import delves, people, things
from oracle.story.context import StoryContext, happen
from oracle.story.mentions import keywords, person_called


def follow(context: StoryContext, turn: AnyTurn, foes_before: Collection[str]) -> None:
    """`foes_before` are the kinds that stood when the step began."""
    story = turn.world.story
    for name, count in context.ruleset.foes(turn.world).items():
        if count == 1 and name not in foes_before and (person := person_called(story, name)):
            people.check_present(person)
    for event in turn.latest:
        if isinstance(event, FightEnded):
            _after_fight(context, turn, event)
        elif isinstance(event, Rested):
            _after_rest(context, turn, event)
        elif isinstance(event, ClockSet) and (delve := story.delve):
            clock = event.clock
            if clock.name == delves.alarm_of(delve) and clock.filled == clock.size:
                delves.change(turn, restocked=delve.restocked + 1)
    if turn.world.party and not turn.world.up and not turn.world.fight:
        turn.emit(Offered("send in a new party, in the same world", "/join"))


def _after_fight(context: StoryContext, turn: AnyTurn, ended: FightEnded) -> None:
    story, won = turn.world.story, ended.outcome == "victory" and bool(turn.world.up)
    decided = {event.person.name for event in turn.latest if isinstance(event, PersonRecorded)}
    slain = filter(None, (person_called(story, name) for name in ended.slain))
    fallen = [person for person in slain if person.present and person.name not in decided]
    for person in fallen:
        people.set_fate(turn, person, "dead")
    if ended.outcome in ("victory", "ended"):
        delves.get_past(context, turn)
    elif ended.outcome == "defeat" and story.delving:
        delves.leave(turn)
    elif story.delving and story.delving.foes:
        delves.change(turn, alert=True)
    if won and ended.slain and not any(isinstance(event, DelveEnded) for event in turn.latest):
        things.offer_loot(context, turn)
    for person in fallen if won else ():
        turn.emit(Offered(f"spare {the(person.name)} after all", f"/spare {person.name}"))


def _after_rest(context: StoryContext, turn: AnyTurn, rested: Rested) -> None:
    story = turn.world.story
    rolled = next((event for event in turn.latest if isinstance(event, EncounterRolled)), None)
    if not rolled and story.delving:
        face = turn.dice.roll(6, "an encounter")
        turn.emit(rolled := EncounterRolled(face, face == 1))
    if rolled and rolled.met and turn.world.up:
        context.tell(turn, "disturbances")
        happen(turn, f"Coming closer: {context.offer_fight(turn)}")
    if rested.kind != "short" and story.delve:
        delves.change(turn, restocked=min(story.delve.restocked + 1, 3))
        happen(turn, f"Foes come back to {story.delve.name}")


def after_roll(
    context: StoryContext, turn: AnyTurn, text: str, reading: Reading, worked: bool, rolled: bool
) -> None:
    """A risk that is run deals with a hazard, at a cost if it fails. Guile gets one try."""
    delve = turn.world.story.delving
    if not delve or turn.world.fight:
        return
    tackled = rolled and reading.intents[0] not in ("search", "heal", "parley")
    tackled &= reading.agile or _bears_on_the_hazard(delve, text)
    if delve.obstacle and (tackled or text == f"I {delve.obstacle}"):
        delves.change(turn, obstacle="")
        context.tell(turn, "passed" if worked else "scraped", "The way on is open")
    elif delve.foes and rolled and _is_guile(reading):
        if delve.alert:
            turn.notices.append("The foes in the way are alert, so only a fight will shift them.")
        elif worked:
            context.tell(turn, "slipped", "The way on is open")
            delves.get_past(context, turn)
        else:
            delves.change(turn, alert=True)
            context.tell(turn, "noticed", "They are alert now: only a fight will shift them")


def _bears_on_the_hazard(delve: Delve, text: str) -> bool:
    """Wedging the door behind you gets nobody past the bear."""
    hazard = delve.rooms[delve.depth - 1].detail
    return bool(keywords(text) & keywords(f"{hazard} past across around through over way"))


def _is_guile(reading: Reading) -> bool:
    return reading.agile or reading.intents[0] in ("parley", "scare", "trick")
