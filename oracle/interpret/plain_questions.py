"""Questions that the world answers as it stands: a price, a debt, the day, a name, contents."""

import re
from collections.abc import Callable

from oracle.actions import sketches, trade
from oracle.engine.action import Action, command
from oracle.engine.entities import PARTY, Entity, Promise, Thing
from oracle.engine.names import capital, is_proper, singular
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_state import Story
from oracle.interpret import hearers, matching, referents, speech, things
from oracle.interpret.house import aims
from oracle.interpret.scene import Part, Scene
from oracle.world import describe, ledger, plot, purse, reach
from oracle.world.describe import name_of

_ASKED = lazy_regex(
    r"\W*(?:(?:so|and|ok|okay|wait),? )?(?:"
    r"what (?:do|did) (?:i|we) (?:know|learn|have) (?:about|of|on) (?P<known>.+?)"
    r"|(?:how much (?:is|are|for|does|do|would)|what(?:['’]s| is) the (?:price|cost) of)"
    r" (?P<goods>.+?)(?: cost| here| be)*"
    r"|what(?:['’]?s| is) (?P<named>his|her|their|the \w+['’]s) name"
    r"|what(?:['’]?s| is) (?:in|inside) (?P<box>.+?)"
    r")\W*",
    re.IGNORECASE,
)
_WORTH = lazy_regex(
    r"\b(?:what|how much)\b(?:.*\b(?:give|pay|offer|get)\b.*| is it)?"
    r" for (?P<sold>(?:my|our|this) [^?,]+)"
    r"|\b(?:what|how much)(?:['’]s| is| are) (?P<worth>.+?) worth",
    re.IGNORECASE,
)
_QUESTIONS = ("yesno", "open", "look", "inventory", "status", "map", "recap", "say", "help")
_CUES = {
    "purse": describe.words_in("money"),
    "have": describe.words_in("have got carrying bring brought"),
    "debts": describe.words_in("owe owes owed debt debts loan due promised"),
    "here": describe.words_in("where see around here"),
    "day": describe.words_in("day days date"),
}
_YOU = lazy_regex(r"\byour?\b", re.IGNORECASE)
_HAVE_DONE = lazy_regex(
    r"(?i)\bha(?:ve|s) \w+ (?:\w+ly |ever |yet )?(?:\w+ed|been|won|done|seen|met)\b"
)
_PROPOSES = lazy_regex(
    r"(?i)\W*(?:can|could|may|might|would|will|what if|how about)\b(?! you tell)"
)
_LIKELY = 0.3
_OF_HERE = describe.words_in("see else exactly right moment room place go look like standing")
_OF_DAYS = describe.words_in("day days date today many passed gone same still")
_OF_OUR_MONEY = describe.words_in("much many have got left my our purse carrying any enough")
_OWED_ON = lazy_regex(r"\b(?:on|for) (?:the|my|our) (\w+)", re.IGNORECASE)


def read(scene: Scene, part: Part) -> Action | None:
    story, asked = scene.story, _ASKED.fullmatch(part.text[:300])
    if part.odds or hearers.addressed(story, part.text):
        return None
    if (ours := _of_the_party(scene, part)) or not asked:
        return ours
    if asked["known"]:
        known = referents.person(story, asked["known"]) or referents.best(
            asked["known"], referents.known_of(story, Entity)
        )
        is_ours = known and known.id in story.seen and not plot.is_authored(story)
        return command(f"/world {known.name}") if known and is_ours else None
    if asked["named"]:
        typed = {"his": "him", "their": ""}.get(asked["named"].lower(), asked["named"])
        person = referents.person(story, typed.removesuffix("'s").removesuffix("’s"))
        is_unnamed = person and person in reach.company(story) and not is_proper(person.name)
        return part.action("talk", person.id, manner="name") if person and is_unnamed else None
    if asked["box"]:
        found = (
            None if plot.is_authored(story) else things.fixture(scene, asked["box"], "container")
        )
        if not (found and found[0].has("container")):
            return None
        box, given = found
        if given and (listener := referents.in_hand(story)) and listener.id == story.listener:
            return part.action("talk", listener.id, manner="what")  # It was only spoken of.
        verb = "open" if reach.is_shut(box) else "look"
        return part.action(verb, box.id, manner="inside", given=given)  # type: ignore[arg-type]
    answer = _price(scene, asked["goods"])
    return part.action("ask", manner="known", arguments=answer) if answer else None


