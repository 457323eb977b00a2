"""Reading who is spoken to, and what they are asked."""

import re
from contextlib import suppress
from dataclasses import replace

from oracle.actions import people as dealing
from oracle.actions import trails
from oracle.actions.handling import BY_ASKING
from oracle.engine import changes, stunt_cues
from oracle.engine.action import Action
from oracle.engine.entities import PARTY, Person
from oracle.engine.errors import Refusal
from oracle.engine.keywords import people_in
from oracle.engine.names import singular
from oracle.engine.patterns import lazy_regex
from oracle.engine.ruleset import deed_of
from oracle.engine.story_state import Story
from oracle.gm.house.reader import read
from oracle.interpret import (
    accused,
    dealings,
    forms,
    grammar,
    hearers,
    knowledge,
    matching,
    referents,
    speech,
    stunts,
    topics,
    wants,
)
from oracle.interpret.cues import has_cue
from oracle.interpret.grammar import Parse
from oracle.interpret.house import aims
from oracle.interpret.scene import Part, Scene
from oracle.interpret.subjects import QUOTED
from oracle.rulesets import mercy
from oracle.world import describe, plot, reach
from oracle.world.describe import name_of

_REQUEST = lazy_regex(
    r"\b(?:for|(?:give|lend|hand) (?:me|us|over)|(?:i|we) (?:have|need|get)|borrow|demand)\b", re.I
)
_GUILTY = lazy_regex(
    r"(?<!who )\b(?:(?:you|he|she) (?:did it|killed|murdered|stole|poisoned)|it was you)\b|"
    r"(?:^|[.!] )it was (?-i:[A-Z]\w+)[.!]*$|"
    r"^(?:i|we) accuse|"
    r"\bthat (?:\w+ ){1,3}(?:did it|killed|murdered|poisoned)\b|"
    r"\b(?<!who )is the (?:thief|killer|murderer|culprit)\b",
    re.IGNORECASE,
)
_ASKING = lazy_regex(r"\?|^(?:\w+ )?(?:ask|question|press|talk)", re.IGNORECASE)
_REPORTED = lazy_regex(r"\basks? (?:\w+ ){0,3}?(what|who|why|how|where|when|which)\b")
_SIGHTING = describe.words_in("see seen saw last went gone news word sign heard happened")
_NO_QUESTION = (*aims.STATEMENTS, "request")
_TELLING = describe.words_in(
    "truth talk tell confess admit information answer answers explain reveal describe account"
)
_JOINING = describe.words_in("join joins recruit hire party crew team travel")
_WE_WOULD_JOIN = lazy_regex(
    r"\b(?:I|we|me|us)\b(?:(?!\b(?:you|him|her|he|she|them|they|[A-Z]\w+)\b).)*"
    r"\b(?:join|sign (?:up|on)|enlist)\b(?=\W*$| up\b(?! with)| in\b| the\b)"
    r"|\b(?:join|enlist in|sign (?:up|on) with) (?:you|your|his|her|their|them)\b"
)
"""It is the speaker who would join them."""
_REPORTING = describe.words_in(
    "ask tell say offer threaten persuade convince bribe lie bluff warn beg demand try intimidate"
)
_OF_MORE = describe.words_in("you your looking searching after here going trying")
_AROUND = lazy_regex(r"\basks? (?:around|about town)\b(?:.*? (?:about|for|after) (.+))?", re.I)


def show(scene: Scene, part: Part, parse: Parse) -> list[Action] | None:
    story = scene.story
    person = referents.person(story, parse.other) if parse.other else referents.in_hand(story)
    thing = referents.thing(story, parse.thing, reach.in_reach(story), loosely=True)
    if not (person and thing):
        if (
            person
            and matching.sort_of(parse.thing) == "thing"
            and referents.elsewhere(story, parse.thing)
        ):
            raise referents.no_such_thing(story, parse.thing, carried=True)
        return None
    return [to_them(scene, replace(part, kind="show", things=(thing.name,)), person)]


def speak(scene: Scene, part: Part) -> list[Action]:
    return [as_spoken(scene.story, action) for action in _speak(scene, part)]


def as_spoken(story: Story, action: Action) -> Action:
    """Bare words that are rolled for get quotation marks, so that they are not told as a deed."""
    text = action.quote
    is_bare = text[:1].isupper() and text.lower().partition(" ")[0] not in _REPORTING
    is_bare &= not text.lower().startswith(("i ", "we ", *map(str.lower, story.party)))
    is_rolled = action.verb in ("press", "haggle", "parley") and not QUOTED.search(text)
    return replace(action, quote=f"“{text}”") if is_bare and is_rolled else action


