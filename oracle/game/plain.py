"""Plain words that mean a command: "we make camp", "run!", "I pay 5 silver"."""

import re
from collections.abc import Callable

from oracle.engine.events import Offered
from oracle.engine.names import bare, find, singular
from oracle.engine.story.mentions import keywords, people_in
from oracle.engine.story.stage import unnumbered
from oracle.engine.story.things import carried
from oracle.engine.words import NUMBER_WORDS
from oracle.engine.world import AnyWorld, Character
from oracle.game.cues import any_of

_SUBJECT = re.compile(
    r"^(?:(?:ok|okay|then|now|so),? )?(?:(?:i|we|let['’]?s|everyone|the party)"
    r"(?:['’]ll| will| all| want to| decide to| should)?,? |time to )?",
    re.IGNORECASE,
)
_NUMBER = "|".join(word for word, number in NUMBER_WORDS.items() if number > 1)
_COUNT = rf"(?P<count>[0-9]*d[0-9]+|[0-9]+|one|{_NUMBER})"
_MONEY = rf"{_COUNT} (?P<unit>[^\W\d]+(?: (?:pieces|coins))?)"
_THING = r"(?P<thing>[^,;]{1,60}?)"
_SOURCE = r"(?: (?:from|off|out of) (?P<source>.+)| with (?:me|us)| and (?:pocket|keep|stow) it)?"
_THEIR = any_of("my our his her their")
# "I take cover" and "I take the stairs" put nothing in a pocket.
_NOT_THINGS = any_of(
    "cover aim look peek breath stairs? lead watch seat rest swing ground left right path road "
    "moment minute hour day time step shot stock position point chance risk job offer deal sip "
    "drink nap break lift elevator train bus ferry tunnel passage corridor door way route charge "
    "care note hold off out down on over up back hand arm throat collar ledge trail scent pace "
    "controls helm wheel walk bath bite and to by at in it him her them"
)
_ATTACK = any_of("attack fight charge assault engage start_a_fight_with pick_a_fight_with")
_SLEEP = any_of(
    r"(?:make|set_up|pitch)s?_(?:a_)?camp camps? (?:go_to_)?sleeps? go_to_bed bed_down "
    r"turn_in(?=_for|$) (?:take_a_)?long_rest "
    r"(?:rest|stay|stop)s?_(?:\w+_)?(?:for_the_night|overnight|the_night|until_(?:morning|dawn))"
)
_BREATHER = any_of(
    rf"rests?(?!_{_THEIR}|_the|_a_hand) short_rest catch(?:es)?_{_THEIR}_breath "
    "takes?_a_(?:short_|quick_)?(?:rest|break|breather|nap)"
)
_GO = any_of("go press move push carry head continue keep_going venture")
_ONWARD = any_of("on onwards? deeper further forward ahead")
_TURN_OFF = any_of(
    "take try follow check investigate explore enter climb open lift squeeze crawl look_into"
)
_LEAVE = any_of("leave exit go_back_out get_out head_back turn_back")
_TRAVEL = any_of("travel journey sail ride fly trek set_(?:out|off|sail|course)")
_ASIDES = {
    r"i|inv|inventory|gear|what (?:do (?:i|we) have|am i carrying|are we carrying)|"
    r"(?:i )?check (?:my|our) (?:inventory|gear|pack|pockets)": "/inventory",
    r"status|stats|where (?:am i|are we)|how (?:am i|are we)(?: doing)?": "/status",
    r"help|what (?:can|do|should) (?:i|we) do(?: now)?": "/help",
    r"quit|exit": "/quit",
    r"undo": "/undo",
    r"(?:(?:i )?(?:do it|do that|try|try it) |same )?again": "/again",
    r"recap|what happened(?: so far)?": "/recap",
    r"odds|what are (?:my|our|the) (?:odds|chances)": "/odds",
    r"y|yes|ok|okay|accept|do it": "/accept",
}


def aside_for(line: str) -> str | None:
    """Words about the game, not in it. They are never a guess."""
    words = line.strip(" .!?").lower()
    return next((command for said, command in _ASIDES.items() if re.fullmatch(said, words)), None)


