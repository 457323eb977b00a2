"""Plain words for gear and counters. Every amount is the player's own, or their dice's."""

import re

from oracle.engine.names import bare, find
from oracle.engine.words import NUMBER_WORDS
from oracle.interpret.cues import any_of
from oracle.interpret.plain.words import Words
from oracle.story.mentions import keywords, people_in
from oracle.story.things import carried

_NUMBER = "|".join(word for word, number in NUMBER_WORDS.items() if number > 1)
_COUNT = rf"(?:[0-9]*d[0-9]+|[0-9]+|one|{_NUMBER})"
_MONEY = rf"(?P<count>{_COUNT}) (?P<unit>[^\W\d]+(?: (?:pieces|coins))?)"
_THING = r"(?P<thing>[^,;]{1,60}?)"
_THINGS = r"(?P<thing>[^;]{1,120}?)"
_SOURCE = r"(?: (?:from|off|out of) (?P<source>.+)| with (?:me|us)| and (?:pocket|keep|stow) it)?"
_SPEND = any_of("pay spend give hand slip toss lend tip bet lose use burn eat drop")
_GAIN = any_of("take pocket collect earn gain pick_up receive get find loot split share win")
_USE_UP = any_of("eat light use burn drink spend")
_BAG = r"(?:in|into) (?:my|our|his|her|their) (?:pack|backpack|bag|pocket|pouch|satchel|belt)"
# "I take cover" and "I take the stairs" put nothing in a pocket.
_NOT_THINGS = any_of(
    "cover aim look peek breath stairs? lead watch seat rest swing ground left right path road "
    "moment minute hour day time step shot stock position point chance risk job offer deal sip "
    "drink nap break lift elevator train bus ferry tunnel passage corridor door way route charge "
    "care note hold off out down on over up back hand arm throat collar ledge trail scent pace "
    "controls helm wheel walk bath bite and to by at in it him her them"
)


def _counter(said: Words, unit: str) -> str | None:
    counters = said.world.story.counters
    return find(unit, counters, prefix=False) or find(unit.split()[0], counters)


def _amount(said: Words, found: re.Match[str], sign: str) -> str:
    count = NUMBER_WORDS.get(found["count"].lower(), found["count"])
    return f"/track {_counter(said, found['unit']) or found['unit']} {sign}{count}"


def _gain(said: Words, thing: str) -> str:
    """Torches that are counted go to their counter, and anything else into the gear."""
    found = re.fullmatch(rf"(?P<count>{_COUNT}|an?) (?P<unit>.+)", thing, re.IGNORECASE)
    if found and find(found["unit"], said.world.story.counters, prefix=False):
        return _amount(said, found, "+")
    return f"/take {said.actor.name}: {thing}"


def _is_thing(text: str) -> bool:
    return not re.search(rf"\b{_NOT_THINGS}s?\b", text, re.IGNORECASE)


def _has(said: Words, found: re.Match[str]) -> bool:
    return bool(carried(said.world, said.actor, found["thing"]))


def _trade(said: Words) -> str | None:
    if found := said.are(rf"buys? {_THING}(?: from .+?)? for {_MONEY}"):
        return f"{_amount(said, found, '-')}\n{_gain(said, found['thing'])}"
    if (found := said.are(rf"sells? {_THING}(?: to .+?)? for {_MONEY}")) and _has(said, found):
        return f"/drop {said.actor.name}: {found['thing']}\n{_amount(said, found, '+')}"
    found = said.are(rf"buys? (?P<thing>(?:{_COUNT}|an?|the|some) [\w -]+?)(?: from .+)?")
    keepable = found and _is_thing(found["thing"]) and not re.search("round|meal|room", found[0])
    return _gain(said, found["thing"]) if found and keepable else None


def _count(said: Words) -> str | None:
    spending = rf"(?:[\w' ]+ and (?=pay))?{_SPEND}s? (?:[\w' ]+? )??{_MONEY}(?: (?:to|for|on) .+)?"
    found = said.are(spending)
    if found and (said.are(r"(?:.* and )?pays? .*") or _counter(said, found["unit"])):
        return _amount(said, found, "-")
    if said.world.fight:
        return None
    found = said.are(rf"{_USE_UP}s? (?P<count>an?) (?P<unit>[\w ]+)")
    if found and find(found["unit"], said.world.story.counters, prefix=False):
        return _amount(said, found, "-")
    found = said.are(rf"{_GAIN}s? (?:the )?{_MONEY}{_SOURCE}")
    if found and _is_thing(found["unit"]):
        return said.offered("/track", found["unit"]) or _amount(said, found, "+")
    return None


def _part_with(said: Words) -> str | None:
    world, name = said.world, said.actor.name
    found = said.are(rf"(?:drop|discard|put down|throw away|leave)s? {_THING}(?: behind| here)?")
    if found and _has(said, found):
        return f"/drop {name}: {found['thing']}"
    for pattern in (rf"{_THING} to (?P<to>.+)", rf"(?P<to>(?:the )?\S+) {_THING}"):
        if (found := said.are(rf"(?:give|hand|pass)(?:e?s)? {pattern}")) and _has(said, found):
            to = found["to"] if keywords(found["to"]) - {"over"} else world.story.listener
            known = find(to, [*(c.name for c in world.party), *world.story.people])
            owned = f"{name}: {found['thing']}"
            return f"/give {owned} to {known}" if known else f"/drop {owned}"
    return None


def _pick_up(said: Words) -> str | None:
    world, name = said.world, said.actor.name
    if said.are(r"loot.*") and (offered := said.offered("/t")):
        return offered
    if (found := said.are(rf"(?:put|stow|slip|tuck)s? {_THING} {_BAG}")) and not _has(said, found):
        return _gain(said, found["thing"])
    verbs = "picks? up|pockets?" + "|takes?|grabs?|keeps?|collects?" * (not world.fight)
    if not (found := said.are(rf"(?:{verbs}) {_THINGS}{_SOURCE}")):
        return None
    things = re.split(r",? and |, ", found["thing"])
    if len(things) == 1 and (offered := said.offered("/t", things[0])):
        return offered.replace("/take ", f"/take {name}: ", 1)
    # Taking from someone is a risk, and so is ruled on.
    whose = f"{found['thing']} {found['source']}"
    if people_in(world.story, whose) or re.search(r"['’]s\b", found[0]):
        return None
    # "Take key" is terse enough to be meant; "I take pride" is not.
    terse = not said.has_subject and len(said.text.split()) == 2
    for thing in things:
        named = (terse or bare(thing) != thing) and bare(thing) not in said.actor.gear
        if not (named and len(thing.split()) <= 5 and _is_thing(thing)):
            return None
    return "\n".join(_gain(said, thing) for thing in things)


READERS = (_trade, _count, _part_with, _pick_up)
