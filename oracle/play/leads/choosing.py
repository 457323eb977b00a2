"""Turning a step into the lead that its words mean. The reader of lines cannot see the scene."""

import re
from collections.abc import Container, Mapping, Sequence
from functools import cache
from itertools import takewhile

from oracle.engine import steps
from oracle.engine.adventure import Entry
from oracle.engine.steps import Step
from oracle.engine.story_state import Story
from oracle.engine.world import AnyWorld
from oracle.interpret import matching
from oracle.play.leads import scene, signs, weights
from oracle.play.leads.scene import Lead
from oracle.play.world import destinations, grounding, whom
from oracle.story.adventure import state

_POSSIBLE, _SURE, _VERY_SURE = 0.05, 0.35, 0.7
_NOT_IN_EARNEST = re.compile(r"\b(?:pretend\w*|later|maybe|should|yet|for now)\b", re.IGNORECASE)
_COLOUR = (steps.Write, steps.Aside, steps.Refrain, steps.Slash)
_MANNER = (*_COLOUR, steps.Attempt, steps.Do, steps.Use, steps.Attack, steps.Give, steps.Unsure)


def reread(world: AnyWorld, plan: Sequence[Step]) -> list[Step]:
    """The plan, with its first step as the lead that it means, or is only the run-up to."""
    story, first = world.story, plan[0]
    if world.fight or not (story.questing and world.up and first.guessed and first.text):
        return list(plan)
    if len(grounding.errand(story, first)) > 1:
        return list(plan)
    leads, line = scene.leads(story), joined(plan)
    together = [first, *takewhile(lambda step: _goes_with(first, step), plan[1:])]

    @cache
    def chances(at: int) -> dict[Lead, float]:
        if trail := destinations.where_they_ran(story, together[at].text):
            return {lead: float((lead.kind, lead.key) == ("go", trail)) for lead in leads}
        rows = signs.of(world, together[at], line, leads)
        weighed = zip(leads, weights.shipped().chances(rows), strict=True)
        return {lead: odds * _may_mean(story, together[at], lead) for lead, odds in weighed}

    for at in range(len(together)):
        if lead := _meant(story, chances(at)):
            break
    else:
        # A deed that is spread over its clauses may be sure only as a whole.
        whole = {each: sum(chances(n)[each] for n in range(len(together))) for each in leads}
        if not (lead := _meant(story, whole)):
            return list(plan)
        at = max(range(len(together)), key=lambda n: chances(n)[lead])
    if not all(_is_colour(together[n], lead, chances(n)[lead]) for n in range(at)):
        return list(plan)
    end = at + 1
    while end < len(together) and _adds_nothing(together[end], lead, chances(end)[lead]):
        end += 1
    made = _step_for(world, lead, together[at], joined(together[:end]))
    kept = first.model_dump(include={"who", "when", "condition", "apart", "guessed"})
    return [made.model_copy(update=kept | {"lead": lead.key}), *plan[end:]]


def _goes_with(first: Step, step: Step) -> bool:
    plain = step.guessed and step.when == "always" and step.who == first.who
    return plain and "then" not in step.joint and "after" not in step.joint


def _may_mean(story: Story, step: Step, lead: Lead) -> bool:
    """False where the words rule the lead out, however like it they are."""
    adventure = state.quest_of(story).adventure
    if lead.kind == "go":
        ordered = isinstance(step, steps.Say) and whom.known(story, step.to)
        arrived = isinstance(step, steps.Go) and _heads_here(story, step.text, lead)
        elsewhere = _names_another(step.text, lead, adventure.place, but=(story.here,))
        return not (ordered or arrived or elsewhere)
    if lead.kind == "trigger":
        return not _NOT_IN_EARNEST.search(step.text) or any(map(_NOT_IN_EARNEST.search, lead.names))
    if lead.kind in ("take", "get", "buy"):
        return not _names_another(step.text, lead, adventure.thing, but=story.carried)
    if isinstance(step, steps.Accuse) and lead.kind == "ask" and "ask" not in step.text.lower():
        cast = adventure.person.values()
        others = {role.name: role.names for role in cast if role.name != lead.person}
        return not matching.mentioned(step.text, others, 0.85)
    return True


