"""Plain words that mean a command: "we make camp", "run!", "I pay 5 silver"."""

import re
from collections.abc import Callable

from oracle.engine.events import Offered
from oracle.engine.names import bare, find
from oracle.engine.story.mentions import keywords, people_in
from oracle.engine.story.stage import unnumbered
from oracle.engine.story.things import carried
from oracle.engine.words import NUMBER_WORDS
from oracle.engine.world import AnyWorld, Character

_SUBJECT = re.compile(
    r"^(?:(?:ok|okay|then|now|so),? )?(?:(?:i|we|let['’]?s|everyone|the party)(?:['’]ll| will| all| "
    r"want to| decide to| should)?,? |time to )?",
    re.IGNORECASE,
)
_COUNT = (
    rf"(?P<count>[0-9]*d[0-9]+|[0-9]+|{'|'.join(w for w, n in NUMBER_WORDS.items() if n > 1)}|one)"
)
_MONEY = rf"{_COUNT} (?P<unit>[^\W\d]+(?: (?:pieces|coins))?)"
_THING = r"(?P<thing>[^,;]{1,60}?)"
_SOURCE = r"(?: (?:from|off|out of) (?P<source>.+)| with (?:me|us)| and (?:pocket|keep|stow) it)?"
# "I take cover" and "I take the stairs" put nothing in a pocket.
_NOT_THINGS = re.compile(
    r"\b(?:cover|aim|look|peek|breath|stairs?|lead|watch|seat|rest|swing|ground|left|right|path|road|"
    r"moment|time|step|shot|stock|position|point|chance|risk|job|offer|deal|sip|drink|nap|break|lift|"
    r"elevator|train|bus|ferry|tunnel|passage|corridor|door|way|route|charge|care|note|hold|off|out|"
    r"down|on|over|up|back|hand|arm|throat|collar|ledge|trail|scent|pace|and|to|by|at|in|it|him|them)\b",
    re.IGNORECASE,
)
_ASIDES = {
    r"i|inv|inventory|gear|what (?:do (?:i|we) have|am i carrying|are we carrying)|"
    r"(?:i )?check (?:my|our) (?:inventory|gear|pack|pockets)": "/inventory",
    r"status|stats|where (?:am i|are we)|how (?:am i|are we)(?: doing)?": "/status",
    r"help|what (?:can|do|should) (?:i|we) do(?: now)?": "/help",
    r"quit|exit": "/quit",
    r"undo": "/undo",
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
        r"(?:attack|fight|charge|assault|engage|start a fight with|pick a fight with|draw \w+ \w+ and attack)(?:e?s)?"
        r"(?: (?:at )?(?P<foe>[^,]+?))?(?: (?:with|using|from|before) .*)?"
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
    return f"/fight {foe}" if foe else None


def _rest(said: _Words) -> str | None:
    if said.are(r"(?:rest|recover|recuperate|stay|lie low)s? .*\b(?:week|haven)\b.*"):
        return "/rest haven"
    if said.are(
        r"(?:(?:make|set up|pitch)s? (?:a )?camp|camp|(?:go to )?sleep|go to bed|bed down|turn in(?= for|$)|"
        r"(?:take a )?long rest|(?:rest|stay|stop) (?:\w+ )?(?:for the night|overnight|the night|until \w+))s?\b.*"
    ):
        return "/rest night"
    short = said.are(
        r"(?:rests?(?! (?:my|his|her|their|the|a hand))|takes? a (?:short |quick )?(?:rest|break|breather|nap)|"
        r"short rest|catch(?:es)? (?:my|our|his|her|their) breath)\b.*"
    )
    return "/rest short" if short and not said.world.fight else None


def _go(said: _Words) -> str | None:
    story = said.world.story
    if said.world.fight:
        return None
    onward = (
        r"(?:(?:go|press|move|push|carry|head|continue|keep going|venture)(?:e?s)?(?: (?:on|onwards?|deeper|further|"
        r"forward|ahead|in|inside))*(?: (?:in)?to the next \w+)?|onwards?|next(?: room)?|what happens next)"
    )
    if said.are(onward):
        return "/delve" if story.delving else "/next"
    if story.delving:
        out = r"(?:leave|exit|go back out|get out|head back|turn back)s?(?: (?:of )?(?:the|this) (?:dungeon|delve|place))?"
        return "/delve leave" if said.are(out) else None
    if said.are(
        r"(?:enter|explore|find|go (?:back )?into|return to)s? (?:a|the) (?:dungeon|delve)|delve"
    ):
        return "/delve"
    found = said.are(
        r"(?:(?:travel|journey|sail|ride|fly|trek|set (?:out|off|sail|course))s? (?:\w+ )?(?:to|for)|"
        r"(?:go|head|walk|return)(?:e?s)? (?:\w+ )?(?:to|for)(?= (?-i:[A-Z]))) (?P<place>[^,]+)"
    )
    return f"/travel {found['place']}" if found and not people_in(story, found["place"]) else None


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
    spend = r"(?:pay|spend|give|hand|tip|lose|use|burn|eat|drop)s? (?:[\w' ]+? )??"
    if (found := said.are(rf"{spend}{_MONEY}(?: (?:to|for|on) .+)?")) and (
        said.are(r"pays? .*") or find(found["unit"].split()[0], world.story.counters)
    ):
        return _amount(found, "-", world)
    found = said.are(
        rf"(?:take|pocket|collect|earn|gain|pick up|receive|get)s? (?:the )?{_MONEY}{_SOURCE}"
    )
    if found and not _NOT_THINGS.search(re.sub("s$", "", found["unit"])) and not world.fight:
        return said.offered("/track", found["unit"]) or _amount(found, "+", world)
    return None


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
    plain = len(thing.split()) <= 5 and not _NOT_THINGS.search(thing)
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
