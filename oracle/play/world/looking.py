"""Looking, which costs nothing, and searching."""

import re
from dataclasses import replace

from oracle.engine import steps
from oracle.engine.adventure import Entry
from oracle.engine.names import bare, capital, listed, the
from oracle.engine.ruleset import deed_of
from oracle.engine.story_events import Declared, Noticed
from oracle.engine.story_state import Person, Story
from oracle.engine.turn import AnyTurn
from oracle.interpret import gist, matching
from oracle.play import action
from oracle.play.adventure import finds, whereabouts
from oracle.play.confirm import show_reading
from oracle.play.context import PlayContext
from oracle.play.world import whom
from oracle.story import answers, places
from oracle.story.adventure import state

_EVERYTHING = ("room", "place", "area", "surroundings", "scene", "here")


def in_sight(story: Story) -> dict[str, tuple[str, ...]]:
    """The things that could be picked up or looked at, each with its names."""
    holders = (story.here, *(person.key for person in story.company))
    seen = {k: t for holder in holders if holder for k, t in story.things_at(holder).items()}
    return {key: thing.names for key, thing in (seen | story.carried).items()}


def feature_named(story: Story, typed: str, text: str = "") -> Entry | None:
    names = {feature: feature.names for feature in story.features}
    return matching.named(typed, names) if typed else matching.mentioned(text, names, 0.85)


def with_it_named(story: Story, text: str) -> str:
    return f"{text} {story.focus}" if re.search(r"\bit\b|\binside$", text, re.IGNORECASE) else text


def _target(story: Story, step: steps.Look) -> str | Entry | Person | None:
    """A thing by its id, a feature or a person: whichever the words fit best."""
    choices: dict[str | Entry | Person, tuple[str, ...]] = {}
    choices.update(in_sight(story).items())
    choices |= {feature: feature.names for feature in story.features}
    choices |= {person: whom.names_of(person) for person in story.company}
    if step.at.casefold() in ("him", "her"):
        return whom.known(story, step.at)
    typed = story.focus if step.at.casefold() in ("it", "them", "that", "this") else step.at
    found = matching.named(typed, choices) or matching.mentioned(
        with_it_named(story, step.text), choices, 0.85
    )
    if found or matching.is_pronoun(typed) or not story.questing:
        return found
    near = {choice: (names, "") for choice, names in choices.items()}
    return _described(story, typed) or gist.nearest(step.text or typed, near, 0.45)


def _to_read(context: PlayContext, story: Story, text: str) -> str | Entry | None:
    """The one piece of writing here, for words that read without saying what."""
    kinds = set(context.tables()["readable"].split())
    seen: list[tuple[str | Entry, str]] = [(feature, feature.name) for feature in story.features]
    seen += [(key, thing.name) for key, thing in story.things_at(story.here).items()]
    written = [each for each, name in seen if not kinds.isdisjoint(matching.words_of(name))]
    reads = story.questing and not {"read", "reads"}.isdisjoint(matching.words_of(text))
    return written[0] if reads and len(written) == 1 else None


def _described(story: Story, typed: str) -> str | None:
    """The thing in sight whose own description has these words."""
    return next((k for k in in_sight(story) if matching.shared(typed, story.things[k].text)), None)


def look(context: PlayContext, turn: AnyTurn, step: steps.Look) -> None:
    story = turn.world.story
    asks = answers.kind_of(step.text) if step.guessed and not step.lead else None
    if asks == "where" and story.questing and (person := whom.in_hand(story)):
        turn.then(steps.Say(who=step.who, text=step.text, to=person.name))
        return
    if asks and (not story.questing or (asks == "where" and whereabouts.of(story, step.text))):
        turn.then(steps.Ask(who=step.who, text=step.text, open=True))
        return
    if step.guessed and not step.at and re.search(r"\blook\w* for\b", step.text, re.IGNORECASE):
        turn.then(steps.Search(who=step.who, text=step.text))
        return
    whole = (
        bare(step.at).casefold() in _EVERYTHING or step.at.casefold() == story.spot.name.casefold()
    )
    target = None if whole else _target(story, step) or _to_read(context, story, step.text)
    words = " ".join(
        (step.at or step.text, *(target.names[:1] if isinstance(target, Entry) else ()))
    )
    clues = [] if turn.world.fight else finds.clues_about(story, words)
    if step.lead in state.clues_at(story, story.here):
        clues, target = [step.lead], feature_named(story, step.at)
    elif step.lead:
        target = step.lead
    elif not (clues or target or whole or turn.world.fight):
        clues = finds.clues_near(story, step.text or words)
    show_reading(context, step, "a look")
    if step.text:
        turn.emit(Declared(step.who, step.text))
    deed = step.text or f"I examine {the(step.at)}"
    if isinstance(target, str):
        clues = [] if turn.world.fight else list(state.clues_at(story, target)) or clues
        _show(context, turn, story.things[target], bool(clues))
        state.mark(turn, "examined", target)
    elif isinstance(target, Entry):
        _show(context, turn, target, bool(clues))
    elif isinstance(target, Person):
        _show_person(context, turn, target)
    elif not clues and (whole or matching.is_pronoun(step.at)):
        _look_around(context, turn)
    elif not clues:
        _show_the_unwritten(context, turn, step.at)
    if clues:
        finds.turn_up(context, turn, clues, step.who, deed)


