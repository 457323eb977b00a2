"""Going from place to place: a walk, a journey, staying behind, and forcing a way."""

from oracle.actions import edges, gains, loot, people, progress, sketches
from oracle.actions.context import Context, Risk, check_peace, happen
from oracle.engine import changes
from oracle.engine.action import Action
from oracle.engine.changes import Outcome
from oracle.engine.entities import Person, Place, Thing
from oracle.engine.errors import AlreadySo, Refusal
from oracle.engine.events import MissedTheFight, Offered
from oracle.engine.names import capital, listed
from oracle.engine.speech import said_by
from oracle.engine.story_events import Attended, DaysPassed, Entered, Happened, Rolled, SceneOpened
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.world import describe, plot, reach, ways
from oracle.world.apply import change, take_in, tick
from oracle.world.describe import name_of

WAYS_ON = "Ways on"
STAYING = "waiting"
"""The state of a character who has been left to wait, and so does not go with the others."""
FOLLOWING = "with the party"
"""The state of someone who goes where the party goes, but is not one of it."""
_LEFT_BEHIND = (WAYS_ON, "You could ask")


def go(context: Context, turn: AnyTurn, action: Action) -> None:
    story: Story = turn.world.story
    check_peace(turn, "go anywhere")
    goal = story.the(action.target, Place)
    movers = _movers(story, action)
    if goal.id == story.here and all(story.entities[key].at == goal.id for key in movers):
        if not action.guessed:
            raise AlreadySo(f"The party is at {name_of(goal)} already.")
        turn.notices.append(f"The party is at {name_of(goal)} already.")
        turn.notices += filter(None, [describe.place(story, fully=False)])
        return
    path, is_new = _path(turn, action, goal), goal.id not in story.visited
    is_unwritten = goal.has(sketches.UNWRITTEN)
    for key in (key for key in movers if story.entities[key].at != story.here):
        change(turn, changes.Move(key, story.here))
    walk(context, turn, path, movers)
    if story.get(action.other, Person) in reach.company(story):
        turn.emit(Attended(action.other))  # It is they whom the party came to see.
    turn.notices[:] = [notice for notice in turn.notices if not notice.startswith(_LEFT_BEHIND)]
    turn.notices += filter(None, [describe.ways_on(story)] if not turn.world.fight else [])
    if (
        is_new
        and is_unwritten
        and context.describes
        and story.here == goal.id
        and not story.spot.text
        and all(person.is_(FOLLOWING) for person in reach.company(story))
    ):
        sketches.ask_the_player(context, turn)


def _movers(story: Story, action: Action) -> list[str]:
    if action.group:
        return [story.party[name] for name in action.group]
    actor = story.party[action.who]
    return [c.id for c in reach.characters_here(story) if c.id == actor or not c.is_(STAYING)]


def _path(turn: AnyTurn, action: Action, goal: Place) -> list[str]:
    story: Story = turn.world.story
    path = (ways.known_route if action.guessed else ways.route)(story, goal.id)
    if path is not None:
        return path
    if (bar := ways.first_bar(story, goal.id)) and bar[0] in story.visited:
        text = bar[1].text or f"The way to {name_of(story.entities[bar[1].to])} is barred."
        raise Refusal(f"{text} Find what opens it, or say how you get past.")
    if plot.is_authored(story):
        raise Refusal(f"You know no way to {name_of(goal)} yet. {describe.ways_on(story)}")
    link(turn, goal.id)
    return [goal.id]


def link(turn: AnyTurn, goal: str, days: int = 0) -> None:
    """Where nobody has drawn the map, going somewhere makes the way."""
    story: Story = turn.world.story
    if not (_is_a_blank(story) or ways.way_to(story, goal)):
        change(turn, changes.Way(story.here, goal, days=days))


def _is_a_blank(story: Story) -> bool:
    """Where play began is worth no way back, if nothing was ever said of it."""
    left = (key for key in story.contents.get(story.here, ()) if not story.is_character(key))
    waiting = any(character.is_(STAYING) for character in reach.characters_here(story))
    return story.spot.has("unnamed") and not (story.spot.text or any(left) or waiting)