def _of_the_party(scene: Scene, part: Part) -> Action | None:
    """Where it is, and what it has or owes. The aim has to be borne out by a word."""
    story, words = scene.story, describe.words_in(part.text)
    if (part.kind not in _QUESTIONS and "?" not in part.text) or _YOU.search(part.text):
        return None
    if "?" not in part.text and part.kind in ("say", "look") and not _is_worded_as_a_question(part):
        return None
    chances = speech.chances(story, part.text, aims.OF_THE_GM)
    borne_out = (aim for aim, cues in _CUES.items() if words & cues or aim == "purse")
    aim = next((aim for aim in borne_out if chances[aim] >= _LIKELY), "")
    if aim == "here" and _OF_HERE.issuperset(matching.words_of(part.text)):
        return part.action("look")
    answer = _ANSWERS[aim](story, part.text) if aim in _ANSWERS else ""
    return part.action("ask", manner="known", arguments=answer) if answer else None


def _is_worded_as_a_question(part: Part) -> bool:
    return speech.is_inverted(part.text) or bool(
        part.kind == "look" and speech.open_word(part.text)
    )


def _purse(story: Story, text: str) -> str:
    if not any(purse.is_money(word) or word == "purse" for word in matching.words_of(text)):
        return ""
    if not describe.words_in(text) & _OF_OUR_MONEY:
        return ""
    name = purse.coin(story)
    if not name:
        return "Nobody has said how much money there is. /track silver =20 would set it."
    return f"The party has {story.counters[name]} {name}."


def _day(story: Story, text: str) -> str:
    return (
        f"It is day {story.day}."
        if _OF_DAYS.issuperset(map(singular, matching.words_of(text)))
        else ""
    )


def _have(story: Story, text: str) -> str:
    owner = re.match(r"\W*(?:does|has) (\w+)", text, re.IGNORECASE)
    if owner and owner[1] not in story.party and owner[1].lower() not in ("anyone", "anybody"):
        return ""
    if _HAVE_DONE.search(text):
        return ""
    if thing := referents.mentioned(text, reach.carried(story)):
        return f"Yes. {describe.whereabouts(story, thing)}"
    if other := referents.mentioned(text, referents.known_of(story, Thing)):
        return f"No. {describe.whereabouts(story, other)}"
    is_a_thing = any(matching.sort_of(word) == "thing" for word in matching.words_of(text))
    is_counted = any(purse.counter_for(story, word) for word in matching.words_of(text))
    return "No. /inventory lists what is carried." if is_a_thing and not is_counted else ""


def _debts(story: Story, text: str) -> str:
    """Those between the party and whoever is named, or all of the party's."""
    if _PROPOSES.match(text):
        return ""
    named = referents.mentioned(text, story.living[-40:])
    sides = {PARTY, named.id} if named else {PARTY}
    owed = (p for p in story.promises.values() if sides <= {p.debtor, p.creditor})
    if on := _OWED_ON.search(text):
        owed = (p for p in owed if matching.shared(on[1], _all_about(story, p)))
    return " ".join(f"{ledger.in_words(story, promise)}." for promise in owed)


def _all_about(story: Story, promise: Promise) -> str:
    """Its own words, and what the premise says of the creditor."""
    told = (f for f in story.known_facts if f.id.startswith("premise"))
    return " ".join((promise.text, *(f.text for f in told if promise.creditor in f.about)))


_ANSWERS: dict[str, Callable[[Story, str], str]] = {
    "purse": _purse,
    "have": _have,
    "debts": _debts,
    "day": _day,
}


def what_it_fetches(scene: Scene, text: str) -> str:
    """The answer to "what will you give me for my sword?", where there is a shop."""
    story, asked = scene.story, _WORTH.search(text[:300])
    thing = asked and referents.thing(story, asked["sold"] or asked["worth"], reach.in_hand(story))
    if not (thing and reach.wares(story)):
        return ""
    price = trade.fetches(scene.tables(), story, thing, thing.count)
    return f"{capital(name_of(thing))} would fetch {price}."


def _price(scene: Scene, goods: str) -> str:
    story, name = scene.story, referents.counted(goods)[0]
    if ware := referents.thing(story, name, reach.wares(story)):
        return f"{ware.price}."
    if plot.is_authored(story) or not sketches.listed_rate(scene.tables(), name):
        return ""
    return f"{sketches.going_rate(scene.tables(), story, name)}."
