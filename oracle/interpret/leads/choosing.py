"""Which lead some words mean, if any. The network that cuts a line cannot see the scene."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from oracle.actions.handling import BY_ASKING
from oracle.actions.talk import UNASKED
from oracle.engine.action import Action
from oracle.engine.adventure import holds
from oracle.engine.clauses import TABLE_TALK
from oracle.engine.entities import Person, Place
from oracle.engine.story_state import Story
from oracle.interpret import (
    company,
    dealings,
    forms,
    goals,
    headings,
    looks,
    matching,
    people,
    referents,
    samples,
    speech,
    subjects,
    sums,
)
from oracle.interpret.leads import errands, signs, vetoes, weights
from oracle.interpret.leads import scene as leads_here
from oracle.interpret.leads.scene import Lead
from oracle.interpret.leads.thresholds import (
    CERTAIN,
    FAIRLY_SURE,
    GRAVE,
    POSSIBLE,
    SURE,
    VERY_SURE,
    WORTH_A_LOOK,
    WORTH_AN_ANSWER,
)
from oracle.interpret.samples import has_phrase
from oracle.interpret.scene import Doubt, Part, Scene
from oracle.world import plot, reach, ways
from oracle.world.describe import name_of

_ASKING_FOR = ("ask", "asks", "please", "borrow", "have", "may", "could")
_LABELLED = ("onward", "flee", "rest", "camp", "spare")
_COLOUR = ("write", "aside", "not", *TABLE_TALK, *_LABELLED)
_MANNER = (*_COLOUR, "attempt", "do", "use", "attack", "round", "give")
_PUT_TO_SOMEONE = ("accuse", "yesno", "open", "give", "pay")
_OF_MONEY = ("demand", "collect")


class Meant(NamedTuple):
    part: Part
    """All the words that go to make it."""
    action: Action
    rest: Sequence[Part]
    chance: float = 1

    @property
    def is_certain(self) -> bool:
        return self.chance >= CERTAIN

    @property
    def is_clear(self) -> bool:
        """It is so likely that words which name nothing here are only a figure of speech."""
        return self.chance >= (VERY_SURE if self.action.verb in ("take", "buy") else SURE)


def meant(
    scene: Scene,
    left: Sequence[Part],
    is_amiss: bool = False,
    could_stand: Callable[[Action], bool] | None = None,
) -> Meant | None:
    """The lead that the first part means, or is only the run-up to.

    `is_amiss` says that, taken literally, it names something that is not here. The leads are not
    weighed, which is slow, unless one of them `could_stand`.
    """
    story, first = scene.story, left[0]
    if scene.world.fight or not (plot.is_authored(story) and scene.world.up and first.text):
        return None
    who = first.who or scene.world.lead().name
    if goal := errands.goal_of(story, first):
        return Meant(
            first,
            Action("go", who, goal, guessed=True),
            [errands.on_arrival(story, first), *left[1:]],
        )
    if not left[1:] and first.kind != "look" and (goal := errands.only_a_place(story, first)):
        return Meant(first, replace(first, who=who).action("go", goal), ())
    if heading := headings.follow(story, replace(first, who=who)):
        return Meant(first, replace(heading, group=company.group_of(story, first)), left[1:])
    if first.kind in (*vetoes.GOING, "attempt", "do") and has_phrase(first.text, vetoes.PUT_OFF):
        return Meant(first, replace(first, who=who).action("refrain"), left[1:])
    if first.kind == "search" and _is_particular(story, looks.search(scene, first)):
        return None
    is_of_it = first.kind == "look" and first.joint and first.thing.casefold() == "it"
    if is_of_it and (held := referents.thing(story, "it", reach.carried(story))):
        return Meant(first, replace(first, who=who).action("look", held.id), left[1:])
    is_tailing = first.kind in (*vetoes.GOING, "attempt")
    is_tailing &= has_phrase(first.text, ("follow", "tail", "shadow"))
    is_tailing &= not referents.mentioned(first.text.partition("to ")[2], _next_door(story))
    if is_tailing and (quarry := referents.mentioned(first.text, reach.company(story))):
        return Meant(first, replace(first, who=who).action("attempt", quarry.id), left[1:])
    payer = first.kind not in ("give", "pay", "buy") and _listener(story, first)
    is_of_money = (
        payer and first.kind in vetoes.SAID and speech.is_after(story, first.text, *_OF_MONEY)
    )
    is_of_money = is_of_money and not referents.mentioned(first.text, reach.wares(story))
    if payer and is_of_money and (deal := dealings.read(scene, replace(first, who=who), payer)):
        return Meant(first, deal[0], left[1:])
    leads, line = leads_here.leads(story), joined(left)
    if could_stand and not any(could_stand(lead.action) for lead in leads):
        return None
    is_a_charge = first.kind in vetoes.SAID and people.is_a_charge(scene, first)
    together = [first, *takewhile(lambda part: _goes_with(first, part), left[1:])]

    @cache
    def chances(at: int) -> dict[Lead, float]:
        if trail := goals.where_they_ran(story, together[at].text):
            return {lead: float((lead.kind, lead.key) == ("go", trail)) for lead in leads}
        rows = signs.of(scene, together[at], line, leads)
        likelihoods = _by_the_named_topic(rows, list(weights.shipped().chances(rows)))
        weighed = zip(leads, rows, likelihoods, strict=True)
        return {
            lead: max(odds, VERY_SURE * _is_spelt_out(lead, row, odds))
            if odds >= POSSIBLE / 2
            and (lead.kind == "accuse" or not is_a_charge)
            and _is_borne_out(lead, row, odds)
            and vetoes.may_mean(story, together[at], lead, odds)
            else 0
            for lead, row, odds in weighed
        }

    for at in range(len(together)):
        if lead := _likely(story, chances(at)):
            break
    else:
        # A deed that is spread over its clauses may be sure only as a whole.
        whole = {each: sum(chances(n)[each] for n in range(len(together))) for each in leads}
        if not (lead := _likely(story, whole)):
            return None
        at = max(range(len(together)), key=lambda n: chances(n)[lead])
    if rival := _other_ending(story, together[at], lead, chances(at)):
        whole_line = replace(first, text=line, who=who)
        both = [
            (each.names[0], [_action_for(scene, each, first, whole_line)]) for each in (lead, rival)
        ]
        raise Doubt("That settles how this ends. Do you mean to", both)
    written = {key: thing.names for key, thing in story.plot.adventure.thing.items()}
    # "I drain my cup and go" has no cup in it, but a missing crowbar is worth being told of.
    is_a_flourish = is_amiss and not matching.mentioned(first.text, written, 0.85)
    run_up = range(is_a_flourish or (is_amiss and _is_only_a_remark(first)), at)
    if not all(_is_colour(story, together[n], lead, chances(n)[lead]) for n in run_up):
        return None
    end = at + 1
    while end < len(together) and _adds_nothing(together[end], lead, chances(end)[lead]):
        end += 1
    part = replace(first, text=joined(together[:end]), who=who)
    action = _action_for(scene, lead, together[at], part)
    rest = errands.left_to_do(story, part, action, left[end:])
    reading = next((each for each in leads if (each.kind, each.key) == ("read", lead.key)), None)
    if action.verb == "take" and reading and together[end:] and chances(end)[reading] >= SURE:
        look = replace(reading.action, who=who, quote=together[end].text)
        rest = [replace(together[end], actions=(look,)), *left[end + 1 :]]
    return Meant(part, action, rest, chances(at)[lead] if not at else 1)


def _other_ending(
    story: Story, part: Part, lead: Lead, chances: Mapping[Lead, float]
) -> Lead | None:
    """A choice between endings is often put in the same words, and cannot be left to a guess."""
    triggers, endings = story.plot.adventure.trigger, story.plot.adventure.ending.values()

    def ends_it(each: Lead) -> bool:
        given = {each.key, *triggers[each.key].gives} if each.kind == "trigger" else set()
        return bool(given) and any(holds(end.needs, given | plot.held(story)) for end in endings)

    verbs = " ".join(word for name in lead.names for word in matching.words_of(name)[:1])
    is_as_written = chances[lead] >= CERTAIN and matching.shared(part.text, verbs)
    if is_as_written or not ends_it(lead):
        return None
    # Words that speak of both deeds' subject fit either, whatever the network makes of them.
    own = " ".join(lead.names)
    rivals = (
        each
        for each, chance in chances.items()
        if each != lead and (chance >= POSSIBLE or all(matching.shared(n, own) for n in each.names))
    )
    return next(filter(ends_it, rivals), None)


def perhaps_meant(scene: Scene, part: Part) -> tuple[str, list[Action]] | None:
    """An author's deed that the words are like, though not enough to act on, and its wording."""
    story = scene.story
    leads = leads_here.leads(story) if plot.is_authored(story) and not scene.world.fight else []
    if not any(lead.kind == "trigger" for lead in leads):
        return None
    odds = weights.shipped().chances(signs.of(scene, part, part.text, leads))
    chance, lead = max(zip(odds, leads, strict=True), key=lambda pair: pair[0])
    is_near = lead.kind == "trigger" and WORTH_A_LOOK <= chance < SURE
    near = [lead] * (is_near and vetoes.may_mean(story, part, lead, chance))
    near += [each for each in leads if _has_its_verb(scene, part, each)]
    if not near or plot.loses(story, near[0].key):
        return None
    return near[0].names[0], [_action_for(scene, near[0], part, part)]


