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
from oracle.interpret import gist, matching
from oracle.play.adventure import deeds, finds, progress
from oracle.play.confirm import show_reading
from oracle.play.context import PlayContext
from oracle.play.world import whom
from oracle.story import people, places, sketches
from oracle.story.adventure import gains, state
from oracle.story.context import check_peace

_BACK = re.compile(r"\b(?:back|return\w*|leaves?|out|outside|exit)\b", re.IGNORECASE)
_ONWARD = re.compile(r"\b(?:on|onwards?|deeper|further|forward|ahead|next|in|inside|enter)\b", re.I)
_WALKING = re.compile(
    r"(?:(?:i|we|let['’]?s) )?(?:(?:go|head|walk|step|duck|pop|return|squeeze|wander|ride|climb)s? "
    r"(?:\w+ ){0,3}?(?:(?:in|on)?to|where|up|down)|(?:back|over|off|up|down) (?:in|on)?to) ",
    re.IGNORECASE,
)
_PASSAGES = ("stairs", "door", "passage", "path", "ladder", "tunnel", "downstairs", "upstairs")
_DUNGEON = ("dungeon", "delve")
_UP_OR_DOWN = re.compile(r"\b(up|down)stairs\b", re.IGNORECASE)


def go(context: PlayContext, turn: AnyTurn, step: steps.Go) -> None:
    story = turn.world.story
    if turn.world.fight and step.guessed:
        turn.then(steps.Attempt(who=step.who, text=step.text, guessed=True))
        return
    check_peace(turn, "go anywhere")
    if step.guessed and any(matching.shared(step.to, c.name) for c in turn.world.party):
        turn.then(steps.Attempt(who=step.who, text=step.text))
        return
    if not step.to:
        sorts = (w for w in matching.words_of(step.text) if sketches.kind_of(context, w))
        step = step.model_copy(update={"to": next((w for w in sorts if not _BACK.match(w)), "")})
    if story.delving:
        turn.then(_in_a_delve(story, step))
    elif _goes_delving(story, step):
        turn.then(steps.Slash(name="delve"))
    elif goal := _goal(story, step):
        show_reading(
            context, step, f"going to {places.title_in_a_sentence(story.places[goal].name)}"
        )
        _walk(context, turn, step, goal)
        _go_on(turn, step)
    elif story.here and matching.named(step.to, {"here": story.spot.names}, 0.85):
        _walk(context, turn, step, story.here)
    elif _is_here(story, step.to) and (story.questing or not sketches.kind_of(context, step.to)):
        turn.then(steps.Do(who=step.who, text=step.text))
    elif story.questing:
        there = f"You know no way to {step.to[:60]}." if step.to else "Say where."
        raise Refusal(f"{there} {places.ways_on(story)}")
    else:
        _somewhere_new(context, turn, step)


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
        return named or _goal(story, step) in quest.adventure.place
    vague = matching.is_pronoun(step.to) or bool(_ONWARD.fullmatch(step.to))
    return vague and bool(_ONWARD.search(step.text)) and not _BACK.search(step.text)


def _in_a_delve(story: Story, step: steps.Go) -> steps.Step:
    side = story.delving.side if story.delving else ""
    aside = side and (matching.mention(step.text, side) >= matching.SAME or "side" in step.text)
    way = "side" if aside else "leave" if _BACK.search(step.text) else ""
    if not (way or _ONWARD.search(step.text) or matching.is_pronoun(step.to)):
        return steps.Do(who=step.who, text=step.text)
    label = f"/delve {way}".strip()
    return steps.Slash(
        name="delve",
        arguments=way,
        label=label,
        **step.model_dump(include={"who", "text", "guessed"}),
    )


def _is_here(story: Story, typed: str) -> bool:
    near = [*story.features, *story.things_at(story.here).values(), story.spot]
    person = typed and not matching.is_pronoun(typed) and whom.known(story, typed)
    found = matching.named(typed, {n: entry.names for n, entry in enumerate(near)}, matching.SAME)
    return found is not None or bool(person) or bool(finds.clues_about(story, typed))