def _speak(scene: Scene, part: Part) -> list[Action]:
    story = scene.story
    if scene.world.fight and (deed := _in_a_fight(scene, part)):
        return [deed]
    if is_a_charge(scene, part):
        return accuse(scene, part)
    if (asking := asking_around(story, part)) and (not part.whom or trails.sought(story, asking)):
        return [asking]
    if called := _calling_out(scene, part):
        return [called]
    person, given = hearers.addressee(scene, part, part.whom)
    if not person:
        if asking := asking or _of_anyone(scene, part):
            return [asking]
        return [part.action("press" if part.kind == "press" else "talk", label="speech")]
    if part.guessed and _WE_WOULD_JOIN.search(part.text) and not plot.is_cast(story, person):
        return [part.action("talk", person.id, manner="news", given=given)]
    if dealt := dealings.read(scene, part, person):
        return [replace(dealt[0], given=given), *dealt[1:]]
    point = speech.point(story, part.text)
    if part.guessed and _asks_for_nothing(story, part.text):
        return [part.action("talk", person.id, manner="remark", given=given)]
    if part.kind == "press" and part.guessed and _only_asks(story, part.text):
        part = replace(part, kind="say")
    is_a_threat = point.aim == "threat" and point.is_sure and part.guessed
    if (is_a_threat and part.kind != "show") or dealings.bribe_in(story, part):
        part = replace(part, kind="press")
    if part.kind == "say" and (missing := _asked_after(story, point, person)):
        return [part.action("search", missing.id, person.id, manner="by asking", given=given)]
    if (request := _REQUEST.search(part.text)) and not scene.world.fight:
        theirs = (thing for thing in reach.inside(story, person.id) if not thing.price)
        if thing := referents.mentioned(part.text[request.end() :], theirs, matching.SAME):
            return [part.action("take", thing.id, manner=BY_ASKING)]
    if not _ASKING.search(part.text) and wants.who_is_helped(story, part) == person:
        return [part.action("please", person.id)]
    action = replace(to_them(scene, part, person), given=given)
    first = speech.points(story, part.text)[0]
    if first.aim == "name" and first.is_sure and action.manner != "name":
        return [
            part.action("talk", person.id, manner="name", given=given),
            replace(action, given=()),
        ]
    return [action, *other_subjects(story, part, action)]


def _only_asks(story: Story, text: str) -> bool:
    """A bare question is not rolled for, unless a threat or an offer goes with it."""
    points = speech.points(story, text)
    is_bare = not QUOTED.sub("", text).strip() and not plot.is_authored(story)
    is_leant_on = any(each.is_sure and each.aim in ("threat", "offer", "claim") for each in points)
    is_asked = "?" in points[-1].text and points[-1].aim in aims.QUESTIONS
    return is_bare and is_asked and not is_leant_on


def _asks_for_nothing(story: Story, text: str) -> bool:
    """How the speaker is or feels is not rolled for, unless it bears on the listener."""
    is_of_oneself = re.match(r"""["“]?I(?:['’]m| am| feel| miss| fear)\b""", text)
    is_put_on = speech.is_after(story, text, "claim") or describe.words_in(text) & _OF_MORE
    return bool(is_of_oneself) and "?" not in text and not (is_put_on or plot.is_authored(story))


def is_a_charge(scene: Scene, part: Part) -> bool:
    is_open = part.guessed and plot.unsolved(scene.story) and not scene.world.fight
    is_asked = "?" in part.text or "ask" in describe.words_in(part.text)
    return bool(is_open and not is_asked and is_guilt_in(part.text))


def is_guilt_in(text: str) -> bool:
    return bool(_GUILTY.search(text))


def is_a_formal_charge(scene: Scene, part: Part) -> bool:
    """ "Captain, I accuse Sayle" is not about the captain, whatever else is said."""
    charge = re.search(r"\b(?:I|[Ww]e) accuse ([^.,!?]+)", part.text)
    is_open = plot.unsolved(scene.story) and not scene.world.fight
    return bool(is_open and charge and referents.mentioned(charge[1], referents.cast(scene.story)))


def _asked_after(story: Story, point: speech.Point, person: Person) -> Person | None:
    """A question on where a missing person has got to is a way to pick up their trail."""
    named = people_in(story, point.text) if point.aim in aims.QUESTIONS else []
    missing = next((each for each in named if each.is_("missing")), None)
    if not missing or plot.is_authored(story) or person.attitude == "hostile":
        return None
    is_known = knowledge.secret_behind(story, point.text)
    is_of_where = point.aim == "where" or describe.words_in(point.text) & _SIGHTING
    return missing if is_of_where and not is_known else None


