"""Whether a deed or a gift is what someone wants."""

import re

from oracle.engine.entities import Person, Thing
from oracle.engine.story_state import Story
from oracle.interpret import matching, samples
from oracle.interpret.scene import Part
from oracle.world import plot, reach

_THEM = ("her", "him", "them", "you", "your")


def _wishes(story: Story, person: Person) -> tuple[str, ...]:
    role = story.plot.adventure.person.get(person.id)
    if plot.has_mark(story, "pleased", person.id):
        return ()
    return (role.wants, *role.pleased_by) if role else (person.want,)


def is_pleased_by(story: Story, person: Person, gift: Thing) -> bool:
    names = (gift.name, gift.name.rpartition(" of ")[2])
    wishes = _wishes(story, person)
    return any(matching.mention(wish, name) >= matching.SAME for wish in wishes for name in names)


def who_is_helped(story: Story, part: Part) -> Person | None:
    """The one of an adventure's people who wanted just this done."""
    if re.search(r"\b(?:steal|rob|swipe|pinch|nick)", part.text, re.IGNORECASE):
        return None
    cast = story.plot.adventure.person
    here = (p for p in reach.company(story) if p.id in cast and _wishes(story, p))
    pleased = [person for person in here if _is_a_favour(story, person, part)]
    return max(pleased, key=lambda p: samples.fit(story, part, cast[p.id].pleased_by), default=None)


def _is_a_favour(story: Story, person: Person, part: Part) -> bool:
    role, words = story.plot.adventure.person[person.id], part.text
    helping = re.search(r"\bhelp|\bhand with\b", words, re.IGNORECASE)
    spoken_of = matching.shared(words, f"{role.wants} {story.spot.text}") or person.want
    wanted = set(matching.words_of(role.wants)) - {"told", "left"}
    in_its_words = wanted and matching.shared(words, role.wants) * 2 > len(wanted)
    if "?" in words or samples.wrecks(words) or part.kind == "take":
        in_its_words = False
    fits = samples.fit(story, part, role.pleased_by) >= samples.SURE + 0.4 * (part.kind == "take")
    is_for_them = samples.has_phrase(words, _THEM) or matching.shared(words, " ".join(person.names))
    if not is_for_them and samples.has_phrase(words, ("drink", "eat", "sip", "wear", "use")):
        fits = False  # To drink the water is not to give her some.
    if not (is_for_them or helping) and part.kind == "attempt":
        # The same thing is not enough: to turn the wheel is not to polish it.
        fits = fits and samples.fit(story, part, role.pleased_by) >= samples.SURE + 0.35
    return bool(fits or in_its_words or (helping and role.wants and spoken_of))