def _goal(story: Story, step: steps.Go) -> str | None:
    """A place next door comes before one further off that has the same name."""
    if step.to in story.places:
        return step.to
    exits = places.ways_from(story, story.here)
    near = {way.to: (*story.places[way.to].names, *way.called) for way in exits}
    far = _far_places(story, step.to)
    if not matching.is_pronoun(step.to):
        for least in (0.95, 0.85, 0.68):
            if found := matching.named(step.to, near, least) or matching.named(
                step.to, far, max(least, 0.85)
            ):
                return found
            if least == 0.85 and (found := _where_they_are(story, step.to)):
                return found if found != story.here else None
    mapped = {key: far[key] for key in places.on_the_map(story) if key in far}
    if found := matching.named(step.to, mapped, 0.8) or matching.mentioned(step.text, near, 0.85):
        return found
    if way := step.to and deeds.barred_way(story, step.to):
        return way.to
    vague = matching.is_pronoun(step.to) or _BACK.fullmatch(step.to) or _ONWARD.fullmatch(step.to)
    leaving = vague or matching.named(step.to, {"": story.spot.names}) is not None
    if leaving and _BACK.search(step.text):
        return story.came_from or (exits[0].to if len(exits) == 1 else None)
    unseen = [way.to for way in exits if way.to not in story.visited]
    passing = vague or matching.named(step.to, {"": _PASSAGES}, matching.SAME) is not None
    if passing and len(unseen) == 1:
        return unseen[0]
    return _by_description(story, step) if story.questing and not _is_here(story, step.to) else None


def _by_description(story: Story, step: steps.Go) -> str | None:
    """ "Where the bees are kept", or "back out to the hall" when there is one way back."""
    about = {
        way.to: (story.places[way.to].names, f"{way.text} {story.places[way.to].text}")
        for way in places.ways_from(story, story.here)
    }
    unseen = {key: words for key, words in about.items() if key not in story.visited}
    about[story.here] = (story.spot.names, story.spot.text)
    if found := gist.nearest(step.text, about, 0.42):
        return found
    return (
        story.came_from or None
        if _BACK.search(step.text)
        else gist.nearest(step.text, unseen, 0.42)
    )


def as_going(story: Story, step: steps.Step) -> steps.Go | None:
    """A step that was read as something else, but begins with walking and names a way on."""
    walking = _WALKING.match(step.text)
    if not (walking and story.questing):
        return None
    going = steps.Go(who=step.who, text=step.text, to=step.text[walking.end() :], guessed=True)
    goal = (
        None if _is_here(story, going.to) and not _BACK.search(step.text) else _goal(story, going)
    )
    return going.model_copy(update={"to": goal}) if goal and places.route(story, goal) else None


def _far_places(story: Story, typed: str) -> dict[str, tuple[str, ...]]:
    """Off an adventure's map, "the stairs" may be any, so a place must be asked for by its name.

    A delve has to be explored.
    """
    far = {key: place.names for key, place in story.places.items() if key != story.here}
    if not story.questing:
        return far
    mapped, words = places.on_the_map(story), matching.words_of(typed)
    return {
        key: names
        for key, names in far.items()
        if key in mapped or (not story.in_a_delve and words in map(matching.words_of, names))
    }


def _where_they_are(story: Story, typed: str) -> str | None:
    roles = story.questing.adventure.person if story.questing else {}
    if (person := whom.known(story, typed)) and person.present and person.at in story.places:
        return person.at
    role = matching.named(typed, {key: role.names for key, role in roles.items()}, 0.85)
    unexplored = role and story.in_a_delve and roles[role].at not in places.on_the_map(story)
    return roles[role].at or None if role and not unexplored else None


def _walk(context: PlayContext, turn: AnyTurn, step: steps.Go, goal: str) -> None:
    story = turn.world.story
    name = places.title_in_a_sentence(story.places[goal].name)
    if goal == story.here and step.guessed:
        turn.notices.append(f"The party is at {name} already.")
        return
    if goal == story.here:
        raise Refusal(f"The party is at {name} already.")
    direct = [goal] * any(w.to == goal and not w.needs for w in story.spot.exits)
    path = direct or places.route(story, goal) or ([] if story.questing else [goal])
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
    turn.notices[:] = [notice for notice in turn.notices if not notice.startswith("Ways on")]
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
    typed = step.to
    words = step.model_dump(include={"who", "text", "guessed"})
    if floor := not typed and _UP_OR_DOWN.search(step.text):
        typed = floor[0]
    if matching.is_pronoun(typed):
        typed = "Outside" if _BACK.search(step.text) else ""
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
        _walk(context, turn, step, sketches.draw_up(context, turn, name))
