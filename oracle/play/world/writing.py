"""The player's own prose and premise. What they name is there."""

import re

from oracle.engine import limits, steps
from oracle.engine.adventure import Entry, Place
from oracle.engine.names import find, listed, the
from oracle.engine.story_events import PremiseSet, Wrote
from oracle.engine.story_state import Person, Story
from oracle.engine.turn import AnyTurn
from oracle.interpret import matching
from oracle.interpret.nouns import Noun, nouns_in
from oracle.play.confirm import confirm
from oracle.play.context import PlayContext
from oracle.play.world import whom
from oracle.story import people, places
from oracle.story.mentions import people_in, person_called

_MOST_CAST = 60
_DEAD = re.compile(
    r"^[^.]{0,30}\b(?:is|was|been|lies) (?:found )?(?:dead|murdered|killed|strangled|drowned)"
)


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
    """The people and places that a premise names are there to be found."""
    story = turn.world.story
    found = [noun for noun in nouns_in(premise) if len(noun.name) <= limits.NAME_CHARS][:_MOST_CAST]
    where = {}
    for noun in (noun for noun in found if noun.sort == "place" and not story.questing):
        if not any(place.name == noun.name for place in story.places.values()):
            place = Place(name=noun.name, called=(noun.called,) * bool(noun.called))
            where[noun.name[4:]] = places.add(turn, place, joined=False)
    for noun in (noun for noun in found if noun.sort == "person" and noun.name[0].isupper()):
        _bring_in(turn, noun, False)
        person = story.people.get(noun.name)
        if person and not person.at and _DEAD.search(noun.about.partition(noun.name)[2]):
            people.change(turn, person, "", fate="dead")
        elif person and (
            at := next((key for name, key in where.items() if name in noun.about), "")
        ):
            people.change(turn, person, "", at=at)


def leads(story: Story) -> str:
    """Where a story that begins from a premise might go first."""
    names = [
        *(the(person.name) for person in story.living),
        *(
            places.title_in_a_sentence(place.name)
            for key, place in story.places.items()
            if key != story.here
        ),
    ]
    return f"You could go and find {listed(names[:8], 'or')}." if names else ""


def _bring_in(turn: AnyTurn, noun: Noun, present: bool) -> None:
    world, story = turn.world, turn.world.story
    ours = [*(c.name for c in world.party), story.scene, story.place]
    if find(noun.name, filter(None, ours), prefix=False):
        return
    shorter = [p for p in people_in(story, noun.name) if p.name in noun.name]
    named = [*filter(None, [person_called(story, noun.name)]), *shorter]
    here = {person: whom.names_of(person) for person in story.company}
    known = (
        named[0] if named else matching.named(noun.name, here, 0.85) or story.people.get(noun.name)
    )
    at = places.somewhere(turn) if present else ""
    if not known:
        people.note(
            turn,
            people.as_described(
                Person(
                    noun.name, noun.about[:300], at=at, called=(noun.called,) * bool(noun.called)
                )
            ),
        )
    elif at and known.present and known.at != at and not known.role:
        people.change(turn, known, "", at=at)
