"""Which lead some words mean, if any. The network that cuts a line cannot see the scene."""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from oracle.engine.action import Action
from oracle.engine.adventure import Entry
from oracle.engine.clauses import TABLE_TALK
from oracle.engine.entities import Person
from oracle.engine.story_state import Story
from oracle.interpret import headings, matching, people, referents, routes
from oracle.interpret.leads import errands, signs, weights
from oracle.interpret.leads import scene as leads_here
from oracle.interpret.leads.scene import Lead
from oracle.interpret.scene import Part, Scene
from oracle.world import plot, reach, ways
from oracle.world.describe import name_of

_POSSIBLE, _SURE, _VERY_SURE = 0.05, 0.35, 0.7
_NOT_IN_EARNEST = re.compile(r"\b(?:pretend\w*|later|maybe|should|yet|for now)\b", re.IGNORECASE)
_LABELLED = ("onward", "flee", "rest", "camp", "spare")
_COLOUR = ("write", "aside", "not", *TABLE_TALK, *_LABELLED)
_MANNER = (*_COLOUR, "attempt", "do", "use", "attack", "round", "give")
_SAID = ("say", "press", "show")
_GOING = ("go", "travel")


class Meant(NamedTuple):
    part: Part
    """All the words that go to make it."""
    action: Action
    rest: Sequence[Part]


def meant(scene: Scene, left: Sequence[Part]) -> Meant | None:
    """The lead that the first part means, or is only the run-up to."""
    story, first = scene.story, left[0]
    if scene.world.fight or not (plot.is_authored(story) and scene.world.up and first.text):
        return None
    who = first.who or scene.world.lead().name
    if goal := errands.goal_of(story, first):
        return Meant(first, Action("go", who, goal, guessed=True), left)
    if heading := headings.follow(story, replace(first, who=who)):
        return Meant(first, replace(heading, group=routes.group_of(story, first)), left[1:])
    leads, line = leads_here.leads(story), joined(left)
    together = [first, *takewhile(lambda part: _goes_with(first, part), left[1:])]

    @cache
    def chances(at: int) -> dict[Lead, float]:
        if trail := routes.where_they_ran(story, together[at].text):
            return {lead: float((lead.kind, lead.key) == ("go", trail)) for lead in leads}
        rows = signs.of(scene, together[at], line, leads)
        weighed = zip(leads, weights.shipped().chances(rows), strict=True)
        return {lead: odds * _may_mean(story, together[at], lead) for lead, odds in weighed}

    for at in range(len(together)):
        if lead := _likely(story, chances(at)):
            break
    else:
        # A deed that is spread over its clauses may be sure only as a whole.
        whole = {each: sum(chances(n)[each] for n in range(len(together))) for each in leads}
        if not (lead := _likely(story, whole)):
            return None
        at = max(range(len(together)), key=lambda n: chances(n)[lead])
    if not all(_is_colour(together[n], lead, chances(n)[lead]) for n in range(at)):
        return None
    end = at + 1
    while end < len(together) and _adds_nothing(together[end], lead, chances(end)[lead]):
        end += 1
    part = replace(first, text=joined(together[:end]), who=who)
    return Meant(part, _action_for(scene, lead, together[at], part), left[end:])


def _goes_with(first: Part, part: Part) -> bool:
    plain = part.guessed and part.when == "always" and part.who == first.who
    return plain and "then" not in part.joint and "after" not in part.joint


def _may_mean(story: Story, part: Part, lead: Lead) -> bool:
    """False where the words rule the lead out, however like it they are."""
    adventure = story.plot.adventure
    if lead.kind == "go":
        ordered = part.kind in _SAID and referents.person(story, part.whom)
        arrived = part.kind in _GOING and _heads_here(story, part.text, lead)
        elsewhere = _names_another(part.text, lead, adventure.place, but=(story.here,))
        way, direction = ways.way_to(story, lead.key), routes.direction_in(part.text)
        is_backwards = way and direction and headings.of(story, way) == ways.OPPOSITE.get(direction)
        is_named = any(
            matching.mention(part.text, name) >= 0.9 for name in story.entities[lead.key].names
        )
        return not (ordered or arrived or elsewhere or (is_backwards and not is_named))
    if lead.kind == "trigger":
        return not _NOT_IN_EARNEST.search(part.text) or any(map(_NOT_IN_EARNEST.search, lead.names))
    if lead.kind in ("take", "get", "buy"):
        carried = {thing.origin for thing in reach.carried(story)}
        return not _names_another(part.text, lead, adventure.thing, but=carried)
    if lead.kind == "ask":
        named = people.addressed(story, part.text)
        is_to_the_last = not named and story.listener and re.search(r"\byour?\b", part.text, re.I)
        listener = referents.person(story, named) if named else None
        if (listener and listener.id != lead.person) or (
            is_to_the_last and story.listener != lead.person
        ):
            return False
        if part.kind == "accuse" and "ask" not in part.text.lower():
            others = (person for person in referents.cast(story) if person.id != lead.person)
            return not referents.mentioned(part.text, others)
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


