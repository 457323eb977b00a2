"""Which lead some words mean, if any. The network that cuts a line cannot see the scene."""

import re
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from oracle.actions import fittings
from oracle.actions.handling import BY_ASKING
from oracle.engine.action import Action
from oracle.engine.adventure import Entry
from oracle.engine.clauses import TABLE_TALK
from oracle.engine.entities import Person, Place
from oracle.engine.names import is_proper
from oracle.engine.story_state import Story
from oracle.interpret import (
    company,
    dealings,
    forms,
    gist,
    grammar,
    headings,
    looks,
    matching,
    people,
    referents,
    routes,
    samples,
    speech,
    subjects,
    sums,
    topics,
)
from oracle.interpret.cues import has_cue
from oracle.interpret.leads import errands, signs, weights
from oracle.interpret.leads import scene as leads_here
from oracle.interpret.leads.scene import Lead
from oracle.interpret.samples import has_phrase
from oracle.interpret.scene import Part, Scene
from oracle.world import plot, reach, ways
from oracle.world.describe import name_of, words_in

_POSSIBLE, _SURE, _VERY_SURE = 0.05, 0.35, 0.7
_FAIRLY_SURE, _WORTH_A_LOOK = 0.5, 0.2
_WORTH_AN_ANSWER, _GRAVE, _CERTAIN = 0.42, 0.6, 0.85
_PUT_OFF = (
    "later", "eventually", "in a minute", "in a moment", "in a bit", "can wait", "hold off",
    "not yet", "just yet",
)  # fmt: skip
_NOT_IN_EARNEST = (*_PUT_OFF, "pretend", "pretending", "maybe", "should", "yet", "for now")
_ABOUT = ("around", "about")
_ASKING_FOR = ("ask", "asks", "please", "borrow", "have", "may", "could")
_IDLE = frozenset(
    "pat stroke lick taste rattle tap admire sketch salute hug polish sit doze rest ignore "  # noqa: SIM905
    "remember wonder suppose bet looks seems juggle spit".split()
)
"""Deeds that do nothing to a thing, and so are no other word for what an author has written."""
_LOOKING = frozenset(
    "look looks examine examines study studies inspect inspects peer peers glance glances".split()  # noqa: SIM905
)
_NO_SEARCH = frozenset(
    "smash bash batter shatter burn squeeze wriggle swim jump leap".split()  # noqa: SIM905
)
"""Deeds that break a thing or get past it, and turn nothing up."""
_LABELLED = ("onward", "flee", "rest", "camp", "spare")
_COLOUR = ("write", "aside", "not", *TABLE_TALK, *_LABELLED)
_MANNER = (*_COLOUR, "attempt", "do", "use", "attack", "round", "give")
_SAID = ("say", "press", "show")
_PUT_TO_SOMEONE = ("accuse", "yesno", "open", "give", "pay")
_ALOUD = ("shout", "announce", "declare", "yell", "say", "tell")
_OF_MONEY = ("demand", "collect")
_NOT_ASKING = ("request", "offer", "come", "work", "news", "claim", "promise", "accept", "insult")
_GOING = ("go", "travel")
_OF_US = ("i", "we", "me", "us", "you")