def other_subjects(story: Story, part: Part, first: Action) -> list[Action]:
    """ "What about Jory and Yevane?" asks after each."""
    clues = plot.clues_at(story, first.target)
    subjects = re.split(r",? and |, ", part.text.partition(" about ")[2])
    if first.verb != "talk" or first.other not in clues or len(subjects) < 2:
        return []
    keys = dict.fromkeys(topics.clue_for(story, clues, each, least=0.9) for each in subjects)
    left = [key for key in keys if key and key != first.other] if first.other in keys else []
    return [replace(first, other=key, given=()) for key in left]


def is_a_call(story: Story, text: str) -> bool:
    said = grammar.from_the_verb(text, story.party).lower().split()[:2]
    return said[1:] in (["out"], ["for"]) and singular(said[0]) in ("call", "shout", "yell")


def _calling_out(scene: Scene, part: Part) -> Action | None:
    """Nobody is there just for being shouted for."""
    story = scene.story
    if not is_a_call(story, part.text) or scene.world.fight or plot.is_authored(story):
        return None
    named = people_in(story, part.text.partition(" and ")[0])
    person = referents.person(story, part.whom) if part.whom else next(iter(named), None)
    if person in reach.company(story):
        return None
    if person and not (person.is_("missing") or story.is_character(person.id)):
        comes = (changes.Move(dealing.at_hand(story, person.id).id, story.here),)
        asked = f"Does {name_of(person)} answer?"
        return Action("ask", part.who, manner="odds", arguments="even", quote=asked, effects=comes)
    return Action(
        "ask",
        part.who,
        manner="odds",
        arguments="even",
        quote="Does anyone answer?",
        label="Who is it?",
    )


def asking_around(story: Story, part: Part) -> Action | None:
    found = _AROUND.search(part.text)
    if not found or plot.is_authored(story):
        return None
    return part.action("search", manner="by asking", arguments=(found[1] or "").strip(" .?"))


def _of_anyone(scene: Scene, part: Part) -> Action | None:
    """With nobody named and nobody here, a question goes to whoever can be found."""
    verb, _, rest = grammar.from_the_verb(part.text, scene.story.party).partition(" ")
    if singular(verb) != "ask" or part.whom or plot.is_authored(scene.story) or scene.world.fight:
        return None
    return part.action("search", manner="by asking", arguments=rest.removeprefix("about "))


def _in_a_fight(scene: Scene, part: Part) -> Action | None:
    """Terms are a parley, and a taunt or a shouted warning is an action if one can be spent."""
    ruleset, world = scene.ruleset, scene.world
    deed = deed_of(ruleset, world, world.named(part.who), part.text)
    reading, offer = read(deed), mercy.offers_terms(part.text)
    are_terms = False
    if part.kind == "press" or offer:
        with suppress(Refusal):
            ruleset.ruling(world, terms := replace(deed, parley=True), read(terms))
            is_a_ploy = reading.intents[0] in ("scare", "challenge", "trick", "aid")
            are_terms = offer or not (is_a_ploy or stunt_cues.FEIGNS.search(part.text))
    if are_terms:
        return stunts.offer(scene, part)
    # "Die!" I scream, swinging for its neck.
    beside = QUOTED.sub("", part.text)
    is_a_blow = beside != part.text and read(replace(deed, text=beside)).intents[0] in (
        "strike",
        "brawl",
        "sweep",
    )
    is_a_tactic = reading.intents[0] in ("challenge", "scare", "trick", "aid") or is_a_blow
    if part.kind == "press":
        return part.action("attempt")
    is_all_words = bool(ruleset.view(world).bodiless)
    if part.guessed and (is_a_tactic or is_all_words):
        with suppress(Refusal):
            ruleset.ruling(world, deed, reading)
            return part.action("attempt")
    return None