def _has_its_verb(scene: Scene, part: Part, lead: Lead) -> bool:
    """ "Wait for the tide" may be "wait for the ebb", if it is about nothing else here."""
    story = scene.story
    if lead.kind != "trigger" or not story.plot.adventure.trigger[lead.key].at:
        return False
    verb = forms.verb_of(scene.world, part.text)
    is_its_verb = any(wording.lower().split()[0] == verb for wording in lead.names)
    near = (*reach.in_reach(story), *reach.company(story))
    return is_its_verb and not referents.mentioned(part.text, near)


def _next_door(story: Story) -> list[Place]:
    return [story.the(way.to, Place) for way in ways.ways_from(story)]


def _is_only_a_remark(part: Part) -> bool:
    """A sentence with no doer, such as "Scene of the crime first", only leads up to the deed."""
    return part.text.endswith((".", "!", "?")) and not subjects.has_a_subject(part.text)


def _is_particular(story: Story, actions: Sequence[Action]) -> bool:
    """It is a search of a person, for something that is not here, or to keep what turns up."""
    search, *more = actions
    return bool(search.arguments or story.get(search.target, Person) or more)


def _listener(story: Story, part: Part) -> Person | None:
    return referents.mentioned(part.text, reach.company(story)) or referents.in_hand(story)


