"""Ways for a fight to end without a massacre, which rule sets have in common."""

import re
from collections.abc import Mapping
from dataclasses import KW_ONLY
from typing import Literal

from oracle.engine import stunt_cues
from oracle.engine.arena import Arena, Terms
from oracle.engine.arena_events import LeaderHurt, LeaderLost, NerveTested, SparingSet, TermsAgreed
from oracle.engine.names import capital, listed, the
from oracle.engine.patterns import lazy_regex
from oracle.engine.question import Field
from oracle.engine.record import record
from oracle.engine.shapes import Strict
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld
from oracle.rulesets.stunts import words_of
from oracle.world import sorts

TERMS: dict[Terms, str] = {
    "bargain": "the foes take the offer",
    "surrender": "the foes surrender",
    "leave": "the foes leave",
    "submit": "the foes accept the party's surrender",
}
TERMS_FIELD = Field("terms", "What is asked for", {str(t): m for t, m in TERMS.items()}, True, "e")
_CUES: dict[Terms, str] = {
    "submit": r"\b(?:we|i) (?:surrender|yield|submit|give (?:up|in)\b(?! (?:the|my|our)))",
    "surrender": r"surrender|yield|give (?:it )?(?:up|in)\b|"
    r"(?:drop|down) (?:your|their|his|her|those|the|it)\b|"
    r"hands up|stand down|on (?:your|their) knees|\bto kneel\b",
    "leave": r"\b(?:run|flee|begone|go home|go away|get out|back off|walk away|leave now)\b",
}
_OFFER = lazy_regex(
    r"(?:\blets? (?:us|me)|\bif (?:\w+ ){1,2}lets? (?:him|her|them)) (?:pass|go|by|through|leave)|"
    r"\b(?:it|this|that|they)(?:['’](?:s|re)| is| are) "
    r"(?:all )?yours|\b(?:truce|parley|peace)\b|\b(?:we|i)(?:['’]ll| will| can) pay\b|"
    r"\b(?:drop|(?:lay|put|throw) down) (?:your|their) (?!guard|eyes|gaze|head)|"
    r"\bto (?:drop|(?:lay|put|throw) down) (?:his|her) (?!guard|eyes|gaze|head)|"
    r"\b(?:order|command|tell)s? (?:\w+ ){1,3}to kneel\b|\b(?:change|switch) sides\b|"
    r"^\W*give (?:it )?up\b|"
    r"\b(?:surrender|yield)\b|\btake (?:our|my|the) (?:silver|gold|coin|money|purse|food)",
    re.IGNORECASE,
)
_KNOCKS_OUT = lazy_regex(
    r"(?i)\bknock(?:s|ing)? (?:out (?!of)((?:\w+\b ?){1,3})|"
    r"((?:\w+ ){1,3})(?:unconscious|senseless|out\b(?! (?:of|the|a) )))"
)
_NO_KILLING = lazy_regex(
    r"(?i)\bnon-?lethal|\btakes? (?:\w+ ){1,3}alive\b|\b(?:not to|without) kill"
    r"|\b(?:with|using) (?:the|my|his|her) (?:pommel|flat of)\b"
)
_ANY_FOE = "him her it them leader boss chief last first other nearest one man woman"
_BREAKS_ON = 3
NO_PARLEY = "The house rule parley is off. /end closes a fight by your say."
Switch = Literal["on", "off"]


@record
class Switches(Strict):
    """The house rules for these endings. Sessions from before them get these defaults."""

    _: KW_ONLY
    parley: Switch = "on"
    knockouts: Switch = "on"
    morale: Switch = "off"


def terms_in(text: str) -> Terms:
    return next((t for t, cue in _CUES.items() if re.search(cue, text, re.IGNORECASE)), "bargain")


def offers_terms(text: str) -> bool:
    """Words that are plainly meant to stop a fight, however they were said."""
    found = _OFFER.search(text)
    return bool(found and not stunt_cues.FEIGNS.search(text[: found.start()]))


def heed(turn: AnyTurn, text: str, is_a_blow: bool) -> None:
    """A blow that is meant to knock out or capture does not kill, nor do those after it."""
    world = turn.world
    if world.fight and not world.arena.sparing and is_merciful(world, text, is_a_blow):
        turn.emit(SparingSet(True))


def is_merciful(world: AnyWorld, text: str, is_a_blow: bool) -> bool:
    is_a_capture = is_a_blow and stunt_cues.is_a_capture(text)
    return bool(is_a_capture or _NO_KILLING.search(text) or is_a_knockout(world, text))


def is_a_knockout(world: AnyWorld, text: str) -> bool:
    """To knock out the wedges spares nobody."""
    found, band = _KNOCKS_OUT.search(text), world.arena.band
    struck = words_of(found[1] or found[2]) if found else set()
    whom = words_of(" ".join((*world.kinds, band.kind, band.leader, _ANY_FOE)))
    return bool(struck & (whom - {"the"}))


def meets_their_want(arena: Arena, text: str) -> bool:
    said = words_of(text)
    is_bait = arena.band.mind == "animal" and any("food" in sorts.traits_of(word) for word in said)
    return is_bait or bool(said & set(arena.band.price))


def deaf_to(arena: Arena, terms: Terms, text: str) -> str:
    """Why the house GM thinks that these foes cannot take these terms, if it does."""
    band = arena.band
    if band.mind == "mindless":
        return f"{capital(the(band.kind))} cannot be reasoned with."
    tempted = terms == "bargain" and meets_their_want(arena, text)
    if band.mind == "animal" and terms != "leave" and not tempted:
        return f"Words mean nothing to {the(band.kind)}. Food or a fright might."
    return ""


def agree(turn: AnyTurn, terms: Terms, foes: Mapping[str, int], words: str = "") -> None:
    turn.emit(TermsAgreed(terms, listed(the(kind, count) for kind, count in foes.items()), words))


def roll_nerve(turn: AnyTurn) -> Terms | None:
    """The house rule `morale`, once in a fight: what the foes do, if they break."""
    arena = turn.world.arena
    if arena.nerve_tested or arena.band.mind == "mindless":
        return None
    face = turn.dice.roll(6, "the foes' nerve")
    terms: Terms = "surrender" if face == 1 and arena.band.mind == "speaks" else "leave"
    turn.emit(NerveTested(face, terms if face <= _BREAKS_ON else None))
    return terms if face <= _BREAKS_ON else None


def hurt_leader(turn: AnyTurn, kind: str, text: str) -> None:
    """One of a kind is wounded, by a deed that may name their leader."""
    arena = turn.world.arena
    if arena.leader and kind == arena.band.kind and arena.is_leader(words_of(text)):
        turn.emit(LeaderHurt())


def lose_leader(
    turn: AnyTurn, kind: str, any_left: bool, text: str = "", fled: bool = False
) -> None:
    """Some of a kind are gone. Their leader is the last to go, unless a deed names them."""
    arena = turn.world.arena
    if not arena.leader or kind != arena.band.kind:
        return
    if not any_left or arena.leader_is_hurt or arena.is_leader(words_of(text)):
        fell: Literal["knocked out", "killed"] = "knocked out" if arena.sparing else "killed"
        turn.emit(LeaderLost(arena.leader, "fled" if fled else fell))