def to_them(scene: Scene, part: Part, person: Person, clue: str = "") -> Action:
    """Speech to a person, with what it asks after. `clue` is one that it is known to ask after."""
    story = scene.story
    shown = (
        referents.thing(story, part.thing, reach.in_reach(story)) if part.kind == "show" else None
    )
    subject = topics.subject_in(story, person, part)
    manner = "showing" if shown else _manner(story, part, subject)
    if manner in ("remark", "news") and _is_an_order(scene, part):
        manner = "request"
    action = part.action("press" if part.kind == "press" else "talk", person.id, manner=manner)
    action = replace(action, tool=shown.id if shown else "", label=f"speech to {name_of(person)}")
    asked = speech.point(story, part.text).text if manner == "where" else subject
    sought = knowledge.sought_in(story, _after_where(asked, subject), but=person.id)
    is_only_where = sought and not set(matching.words_of(subject)).difference(
        matching.words_of(" ".join((*sought.names, "find live lives know")))
    )
    if manner == "where" and sought and (is_only_where or not clue):
        bribe = dealings.what_changes_hands(story, part, person, manner)
        return replace(action, other=sought.id, effects=bribe)
    if with_a_clue := _after_a_clue(story, part, person, action, subject, clue):
        return with_a_clue
    if action.verb == "talk" and (chat := topics.chat_for(story, person, subject)):
        return replace(action, manner="chat", arguments=chat)
    heard = plot.known_clues(story).items() if manner not in _NO_QUESTION else ()
    told = {key: clue for key, clue in heard if clue.at == person.id and clue.about}
    debts = (p for p in story.promises.values() if {p.debtor, p.creditor} == {PARTY, person.id})
    is_of_a_debt = manner not in ("request", "work") and re.search(
        r"\b(?:owe[ds]?|debt|due|loan|repay)\b", subject
    )
    if is_of_a_debt and (debt := next(debts, None)):
        return replace(action, verb="talk" if part.kind != "press" else "press", other=debt.id)
    if manner == "wares" and _is_for_something_else(story, subject):
        return replace(action, manner="amount")
    if manner in ("name", "want", "thanks", "greeting", "accept", "kindness", "insult") or (
        manner == "wares" and reach.wares(story)
    ):
        ware = referents.mentioned(subject, reach.wares(story)) if manner == "wares" else None
        return replace(action, other=ware.id if ware else "")
    is_unguarded = part.kind == "press" or person.talking
    secret = (
        knowledge.secret_of(story, person)
        if is_unguarded and manner not in ("request", "news")
        else None
    )
    fact = (
        knowledge.known_to(story, person, subject, part.text)
        if manner not in ("remark", "news")
        else None
    )
    if manner == "request" and fact and not fact.question:
        fact = None
    is_whole = not (fact and fact.is_known) or knowledge.is_all_of_it(fact, subject, part.text)
    if fact and not is_whole and (fact.question or manner == "whether"):
        fact, is_whole = None, True  # It only shares some words with the question.
    if secret and not (fact and is_whole) and (manner != "remark" or part.kind == "press"):
        fact, is_whole = secret, True
    return replace(
        action,
        arguments="" if is_whole else "in part",
        sum=dealings.held_out(story, part) if manner == "request" else None,
        effects=dealings.what_changes_hands(story, part, person, manner),
        other=topics.clue_for(story, told, subject, least=0.85)
        or (fact.id if fact else sought.id if sought else ""),
    )


def _is_an_order(scene: Scene, part: Part) -> bool:
    """A name, and then a verb with no subject."""
    name, comma, rest = part.text.strip('"“”').partition(", ")
    is_called = bool(comma and hearers.addressed(scene.story, f"{name}, x"))
    is_a_deed = not has_cue(forms.verb_of(scene.world, rest), "heeding")
    return is_called and is_a_deed and forms.form_of(scene.world, rest) == "order"


def _after_where(question: str, subject: str) -> str:
    """In "Hob sent me. Where is he?", nothing says that "he" is Hob."""
    _, where, rest = question.lower().rpartition("where")
    return question[-len(rest) :] if where and rest else subject


def _is_for_something_else(story: Story, subject: str) -> bool:
    """Where nobody has written the shop, its keeper may well have more than is listed."""
    is_a_thing = any(matching.sort_of(word) == "thing" for word in matching.words_of(subject))
    is_listed = referents.mentioned(subject, reach.wares(story), 0.75)
    return is_a_thing and not (is_listed or plot.is_authored(story) or "wares" in subject)


def _manner(story: Story, part: Part, subject: str) -> str:
    """The kind of reply that is wanted. For an open question, that is its first word."""
    if dealings.held_out(story, part) and referents.mentioned(subject, reach.wares(story)):
        return "wares"
    aim, said, is_sure = speech.point(story, part.text)
    asks = speech.open_word(said)
    if aim in ("ask", "whether", "where"):
        is_closed = "?" in said and not asks and "about" not in said.split()
        if is_closed and not (speech.is_inverted(said) or plot.is_authored(story)):
            return "remark"
        is_whether = aim == "whether" and describe.words_in(said) & {"if", "whether"}
        return (
            "whether" if is_closed or is_whether else "where" if aim == "where" else asks or "what"
        )
    if reported := _REPORTED.search(part.text):
        return "what" if reported[1] == "where" else reported[1]
    if aim == "threat":
        return "what" if _TELLING & describe.words_in(part.text) else "request"
    if aim == "claim" or (aim == "request" and not is_sure and part.kind != "press"):
        return "whether" if "?" in said and speech.is_inverted(said) else "news"
    if aim == "offer" and _TELLING & describe.words_in(part.text):
        return "what"
    return "request" if aim in aims.DEALINGS else aim


