"""Plain words that call on a Hero's ability: "I hold the bridge", "I demand trial by combat"."""

import re

from oracle.engine.events import Offered
from oracle.engine.names import plural
from oracle.engine.reading import Deed
from oracle.rulesets.fighting_dice import wager
from oracle.rulesets.fighting_dice.equipped import title
from oracle.rulesets.fighting_dice.means import mentions
from oracle.rulesets.fighting_dice.rulebook import Ability, Rulebook
from oracle.rulesets.fighting_dice.state import Hero, State, standing

_NARROWS = (
    r"(line|bridge|door(way)?|gate(way)?|pass(age)?|stairs?|steps|ford|corridor|hall(way)?|gap"
    r"|breach|tunnel|arch(way)?|entrance|exit|road|path|way|rear|ramp|hatch|airlock|alley)"
)
_WORDS: dict[Ability, str] = {
    "hold-the-line": (
        rf"\b(holds?|defends?|guards?|blocks?|bars?) (the|this|that|their) (\w+ )?{_NARROWS}\b"
        r"(?! (open|shut|closed|with (a|the|some) ))"
        r"|\b(holds?|keeps?) (them|it|him|her|the( \w+){1,2}) (all )?(off|back|at bay|here)\b"
        r"|\bholds? (off|back) the(?! urge)"
        r"|\b(shall not|none shall|nobody gets|no one gets) pas[st]"
        r"|\bcovers? (the|our|their) (retreat|escape)|\bbuys? (them|us|the others) (some )?time"
        r"|\b(stands?|holds?) (my|his|her|their) ground|\bmakes? a (last )?stand\b"
    ),
    "duel": (
        r"\b(trial|wager|judge?ment) (by|of) (combat|battle|arms|the sword)"
        r"|\bjudicial (duel|combat)"
        r"|\b(demands?|invokes?|claims?|calls? for|challenges?|settles?)\b.{0,60}"
        r"\b(duel|single combat|satisfaction)\b|\bthrows? down (the|my|his|her|a) gauntlet"
    ),
    "try-me": (
        r"\btry me\b|\b(boast|brag)(s|ing)?\b|\bproves? (my|him|her|them)sel(f|ves)"
        r"|\b(proves?|shows?|claims?|swears?|declares?)\b.{0,40}\b(I|s?he) (can|could)\b"
        r"|\b(proves?|shows?( off)?) (\w+ )?(my|his|her) (strength|might|worth|prowess|power)"
    ),
    "takedown": (
        r"\btakedown\b|\b(takes?|cuts?|mows?|brings?|strikes?) (them all|all of them) (down|out)"
        r"|\b(takes?|cuts?|mows?|strikes?) (down|out) (them all|all\b|every|as many|the (lot|rest))"
        r"|\b(cleaves?|carves?|mows?|scythes?|ploughs?|plows?) through (them|the)"
    ),
    "master-and-apprentice": r"\b(trains?|teach(es)?|mentors?|tutors?|apprentice|pupil)\b",
}
_DENIED = re.compile(r"\b(don['’]?t|do not|won['’]?t|never|refuses? to|rather than)( \w+)? $")
_LESSON = re.compile(r"\b(season|months?|winter|summer|apprentice|pupil|fight\w*|sword\w*|train)")
_MATTER = re.compile(r" ((?:for|over|against|to|on) .+)")
_SOAKS = re.compile(
    r"(?:\w+ )?(?:soaks?(?: it| that| the (?:damage|blow|hit))?|rolls? (?P<count>\d) ?FD)\.?",
    re.IGNORECASE,
)
_USES = re.compile(
    r"(?:\w+ )?(?:uses?|invokes?|activates?) (?:my |his |her )?(?P<name>[a-z -]+?)(?: ability)?"
    r"(?:,? with (?P<count>\d) ?(?:FD|dice|die))?[.!]?",
    re.IGNORECASE,
)
_ABOUT = 200


def command_for(book: Rulebook, world: State, deed: Deed) -> Offered | None:
    hero, text = world.named(deed.actor), " ".join(deed.text.split())
    if soak := _SOAKS.fullmatch(text):
        return Offered("soaking the damage", f"/soak {soak['count'] or 1}")
    if named := _USES.fullmatch(text):
        typed = named["name"].lower().replace(" ", "-")
        if typed in _WORDS.keys() - {"master-and-apprentice"}:
            line = f"/use {hero.name} {typed} {named['count'] or ''}".strip()
            return Offered(f"{hero.name}: {named['name'].title()}", line)
    for ability in book.abilities(hero.templates):
        found = ability in _WORDS and re.search(_WORDS[ability], text, re.IGNORECASE)
        if not found or _DENIED.search(text[: found.start()].lower()[-40:]):
            continue
        # "I demand trial by combat for the mule" is a duel "for the mule".
        matter = _MATTER.match(text, found.end()) if ability == "duel" else None
        if command := _command(book, world, hero, ability, matter[1] if matter else text):
            return Offered(f"{hero.name}: {title(ability)}", command)
    return None


def _command(book: Rulebook, world: State, hero: Hero, ability: Ability, text: str) -> str | None:
    if ability == "master-and-apprentice":
        pupils = [h.name for h in world.party if h is not hero and mentions(text, [h.name])]
        meant = pupils and not world.fight and _LESSON.search(text.lower())
        return f"/train {hero.name} {pupils[0]}" if meant else None
    # A boast fits anywhere, but a challenge in mid-fight is no matter of law.
    fits = ability == "try-me" or bool(world.fight) == (ability != "duel")
    if not (hero.fd and fits):
        return None
    command = f"/use {hero.name} {ability}"
    if ability == "takedown":
        able = wager.within_reach(book, world, hero)
        named = [plural(k) for k in standing(world) if k in able and mentions(text, [plural(k)])]
        return command + f' target="{", ".join(named)}"' * bool(named) if able else None
    if ability == "hold-the-line":
        return command
    about = re.sub('["“”]', "", text)[:_ABOUT]
    return f'{command} about="{about}"'
