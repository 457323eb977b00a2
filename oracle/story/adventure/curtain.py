"""An adventure that was played in the story's own places leaves them fit to live in."""

from collections.abc import Sequence
from dataclasses import replace

from oracle.actions.going import FOLLOWING
from oracle.engine import changes
from oracle.engine.adventure import Feature
from oracle.engine.entities import Person, Place, Thing
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.story.adventure.staging import STAGED, feature_id
from oracle.world.apply import change


def fall(turn: AnyTurn) -> None:
    story: Story = turn.world.story
    assert story.quest
    adventure = story.quest.adventure
    own = [p for key in adventure.place if (p := story.get(key, Place)) and p.has(STAGED)]
    for place in own:
        _clear_the_evidence(turn, place, adventure.place[place.id].features)
    if not own:
        return
    for person in filter(None, (story.get(key, Person) for key in adventure.person)):
        # The law has them now. One who is before the party's eyes is the player's to deal with.
        if person.is_("captive") and not person.is_(FOLLOWING) and person.at != story.here:
            change(turn, changes.Revise(replace(person, at="", home="")))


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