def _after_a_clue(
    story: Story, part: Part, person: Person, action: Action, subject: str, key: str
) -> Action | None:
    if part.guessed and topics.is_no_question(part.text):
        return None
    clues = plot.clues_at(story, person.id)
    withheld = [k for k, clue in clues.items() if clue.roll]
    hinted = [k for k in withheld if plot.has_mark(story, "holding", k)]
    is_open_ended = action.manner == "greeting" or not part.guessed
    key = key or topics.clue_for(story, clues, subject, is_open_ended) or ""
    if not (key or action.verb == "press" or action.tool) and topics.is_the_matter_in_hand(
        story, subject
    ):
        key = min(clues, key=withheld.__contains__, default="")
    is_proof = bool(action.tool) and topics.is_proof(
        story, action.tool, [clues[k] for k in withheld]
    )
    # To someone who is holding back, coming at it again with anything but a question is pressure.
    is_pressure = action.verb == "press" or is_proof
    is_pressure |= (
        key in hinted and part.guessed and not re.search(r"\?|\bask", part.text, re.IGNORECASE)
    )
    if part.guessed and action.verb == "press" and not hinted and topics.asks_for_a_deed(part.text):
        return None
    if part.guessed and not (key or is_proof) and is_after_a_favour(story, part.text):
        return None
    if is_pressure and withheld and (not key or key in withheld or hinted):
        key = key if key in withheld else (hinted or withheld)[0]
        manner = "with proof" if is_proof else ""
        bribe = dealings.what_changes_hands(story, replace(part, kind="press"), person, "")
        return replace(action, verb="press", other=key, manner=manner, spent=bribe)
    key = key or (hinted[0] if hinted and person.talking else "")
    return replace(action, verb="talk", other=key) if key else None


def is_after_a_favour(story: Story, text: str) -> bool:
    """It asks them to do something, and that is not to talk."""
    is_to_talk = _TELLING & describe.words_in(text) or speech.open_word(text)
    return not is_to_talk and speech.is_after(story, text, "request", "time", "come", "work")


def accuse(scene: Scene, part: Part, role: str = "") -> list[Action]:
    story, whom = scene.story, part.whom or part.thing
    if part.guessed and not role and re.match(r"(?:\w+ )?asks? ", part.text, re.IGNORECASE):
        # "I ask the captain why he thinks she did it" accuses nobody.
        return speak(scene, replace(part, kind="say", text=part.text.rstrip(".") + "?"))
    if (
        not story.plot.adventure.revelation
        or not any(r.culprit for r in story.plot.adventure.revelation.values())
        or scene.world.fight
    ):
        person, _ = hearers.addressee(scene, part, whom)
        truths = (f for f in story.secrets if person and f.question and person.id in f.known_by)
        actions = speak(scene, replace(part, kind="press", whom=whom))
        truth = next(truths, None)
        return (
            [replace(actions[0], other=truth.id)]
            if truth and actions[0].verb == "press"
            else actions
        )
    cast = {person.id: person.names for person in referents.cast(story)}
    other = accused.among_several(part.text, cast) if part.guessed else None
    named = matching.named(whom, cast) or matching.mentioned(part.text, cast, 0.85)
    facing = referents.person(story, whom) if matching.is_pronoun(whom) else None
    if not (key := other or role or named or (facing.id if facing and facing.id in cast else "")):
        raise Refusal("Name someone whom you have met: /accuse WHO.")
    return [part.action("accuse", key)]


def recruit(scene: Scene, part: Part) -> list[Action]:
    person, given = hearers.addressee(scene, part, part.whom)
    is_for_good = not part.guessed or describe.words_in(part.text) & _JOINING
    is_for_a_walk = not is_for_good and speech.is_after(scene.story, part.text, "come")
    is_our_own_wish = part.guessed and _WE_WOULD_JOIN.search(part.text)
    if not person or is_our_own_wish or scene.world.fight or scene.story.is_character(person.id):
        return speak(scene, replace(part, kind="say"))
    if is_for_a_walk and not plot.is_cast(scene.story, person):
        return speak(scene, replace(part, kind="say"))
    return [part.action("recruit", person.id, given=given)]
