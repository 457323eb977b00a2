"""Where the player's own answer says that people are."""

from collections.abc import Iterator

from oracle.actions import sketches
from oracle.engine import changes
from oracle.engine.entities import Place
from oracle.engine.keywords import people_in
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_state import Story
from oracle.interpret import referents
from oracle.interpret.nouns import could_be_new
from oracle.world import plot, reach

_IS_AT = lazy_regex(
    r"(?:^|[.;,] (?:and |but )?)(?P<who>[A-Z][\w-]*(?:(?:,| and)? [A-Z][\w-]*)*)"
    r" (?:is|are|stands?|sits?|lies?|waits?|hides?)(?: both| all| right| still| \w+ing| \w+ed)?"
    r" (?:here\b|(?:up |down |over )?(?:at|in|on|by|behind|under|beside|near|inside)"
    r" (?:the|an?) (?P<where>[\w ]+?)(?=[.,;]|$| (?:and|with|of|\w+ing (?:a|the|for))\b))"
)
_IS_SEEN = lazy_regex(r"\b(?:I|[Ww]e) (?:can )?(?:see|spot|find) ([A-Z][\w-]*)\b(?!['’])")


def placed(story: Story, text: str, *, is_in_sight: bool) -> Iterator[changes.Change]:
    """They go to a place that is known. What is seen from here, such as "the airlock", is here."""
    for name in _IS_SEEN.findall(text) if is_in_sight else ():
        for person in people_in(story, name):
            if person.is_("missing") and person.present and not plot.is_cast(story, person):
                yield changes.Set(person.id, drop=("missing",))
                yield changes.Move(person.id, story.here)
    for said in _IS_AT.finditer(text):
        where = said["where"] or ""
        place = referents.best(where, referents.known_of(story, Place), 0.9) if where else None
        named = [
            person
            for person in people_in(story, said["who"])
            if person.present and not (plot.is_cast(story, person) or story.is_character(person.id))
        ]
        if not named or not (place or is_in_sight or not where):
            continue
        if not place and could_be_new(where) and not referents.best(where, reach.around(story)):
            yield sketches.scenery(story, where, story.here)
        for person in named:
            if person.is_("missing"):
                yield changes.Set(person.id, drop=("missing",))
            if person.at != (to := place.id if place else story.here):
                yield changes.Move(person.id, to)