class _Words:
    def __init__(self, world: AnyWorld, actor: Character, text: str, offers: list[Offered]) -> None:
        self.world, self.actor, self.offers = world, actor, offers
        text = re.sub(rf"^{re.escape(actor.name)},? ", "", text, flags=re.IGNORECASE)
        self.text = _SUBJECT.sub("", text).strip(" .!")
        self.together = bool(re.match(r"(?:we|let|every|the party)", text, re.IGNORECASE))

    def are(self, pattern: str) -> re.Match[str] | None:
        return re.fullmatch(pattern, self.text, re.IGNORECASE) if len(self.text) < 200 else None

    def offered(self, start: str, about: str = "") -> str | None:
        """The command of a standing offer that these words are about."""
        words = keywords(about) - {"all", "everyth", "loot"}
        fitting = (o for o in self.offers if o.command.startswith(start))
        return next((o.command for o in fitting if not words or words & keywords(o.label)), None)


def _flee(said: _Words) -> str | None:
    away = r"(?: (?:away|for it|for (?:my|our) li\w+|the (?:fight|battle)))?"
    alone = len(said.world.up) == 1 or said.together
    fleeing = said.are(rf"(?:run|flee|escape)s?{away}") or (
        alone
        and said.are(r"(?:run|flee|retreat|get out|leg it|escape)s?(?! (?:at|to|into|up))\b.*")
    )
    return "/flee" if said.world.fight and fleeing else None


def _attack(said: _Words) -> str | None:
    found = said.are(
        rf"(?:draws? \w+ \w+ and )?{_ATTACK}s?(?: (?:at )?(?P<foe>[^,]+?))?"
        r"(?: (?:with|using|from|before) .*)?"
    )
    if not found or said.world.fight:
        return None
    foe, story = found["foe"] or "", said.world.story
    if offered := said.offered("/fight", foe):
        return offered
    if story.delving and story.delving.foes:
        return f"/fight {story.delving.foes}"
    if known := people_in(story, foe):
        return f"/fight {known[0].name}"
    foe = foe if keywords(foe) else story.listener
    if re.fullmatch(r"(?:the |some )?[a-z-]+", foe) and singular(foe) != foe:
        foe = f"d3+1 {bare(foe)}"
    return f"/fight {foe}" if foe else None


def _rest(said: _Words) -> str | None:
    if said.are(r"(?:rest|recover|recuperate|stay|lie low)s? .*\b(?:week|haven)\b.*"):
        return "/rest haven"
    if said.are(rf"{_SLEEP}\b.*"):
        return "/rest night"
    # In a fight, catching one's breath is an action.
    meant = not said.world.fight or "short rest" in said.text
    return "/rest short" if meant and said.are(rf"{_BREATHER}\b.*") else None


def _go(said: _Words) -> str | None:
    story = said.world.story
    if said.world.fight:
        return None
    onward = rf"{_GO}(?:e?s)?(?: {_ONWARD})*(?: (?:in)?to the next \w+)?"
    if said.are(rf"{onward}|onwards?|next(?: room)?"):
        return "/delve" if story.delving else "/next"
    if story.delving:
        if side := story.delving.side:
            way = rf"(?:{re.escape(side.split()[-1])}|side (?:way|passage|door))"
            if said.are(rf"(?:{_GO}|{_TURN_OFF})(?:e?s)? (?:\w+ ){{0,4}}{way}"):
                return "/delve side"
        if said.are(rf"{_GO}(?:e?s)? (?:in|inside)|enter"):
            return "/delve"
        out = said.are(rf"{_LEAVE}s?(?: (?:of )?(?:the|this) (?:dungeon|delve|place))?")
        return "/delve leave" if out else None
    if said.are(r"(?:(?:enter|explore|find|go (?:back )?into)s? (?:a|the) )?(?:dungeon|delve)"):
        return "/delve"
    found = said.are(rf"{_TRAVEL}s? (?:\w+ )?(?:to|for) (?P<place>[^,]+)") or said.are(
        r"(?:go|head|walk|return)(?:e?s)? (?:\w+ )?(?:to|for) (?P<place>(?-i:[A-Z])[^,]+)"
    )
    place = found["place"] if found else ""
    somebody = people_in(story, place) or find(place, (c.name for c in said.world.party))
    return f"/travel {place}" if place and not somebody else None


