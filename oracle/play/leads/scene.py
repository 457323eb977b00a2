"""The leads of a scene: each thing that could be done here and would move the story."""

import re
from collections.abc import Iterable, Iterator

from oracle.engine.adventure import Entry, alternatives
from oracle.engine.record import record
from oracle.engine.story_state import Story
from oracle.interpret import matching
from oracle.play.adventure.topics import names_for
from oracle.story import places
from oracle.story.adventure import state

KINDS = ("go", "take", "get", "buy", "read", "look", "search", "ask", "trigger", "accuse")
_FAR_PLACES = 20


@record
class Lead:
    kind: str
    key: str
    """The id of the place, thing, clue, trigger or suspect."""
    names: tuple[str, ...]
    setting: str = ""
    """What the party has been told of it."""
    result: str = ""
    """What comes of it. This is only ever compared with the player's words."""
    person: str = ""
    """The name of whoever has it or knows it."""


def leads(story: Story) -> list[Lead]:
    finders = (_ways, _things, _finds, _answers, _deeds, _suspects)
    return [lead for finder in finders for lead in finder(story)]


def scenery(story: Story) -> list[str]:
    """The names of all else that is here, which words may be about instead."""
    held = (t for p in story.company for t in story.things_at(p.key).values())
    here = (*story.features, *story.things_at(story.here).values(), *story.carried.values(), *held)
    told = (clue.about for clue in state.known_clues(story).values() if clue.at in _roles(story))
    return [name for names in (*(e.names for e in (story.spot, *here)), *told) for name in names]


def _roles(story: Story) -> set[str]:
    return {person.role for person in story.company}


def _about(names: Iterable[str], *passages: str) -> str:
    """The sentences that speak of it."""
    words = {word for name in names for word in matching.words_of(name)}
    sentences = (s for passage in passages for s in re.split(r"(?<=[.!?;]) ", passage))
    return " ".join(s for s in sentences if not words.isdisjoint(matching.words_of(s)))


def _ways(story: Story) -> Iterator[Lead]:
    adventure = state.quest_of(story).adventure
    ways = {way.to: way for way in places.ways_from(story, story.here)}
    far = [key for key in places.on_the_map(story) if key in adventure.place][-_FAR_PLACES:]
    for key in dict.fromkeys([*ways, *far]):
        if key == story.here or not places.known_way(story, key):
            continue
        place, way = story.places[key], ways.get(key)
        people = (role.name for role in adventure.person.values() if role.at == key)
        setting = _about(place.names, story.spot.text), way.text if way else ""
        result = place.text, *(feature.name for feature in place.features), *people
        names = (*place.names, *(way.called if way else ()))
        yield Lead("go", key, names, " ".join(setting), " ".join(result))


def _things(story: Story) -> Iterator[Lead]:
    holders = {story.here: ""} | {person.key: person.name for person in story.company}
    seen = dict(story.carried)
    for holder, person in holders.items():
        seen |= (lying := story.things_at(holder))
        for key, thing in lying.items():
            kind = "buy" if thing.price else "get" if person else "take"
            yield Lead(kind, key, thing.names, thing.text, thing.price, person)
    for key, thing in seen.items():
        if clues := state.clues_at(story, key).values():
            result = " ".join(" ".join((*clue.about, clue.text)) for clue in clues)
            yield Lead("read", key, thing.names, thing.text, result)


def _finds(story: Story) -> Iterator[Lead]:
    clues, spot = state.clues_at(story, story.here), story.spot
    for key, clue in clues.items():
        features = [f for f in story.features if f.name in clue.about]
        names = (*clue.about, *(name for feature in features for name in feature.called))
        setting = " ".join((_about(names, spot.text), *(feature.text for feature in features)))
        yield Lead("look", key, names, setting, clue.text)
    hidden = state.hidden_here(story).values()
    if hidden or clues:
        result = " ".join(f"{thing.name} {thing.text}" for thing in hidden)
        yield Lead("search", story.here, (*spot.names, *story.features_here()), spot.text, result)


def _told(story: Story) -> tuple[str, ...]:
    adventure = state.quest_of(story).adventure
    clues = (clue.text for clue in state.known_clues(story).values())
    return (adventure.opening, adventure.goal, story.spot.text, *clues)


def _answers(story: Story) -> Iterator[Lead]:
    for person in state.audience(story):
        for key, clue in state.clues_at(story, person.role).items():
            names = tuple(dict.fromkeys(n for topic in clue.about for n in names_for(story, topic)))
            setting = _about(names, person.about, *_told(story))
            yield Lead("ask", key, names, setting, clue.text, person.name)


def tools_for(story: Story, key: str) -> list[Entry]:
    needs = state.quest_of(story).adventure.trigger[key].needs
    needed = (one for need in needs for one in alternatives(need))
    return [story.carried[one] for one in needed if one in story.carried]


def _deeds(story: Story) -> Iterator[Lead]:
    for key, trigger in state.triggers_due(story).items():
        if trigger.wordings:
            nouns = [wording.partition(" ")[2] for wording in trigger.wordings]
            bars = [way.text for way in story.spot.exits if key in way.needs]
            tools = [name for tool in tools_for(story, key) for name in tool.names]
            setting = " ".join((_about(nouns, *_told(story)[::-1], *bars), *bars, *tools))
            yield Lead("trigger", key, trigger.wordings, setting, trigger.text)


def _suspects(story: Story) -> Iterator[Lead]:
    """Every suspect gets the same words, so the reading cannot favour the culprit."""
    quest = state.quest_of(story)
    adventure = quest.adventure
    if any(r.culprit and key not in quest.known for key, r in adventure.revelation.items()):
        for key, role in adventure.person.items():
            if role.at in story.visited:
                yield Lead("accuse", key, role.names, adventure.goal, adventure.opening, role.name)
