"""Lines that can be played next. They are enough to win by, and give no secret away."""

from collections.abc import Iterator

from oracle.engine.adventure import Clue, Thing
from oracle.engine.names import capital, the
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.story_state import Person, Story
from oracle.engine.world import AnyWorld
from oracle.story import places, purse
from oracle.story.adventure import state
from oracle.story.mentions import keywords

Option = tuple[str, str]


def options(ruleset: AnyRuleset, world: AnyWorld) -> dict[str, str]:
    """Each line, with a label for a button."""
    story = world.story
    if not story.questing:
        return {}
    if waiting := ruleset.waiting(world):
        return {offer.command: offer.label for offer in waiting.choices.values()}
    if world.fight and ruleset.on_enter(world):
        return {"/round": "Fight a round", "/flee": "Flee"}
    if world.fight:
        blows = (f"I attack {the(foe)}" for foe in ruleset.foes(world))
        return {line: capital(line[2:]) for line in blows} | {"/flee": "Flee"}
    if not world.up:
        return {"/join": "Send in a new party"}
    return dict([*_deeds(story), *_talk(story), *_things(story), *_ways(story), *_last(story)])


def _deeds(story: Story) -> Iterator[Option]:
    for trigger in state.triggers_due(story).values():
        yield from ((wording, capital(wording)) for wording in trigger.wordings[:1])
    if (
        state.hidden_here(story)
        or state.clues_at(story, story.here)
        or not state.has_mark(story, "searched", story.here)
    ):
        yield "/search", "Search"


def topic_of(story: Story, clue: Clue) -> str:
    """The subject under which a person raises it: one that the party has met, if there is one."""
    quest = state.quest_of(story)
    adventure = quest.adventure
    seen = [adventure.opening, adventure.goal, *story.people]
    seen += [f"{story.places[key].name} {story.places[key].text}" for key in story.visited]
    seen += [known.text for known in state.known_clues(story).values()]
    words = keywords(" ".join(seen))
    return next((t for t in clue.about if keywords(t) <= words), next(iter(clue.about), ""))


def _talk(story: Story) -> Iterator[Option]:
    for person in state.audience(story):
        clues = state.clues_at(story, person.role)
        raised = {key: clue for key, clue in clues.items() if state.has_mark(story, "raised", key)}
        if len(raised) < len(clues) or not state.has_mark(story, "talked", person.key):
            yield f"/talk {person.name}", f"Talk to {the(person.name)}"
        for key, clue in raised.items():
            about = f" about {topic}" if (topic := topic_of(story, clue)) else ""
            if state.has_mark(story, "holding", key):
                yield f"/press {person.name}{about}", f"Press {the(person.name)}{about}"
            else:
                yield f"/talk {person.name}{about}", f"Ask {the(person.name)}{about}"


def _things(story: Story) -> Iterator[Option]:
    lying = story.things_at(story.here)
    for key, thing in (lying | story.carried).items():
        unseen = thing.text and not state.has_mark(story, "examined", key)
        if unseen or state.clues_at(story, key):
            yield f"/look {thing.name}", f"Examine {the(thing.name)}"
    for thing in [*lying.values(), *(t for p in story.company for t in _held_by(story, p))]:
        if thing.price and purse.can_pay(story, thing.price):
            yield f"/buy {thing.name}", f"Buy {the(thing.name)} ({thing.price})"
        else:
            verb = "Take" if thing.at == story.here and not thing.price else "Try to get"
            yield f"/take {thing.name}", f"{verb} {the(thing.name)}"


def _held_by(story: Story, person: Person) -> list[Thing]:
    return list(story.things_at(person.key).values())


def _ways(story: Story) -> Iterator[Option]:
    for way in places.ways_from(story, story.here):
        if places.is_open(story, story.here, way):
            name = places.title_in_a_sentence(story.places[way.to].name)
            yield f"/go {way.to}", f"Go to {name}"


def _last(story: Story) -> Iterator[Option]:
    quest = state.quest_of(story)
    adventure = quest.adventure
    if any(r.culprit and key not in quest.known for key, r in adventure.revelation.items()):
        for role in adventure.person.values():
            if role.at in story.visited:
                yield f"/accuse {role.name}", f"Accuse {the(role.name)}"
    yield "/rest night", "Rest for the night"