def _amount(found: re.Match[str], sign: str, world: AnyWorld) -> str:
    unit = found["unit"]
    unit = (
        find(unit, world.story.counters, prefix=False)
        or find(unit.split()[0], world.story.counters)
        or unit
    )
    return f"/track {unit} {sign}{NUMBER_WORDS.get(found['count'].lower(), found['count'])}"


def _money(said: _Words) -> str | None:
    world = said.world
    if found := said.are(rf"buys? {_THING}(?: from .+?)? for {_MONEY}"):
        return f"{_amount(found, '-', world)}\n/take {said.actor.name}: {found['thing']}"
    if (found := said.are(rf"sells? {_THING}(?: to .+?)? for {_MONEY}")) and _has(said, found):
        return f"/drop {said.actor.name}: {found['thing']}\n{_amount(found, '+', world)}"
    spend = r"(?:pay|spend|give|hand|slip|toss|lend|tip|lose|use|burn|eat|drop)s? (?:[\w' ]+? )??"
    if (found := said.are(rf"{spend}{_MONEY}(?: (?:to|for|on) .+)?")) and (
        said.are(r"pays? .*") or find(found["unit"].split()[0], world.story.counters)
    ):
        return _amount(found, "-", world)
    found = said.are(
        rf"(?:take|pocket|collect|earn|gain|pick up|receive|get)s? (?:the )?{_MONEY}{_SOURCE}"
    )
    if found and _is_thing(found["unit"]) and not world.fight:
        return said.offered("/track", found["unit"]) or _amount(found, "+", world)
    return None


def _is_thing(text: str) -> bool:
    return not re.search(rf"\b{_NOT_THINGS}s?\b", text, re.IGNORECASE)


def _has(said: _Words, found: re.Match[str]) -> bool:
    return bool(carried(said.world, said.actor, found["thing"]))


def _gear(said: _Words) -> str | None:
    world, name = said.world, said.actor.name
    if (
        found := said.are(
            rf"(?:drop|discard|put down|throw away|leave)s? {_THING}(?: behind| here)?"
        )
    ) and _has(said, found):
        return f"/drop {name}: {found['thing']}"
    for pattern in (rf"{_THING} to (?P<to>.+)", rf"(?P<to>(?:the )?\S+) {_THING}"):
        if (found := said.are(rf"(?:give|hand|pass)(?:e?s)? {pattern}")) and _has(said, found):
            to = found["to"] if keywords(found["to"]) else world.story.listener
            known = find(to, [*(c.name for c in world.party), *world.story.people])
            return (
                f"/give {name}: {found['thing']} to {known}"
                if known
                else f"/drop {name}: {found['thing']}"
            )
    if said.are(r"loot.*") and (offered := said.offered("/t")):
        return offered
    verbs = "picks? up|pockets?" + "|takes?|grabs?|keeps?|collects?" * (not world.fight)
    if not (found := said.are(rf"(?:{verbs}) {_THING}{_SOURCE}")):
        return None
    thing = found["thing"]
    if offered := said.offered("/t", thing):
        return offered.replace("/take ", f"/take {name}: ", 1)
    # Taking from someone is a risk, and so is ruled on.
    guarded = people_in(world.story, f"{thing} {found['source']}") or re.search(
        r"['’]s\b", found[0]
    )
    plain = len(thing.split()) <= 5 and _is_thing(thing)
    named = bare(thing) != thing and bare(thing) not in said.actor.gear
    return f"/take {name}: {thing}" if plain and named and not guarded else None


def _fate(said: _Words) -> str | None:
    found = said.are(r"(?:spares?|shows? mercy to) (?P<who>.+)|lets? (?P<them>.+) (?:live|go)")
    if not found:
        return None
    typed = found["who"] or found["them"]
    known = people_in(said.world.story, typed)
    return said.offered("/spare", typed) or (f"/spare {known[0].name}" if known else None)


_READERS: tuple[Callable[[_Words], str | None], ...] = (
    _flee,
    _attack,
    _rest,
    _go,
    _money,
    _gear,
    _fate,
)


def command_for(
    world: AnyWorld, actor: Character, text: str, offers: list[Offered]
) -> Offered | None:
    said = _Words(world, actor, text, offers)
    command = next(filter(None, (reader(said) for reader in _READERS)), None)
    return Offered(unnumbered(command).replace("\n", ", then "), command) if command else None
