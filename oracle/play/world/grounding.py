"""A second look at a step in an adventure, where the scene says more than the words alone did."""

import re

from oracle.engine import steps
from oracle.engine.steps import Step
from oracle.engine.story_state import Story
from oracle.interpret import matching
from oracle.play.world import asking, looking, whom
from oracle.play.world.destinations import BACK, goal_of, is_here
from oracle.story import places

_WALKING = re.compile(
    r"\b(?:(?:go|head|walk|step|duck|pop|return|squeeze|wander|ride|climb|get|slide|descend"
    r"|chase|follow|run)s? "
    r"(?:\w+ ){0,3}?(?:(?:in|on)?to|where|up|down|on)|^(?:back|over|off|up|down) (?:in|on)?to) "
    r"(?!look|see|get|find|check|hide|listen|watch)",
    re.IGNORECASE,
)
_SEEKING = re.compile(r"^(?:(?:i|we|let['’]?s) )?(?:go|find|visit|look for|see)\b", re.IGNORECASE)
_HANDLING = re.compile(r"(?:(?:i|we) )?(?:open|unfold|unwrap|unroll) (?:the|it|an?)\b", re.I)
_TAKING = re.compile(r"\b(?:take|grab|pocket|get|collect|carry|keep|pick)", re.IGNORECASE)
_TO_THE_GM = re.compile(r"^\W*\(|\b(?:ooc|gm|dm|game|rules?|dice|oracle)\b", re.IGNORECASE)
_LISTS = ("recap", "clues", "status", "hint", "help", "map", "inventory")


def meant(story: Story, step: Step) -> tuple[Step, ...]:
    """The steps to play in its place, if any."""
    if not story.questing:
        return ()
    return _speech(story, step) or _walk(story, step) or errand(story, step) or _deed(story, step)


def _speech(story: Story, step: Step) -> tuple[Step, ...]:
    """In company, "what happened last night?" is no call for a recap."""
    words = step.model_dump(include={"who", "text", "guessed"})
    if isinstance(step, steps.Slash) and step.name == "spare" and step.text.endswith("?"):
        return (steps.Ask(open=True, **words),)
    if (
        isinstance(step, steps.Say)
        and not whom.known(story, step.to)
        and looking.feature_named(story, step.to)
    ):
        return (steps.Look(at=step.to, **words),)
    if (
        isinstance(step, steps.Slash)
        and step.name == "again"
        and len(matching.words_of(step.text)) > 2
    ):
        return (steps.Attempt(**words),)
    if isinstance(step, steps.Say) and _HANDLING.match(step.text):
        return (steps.Do(**words),)
    if isinstance(step, steps.Slash) and step.name in _LISTS:
        if said := story.listener and asking.put_to_someone(story, step):
            return (said,)
        seen = {} if step.name == "inventory" else looking.in_sight(story)
        thing = matching.mentioned(step.text, seen, 0.9)
        return (steps.Look(at=story.things[thing].name, **words),) if thing else ()
    if not (isinstance(step, steps.Write | steps.Aside) and story.company):
        return ()
    names = {person: whom.names_of(person) for person in story.company}
    called = (
        matching.mentioned(step.text.partition(",")[0], names, 0.85) if "," in step.text else None
    )
    aloud = isinstance(step, steps.Aside) or re.search(r"\byour?\b", step.text, re.IGNORECASE)
    if (called or aloud) and not _TO_THE_GM.search(step.text):
        return (steps.Say(to=called.name if called else "", **words),)
    answered = asking.put_to_someone(story, step) if story.listener else None
    return (answered,) if answered else ()


def _walk(story: Story, step: Step) -> tuple[Step, ...]:
    """A deed or a look that goes somewhere. If the way is barred, the deed is tried on the bar."""
    walking = _WALKING.search(step.text)
    if not (
        walking
        and isinstance(step, steps.Attempt | steps.Do | steps.Look | steps.Search | steps.Use)
    ):
        return ()
    going = steps.Go(who=step.who, text=step.text, to=step.text[walking.end() :], guessed=True)
    named = matching.mentioned(going.to, {k: (p.name,) for k, p in story.places.items()}, 1)
    if not named and is_here(story, going.to) and not BACK.search(step.text):
        return ()
    goal = goal_of(
        story, going.model_copy(update={"to": story.places[named].name}) if named else going
    )
    if not goal or goal == story.here:
        return ()
    if places.route(story, goal):
        return (going.model_copy(update={"to": goal}),)
    before = (places.route(story, goal, barred_too=True) or [])[-2:-1]
    if before and places.route(story, before[0]):
        return steps.Go(who=step.who, to=before[0]), steps.Attempt(who=step.who, text=step.text)
    return ()


def errand(story: Story, step: Step) -> tuple[Step, ...]:
    """ "Go ask Wystan" and "search the dormitory" begin with a walk."""
    assert story.questing
    mapped, cast = places.on_the_map(story), story.questing.adventure.person
    ways = {key: story.places[key].names for key in mapped if key != story.here}
    where = step.where if isinstance(step, steps.Search) else ""
    goal = matching.named(where, ways, 0.95) if where and not is_here(story, where) else None
    if goal and places.route(story, goal):
        return steps.Go(who=step.who, to=goal), step.model_copy(update={"guessed": False})
    if not (
        _SEEKING.search(step.text)
        and isinstance(step, steps.Say | steps.Search | steps.Look | steps.Go)
    ):
        return ()
    typed = step.to if isinstance(step, steps.Say) else step.text
    role = matching.mentioned(typed, {key: person.names for key, person in cast.items()}, 0.85)
    goal = cast[role].at if role else ""
    if (
        goal not in ways
        or (isinstance(step, steps.Go) and step.to)
        or not places.route(story, goal)
    ):
        return ()
    if isinstance(step, steps.Say):
        return steps.Go(who=step.who, to=goal), step.model_copy(update={"guessed": False})
    return (steps.Go(who=step.who, text=step.text, to=goal),)


def _deed(story: Story, step: Step) -> tuple[Step, ...]:
    words = step.model_dump(include={"who", "text", "guessed"})
    if isinstance(step, steps.Drop) and re.search(r"\b(?:alone|be|where it is)\b", step.text):
        return (steps.Refrain(**words),)
    if isinstance(step, steps.Attempt) and "pretend" in step.text and not story.company:
        return (steps.Do(**words),)
    if not isinstance(step, steps.Take):
        return ()
    wares = {key: thing.names for key, thing in places.for_sale(story).items()}
    if re.search(r"['’]ll (?:take|have)\b", step.text) and matching.mentioned(
        step.text, wares, 0.85
    ):
        return (steps.Buy(things=step.things, **words),)
    fixed = any(looking.feature_named(story, typed) for typed in step.things)
    loose = any(matching.named(typed, looking.in_sight(story)) for typed in step.things)
    return (
        (steps.Attempt(**words),) if fixed and not loose and not _TAKING.search(step.text) else ()
    )
