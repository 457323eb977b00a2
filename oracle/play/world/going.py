"""Walking from place to place. Nothing is rolled for it."""

import re

from oracle.engine import steps
from oracle.engine.adventure import way_key
from oracle.engine.errors import Refusal
from oracle.engine.names import bare, capital, is_proper, the
from oracle.engine.pronouns import pronoun_in
from oracle.engine.story_events import Arrived, Declared, Entered, Learned, SceneOpened
from oracle.engine.story_state import Person, Story
from oracle.engine.turn import AnyTurn
from oracle.engine.words import short_name
from oracle.interpret import matching
from oracle.play.adventure import progress
from oracle.play.confirm import show_reading
from oracle.play.context import PlayContext
from oracle.play.world import whom
from oracle.play.world.destinations import BACK, ONWARD, goal_of, is_here
from oracle.story import people, places, sketches
from oracle.story.adventure import gains, state
from oracle.story.context import check_peace
from oracle.story.mentions import people_in

_DUNGEON = ("dungeon", "delve")
_LEFT_BEHIND = ("Ways on", "You could ask")
_UP_OR_DOWN = re.compile(r"\b(up|down)stairs\b", re.IGNORECASE)


def go(context: PlayContext, turn: AnyTurn, step: steps.Go) -> None:
    story = turn.world.story
    if turn.world.fight and step.guessed:
        turn.then(steps.Attempt(who=step.who, text=step.text, guessed=True))
        return
    check_peace(turn, "go anywhere")
    if (
        step.guessed
        and not step.lead
        and any(matching.shared(step.to, c.name) for c in turn.world.party)
    ):
        turn.then(steps.Attempt(who=step.who, text=step.text))
        return
    if not step.to:
        sorts = (w for w in matching.words_of(step.text) if sketches.kind_of(context, w))
        step = step.model_copy(update={"to": next((w for w in sorts if not BACK.match(w)), "")})
    if story.delving:
        turn.then(_in_a_delve(story, step))
    elif _goes_delving(story, step):
        turn.then(steps.Slash(name="delve"))
    elif goal := goal_of(story, step):
        if _is_walked_already(turn, step, goal):
            return
        show_reading(
            context, step, f"going to {places.title_in_a_sentence(story.places[goal].name)}"
        )
        _walk(context, turn, step, goal)
        _go_on(turn, step)
    elif story.here and matching.named(step.to, {"here": story.spot.names}, 0.85):
        _walk(context, turn, step, story.here)
    elif is_here(story, step.to) and (story.questing or not sketches.kind_of(context, step.to)):
        turn.then(steps.Do(who=step.who, text=step.text))
    elif story.questing:
        there = f"You know no way to {step.to[:60]}." if step.to else "Say where."
        raise Refusal(f"{there} {places.ways_on(story)}")
    else:
        _somewhere_new(context, turn, step)


def _is_walked_already(turn: AnyTurn, step: steps.Go, goal: str) -> bool:
    """In "open the grating and crawl through", the first step may have taken the party through."""
    story = turn.world.story
    moved = any(isinstance(event, Entered) for event in turn.events)
    named = matching.mention(step.text, story.places[goal].name) >= matching.SAME
    return (
        moved and step.guessed and goal == story.came_from and not (named or BACK.search(step.text))
    )


def _go_on(turn: AnyTurn, step: steps.Go) -> None:
    """ "Back to the hall and into the cafe" is one step with two legs."""
    story, further = turn.world.story, re.split(r"\b(?:and|then)\b", step.text)[1:]
    ways = {way.to: story.places[way.to].names for way in places.ways_from(story, story.here)}
    goal = matching.mentioned(further[-1], ways, 0.85) if further else None
    if goal and not turn.world.fight and places.route(story, goal):
        turn.then(steps.Go(who=step.who, to=goal))


def _goes_delving(story: Story, step: steps.Go) -> bool:
    """Back into a delve that was left, or deeper into one without saying which way."""
    if not (quest := story.open_delve):
        return False
    if quest.aside:
        named = matching.named(step.to, {"": (quest.adventure.title, *_DUNGEON)}, 0.85) is not None
        return named or goal_of(story, step) in quest.adventure.place
    vague = matching.is_pronoun(step.to) or bool(ONWARD.fullmatch(step.to))
    return vague and bool(ONWARD.search(step.text)) and not BACK.search(step.text)


def _in_a_delve(story: Story, step: steps.Go) -> steps.Step:
    side = story.delving.side if story.delving else ""
    aside = side and (matching.mention(step.text, side) >= matching.SAME or "side" in step.text)
    way = "side" if aside else "leave" if BACK.search(step.text) else ""
    if not (way or ONWARD.search(step.text) or matching.is_pronoun(step.to)):
        return steps.Do(who=step.who, text=step.text)
    label = f"/delve {way}".strip()
    return steps.Slash(
        name="delve",
        arguments=way,
        label=label,
        **step.model_dump(include={"who", "text", "guessed"}),
    )


