"""Plain words for fighting, resting and moving on."""

import re

from oracle.engine.names import bare, find, singular
from oracle.interpret.cues import any_of
from oracle.interpret.plain.words import Words
from oracle.story.mentions import keywords, people_in, person_called

_THEIR = any_of("my our his her their")
_ATTACK = any_of("attack fight charge assault engage start_a_fight_with pick_a_fight_with")
_BLOW = any_of("stab punch shoot kill murder slay strike hit kick tackle swing_at lunge_at")
_FIGHTERS = any_of(
    "guard sentry soldier man woman thug bandit stranger captain officer boss leader cultist "
    "pirate robber assassin knight beast monster creature"
)
_SLEEP = any_of(
    r"(?:make|set_up|pitch)s?_(?:a_)?camp camps? (?:go_to_)?sleeps? go_to_bed bed_down "
    r"turn_in(?=_for|$) (?:take_a_)?long_rest gets?_some_(?:sleep|shut-?eye) calls?_it_a_night "
    r"(?:rest|stay|stop)s?_(?:\w+_)?(?:for_the_night|overnight|the_night|until_(?:morning|dawn))"
)
_BREATHER = any_of(
    rf"rests?(?!_{_THEIR}|_the|_a_hand) short_rest catch(?:es)?_{_THEIR}_breath "
    "gets?_some_rest takes?_a_(?:short_|quick_)?(?:rest|break|breather|nap)"
)
_GO = any_of("go press move push carry head continue keep_going venture")
_ONWARD = any_of("on onwards? deeper further forward ahead")
_TURN_OFF = any_of(
    "take try follow check investigate explore enter climb open lift squeeze crawl look_into"
)
_LEAVE = any_of("leave exit (?:go|head|get)(?:_back)?_out(?:side)? head_back turn_back")
_TRAVEL = any_of("travel journey sail ride fly trek set_(?:out|off|sail|course)")


def _flee(said: Words) -> str | None:
    away = r"(?: (?:away|for it|for (?:my|our) li\w+|the (?:fight|battle)))?"
    alone = len(said.world.up) == 1 or said.together
    fleeing = said.are(rf"(?:run|flee|escape)s?{away}") or (
        alone
        and said.are(r"(?:run|flee|retreat|get out|leg it|escape)s?(?! (?:at|to|into|up))\b.*")
    )
    return "/flee" if said.world.fight and fleeing else None


def _blow(said: Words) -> re.Match[str] | None:
    """ "I punch the guard" starts a fight, and "I kick the door" does not."""
    found = said.are(rf"{_BLOW}(?:e?s)? (?P<foe>[^,]+?)(?: (?:with|using|in the) .*)?")
    if not found:
        return None
    foe, world = bare(found["foe"]), said.world
    barring = world.story.delving.foes if world.story.delving else ""
    alive = re.fullmatch(rf"(?:\w+ )?{_FIGHTERS}", singular(foe)) or person_called(world.story, foe)
    met = keywords(foe) & keywords(" ".join((*world.kinds, barring)))
    return found if alive or met or (barring and foe == "them") else None


def _attack(said: Words) -> str | None:
    found = said.are(
        rf"(?:draws? \w+ \w+ and )?{_ATTACK}s?(?: (?:at )?(?P<foe>[^,]+?))?"
        r"(?: (?:with|using|from|before) .*)?"
    )
    if said.world.fight or not (found := found or _blow(said)):
        return None
    foe, story = found["foe"] or "", said.world.story
    if offered := said.offered("/fight", foe):
        return offered
    if story.delving and story.delving.foes:
        return f"/fight {story.delving.foes}"
    if known := people_in(story, foe):
        return f"/fight {known[0].name}"
    listener = story.people.get(story.listener)
    if not keywords(foe):
        foe = listener.name if listener and listener.present else ""
    if re.fullmatch(r"(?:the |some )?[a-z-]+", foe) and singular(foe) != foe:
        foe = f"d3+1 {bare(foe)}"
    return f"/fight {foe}" if foe else None


def _rest(said: Words) -> str | None:
    if said.are(r"(?:rest|recover|recuperate|stay|lie low)s? .*\b(?:week|haven)\b.*"):
        return "/rest haven"
    if said.are(rf"{_SLEEP}\b.*"):
        return "/rest night"
    # In a fight, catching one's breath is an action.
    meant = not said.world.fight or "short rest" in said.text
    return "/rest short" if meant and said.are(rf"{_BREATHER}\b.*") else None


def _go(said: Words) -> str | None:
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


def _rise(said: Words) -> str | None:
    return f"/advance {said.actor.name}" if said.are(r"levels? up") else None


def _fate(said: Words) -> str | None:
    found = said.are(r"(?:spares?|shows? mercy to) (?P<who>.+)|lets? (?P<them>.+) (?:live|go)")
    if not found:
        return None
    typed = found["who"] or found["them"]
    known = people_in(said.world.story, typed)
    return said.offered("/spare", typed) or (f"/spare {known[0].name}" if known else None)


READERS = (_flee, _attack, _rest, _go, _rise, _fate)