def _look_around(context: PlayContext, turn: AnyTurn) -> None:
    story = turn.world.story
    seen = "" if story.delving else places.describe(story, True)
    unsaid = [the(f.name) for f in story.features if matching.mention(seen, f.name) < 0.9]
    if unsaid:
        seen += f" You can see {listed(unsaid)}."
    turn.emit(Noticed("" if seen else context.draw(turn, "details")))
    context.passage(turn, seen.strip())
    turn.notices += filter(None, [places.ways_on(story)] * (not turn.world.fight))


def _show(context: PlayContext, turn: AnyTurn, entry: Entry, more_follows: bool) -> None:
    turn.emit(Noticed("", entry.name))
    if entry.text or more_follows:
        context.passage(turn, entry.text)
    else:
        _improvise(context, turn, entry)
    if price := getattr(entry, "price", ""):
        turn.notices.append(f"It costs {price}.")


def _improvise(context: PlayContext, turn: AnyTurn, entry: Entry) -> None:
    """A detail that nobody wrote. It is kept, so a second look shows the same."""
    story = turn.world.story
    if story.questing:
        context.passage(
            turn, capital(context.draw(turn, "plain_things").format(name=the(entry.name)))
        )
        return
    readable = (
        matching.named(entry.name, {"": context.tables()["readable"].split()}, 0.85) is not None
    )
    text = capital(
        context.draw(turn, "writings" if readable else "marks").format(name=the(entry.name))
    )
    if key := next((key for key, thing in story.things.items() if thing is entry), None):
        places.alter(turn, key, text=text)
    else:
        places.remove_feature(turn, entry.name)
        places.add_features(turn, [entry.model_copy(update={"text": text})])
    turn.emit(Noticed(text, entry.name))


def _show_person(context: PlayContext, turn: AnyTurn, person: Person) -> None:
    name, story = capital(the(person.name)), turn.world.story
    held = [places.one(t.name) for t in story.things_at(person.key).values() if not t.price]
    about = person.about if person.role else f"{name}: {person.about}." * bool(person.about)
    mood = f"{name} seems {person.attitude}." if person.attitude else ""
    text = " ".join(filter(None, (about, mood, f"{name} has {listed(held)}." * bool(held))))
    turn.emit(Noticed(""))
    context.passage(turn, text or f"{name} gives nothing away.")


def _show_the_unwritten(context: PlayContext, turn: AnyTurn, typed: str) -> None:
    story = turn.world.story
    exits = {way: story.places[way.to].names for way in places.ways_from(story, story.here)}
    foes = context.ruleset.foes(turn.world)
    if way := matching.named(typed, exits):
        name = places.title_in_a_sentence(story.places[way.to].name)
        is_open = places.is_open(story, story.here, way)
        turn.emit(Noticed(""))
        context.passage(
            turn, f"The way to {name} is open." if is_open else way.text or "It is barred."
        )
    elif any(matching.naming(typed, kind) >= matching.SAME for kind in foes):
        turn.emit(Noticed(""))
        turn.notices += context.ruleset.situation(turn.world)
    elif story.questing and (there := whereabouts.of(story, typed)):
        turn.emit(Noticed(""))
        turn.notices.append(f"Not here. {there}")
    elif story.questing and matching.mention(story.spot.text, typed) < 0.75:
        turn.emit(Noticed(""))
        context.passage(turn, "You see nothing like that here. /look shows what there is.")
    else:
        _improvise(context, turn, Entry(name=bare(typed)[:60]))


def search(context: PlayContext, turn: AnyTurn, step: steps.Search) -> bool | None:
    world, story = turn.world, turn.world.story
    text = step.text or f"I search {the(step.where or 'place')}"
    if story.questing and not world.fight:
        thing = matching.named(step.where, in_sight(story)) or _described(story, step.where)
        if thing and state.clues_at(story, thing):
            turn.then(steps.Look(who=step.who, text=text, at=story.things[thing].name))
        else:
            finds.search(context, turn, step.who, text)
        return None
    deed = deed_of(context.ruleset, world, world.named(step.who), text)
    action.attempt(context, turn, replace(deed, searching=True))
    # Whatever is or is not found, the next step can still be taken.
    return None