def _walk(context: PlayContext, turn: AnyTurn, step: steps.Go, goal: str) -> None:
    story = turn.world.story
    name = places.title_in_a_sentence(story.places[goal].name)
    if goal == story.here and step.guessed:
        turn.notices.append(f"The party is at {name} already.")
        return
    if goal == story.here:
        raise Refusal(f"The party is at {name} already.")
    direct = [goal] * any(w.to == goal and not w.needs for w in story.spot.exits)
    way_to = places.known_way if step.guessed else places.route
    path = direct or way_to(story, goal) or ([] if story.questing else [goal])
    if not path:
        raise Refusal(_why_not(story, goal, name))
    if step.text:
        turn.emit(Declared(step.who, step.text))
    for key in path:
        way = next((way for way in story.spot.exits if way.to == key), None)
        if way and (way.needs or way.secret) and way_key(story.here, key) not in places.held(story):
            context.passage(turn, way.opens)
            turn.emit(Learned("way", way_key(story.here, key)))
        enter(context, turn, key, passing=key != goal)
        adventuring = story.questing
        progress.settle(context, turn)
        if turn.world.fight or (adventuring and not story.questing):
            return
    turn.notices[:] = [notice for notice in turn.notices if not notice.startswith(_LEFT_BEHIND)]
    turn.notices += filter(None, [places.ways_on(story)])


def _why_not(story: Story, goal: str, name: str) -> str:
    start = story.here
    for key in places.route(story, goal, barred_too=True) or ():
        way = next(way for way in story.places[start].exits if way.to == key)
        if start in story.visited and not places.is_open(story, start, way):
            bar = (
                way.text
                or f"The way to {places.title_in_a_sentence(story.places[key].name)} is barred."
            )
            return f"{bar} Find what opens it, or say how you get past."
        start = key
    return f"You know no way to {name} yet. {places.ways_on(story)}"


def enter(context: PlayContext, turn: AnyTurn, key: str, passing: bool = False) -> None:
    story = turn.world.story
    first = key not in story.visited
    if first and not story.questing and not story.places[key].text:
        sketches.fill_in(context, turn, key)
    context.tell_so_far(turn)
    turn.emit(Entered(key))
    turn.emit(Arrived(story.spot.name))
    newly_met = _bring_on(turn)
    if passing and not first:
        return
    turn.emit(
        SceneOpened(capital(story.spot.name), places.describe(story, first) or story.spot.text)
    )
    if greeter := next(((p, words) for p, words in newly_met if words), None):
        context.passage(turn, gains.said_by(greeter[0].name, greeter[1]))
        people.change(turn, greeter[0], "", met=True)
    elif moved := next((p for p in story.company if p.memory), None):
        feeling = "cold" if moved.attitude in ("hostile", "wary") else "warm"
        context.passage(
            turn, capital(context.draw(turn, f"recalls_{feeling}").format(name=the(moved.name)))
        )


def _bring_on(turn: AnyTurn) -> list[tuple[Person, str]]:
    """Record the adventure's people who are here. Returns each, with their greeting."""
    story, met = turn.world.story, []
    for key, role in story.questing.adventure.person.items() if story.questing else ():
        if role.at == story.here and not (
            state.playing(story, key) or state.has_mark(story, "gone", key)
        ):
            earlier = story.people.get(role.name)
            person = Person(
                role.name, role.text, role.attitude, at=role.at, role=key, called=role.called,
                pronoun=role.pronoun or pronoun_in(role.text), strength=role.strength,
                memory=earlier.memory if earlier else (),
            )  # fmt: skip
            people.note(turn, person)
            met.append((person, role.greeting))
    return met


def _somewhere_new(context: PlayContext, turn: AnyTurn, step: steps.Go) -> None:
    typed, story = step.to, turn.world.story
    sought = next(iter(people_in(story, typed or step.text)), None) or (
        typed and whom.known(story, typed)
    )
    if sought and not sought.at and sought.present:
        home = sketches.draw_up(turn, f"{capital(the(sought.name))}'s place")
        people.change(turn, sought, "", at=home)
    if sought and (there := story.people[sought.name].at) in story.places:
        _walk(context, turn, step, there)
        return
    words = step.model_dump(include={"who", "text", "guessed"})
    if floor := not typed and _UP_OR_DOWN.search(step.text):
        typed = floor[0]
    if matching.is_pronoun(typed):
        typed = "Outside" if BACK.search(step.text) else ""
    if not typed and not step.guessed:
        raise Refusal(f"Say where: /go PLACE. {places.ways_on(turn.world.story)}".strip())
    if not typed:
        turn.then(steps.Slash(name="next", label="moving on", **words))
    elif step.guessed and bare(typed).lower() in _DUNGEON:
        turn.then(steps.Slash(name="delve", label="/delve", **words))
    elif step.far or (step.guessed and typed.istitle() and not sketches.kind_of(context, typed)):
        days = re.search(r"\b\d+ days?\b", step.text)
        to = f"{typed} {days[0]}" if days and days[0] not in typed else typed
        turn.then(steps.Slash(name="travel", arguments=to, label=f"a journey to {typed}", **words))
    else:
        name = short_name(bare(typed), "place")
        plain = name == typed and (is_proper(name) or name.endswith(("stairs", "side", "home")))
        name = capital(name if plain else f"the {name}")
        show_reading(context, step, f"going to {places.title_in_a_sentence(name)}")
        _walk(context, turn, step, sketches.draw_up(turn, name))
