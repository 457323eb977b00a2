"""The player's own prose and premise. What they name is there."""

from oracle.engine import limits, steps
from oracle.engine.adventure import Entry
from oracle.engine.names import find
from oracle.engine.story_events import PremiseSet, Wrote
from oracle.engine.story_state import Person
from oracle.engine.turn import AnyTurn
from oracle.interpret import matching
from oracle.interpret.nouns import Noun, nouns_in
from oracle.play.confirm import confirm
from oracle.play.context import PlayContext
from oracle.play.world import whom
from oracle.story import people, places
from oracle.story.mentions import keywords, people_in


def write(context: PlayContext, turn: AnyTurn, step: steps.Write) -> None:
    confirm(context, step, "your own prose", "keep it")
    turn.emit(Wrote(step.text))
    found = [noun for noun in nouns_in(step.text) if len(noun.name) <= limits.NAME_CHARS]
    story = turn.world.story
    gear = {item: (item,) for character in turn.world.party for item in character.gear}
    had = {feature.name: feature.names for feature in story.features} | gear
    things = [n.name for n in found if n.sort == "thing" and not matching.named(n.name, had, 0.95)]
    places.add_features(turn, (Entry(name=name) for name in things))
    if len(things) > 1 and not story.spot.text:
        places.change(turn, text=step.text[:600])
    for noun in (noun for noun in found if noun.sort == "person"):
        if not (
            turn.world.fight or find(noun.name, context.ruleset.bestiary(turn.world), prefix=False)
        ):
            _bring_in(turn, noun, noun.present)


def premise(context: PlayContext, turn: AnyTurn, text: str) -> None:
    if text:
        turn.emit(PremiseSet(text))
        cast(turn, text)
    else:
        turn.notices.append(turn.world.story.premise or "There is no premise yet.")


def cast(turn: AnyTurn, premise: str) -> None:
    """Those whom a premise names are known, and turn up when they are wanted."""
    for noun in nouns_in(premise):
        is_name = noun.name[0].isupper() and keywords(noun.name)  # "What" is not.
        if noun.sort == "person" and is_name and len(noun.name) <= limits.NAME_CHARS:
            _bring_in(turn, noun, False)


def _bring_in(turn: AnyTurn, noun: Noun, present: bool) -> None:
    world, story = turn.world, turn.world.story
    ours = [*(c.name for c in world.party), story.scene, story.place]
    if find(noun.name, filter(None, ours), prefix=False):
        return
    named = people_in(story, noun.name) if noun.name[0].isupper() else []
    here = {person: whom.names_of(person) for person in story.company}
    known = (
        named[0] if named else matching.named(noun.name, here, 0.85) or story.people.get(noun.name)
    )
    at = places.somewhere(turn) if present else ""
    if not known:
        people.note(turn, people.as_described(Person(noun.name, noun.about[:300], at=at)))
    elif at and known.present and known.at != at and not known.role:
        people.change(turn, known, "", at=at)