def walk(context: Context, turn: AnyTurn, path: list[str], movers: list[str]) -> None:
    """It stops where a fight begins or the adventure ends."""
    story: Story = turn.world.story
    quest = story.questing
    for key in path:
        way = ways.way_to(story, key)
        if way and (way.needs or way.secret or way.door):
            context.passage(turn, way.opens if context.describes else "")
            change(turn, changes.Way(story.here, key))
        if way and way.days and context.describes:
            _journey(context, turn, story.the(key, Place), way.days, movers)
        else:
            if way and way.days:
                turn.emit(DaysPassed(story.day + way.days))
            arrive(context, turn, key, movers, passing=key != path[-1])
        progress.settle(context, turn)
        if turn.world.fight or (quest and not story.questing):
            return


def arrive(
    context: Context,
    turn: AnyTurn,
    key: str,
    movers: list[str] | None = None,
    passing: bool = False,
) -> None:
    story: Story = turn.world.story
    is_new, left = key not in story.visited, story.spot
    if story.the(key, Place).has(sketches.UNWRITTEN) and context.describes:
        sketches.fill_in(context, turn, key)
    context.tell_so_far(turn)
    edges.show_themselves(turn)
    behind = [c for c in reach.characters_here(story) if movers is not None and c.id not in movers]
    followers = [person.id for person in reach.company(story) if person.is_(FOLLOWING)]
    for mover in (*followers, *(list(story.party.values()) if movers is None else movers)):
        change(turn, changes.Move(mover, key))
    turn.emit(Entered(key))
    if behind and context.describes:
        names = listed(character.name for character in behind)
        turn.emit(Happened(f"{names} {'stay' if behind[1:] else 'stays'} at {name_of(left)}", ""))
    for character in (c for c in reach.characters_here(story) if c.is_(STAYING)):
        people.revise(turn, character.id, states=tuple(s for s in character.states if s != STAYING))
    strangers = [person for person in reach.company(story) if person.id not in story.seen]
    take_in(turn)
    if passing and not is_new:
        return
    if not context.describes:
        turn.emit(SceneOpened(capital(story.spot.name), ""))
        return
    look = describe.place(story, fully=is_new) or describe.place(story, fully=True)
    turn.emit(SceneOpened(capital(story.spot.name), look))
    _greet(context, turn, strangers)


def _greet(context: Context, turn: AnyTurn, strangers: list[Person]) -> None:
    story: Story = turn.world.story
    cast = story.plot.adventure.person
    if greeter := next((p for p in strangers if p.id in cast and cast[p.id].greeting), None):
        context.passage(turn, said_by(greeter.name, cast[greeter.id].greeting))
        turn.emit(Attended(greeter.id))
    elif known := next((p for p in reach.company(story) if _is_glad_or_sore(p)), None):
        feeling = "cold" if known.attitude in ("hostile", "wary") else "warm"
        context.passage(turn, context.draw(turn, f"recalls_{feeling}", name=name_of(known)))


def _is_glad_or_sore(person: Person) -> bool:
    return bool(person.memory) and person.attitude != "neutral" and not person.is_(FOLLOWING)


def travel(context: Context, turn: AnyTurn, action: Action) -> None:
    """A first journey settles how long the way is, both ways."""
    story: Story = turn.world.story
    check_peace(turn, "travel")
    goal = story.the(action.target, Place)
    is_mapped = ways.route(story, goal.id, barred_too=True) is not None
    if plot.is_authored(story) or (is_mapped and (action.guessed or not action.count)):
        return go(context, turn, action)
    if goal.id == story.here:
        raise AlreadySo(f"The party is at {name_of(goal)} already.")
    context.confirm(action, f"a journey to {name_of(goal)}", "do it")
    days = action.count or turn.picks.roll(3)
    link(turn, goal.id, days)
    return _journey(context, turn, goal, days, _movers(story, action))


