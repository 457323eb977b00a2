"""The leads of a scene: the applicable actions that would move an adventure's story."""

import re
from collections.abc import Iterable, Iterator

from oracle.actions import verbs
from oracle.engine.action import Action
from oracle.engine.adventure import alternatives
from oracle.engine.entities import Person, Place, Thing
from oracle.engine.record import record
from oracle.engine.story_state import Story
from oracle.interpret import matching
from oracle.interpret.topics import names_for
from oracle.world import plot, reach, ways

_FAR_PLACES = 20


@record
class Lead:
    kind: str
    """One of go, take, get, buy, read, look, search, ask, trigger and accuse."""
    key: str
    """The id of the place, thing, clue, trigger or suspect."""
    action: Action
    names: tuple[str, ...]
    setting: str = ""
    """What the party has been told of it."""
    result: str = ""
    """What comes of it. This is only ever compared with the player's words."""
    person: str = ""
    """The id of whoever has it or knows it."""


def leads(story: Story) -> list[Lead]:
    mapped = [key for key in ways.on_the_map(story) if key in story.plot.adventure.place]
    far = (
        key for key in mapped[-_FAR_PLACES:] if key != story.here and ways.known_route(story, key)
    )
    actions = dict.fromkeys([*verbs.applicable(story), *(Action("go", target=key) for key in far)])
    return [lead for action in actions for lead in _lead(story, action)]


def scenery(story: Story) -> list[str]:
    """The names of all else that is here, which words may be about instead."""
    roles = {person.id for person in reach.company(story)}
    told = (clue.about for clue in plot.known_clues(story).values() if clue.at in roles)
    here = (entity.names for entity in (story.spot, *reach.in_reach(story)))
    return [name for names in (*here, *told) for name in names]


def features(story: Story, place: str = "") -> list[Thing]:
    return [thing for thing in story.at(place or story.here, Thing) if thing.has("scenery")]


def tools_for(story: Story, key: str) -> list[Thing]:
    needed = {one for need in story.plot.adventure.trigger[key].needs for one in alternatives(need)}
    return [thing for thing in reach.carried(story) if thing.origin in needed]


def has_to_do_with(story: Story, key: str, thing: Thing) -> bool:
    """Whether a trigger speaks of a thing, or takes it as a tool. A cupboard is no locked door."""
    trigger = story.plot.adventure.trigger[key]
    written = " ".join((*trigger.wordings, trigger.text))
    is_named = any(matching.mention(written, name) >= matching.KIN for name in thing.names)
    return is_named or reach.is_carried(story, thing)


def _about(names: Iterable[str], *passages: str) -> str:
    """The sentences that speak of it."""
    words = {word for name in names for word in matching.words_of(name)}
    sentences = (s for passage in passages for s in re.split(r"(?<=[.!?;]) ", passage))
    return " ".join(s for s in sentences if not words.isdisjoint(matching.words_of(s)))


def _told(story: Story) -> tuple[str, ...]:
    adventure = story.plot.adventure
    clues = (clue.text for clue in plot.known_clues(story).values())
    return (adventure.opening, adventure.goal, story.spot.text, *clues)


def _lead(story: Story, action: Action) -> Iterator[Lead]:
    adventure, spot, key = story.plot.adventure, story.spot, action.target
    entity = story.entities.get(key)
    if isinstance(entity, Place):
        way = ways.way_to(story, key)
        setting = _about(entity.names, spot.text), way.text if way else ""
        there = (each.name for each in (*features(story, key), *story.at(key, Person)))
        names = (*entity.names, *(way.called if way else ()))
        yield Lead("go", key, action, names, " ".join(setting), " ".join((entity.text, *there)))
    elif isinstance(entity, Thing):
        yield from _of_a_thing(story, action, entity)
    elif action.verb == "look":
        clue = adventure.clue[action.clues[0]]
        shown = [thing for thing in features(story) if thing.name in clue.about]
        names = (*clue.about, *(name for thing in shown for name in thing.called))
        setting_text = " ".join((_about(names, spot.text), *(thing.text for thing in shown)))
        yield Lead("look", action.clues[0], action, names, setting_text, clue.text)
    elif action.verb == "search":
        hidden = reach.hidden_at(story, story.here)
        if hidden or plot.clues_at(story, story.here):
            result = " ".join(f"{thing.name} {thing.text}" for thing in hidden)
            names = (*spot.names, *(thing.name for thing in features(story)))
            yield Lead("search", story.here, action, names, spot.text, result)
    elif action.verb == "talk" and action.other and entity:
        clue = adventure.clue[action.other]
        names = tuple(dict.fromkeys(n for topic in clue.about for n in names_for(story, topic)))
        yield Lead(
            "ask",
            action.other,
            action,
            names,
            _about(names, entity.text, *_told(story)),
            clue.text,
            key,
        )
    elif action.verb == "trigger":
        trigger = adventure.trigger[key]
        nouns = [wording.partition(" ")[2] for wording in trigger.wordings]
        bars = [way.text for way in spot.ways if key in way.needs]
        tools = [name for tool in tools_for(story, key) for name in tool.names]
        setting_text = " ".join((_about(nouns, *_told(story)[::-1], *bars), *bars, *tools))
        yield Lead("trigger", key, action, trigger.wordings, setting_text, trigger.text)
    elif action.verb == "accuse" and entity:
        # Every suspect gets the same words, so the reading cannot favour the culprit.
        yield Lead("accuse", key, action, entity.names, adventure.goal, adventure.opening, key)


def _of_a_thing(story: Story, action: Action, thing: Thing) -> Iterator[Lead]:
    if action.verb == "look" and (clues := plot.clues_at(story, thing.origin).values()):
        result = " ".join(" ".join((*clue.about, clue.text)) for clue in clues)
        yield Lead("read", thing.origin, action, thing.names, thing.text, result)
    elif action.verb in ("take", "buy") and thing.origin in story.plot.adventure.thing:
        keeper = reach.bearer(story, thing)
        kind = "buy" if thing.price else "get" if keeper else "take"
        price = str(thing.price or "")
        yield Lead(
            kind, thing.origin, action, thing.names, thing.text, price, keeper.id if keeper else ""
        )
