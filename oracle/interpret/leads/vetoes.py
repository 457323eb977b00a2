"""Where the words rule a lead out, however like it the network finds them."""

import re
from collections.abc import Container, Mapping

from oracle.actions import fittings
from oracle.engine.adventure import Entry
from oracle.engine.entities import Person
from oracle.engine.names import bare, is_proper
from oracle.engine.story_state import Story
from oracle.interpret import (
    gist,
    goals,
    grammar,
    headings,
    hearers,
    matching,
    people,
    referents,
    samples,
    speech,
    subjects,
    topics,
)
from oracle.interpret.cues import has_cue
from oracle.interpret.leads import scene as leads_here
from oracle.interpret.leads.scene import Lead
from oracle.interpret.leads.thresholds import GRAVE, VERY_SURE
from oracle.interpret.samples import has_phrase
from oracle.interpret.scene import Part
from oracle.world import reach, ways
from oracle.world.describe import words_in

PUT_OFF = (
    "later", "eventually", "in a minute", "in a moment", "in a bit", "can wait", "hold off",
    "not yet", "just yet",
)  # fmt: skip
_NOT_IN_EARNEST = (*PUT_OFF, "pretend", "pretending", "maybe", "should", "yet", "for now")
_ABOUT = ("around", "about")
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
SAID = ("say", "press", "show")
_ALOUD = ("shout", "announce", "declare", "yell", "say", "tell")
_NOT_ASKING = ("request", "offer", "come", "work", "news", "claim", "promise", "accept", "insult")
_HANDLING = ("take", "drop", "break", "give")
GOING = ("go", "travel")
_OF_US = ("i", "we", "me", "us", "you")