def _journey(context: Context, turn: AnyTurn, goal: Place, days: int, movers: list[str]) -> None:
    story: Story = turn.world.story
    turn.emit(SceneOpened(f"On the way to {goal.name}", context.draw(turn, "departures")))
    chased, stayed = False, set(story.contents.get(story.here, ()))
    for _ in range(days):
        turn.emit(DaysPassed(story.day + 1))
        face = turn.dice.roll(6, f"day {story.day} of the journey")
        event = context.tables()["legs"][face - 1]
        turn.emit(Rolled(f"day {story.day}, d6 {face}", (face,), event))
        chased |= event == "foes"
        _leg(context, turn, event, movers[0])
    # Those who were met on the road are going the same way.
    for key in [key for key in story.contents.get(story.here, ()) if key not in stayed]:
        change(turn, changes.Move(key, goal.id))
    arrive(context, turn, goal.id, movers)
    if chased:
        happen(turn, f"Close behind: {context.offer_fight(turn)}")


def _leg(context: Context, turn: AnyTurn, event: str, finder: str) -> None:
    story: Story = turn.world.story
    context.tell(turn, f"leg_{event}")
    if event == "stranger":
        people.bring_on(turn, people.new_name(context, turn), context.draw(turn, "strangers"))
    elif event == "find":
        change(turn, changes.Move(loot.turn_up(turn, context.draw(turn, "things")).id, finder))
    elif event == "delay":
        turn.emit(DaysPassed(story.day + 1))
        if story.clocks:
            tick(turn, turn.picks.pick(list(story.clocks.values())))


def stay(context: Context, turn: AnyTurn, action: Action) -> None:
    story: Story = turn.world.story
    check_peace(turn, "stay behind")
    names = action.group or (action.who,)
    for key in (story.party[name] for name in names):
        states = (*(s for s in story.entities[key].states if s != STAYING), STAYING)
        people.revise(turn, key, states=states)
    waits = "wait" if names[1:] else "waits"
    context.passage(
        turn, f"{listed(names)} {waits} {f'at {name_of(story.spot)}' if story.place else 'here'}."
    )


def approach(context: Context, turn: AnyTurn, action: Action) -> None:
    """Crossing a room is no journey."""
    turn.emit(Attended(action.target))
    name = name_of(turn.world.story.entities[action.target])
    context.passage(turn, f"{action.who} goes over to {name}.")


def force(context: Context, turn: AnyTurn, action: Action) -> bool | None:
    """A lock or a barred way gets a roll, and holds if that fails."""
    story: Story = turn.world.story
    forced = story.entities[action.target]
    is_authored = plot.is_authored(story)
    if isinstance(forced, Thing):
        if forced.is_("open"):
            raise AlreadySo(describe.is_now(forced, "open already"))
        success = Outcome(f"{name_of(forced)} is open", (changes.Set(forced.id, add=("open",)),))
    else:
        opened = (changes.Way(story.here, forced.id), *action.effects)
        success = Outcome(f"the way to {name_of(forced)} is open", opened)
    failure = Outcome("it holds, and time passes") if is_authored else None
    effort = ("normal" if action.tool else "hard") if is_authored else None
    risk = Risk(action.who, action.quote, success, failure, effort, uncertain=True)  # type: ignore[arg-type]
    worked = context.roll(turn, risk)
    if not worked:
        if is_authored and not turn.world.fight:
            gains.lose_time(context, turn)
    elif isinstance(forced, Thing):
        turn.then(Action("look", action.who, forced.id, manner="inside"))
    elif action.manner == "through":
        turn.then(Action("go", action.who, forced.id))
    else:
        turn.emit(Offered(f"go to {name_of(forced)}", f"/go {forced.id}"))
    return worked


def bring_together(turn: AnyTurn) -> None:
    story: Story = turn.world.story
    party = (character.name for character in turn.world.party)
    if away := [name for name in party if story.entities[story.party[name]].at != story.here]:
        change(turn, *(changes.Move(story.party[name], story.here) for name in away))
        turn.emit(Happened(f"{listed(away)} {'come' if away[1:] else 'comes'} running", ""))


def rally(turn: AnyTurn) -> None:
    """When a fight begins, those who are within a walk come running."""
    near = [character.name for character in ways.with_those_near(turn.world).party]
    for name in [character.name for character in turn.world.party if character.name not in near]:
        turn.emit(MissedTheFight(name))
    bring_together(turn)


def turn_to(turn: AnyTurn, who: str) -> None:
    """Play moves to wherever this character is."""
    story: Story = turn.world.story
    if (there := story.entities[story.party[who]].at) != story.here:
        turn.emit(Entered(there))
        turn.emit(SceneOpened(capital(story.spot.name)))