def _goes_with(first: Part, part: Part) -> bool:
    plain = part.guessed and part.when == "always" and part.who == first.who
    return plain and "then" not in part.joint and "after" not in part.joint


def _by_the_named_topic(rows: Sequence[signs.Signs], odds: list[float]) -> list[float]:
    """Between two likely questions, the one whose topic is named outright has the odds of both."""
    asks = [n for n, row in enumerate(rows) if row.get("is ask")]
    if len(asks) > 1:
        first, second, *_ = sorted(asks, key=odds.__getitem__, reverse=True)
        is_close = odds[second] >= odds[first] / 2
        if is_close and rows[first]["bearing"] < 0.9 and rows[second]["bearing"] >= 0.99:
            odds[first], odds[second] = 0, odds[first] + odds[second]
    return odds


def _is_spelt_out(lead: Lead, row: signs.Signs, odds: float) -> bool:
    """The words are little but the author's verb and noun, or their like, or a place's name."""
    if lead.kind == "trigger":
        is_alike = min(row["opens with its verb"], row["its noun"]) >= 0.8
        return odds >= 0.15 and is_alike and not (row["hedged"] or row["foreign words"])
    return lead.kind == "go" and odds >= 0.3 and row["named"] >= 0.9 and not row["foreign words"]


def _is_borne_out(lead: Lead, row: signs.Signs, odds: float) -> bool:
    """A lead with which the words have nothing in common must be much the likeliest."""
    if lead.kind == "ask":
        spoken = sum(
            row.get(f"reads as {kind}", 0) ** 2 for kind in (*vetoes.SAID, *_PUT_TO_SOMEONE)
        )
        if spoken < 0.2 and not (row["question in the line"] or row["quoted in the line"]):
            return False
        is_near = row["nearest name"] >= 0.3 or row["words of the result"] >= 0.2
        return is_near or bool(row["any topic"]) or odds >= WORTH_AN_ANSWER
    if lead.kind == "buy" and row["has an object"]:
        return max(row["nearest name"], row["object is like it"]) >= 0.3
    if lead.kind == "go" and odds < VERY_SURE:
        is_unnamed = row["object is foreign"] and row["nearest name"] < matching.KIN
        is_a_walk = row["reads as go"] > 0.3 or row["named"] >= 0.9 or odds >= FAIRLY_SURE
        return is_a_walk and bool(not is_unnamed or row["onward"] or row["back"])
    return True


