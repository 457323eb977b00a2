"""An adventure that was played in the story's own places leaves them fit to live in."""

from collections.abc import Sequence
from dataclasses import replace

from oracle.actions.going import FOLLOWING
from oracle.engine import changes
from oracle.engine.adventure import Feature
from oracle.engine.entities import ESTABLISHED, Person, Place, Thing
from oracle.engine.names import capital
from oracle.engine.story_events import ThreadClosed
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.story.adventure.staging import KEEPER, STAGED, feature_id
from oracle.world.apply import change
from oracle.world.describe import name_of


def fall(turn: AnyTurn) -> None:
    story: Story = turn.world.story
    assert story.quest
    adventure = story.quest.adventure
    own = [p for key in adventure.place if (p := story.get(key, Place)) and p.has(STAGED)]
    for place in own:
        _clear_the_evidence(turn, place, adventure.place[place.id].features)
    if not own:
        return
    ending = adventure.ending.get(story.quest.ending or "")
    if ending and ending.win and adventure.kind == "mystery":
        for thread in filter(is_the_case, list(story.open_threads)):
            turn.emit(ThreadClosed(thread))
    for person in filter(None, (story.get(key, Person) for key in adventure.person)):
        # The law has them now. One who is before the party's eyes is the player's to deal with.
        if person.is_("captive") and not person.is_(FOLLOWING) and person.at != story.here:
            told = f"{capital(name_of(person))} has been taken away under guard."
            change(turn, changes.Revise(replace(person, at="", home="")))
            change(turn, changes.Fact(told, about=(person.id,), quiet=True))
        elif any(thing.price for thing in story.at(person.id, Thing)) and person.at in story.seen:
            _keep_the_shop(turn, person)


def is_the_case(thread: str) -> bool:
    """The aim that a premise's own mystery meets."""
    return thread.startswith(
        ("Find out who did it", "Find out who killed", "Find out who murdered")
    )


def _keep_the_shop(turn: AnyTurn, keeper: Person) -> None:
    """So that the next adventure finds the same face behind the same counter."""
    shop = turn.world.story.entities[keeper.at]
    for each, trait in ((keeper, KEEPER), (shop, ESTABLISHED)):
        if not each.has(trait):
            change(turn, changes.Revise(replace(each, traits=(*each.traits, trait))))


def _clear_the_evidence(turn: AnyTurn, place: Place, features: Sequence[Feature]) -> None:
    story: Story = turn.world.story
    text = place.text
    for feature in features:
        if feature.text and f" {feature.text}" in text:
            text = text.replace(f" {feature.text}", "")
            if (thing := story.get(feature_id(place.id, feature), Thing)) and thing.at == place.id:
                change(turn, changes.Revise(replace(thing, at="")))
    if text != place.text:
        change(turn, changes.Revise(replace(story.the(place.id, Place), text=text)))
