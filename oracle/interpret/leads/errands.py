"""A deed that names where it is done, or whom it is for, begins with the walk there."""

from collections.abc import Sequence
from dataclasses import replace

from oracle.engine.action import Action
from oracle.engine.entities import Place, Thing
from oracle.engine.names import bare
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_state import Story
from oracle.interpret import goals, grammar, matching, referents
from oracle.interpret.scene import Part
from oracle.world import plot, reach, ways

_ON_ARRIVAL = {"search": "search"} | dict.fromkeys(("look", "examine", "inspect", "check"), "look")
_AND_LOOK = lazy_regex(r"(?<!go) and ((search|examine|inspect|check)(?: (?:the )?([\w ]+))?)\W*$")
_READING = ("read", "check", "study", "examine", "inspect", "skim", "see", "look")
_ONWARD = lazy_regex(
    r"\b(?:and|then) ((?:I |we )?(?:enter|climb|swim|step|go|squeeze|walk|head|race|run|duck|crawl"
    r"|slip|descend|cross|hurry)s?\b.*)"
)
_SETTING_OFF = ("go", "head", "find", "visit", "run", "walk")


def goal_of(story: Story, part: Part) -> str | None:
    """For "search the chapel" and "go ask Marta about the bell", said somewhere else."""
    goal = None
    if part.kind == "search" and part.thing:
        is_here = referents.best(part.thing, [story.spot, *reach.in_reach(story)])
        goal = None if is_here else goals.searched_elsewhere(story, part.thing)
    elif part.kind in ("say", "press", "show", "give") and not matching.is_pronoun(part.whom):
        sets_off = grammar.from_the_verb(part.text, story.party).lower().startswith(_SETTING_OFF)
        goal = goals.where_they_are(story, part.whom) if sets_off else None
    elif grammar.from_the_verb(part.text, story.party).lower().startswith("knock"):
        owner = part.text.replace("’", "'").partition("'s ")[0] if "door" in part.text else ""
        answers = referents.mentioned(owner, referents.cast(story)) if owner != part.text else None
        goal = answers.at if answers and ways.way_to(story, answers.at) else None
    return goal if goal and goal != story.here and ways.known_route(story, goal) else None


def left_to_do(story: Story, part: Part, action: Action, rest: Sequence[Part]) -> list[Part]:
    """The rest of the line, after whatever of this clause the action leaves undone."""
    if action.verb == "go":
        return [*_after_a_walk(story, part), *rest]
    if action.verb == "trigger":
        return _through_the_opening(story, part, action.target, rest)
    thing = story.get(action.target, Thing) if action.verb == "take" else None
    is_read = any(word in _READING for word in matching.words_of(part.text)[1:])
    if thing and is_read and plot.clues_at(story, thing.origin):
        return [replace(part, text="", actions=(Action("look", part.who, thing.id),)), *rest]
    return list(rest)


def _through_the_opening(story: Story, part: Part, key: str, rest: Sequence[Part]) -> list[Part]:
    """In "I force the hatch and swim in", they take the way that the deed opens."""
    opened = [way.to for way in ways.all_from(story) if key in way.needs]
    onward = _ONWARD.search(part.text)
    if not onward and rest and rest[0].when == "always" and " to " not in rest[0].text:
        onward = _ONWARD.match(rest[0].joint + rest[0].text)
        part, rest = (rest[0], rest[1:]) if onward and len(opened) == 1 else (part, rest)
    if not onward or len(opened) != 1:
        return list(rest)
    going = Action("go", part.who, opened[0], quote=onward[1], guessed=True)
    return [replace(part, text=onward[1], actions=(going,)), *rest]


def picking_up(story: Story, part: Part, action: Action) -> list[Action]:
    """In "I take the letter and read it", the reading is only half of it."""
    thing = story.get(action.target, Thing) if action.verb == "look" else None
    if not (thing and thing.has("portable")) or thing.price or reach.bearer(story, thing):
        return []
    is_taken = any(parse.verb == "take" for parse in grammar.parses(part.text, story.party))
    is_named = referents.mentioned(part.text.partition(" look")[0], [thing], matching.KIN)
    return [replace(action, verb="take", clues=())] if is_taken and is_named else []


def _after_a_walk(story: Story, part: Part) -> list[Part]:
    """In "we go and look at the body", the walk is only half of it."""
    if (there := _AND_LOOK.search(part.text)) and len(part.text[: there.start()].split()) > 1:
        things = (there[3],) if there[3] else ()
        if not (things and referents.best(there[3], referents.known_of(story, Place))):
            return [Part(_ON_ARRIVAL[there[2]], there[1], part.who, things, joint="and ")]
    deed = on_arrival(story, part).text
    kind = _ON_ARRIVAL.get(grammar.from_the_verb(deed, story.party).partition(" ")[0])
    is_a_place = referents.best(part.thing, referents.known_of(story, Place))
    is_wanted = kind and part.thing and deed != part.text and not is_a_place
    return [Part(kind, deed, part.who, part.things)] if kind and is_wanted else []


def only_a_place(story: Story, part: Part) -> str | None:
    """For a line that is nothing but the name of somewhere next door."""
    near = [story.the(way.to, Place) for way in ways.ways_from(story)]
    said = "".join(part.text.casefold().strip(" .!").removeprefix("the ").split())
    names = ((place.id, bare(name)) for place in near for name in place.names)
    is_a_thing = referents.best(part.text, reach.in_reach(story), 0.99)
    fitting = (key for key, name in names if "".join(name.casefold().split()) == said)
    return None if is_a_thing else next(fitting, None)


def on_arrival(story: Story, part: Part) -> Part:
    """The deed without its "go and"."""
    first, _, rest = grammar.from_the_verb(part.text, story.party).partition(" ")
    deed = rest.removeprefix("and ").removeprefix("to ")
    if first.lower().startswith("knock"):
        return replace(part, actions=(part.action("refrain", manner="in passing"),))
    return replace(part, text=f"I {deed}") if first.lower() == "go" else part