def _likely(story: Story, chances: dict[Lead, float]) -> Lead | None:
    if not (lead := max(chances, key=chances.__getitem__, default=None)):
        return None
    trigger = story.plot.adventure.trigger[lead.key] if lead.kind == "trigger" else None
    grave = lead.kind == "accuse" or (trigger and (trigger.removes or plot.loses(story, lead.key)))
    least = GRAVE if grave else WORTH_A_LOOK if lead.kind in ("look", "read") else SURE
    return lead if chances[lead] >= least else None


def _is_colour(story: Story, part: Part, lead: Lead, chance: float) -> bool:
    """ "Deep breath, and in I go" is one deed, as is "I brace my foot and pull the spike"."""
    if part.kind in _LABELLED:
        return False
    if chance >= WORTH_A_LOOK:
        return True
    if part.kind in vetoes.SAID:
        is_heard = part.whom and referents.person(story, part.whom) in reach.audience(story)
        return chance >= POSSIBLE or not is_heard
    if part.kind in ("yesno", "open"):
        return lead.kind in ("look", "read", "search")
    if part.kind in vetoes.GOING and lead.kind == "go":
        to = part.thing or part.whom
        return not to or goals.goal_of(story, to, part.text) in (None, lead.key)
    is_manner = part.kind in _MANNER or bool(part.rivals)
    way = ways.way_to(story, lead.key) if lead.kind == "go" else None
    gets_past = way and way.needs and matching.shared(part.text, way.text)
    if is_manner and (gets_past or _has_no_doer(story, part.text)):
        return True
    return part.kind in _COLOUR or (is_manner and (lead.kind == "trigger" or chance >= POSSIBLE))


def _has_no_doer(story: Story, text: str) -> bool:
    """ "Key in the lock" and "Stooping low" only say how. "Bar the door" is a deed."""
    first, *rest = samples.plain(text).split() or [""]
    has_a_subject = text.lower().startswith(("i ", "i'", "i’", "we ", "we'", "we’"))
    is_an_order = not first.endswith("ing") and rest[:1] in (["the"], ["my"], ["it"], ["a"], ["an"])
    return text[:1].isupper() and not (
        has_a_subject or is_an_order or company.subjects(story, text)
    )


def _adds_nothing(part: Part, lead: Lead, chance: float) -> bool:
    """It is the rest of the same deed, or of the same speech."""
    is_manner = part.kind in _MANNER or bool(part.rivals)
    spoken = part.kind in (*vetoes.SAID, "yesno", "open") and lead.kind in (
        "ask",
        "accuse",
        "buy",
        "get",
    )
    if lead.kind == "go" and part.kind not in _COLOUR:
        # A deed after a walk often names the place too, and must not be lost in the walk.
        return (part.kind in vetoes.GOING or (is_manner and not part.joint)) and chance >= VERY_SURE
    return chance >= POSSIBLE and (spoken or is_manner)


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
        action = people.to_them(scene, said, story.the(lead.person, Person), lead.key)
        is_answered = action.arguments or vetoes.names_its_subject(story, part, lead)
        return action if is_answered else replace(action, arguments=UNASKED)
    if lead.kind == "accuse":
        return people.accuse(scene, replace(part, whom=""), lead.key)[0]
    action = replace(lead.action, who=part.who, quote=part.text, guessed=True)
    if lead.kind == "go":
        label = f"going to {name_of(story.entities[lead.key])}"
        return replace(action, group=company.group_of(story, part), label=label)
    if lead.kind == "look":
        topics = story.plot.adventure.clue[lead.key].about[:1]
        shown = next((thing for thing in leads_here.features(story) if thing.name in topics), None)
        return replace(action, target=shown.id if shown else "")
    if lead.kind in ("take", "get", "buy"):
        is_stealthy = re.search(
            r"\b(?:steal|pickpocket|snatch|swipe|filch|nick|palm|pinch|lift)"
            r"|\b(?:slip|sneak|tuck|stuff)s? .* (?:into|under|up) (?:my|his|her) "
            r"|\b(?:unseen|without paying|pockets? .* (?:while|when)\b)",
            part.text,
            re.I,
        )
        is_asked = lead.kind == "get" and has_phrase(part.text, _ASKING_FOR)
        count = 0 if sums.money_in(story, read_as.thing) else referents.counted(read_as.thing)[1]
        return (
            replace(action, verb="take", manner="by stealth")
            if is_stealthy
            else replace(action, count=count, manner=BY_ASKING if is_asked else "")
        )
    return action