def _likely(story: Story, chances: dict[Lead, float]) -> Lead | None:
    if not (lead := max(chances, key=chances.__getitem__, default=None)):
        return None
    grave = lead.kind == "accuse" or (lead.kind == "trigger" and plot.loses(story, lead.key))
    return lead if chances[lead] >= (_VERY_SURE if grave else _SURE) else None


def _is_colour(part: Part, lead: Lead, chance: float) -> bool:
    """ "Deep breath, and in I go" is one deed, as is "I brace my foot and pull the spike"."""
    if part.kind in _LABELLED:
        return False
    if part.kind in _SAID:
        return chance >= _POSSIBLE if part.whom else True
    if part.kind in _GOING and lead.kind == "go":
        return not (part.thing or part.whom)
    is_manner = part.kind in _MANNER or bool(part.rivals)
    return part.kind in _COLOUR or (is_manner and (lead.kind == "trigger" or chance >= _POSSIBLE))


def _adds_nothing(part: Part, lead: Lead, chance: float) -> bool:
    """It is the rest of the same deed, or of the same speech."""
    is_manner = part.kind in _MANNER or bool(part.rivals)
    spoken = part.kind in (*_SAID, "yesno", "open") and lead.kind in ("ask", "accuse", "buy", "get")
    if lead.kind == "go" and part.kind not in _COLOUR:
        # A deed after a walk often names the place too, and must not be lost in the walk.
        return (part.kind in _GOING or (is_manner and not part.joint)) and chance >= _VERY_SURE
    return chance >= _POSSIBLE and (spoken or is_manner)


def joined(run: Sequence[Part]) -> str:
    text = run[0].text
    for part in run[1:]:
        gap = " " if part.joint or text.endswith((*".!?", '"', "”")) else ", "
        text += f"{gap}{part.joint}{part.text}"
    return text


def _action_for(scene: Scene, lead: Lead, read_as: Part, part: Part) -> Action:
    story = scene.story
    if lead.kind == "ask":
        is_held_back = story.plot.adventure.clue[lead.key].roll
        kind = "press" if is_held_back and signs.presses(scene, part.text) else "say"
        said = replace(
            part,
            kind=read_as.kind if read_as.kind in ("press", "show") else kind,
            things=read_as.things,
        )
        said = (
            replace(said, kind="press")
            if kind == "press"
            and said.kind == "show"
            and not referents.thing(story, said.thing, reach.in_reach(story))
            else said
        )
        return people.to_them(scene, said, story.the(lead.person, Person), lead.key)
    if lead.kind == "accuse":
        return people.accuse(scene, replace(part, whom=""), lead.key)[0]
    action = replace(lead.action, who=part.who, quote=part.text, guessed=True)
    if lead.kind == "go":
        label = f"going to {name_of(story.entities[lead.key])}"
        return replace(action, group=routes.group_of(story, part), label=label)
    if lead.kind == "look":
        topics = story.plot.adventure.clue[lead.key].about[:1]
        shown = next((thing for thing in leads_here.features(story) if thing.name in topics), None)
        return replace(action, target=shown.id if shown else "")
    if lead.kind in ("take", "get", "buy"):
        is_stealthy = re.search(
            r"\b(?:steal|pickpocket|snatch|swipe|filch|nick|palm|pinch|lift)", part.text, re.I
        )
        count = referents.counted(read_as.thing)[1]
        return (
            replace(action, verb="take", manner="by stealth")
            if is_stealthy
            else replace(action, count=count)
        )
    return action
