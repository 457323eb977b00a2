"""What an author wrote of people who have since been killed is no longer so."""

from oracle.engine.adventure import Trigger
from oracle.engine.entities import Person
from oracle.engine.story_state import Story

_PUNCTUATION = str.maketrans(dict.fromkeys(",.;:!?\"“”()'’", " "))


def dead(story: Story) -> list[Person]:
    """Of the adventure's people, those who were alive when it began."""
    cast = story.plot.adventure.person.items()
    people = (story.get(key, Person) for key, role in cast if "dead" not in role.states)
    return [person for person in people if person and person.is_("dead")]


def names(story: Story, text: str, person: Person) -> bool:
    """By a word of their name that is nobody else's, or by what they are called."""
    others = {
        word
        for key, role in story.plot.adventure.person.items()
        if key != person.id
        for word in role.name.split()
    }
    own = {word for word in person.name.split() if word[0].isupper()} - others - {"The"}
    words = text.translate(_PUNCTUATION).split()
    spaced = f" {' '.join(words).lower()} "
    callings = (name.lower() for name in person.names if name.lower().startswith("the "))
    return not own.isdisjoint(words) or any(f" {name} " in spaced for name in callings)


def takes_the_dead(story: Story, trigger: Trigger) -> bool:
    """Whether it is done to someone dead, or has them act where they stood."""
    for person in dead(story):
        is_there = trigger.at in ("", story.plot.adventure.person[person.id].at)
        told = " ".join((*trigger.wordings, trigger.text if is_there else ""))
        if person.id in trigger.removes or (is_there and names(story, told, person)):
            return True
    return False


def is_overtaken(story: Story, trigger: Trigger) -> bool:
    """It is a fight with people who have been killed already, so what it gives has been won."""
    if not (trigger.fight and trigger.removes):
        return False
    return {person.id for person in dead(story)}.issuperset(trigger.removes)


def still_so(story: Story, text: str) -> str:
    """An author's text, less the sentences that have the dead alive."""
    if not (gone := dead(story)):
        return text
    for stop in ".!?":
        text = text.replace(f"{stop} ", f"{stop}\n")
    kept, was_cut = [], False
    for sentence in text.splitlines():
        goes_on = was_cut and sentence.startswith(("He ", "She ", "His ", "Her "))
        if not (was_cut := goes_on or any(names(story, sentence, person) for person in gone)):
            kept.append(sentence)
    return " ".join(kept)