class Meant(NamedTuple):
    part: Part
    """All the words that go to make it."""
    action: Action
    rest: Sequence[Part]
    chance: float = 1

    @property
    def is_certain(self) -> bool:
        return self.chance >= _CERTAIN

    @property
    def is_clear(self) -> bool:
        """It is so likely that words which name nothing here are only a figure of speech."""
        return self.chance >= (_VERY_SURE if self.action.verb in ("take", "buy") else _SURE)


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
    if first.kind in (*_GOING, "attempt", "do") and has_phrase(first.text, _PUT_OFF):
        return Meant(first, replace(first, who=who).action("refrain"), left[1:])
    if first.kind == "search" and _is_particular(story, looks.search(scene, first)):
        return None
    is_of_it = first.kind == "look" and first.joint and first.thing.casefold() == "it"
    if is_of_it and (held := referents.thing(story, "it", reach.carried(story))):
        return Meant(first, replace(first, who=who).action("look", held.id), left[1:])
    is_tailing = first.kind in _GOING and has_phrase(first.text, ("follow", "tail", "shadow"))
    is_tailing &= not referents.mentioned(first.text.partition("to ")[2], _next_door(story))
    if is_tailing and (quarry := referents.mentioned(first.text, reach.company(story))):
        return Meant(first, replace(first, who=who).action("attempt", quarry.id), left[1:])
    payer = first.kind not in ("give", "pay", "buy") and _listener(story, first)
    is_of_money = payer and first.kind in _SAID and speech.is_after(story, first.text, *_OF_MONEY)
    is_of_money = is_of_money and not referents.mentioned(first.text, reach.wares(story))
    if payer and is_of_money and (deal := dealings.read(scene, replace(first, who=who), payer)):
        return Meant(first, deal[0], left[1:])
    leads, line = leads_here.leads(story), joined(left)
    if could_stand and not any(could_stand(lead.action) for lead in leads):
        return None
    is_a_charge = first.kind in _SAID and people.is_a_charge(scene, first)
    together = [first, *takewhile(lambda part: _goes_with(first, part), left[1:])]

    @cache
    def chances(at: int) -> dict[Lead, float]:
        if trail := routes.where_they_ran(story, together[at].text):
            return {lead: float((lead.kind, lead.key) == ("go", trail)) for lead in leads}
        rows = signs.of(scene, together[at], line, leads)
        weighed = zip(leads, rows, weights.shipped().chances(rows), strict=True)
        return {
            lead: max(odds, _VERY_SURE * _is_spelt_out(lead, row, odds))
            if odds >= _POSSIBLE / 2
            and (lead.kind == "accuse" or not is_a_charge)
            and _is_borne_out(lead, row, odds)
            and _may_mean(story, together[at], lead, odds)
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
    if action.verb == "take" and reading and together[end:] and chances(end)[reading] >= _SURE:
        look = replace(reading.action, who=who, quote=together[end].text)
        rest = [replace(together[end], actions=(look,)), *left[end + 1 :]]
    return Meant(part, action, rest, chances(at)[lead] if not at else 1)


def perhaps_meant(scene: Scene, part: Part) -> tuple[str, list[Action]] | None:
    """An author's deed that the words are like, though not enough to act on, and its wording."""
    story = scene.story
    leads = leads_here.leads(story) if plot.is_authored(story) and not scene.world.fight else []
    if not any(lead.kind == "trigger" for lead in leads):
        return None
    odds = weights.shipped().chances(signs.of(scene, part, part.text, leads))
    chance, lead = max(zip(odds, leads, strict=True), key=lambda pair: pair[0])
    is_near = lead.kind == "trigger" and _WORTH_A_LOOK <= chance < _SURE
    near = [lead] * (is_near and _may_mean(story, part, lead, chance))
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


def _is_spelt_out(lead: Lead, row: signs.Signs, odds: float) -> bool:
    """The words are little but the author's verb and noun, or their like, or a place's name."""
    if lead.kind == "trigger":
        is_alike = min(row["opens with its verb"], row["its noun"]) >= 0.8
        return odds >= 0.15 and is_alike and not (row["hedged"] or row["foreign words"])
    return lead.kind == "go" and odds >= 0.3 and row["named"] >= 0.9 and not row["foreign words"]


def _is_borne_out(lead: Lead, row: signs.Signs, odds: float) -> bool:
    """A lead with which the words have nothing in common must be much the likeliest."""
    if lead.kind == "ask":
        spoken = sum(row.get(f"reads as {kind}", 0) ** 2 for kind in (*_SAID, *_PUT_TO_SOMEONE))
        if spoken < 0.2 and not (row["question in the line"] or row["quoted in the line"]):
            return False
        is_near = row["nearest name"] >= 0.3 or row["words of the result"] >= 0.2
        return is_near or bool(row["any topic"]) or odds >= _WORTH_AN_ANSWER
    if lead.kind == "buy" and row["has an object"]:
        return max(row["nearest name"], row["object is like it"]) >= 0.3
    if lead.kind == "go" and odds < _VERY_SURE:
        is_unnamed = row["object is foreign"] and row["nearest name"] < matching.KIN
        is_a_walk = row["reads as go"] > 0.3 or row["named"] >= 0.9 or odds >= _FAIRLY_SURE
        return is_a_walk and bool(not is_unnamed or row["onward"] or row["back"])
    return True


def _may_mean(story: Story, part: Part, lead: Lead, odds: float) -> bool:
    """False where the words rule the lead out, however like it they are."""
    adventure = story.plot.adventure
    if lead.kind == "accuse" and part.kind in (*_GOING, "look", "search"):
        return False  # The Servant's Home is no charge against the servant.
    if lead.kind == "accuse" and part.kind != "accuse" and not people.is_guilt_in(part.text):
        is_kind = speech.point(story, part.text).aim in ("come", "offer", "promise", "kindness")
        return not (is_kind or part.kind == "recruit")
    is_asking = grammar.from_the_verb(part.text, story.party).startswith(("ask ", "asks "))
    is_violent = part.kind == "attack" and has_cue(part.text, "violence")
    if (is_violent or (is_asking and part.kind == "say")) and lead.kind in (
        "look",
        "read",
        "search",
    ):
        return False
    if _only_wonders(part, lead) or _is_bound_elsewhere(story, part, lead):
        return False
    if lead.kind == "read" and part.kind == "search" and part.thing:
        is_ours = any(thing.id == lead.action.target for thing in reach.carried(story))
        if is_ours and not any(matching.mention(part.text, n) >= matching.KIN for n in lead.names):
            return False  # To search the bunks is not to look over what one carries.
    if lead.kind == "go":
        is_to_someone = part.whom or odds < _VERY_SURE or subjects.QUOTED.search(part.text)
        ordered = part.kind in _SAID and is_to_someone and referents.person(story, part.whom)
        arrived = part.kind in _GOING and _heads_here(story, part.text, lead)
        elsewhere = _names_another(part.text, lead, adventure.place, but=(story.here,))
        way, direction = ways.way_to(story, lead.key), routes.direction_in(part.text)
        is_backwards = way and direction and headings.of(story, way) == ways.OPPOSITE.get(direction)
        is_named = any(
            matching.mention(part.text, name) >= 0.9 for name in story.entities[lead.key].names
        )
        verb = grammar.from_the_verb(part.text, story.party).partition(" ")[0]
        is_only_said = part.kind in _SAID and (part.text.endswith("?") or has_cue(verb, "speech"))
        return not (
            has_phrase(part.text, _PUT_OFF)
            or (is_only_said and not (is_named or has_cue(part.text, "going")))
            or ordered
            or arrived
            or elsewhere
            or routes.is_only_alike(story, part.thing, lead.key)
            or (is_backwards and not is_named)
        )
    if lead.kind == "trigger":
        written = " ".join(lead.names)
        deed = set(matching.words_of(part.text)[:2]) & _IDLE
        if part.kind == "look" and _is_only_a_look(story, part, lead):
            return False
        if _is_with_another_thing(story, part, lead) or _says_something_else(story, part, lead):
            return False
        if any(not matching.heard(word, matching.words_of(written)) for word in deed):
            return False
        return not has_phrase(part.text, _NOT_IN_EARNEST) or has_phrase(written, _NOT_IN_EARNEST)
    if lead.kind in ("take", "get", "buy"):
        is_named = any(matching.mention(part.text, name) >= 0.9 for name in lead.names)
        is_hands_on = part.kind in ("attempt", "do", "use")
        if has_phrase(part.text, ("drink from", "eat from")) or (
            lead.kind == "get" and is_hands_on and not is_named
        ):
            return False
        carried = {thing.origin for thing in reach.carried(story)}
        return not _names_another(part.text, lead, adventure.thing, but=carried)
    if lead.kind in ("read", "look") and part.kind == "look":
        seen = referents.best(part.thing, reach.in_reach(story), 0.97) if part.thing else None
        is_another = seen and not matching.shared(" ".join(seen.names), " ".join(lead.names))
        is_a_glance = set(matching.words_of(part.text)) <= {"look"} and has_phrase(
            part.text, _ABOUT
        )
        return not (is_another or is_a_glance or _is_of_a_thing_elsewhere(story, part, lead))
    if lead.kind in ("read", "look") and part.kind == "say" and has_phrase(part.text, _ALOUD):
        return False
    if lead.kind in ("read", "look") and part.kind in _SAID and part.whom:
        return referents.person(story, part.whom) not in reach.audience(story)
    if lead.kind == "search":
        if part.kind != "search" and not _NO_SEARCH.isdisjoint(matching.words_of(part.text)[:2]):
            return False
        return matching.sort_of(part.thing or part.whom) != "person"
    if lead.kind == "accuse":
        return not part.text.rstrip('"” ').endswith("?") or has_phrase(part.text, samples.CHARGES)
    if lead.kind == "ask":
        if part.kind in ("look", "search") and not (
            "?" in part.text or has_phrase(part.text, ["ask"])
        ):
            return False
        if topics.is_no_question(part.text) or _is_off_the_subject(story, part, lead, odds):
            return False
        is_unnamed = not any(matching.mention(part.text, n) >= matching.SAME for n in lead.names)
        is_held_back = adventure.clue[lead.key].roll
        is_after_more = people.is_after_a_favour(story, part.text) or (
            not is_held_back and speech.is_after(story, part.text, *_NOT_ASKING)
        )
        # "Ask him to wait" wants a deed, however like a question the network finds it.
        is_in_doubt = odds < _GRAVE or (" to " in part.text and "?" not in part.text)
        if _is_handiwork(story, part) or (is_unnamed and is_after_more and is_in_doubt):
            return False
        is_asked = part.whom and has_phrase(part.text, [f"ask {samples.plain(part.whom)}"])
        asked = referents.best(part.whom, referents.cast(story)) if is_asked else None
        if asked and asked not in reach.audience(story) and is_proper(part.whom):
            return False  # Nobody answers for someone who is elsewhere.
        is_here = part.kind in _SAID and referents.best(part.whom, reach.company(story), 1)
        named = people.addressed(story, part.text) or (part.whom if is_here else "")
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


def _is_of_a_thing_elsewhere(story: Story, part: Part, lead: Lead) -> bool:
    """The chimney is on the roof, so a look at it is no look at anything in this room."""
    noun, adventure = matching.head(part.thing), story.plot.adventure
    here = (*lead.names, lead.setting, lead.result, story.spot.text)
    if not noun or matching.is_pronoun(part.thing) or matching.heard_in(" ".join(here), noun):
        return False
    features = (feature for place in adventure.place.values() for feature in place.features)
    names = (
        n for each in (*features, *adventure.thing.values()) for n in (each.name, *each.called)
    )
    return noun in map(matching.head, names)


def _only_wonders(part: Part, lead: Lead) -> bool:
    """A question about the world takes nothing, goes nowhere and sets nothing off."""
    is_of_the_world = words_in(part.text.replace("'", " ")).isdisjoint(_OF_US)
    if not (part.kind in ("open", "yesno") and is_of_the_world):
        return False
    if lead.kind == "trigger":
        return not any(has_cue(name.partition(" ")[0], "speech") for name in lead.names)
    return lead.kind in ("take", "get", "buy", "go")


def _is_bound_elsewhere(story: Story, part: Part, lead: Lead) -> bool:
    """The words name a place, and the lead is not in it."""
    if lead.kind == "go" and part.kind == "search":
        return routes.is_any_place(part.thing) and not routes.searched_elsewhere(story, part.thing)
    if part.kind not in _GOING or lead.kind not in ("go", "search", "look", "read"):
        return False
    return routes.is_another_name(story, part.thing, lead.key if lead.kind == "go" else story.here)


def _says_something_else(story: Story, part: Part, lead: Lead) -> bool:
    """Words end an adventure only if they say what the author's do. "It was empty" is no report."""
    adventure = story.plot.adventure
    if part.kind not in _SAID or not any(lead.key in e.needs for e in adventure.ending.values()):
        return False
    names = matching.words_of(" ".join(n for p in reach.company(story) for n in p.names))
    said = [word for word in matching.words_of(part.text)[1:] if word not in names]
    written = (*lead.names, adventure.goal, lead.result)
    return bool(said) and gist.closeness(" ".join(said), written) < matching.KIN


def _is_handiwork(story: Story, part: Part) -> bool:
    """To light the stove is not to ask about it."""
    verbs = {parse.verb for parse in grammar.parses(part.text, story.party)}
    return part.kind not in _SAID and "?" not in part.text and not verbs.isdisjoint(fittings.RULES)


def _is_with_another_thing(story: Story, part: Part, lead: Lead) -> bool:
    """To offer him the brandy is not to offer him the supper, which the trigger uses up."""
    tools = leads_here.tools_for(story, lead.key)
    is_no_gift = part.kind == "give" and not has_cue(" ".join(lead.names), "give")
    if not (tools or is_no_gift) or part.kind not in ("give", "show", "say", "press"):
        return False
    named = referents.mentioned(part.text, [*tools, *reach.carried(story)], 0.9)
    return bool(
        named and named not in tools and not matching.shared(named.name, " ".join(lead.names))
    )


def _is_only_a_look(story: Story, part: Part, lead: Lead) -> bool:
    """The words look at something here, and the author's deed is no kind of looking at it."""
    seen = referents.best(part.thing, reach.in_reach(story)) if part.thing else None
    if not seen or _LOOKING.isdisjoint(matching.words_of(part.text)[:4]):
        return False
    return not matching.shared(" ".join(seen.names), " ".join(lead.names))


def _is_off_the_subject(story: Story, part: Part, lead: Lead, odds: float) -> bool:
    """The words name their subject, and it is small talk or nothing that the story has."""
    person, adventure = story.the(lead.person, Person), story.plot.adventure
    subject, names = part.text.lower().rpartition("about ")[2], " ".join(lead.names)
    said = matching.words_of(subject)
    if "about " not in part.text.lower() or not said or not names:
        return False
    if gist.closeness(subject, lead.names) >= matching.KIN:
        return False
    told = f"{adventure.opening} {adventure.goal} {person.text} {lead.setting} {lead.result}"
    is_known = any(matching.heard(word, matching.words_of(told)) for word in said)
    return bool(topics.chat_for(story, person, subject)) or not (is_known or odds >= _GRAVE)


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
    least = _GRAVE if grave else _WORTH_A_LOOK if lead.kind in ("look", "read") else _SURE
    return lead if chances[lead] >= least else None


def _is_colour(story: Story, part: Part, lead: Lead, chance: float) -> bool:
    """ "Deep breath, and in I go" is one deed, as is "I brace my foot and pull the spike"."""
    if part.kind in _LABELLED:
        return False
    if chance >= _WORTH_A_LOOK:
        return True
    if part.kind in _SAID:
        is_heard = part.whom and referents.person(story, part.whom) in reach.audience(story)
        return chance >= _POSSIBLE or not is_heard
    if part.kind in ("yesno", "open"):
        return lead.kind in ("look", "read", "search")
    if part.kind in _GOING and lead.kind == "go":
        to = part.thing or part.whom
        return not to or routes.goal_of(story, to, part.text) in (None, lead.key)
    is_manner = part.kind in _MANNER or bool(part.rivals)
    way = ways.way_to(story, lead.key) if lead.kind == "go" else None
    gets_past = way and way.needs and matching.shared(part.text, way.text)
    if is_manner and (gets_past or _has_no_doer(story, part.text)):
        return True
    return part.kind in _COLOUR or (is_manner and (lead.kind == "trigger" or chance >= _POSSIBLE))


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
