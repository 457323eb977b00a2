"""What an improvised deed in open play comes to: a way in, something learnt, or just itself."""

from dataclasses import replace

from oracle.actions import sketches
from oracle.engine import changes, limits
from oracle.engine.action import Action
from oracle.engine.entities import CLOSED_DOWN, PARTY, Place
from oracle.engine.names import bare, capital
from oracle.engine.patterns import lazy_regex
from oracle.engine.reading import Reading
from oracle.engine.story_state import Story
from oracle.gm.house.retelling import plain_verb, retell
from oracle.interpret import goals, grammar, matching, referents, routes
from oracle.interpret.cues import has_cue
from oracle.interpret.scene import Part, Scene
from oracle.world import plot, reach, sorts
from oracle.world.describe import name_of

_ASKED_BY = {
    "knock": ("Does anyone answer?", "Who is it?"),
    "listen": ("Is there anything to hear?", "What is heard?"),
    "sniff": ("Is there anything to smell?", "What is the smell?"),
}
"""A question for the oracle, and what its yes leaves to the player."""
_GESTURES = ("hug", "embrace", "nod", "smile", "wave", "bow", "salute", "wink", "shake")
_MOVING = ("sneak", "creep", "slip", "climb", "swim", "crawl", "get", "break", "squeeze", "jump")
_LEARNING = (
    "to see ", "find out", "work out", "figure out", "pull up", "look up", "recall", "remember",
    "decipher", "decrypt", "eavesdrop", "study", "scan", "identify", "investigate", "analy",
    "perception", "insight", "tell if", "tell whether", "see if", "sense ",
)  # fmt: skip
_WORKED_LOOSE = lazy_regex(
    r"\b(?:pr(?:y|ies|ise|ize)|wrench|lever|unbolt|cut|rip|tear|dig|work|chisel)e?s? "
    r"the ([a-z]+(?: [a-z]+)?) (?:out|loose|free)\b"
)
_UNLOCKING = ("swipe", "hotwire", "hack", "bypass", "override", "jimmy")
_FOLLOWING = ("follow", "tail", "track", "trail", "shadow")
_HOLLOWS = ("cave", "cavern", "tunnel", "mine", "crypt", "tomb", "sewer", "camp", "hold", "room")
_ROADS = ("road", "path", "passage", "tunnel", "corridor", "river", "stairs")
_JOINTS = (" without ", " while ", " through ", " by ", " and ", " so ", " via ", " with ", ",")


def _verb_and_rest(story: Story, part: Part) -> tuple[str, str]:
    verb, _, rest = grammar.from_the_verb(part.text, story.party).partition(" ")
    return plain_verb(verb.lower()) or verb.lower(), rest


def gesture(story: Story, part: Part) -> Action | None:
    """A nod or a hug is a greeting, which gets an answer."""
    person = referents.mentioned(part.text, reach.company(story))
    is_a_gesture = person and _verb_and_rest(story, part)[0] in _GESTURES
    return part.action("talk", person.id, manner="greeting") if person and is_a_gesture else None


def with_its_gain(scene: Scene, part: Part, action: Action, reading: Reading) -> Action:
    if goal := _way_in(scene, part):
        place, given = goal
        moves = (*given, changes.Move(PARTY, place.id))
        return replace(action, effects=moves, label=f"you get to {name_of(place)}")
    locked = (thing for thing in reach.around(scene.story) if thing.is_("locked"))
    if _verb_and_rest(scene.story, part)[0] in _UNLOCKING and (
        lock := referents.mentioned(part.text, locked)
    ):
        unlocked = (changes.Set(lock.id, add=("unlocked",)),)
        return replace(action, effects=unlocked, label=f"{name_of(lock)} is unlocked")
    spot = scene.story.spot
    if spot.is_(CLOSED_DOWN) and has_cue(part.text, "reopening"):
        reopened = (changes.Set(spot.id, drop=(CLOSED_DOWN,)),)
        return replace(action, effects=reopened, label=f"{name_of(spot)} is open again")
    if (freed := _WORKED_LOOSE.search(part.text)) and "portable" in sorts.traits_of(freed[1]):
        is_on_record = referents.best(freed[1], reach.in_reach(scene.story))
        if matching.sort_of(freed[1]) == "thing" and not is_on_record:
            had = (changes.Equip(part.who, (freed[1],)),)
            return replace(action, effects=had, label=f"you get the {freed[1]}")
    if "pocket" in part.text and _verb_and_rest(scene.story, part)[0] in ("pick", "pickpocket"):
        return replace(action, verb="search")
    said = part.text.lower().replace("see if i can", "").replace("see if we can", "")
    if reading.intents[0] == "search" or any(cue in said for cue in _LEARNING):
        return replace(action, manner="to learn", label="you learn something")
    pronoun = scene.world.named(part.who).pronouns.partition("/")[0] or "they"
    retold = retell(part.text, part.who, pronoun)
    doer = "the party" if retold.everyone else part.who
    return replace(action, label=f"{doer} {retold.does}" if 0 < len(retold.does) < 80 else "")


def _way_in(scene: Scene, part: Part) -> tuple[Place, tuple[changes.Change, ...]] | None:
    """The place that "I sneak into the warehouse" gets to, with the change that brings it in."""
    story, (verb, rest) = scene.story, _verb_and_rest(scene.story, part)
    for joint in _JOINTS:
        rest = rest.partition(joint)[0]
    way, _, typed = rest.removeprefix("back ").partition(" ")
    if verb not in _MOVING or len(typed) > limits.NAME_CHARS:
        return None
    if way == "out" and typed in ("", "of here") and (back := story.get(story.came_from, Place)):
        return None if back.has("unnamed") else (back, ())
    if way not in ("into", "inside", "aboard", "to"):
        return None
    if known := referents.best(typed, referents.known_of(story, Place)):
        return None if known.id == story.here else (known, ())
    is_a_place = matching.sort_of(typed) == "place" or matching.head(typed) in _HOLLOWS
    is_unsorted = matching.sort_of(typed) == "thing" and sorts.traits_of(typed) == ("portable",)
    is_a_place |= is_unsorted and verb in ("sneak", "break") and typed.startswith("the ")
    is_a_place &= way != "to" and matching.head(typed) not in routes.NO_PLACE
    if not (is_a_place or sorts.is_a_building(typed) or sketches.kind_of(scene.tables(), typed)):
        return None
    new = routes.new_place(story, capital(f"the {bare(typed)}"))
    return Place(new.id, new.name), (new,)


def in_place_of_a_look_or_a_walk(scene: Scene, part: Part) -> list[Action] | None:
    """In open play: listening is no look, and to follow someone is not yet to be anywhere."""
    story, (verb, rest) = scene.story, _verb_and_rest(scene.story, part)
    if scene.world.fight or plot.is_authored(story):
        return None
    if verb in _FOLLOWING and " to " not in f" {rest}" and matching.head(rest) not in _ROADS:
        return [part.action("attempt", manner="to learn", label="you learn where that leads")]
    if part.kind == "go" and matching.head(part.thing) in routes.NO_PLACE:
        is_known = referents.best(part.thing, referents.known_of(story, Place))
        return None if is_known or goals.BACK.search(part.text) else [part.action("do")]
    return what_comes_of_it(story, part)


def what_comes_of_it(story: Story, part: Part) -> list[Action]:
    """A knock or a listen asks something of the world, which the oracle can settle."""
    if not (asked := _ASKED_BY.get(_verb_and_rest(story, part)[0])):
        return []
    question, more = asked
    return [Action("ask", part.who, manner="odds", arguments="even", quote=question, label=more)]
