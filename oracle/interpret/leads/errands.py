"""A deed that names where it is done, or whom it is for, begins with the walk there."""

from dataclasses import replace

from oracle.engine.entities import Place
from oracle.engine.names import bare
from oracle.engine.story_state import Story
from oracle.interpret import grammar, matching, referents, routes
from oracle.interpret.scene import Part
from oracle.world import reach, ways

_ON_ARRIVAL = {"look": "look", "examine": "look", "inspect": "look", "search": "search"}
_SETTING_OFF = ("go", "head", "find", "visit", "run", "walk")


def goal_of(story: Story, part: Part) -> str | None:
    """For "search the chapel" and "go ask Marta about the bell", said somewhere else."""
    goal = None
    if part.kind == "search" and part.thing:
        places = (story.the(key, Place) for key in ways.on_the_map(story))
        is_here = referents.best(part.thing, [story.spot, *reach.in_reach(story)])
        goal = (
            place.id
            if not is_here and (place := referents.best(part.thing, places, 0.95))
            else None
        )
        goal = None if goal and routes.is_only_alike(story, part.thing, goal) else goal
    elif part.kind in ("say", "press", "show", "give") and not matching.is_pronoun(part.whom):
        sets_off = grammar.from_the_verb(part.text, story.party).lower().startswith(_SETTING_OFF)
        goal = routes.where_they_are(story, part.whom) if sets_off else None
    elif grammar.from_the_verb(part.text, story.party).lower().startswith("knock"):
        owner = part.text.replace("’", "'").partition("'s ")[0] if "door" in part.text else ""
        answers = referents.mentioned(owner, referents.cast(story)) if owner != part.text else None
        goal = answers.at if answers and ways.way_to(story, answers.at) else None
    return goal if goal and goal != story.here and ways.known_route(story, goal) else None


def left_to_do(story: Story, part: Part) -> list[Part]:
    """In "we go and look at the body", the walk is only half of it."""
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