def _names_another(
    text: str, lead: Lead, entries: Mapping[str, Entry], but: Container[str]
) -> bool:
    """A barred room or a missing thing is no lead, and no other may stand in for it."""
    others = {k: (entry.name,) for k, entry in entries.items() if k != lead.key and k not in but}
    return matching.mentioned(text, {lead.key: lead.names} | others, 0.95) in others


def _heads_here(story: Story, text: str, lead: Lead) -> bool:
    to = text.rpartition("to ")[2] if "to " in text else ""
    return matching.named(to, {lead.key: lead.names, "here": (story.spot.name,)}, 0.95) == "here"


def _meant(story: Story, chances: dict[Lead, float]) -> Lead | None:
    if not (lead := max(chances, key=chances.__getitem__, default=None)):
        return None
    grave = lead.kind == "accuse" or (lead.kind == "trigger" and state.loses(story, lead.key))
    return lead if chances[lead] >= (_VERY_SURE if grave else _SURE) else None


def _is_colour(step: Step, lead: Lead, chance: float) -> bool:
    """ "Deep breath, and in I go" is one deed, as is "I brace my foot and pull the spike"."""
    if isinstance(step, steps.Slash) and step.label:
        return False
    if isinstance(step, steps.Say):
        return chance >= _POSSIBLE if step.to else True
    if isinstance(step, steps.Go) and lead.kind == "go":
        return not step.to
    manner = isinstance(step, _MANNER) and (lead.kind == "trigger" or chance >= _POSSIBLE)
    return manner or isinstance(step, _COLOUR)


def _adds_nothing(step: Step, lead: Lead, chance: float) -> bool:
    """It is the rest of the same deed, or of the same speech."""
    spoken = isinstance(step, steps.Say | steps.Ask) and lead.kind in (
        "ask",
        "accuse",
        "buy",
        "get",
    )
    if lead.kind == "go" and not isinstance(step, _COLOUR):
        # A deed after a walk often names the place too, and must not be lost in the walk.
        again = isinstance(step, steps.Go) or (isinstance(step, _MANNER) and not step.joint)
        return again and chance >= _VERY_SURE
    return chance >= _POSSIBLE and (spoken or isinstance(step, _MANNER))


def joined(run: Sequence[Step]) -> str:
    text = run[0].text
    for step in run[1:]:
        gap = " " if step.joint or text.endswith((*".!?", '"', "”")) else ", "
        text += f"{gap}{step.joint}{step.text}"
    return text


def _step_for(world: AnyWorld, lead: Lead, read_as: Step, text: str) -> Step:
    story = world.story
    name = lead.names[0] if lead.names else ""
    if lead.kind == "ask":
        said = read_as if isinstance(read_as, steps.Say) else steps.Say()
        held_back = state.quest_of(story).adventure.clue[lead.key].roll
        pressing = said.pressing or (bool(held_back) and signs.presses(world, text))
        return said.model_copy(update={"text": text, "to": lead.person, "pressing": pressing})
    several = isinstance(read_as, steps.Handle) and signs.names_several(story, read_as)
    things = read_as.things if several and isinstance(read_as, steps.Handle) else (name,)
    made: dict[str, Step] = {
        "go": steps.Go(to=lead.key),
        "take": steps.Take(things=things),
        "get": steps.Take(things=things),
        "buy": steps.Buy(things=things),
        "read": steps.Look(at=name),
        "look": steps.Look(at=name),
        "search": steps.Search(),
        "trigger": steps.Attempt(),
        "accuse": steps.Accuse(whom=name),
    }
    return made[lead.kind].model_copy(update={"text": text})