def may_mean(story: Story, part: Part, lead: Lead, odds: float) -> bool:
    """False where the words rule the lead out, however like it they are."""
    adventure = story.plot.adventure
    if lead.kind == "accuse" and part.kind in (*GOING, "look", "search"):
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
    if _is_put_to_another(story, part, lead) or _handles_another_thing(part, lead):
        return False
    if lead.kind == "read" and part.kind == "search" and part.thing:
        is_ours = any(thing.id == lead.action.target for thing in reach.carried(story))
        if is_ours and not any(matching.mention(part.text, n) >= matching.KIN for n in lead.names):
            return False  # To search the bunks is not to look over what one carries.
    if lead.kind == "go":
        is_to_someone = part.whom or odds < VERY_SURE or subjects.QUOTED.search(part.text)
        ordered = part.kind in SAID and is_to_someone and referents.person(story, part.whom)
        arrived = part.kind in GOING and _heads_here(story, part.text, lead)
        elsewhere = _names_another(part.text, lead, adventure.place, but=(story.here,))
        way, direction = ways.way_to(story, lead.key), goals.direction_in(part.text)
        is_backwards = way and direction and headings.of(story, way) == ways.OPPOSITE.get(direction)
        is_named = any(
            matching.mention(part.text, name) >= 0.9 for name in story.entities[lead.key].names
        )
        verb = grammar.from_the_verb(part.text, story.party).partition(" ")[0]
        is_only_said = part.kind in SAID and (part.text.endswith("?") or has_cue(verb, "speech"))
        return not (
            has_phrase(part.text, PUT_OFF)
            or (is_only_said and not (is_named or has_cue(part.text, "going")))
            or ordered
            or arrived
            or elsewhere
            or goals.is_only_alike(story, part.thing, lead.key)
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
        in_sight = (*reach.in_reach(story), *reach.company(story))
        seen = referents.best(part.thing, in_sight, 0.9) if part.thing else None
        is_another = seen and not matching.shared(" ".join(seen.names), " ".join(lead.names))
        is_a_glance = set(matching.words_of(part.text)) <= {"look"} and has_phrase(
            part.text, _ABOUT
        )
        is_a_glance |= "who" in words_in(part.text.replace("'", " ")) and not part.thing
        return not (is_another or is_a_glance or _is_of_a_thing_elsewhere(story, part, lead))
    if lead.kind in ("read", "look") and part.kind == "say" and has_phrase(part.text, _ALOUD):
        return False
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
        is_in_doubt = odds < GRAVE or (" to " in part.text and "?" not in part.text)
        if _is_handiwork(story, part) or (is_unnamed and is_after_more and is_in_doubt):
            return False
        is_asked = part.whom and has_phrase(part.text, [f"ask {samples.plain(part.whom)}"])
        asked = referents.best(part.whom, referents.cast(story)) if is_asked else None
        if asked and asked not in reach.audience(story) and is_proper(part.whom):
            return False  # Nobody answers for someone who is elsewhere.
        is_here = part.kind in SAID and referents.best(part.whom, reach.company(story), 1)
        named = hearers.addressed(story, part.text) or (part.whom if is_here else "")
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


def _is_put_to_another(story: Story, part: Part, lead: Lead) -> bool:
    """Words for one person examine nothing, and set off nothing that is written for another."""
    if part.kind not in SAID or matching.is_pronoun(part.whom):
        return False
    cast = referents.cast(story)
    if not (hearer := referents.person(story, part.whom) or referents.best(part.whom, cast)):
        return False
    if lead.kind != "trigger":
        return lead.kind in ("read", "look", "search")
    told = [found[1] for name in lead.names if (found := re.match(r"\w+ (?:to )?(.*)", name))]
    meant = [referents.mentioned(" ".join(words.split()[:2]), cast) for words in told]
    return any(meant) and hearer not in meant and part.text.rstrip('"” ').count(",") > 0


def _handles_another_thing(part: Part, lead: Lead) -> bool:
    """To take or break one thing is not to examine another."""
    if lead.kind == "read" and part.kind == "do" and "it" in part.text.split()[:2]:
        return True  # "It" is whatever the step before was about.
    if lead.kind not in ("look", "read", "search") or part.kind not in _HANDLING:
        return False
    own = " ".join((*lead.names, lead.result) if lead.kind != "search" else (lead.result,))
    return bool(part.thing) and not matching.heard_in(own, matching.head(part.thing))


def names_its_subject(story: Story, part: Part, lead: Lead) -> bool:
    """Whether words that are put to someone hold one that their clue is about."""
    subject = topics.subject_in(story, story.the(lead.person, Person), part)
    return any(matching.mention(subject, name) >= matching.KIN for name in lead.names)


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
        return goals.is_any_place(part.thing) and not goals.searched_elsewhere(story, part.thing)
    if part.kind not in GOING or lead.kind not in ("go", "search", "look", "read"):
        return False
    return goals.is_another_name(story, part.thing, lead.key if lead.kind == "go" else story.here)


def _says_something_else(story: Story, part: Part, lead: Lead) -> bool:
    """Words end an adventure only if they say what the author's do. "It was empty" is no report."""
    adventure = story.plot.adventure
    if part.kind not in SAID or not any(lead.key in e.needs for e in adventure.ending.values()):
        return False
    names = matching.words_of(" ".join(n for p in reach.company(story) for n in p.names))
    said = [word for word in matching.words_of(part.text)[1:] if word not in names]
    written = (*lead.names, adventure.goal, lead.result)
    return bool(said) and gist.closeness(" ".join(said), written) < matching.KIN


def _is_handiwork(story: Story, part: Part) -> bool:
    """To light the stove is not to ask about it."""
    verbs = {parse.verb for parse in grammar.parses(part.text, story.party)}
    return part.kind not in SAID and "?" not in part.text and not verbs.isdisjoint(fittings.RULES)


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
    return bool(topics.chat_for(story, person, subject)) or not (is_known or odds >= GRAVE)


def _names_another(
    text: str, lead: Lead, entries: Mapping[str, Entry], but: Container[str]
) -> bool:
    """A barred room or a missing thing is no lead, and no other may stand in for it."""
    others = {k: (entry.name,) for k, entry in entries.items() if k != lead.key and k not in but}
    in_full = {
        name
        for (name,) in others.values()
        if " " in bare(name) and has_phrase(text, [bare(name).lower()])
    }
    if in_full and not has_phrase(text, [bare(lead.names[0]).lower()]):
        return True
    return matching.mentioned(text, {lead.key: lead.names} | others, 0.95) in others


def _heads_here(story: Story, text: str, lead: Lead) -> bool:
    to = text.rpartition("to ")[2] if "to " in text else ""
    return matching.named(to, {lead.key: lead.names, "here": (story.spot.name,)}, 0.95) == "here"
