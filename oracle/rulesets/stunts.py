"""The mark that a stunt leaves, named from the player's words. A mark changes no number."""

import re
from collections.abc import Callable, Mapping, Sequence

from oracle.engine import stunt_cues
from oracle.engine.arena import Arena, Mark
from oracle.engine.arena_events import Marked, MarkEnded
from oracle.engine.names import plural, singular
from oracle.engine.patterns import lazy_regex
from oracle.engine.turn import AnyTurn

# What the player says that it does. The last such word is what the deed is for.
_STATED = {
    "deafened": "deafen",
    "blinded": "blind dazzle eye",
    "tangled": "net lasso tangle entangle snare",
    "pinned": "pin grapple nail",
    "stuck fast": "wedge stuck glue",
    "slithering": "slip slippery skid slick",
    "stumbling": "stumble caltrop",
    "sprawling": "trip tackle",
    "on the back foot": "bay fend",
    "enraged": "taunt insult mock goad jeer",
    "rattled": "scare frighten intimidate threaten roar snarl glare terrify bellow",
    "distracted": "feint distract distraction lure bluff pretend decoy attention",
}
# Failing that, what it is done with. Where neither says, a foe is only off balance.
_MEANS = {
    "blinded": "sand dust flour pepper grit soot smoke steam foam fog mist darkness lights "
    "quicklime sawdust",
    "flinching": "flame alight ablaze torch brazier coal ember boiling burning ignite "
    "spark explode blaze",
    "tangled": "web bola blanket curtain vine tapestry banner sail awning tablecloth hammock "
    "tarpaulin wrap",
    "slithering": "oil grease marble ice soap lard tallow",
}
_ING = lazy_regex(r"(\w{3,}?)(?:(?<=[np])[np])?ing\b")
_NOT_MEANT = lazy_regex(r"\bslips? (?!on\b|over\b|in\b|and\b|so\b)\w+|\b(?:the|his) guard\b")
_THROWS = {"throw", "fling", "toss", "hurl", "blow", "splash", "flick", "spray", "dash"}
_ALL_OVER = ("steam", "smoke", "fog", "mist", "lights", "darkness", "oil", "marble", "caltrop")
_ON_A_FRIEND = {
    "blessed": "pray prayer bless blessing invoke",
    "heartened": "rally inspire sing chant encourage cheer",
    "covered": "shield guard cover protect defend ward parry block front",
    "steady": "aim brace steady focus study watch",
}
_SETBACKS = {
    "sprawling": "leap jump vault climb swing dive slide tackle trip charge scramble run dash "
    "land sprint",
    "off balance": "shove push kick throw hurl heave tip topple toss fling lob pour cut smash "
    "flip overturn upend roll slam ram yank haul rip barge boot spill scatter knock",
    "overextended": "stab thrust lunge slash hack chop strike hit attack punch bash cleave disarm "
    "drive plunge slice shatter hamstring bury smack whack",
    "fumbling for another shot": "shoot fire loose snipe aim sling",
    "shaken by the effort": "cast summon conjure call pray bless invoke blast smite channel",
    "too close for comfort": "grab wrestle grapple pin seize snatch choke",
    "caught in the open": "crouch duck back retreat withdraw hide",
    "tangled in the slack": "lasso snare whip net",
    "in the foes' sights": "shout taunt insult threaten roar offer tell surrender yell "
    "intimidate scare feint distract bluff sneak creep lure",
    "caught with both hands busy": "bandage heal bind tend treat light pick open tie drag pull "
    "set ignite douse smother bar barricade wedge",
}
_WHERE = lazy_regex(
    r"\b(on top of|onto|on|up|atop|behind|into|in|under|among|at) "
    r"((?:the|an?) (?:[\w-]+ ){0,2}?[\w-]+)(?= (?:and|to|so|for|with|where|then|of)\b|[,.!]|$)",
    re.IGNORECASE,
)
_NO_PLACE = (
    "face",
    "head",
    "back",
    "chest",
    "eye",
    "eyes",
    "gut",
    "knee",
    "groin",
    "throat",
    "rest",
)
_PLACING = {"onto": "up on", "on": "up on", "up": "up", "atop": "up on", "into": "in"}


def words_of(text: str) -> set[str]:
    found = re.findall(r"[^\W\d]+", text.lower())
    return {*found, *map(singular, found), *(word.removesuffix("s") for word in found)}


def _state(table: Mapping[str, str], text: str) -> str:
    said = words_of(text)
    return next((state for state, cues in table.items() if said & set(cues.split())), "")


def _foe_named(arena: Arena, text: str, foes: Mapping[str, int]) -> str:
    said = words_of(text)
    named = next((kind for kind in foes if kind.lower().split()[-1] in said), "")
    return named or (arena.band.kind if arena.band.kind in foes and arena.is_leader(said) else "")


def on_a_foe(arena: Arena, text: str, foes: Mapping[str, int]) -> Mark | None:
    """The mark that a trick would leave on the foes, who are given with the strongest last."""
    said, named = words_of(text), _foe_named(arena, text, foes)
    words = _NOT_MEANT.sub("", text).split()
    stated = (_state(_STATED, _ING.sub(r"\1 \1e", word)) for word in reversed(words))
    state = "disarmed" if stunt_cues.DISARMS.search(text) else next(filter(None, stated), "")
    state = "rattled" if stunt_cues.THREATENS.search(text) else state
    state = "held back" if stunt_cues.BARRIER.search(text) else state
    # To trip a guard is to guard nobody.
    unnamed = " ".join(word for word in words if not words_of(word) & words_of(named))
    means, is_a_boon = _state(_MEANS, text), _state(_ON_A_FRIEND, unnamed)
    means = means or ("blinded" if "face" in said and said & _THROWS else "")
    is_for_someone = said & {"from", "against"} or any(word.istitle() for word in words[1:])
    is_a_boon = is_a_boon if is_for_someone or not named else ""
    many = not named and bool(said & {"them", "their", "they", *_ALL_OVER})
    if not (state or named or many or means) or (is_a_boon and not (state or (named and means))):
        return None
    kind = named or (max(foes, key=foes.__getitem__) if many else list(foes)[-1])
    is_plural = plural(kind).lower().split()[-1] in said and "one" not in said
    every = many or is_plural or foes[kind] == 1
    return Mark(kind, state or means or "off balance", "foe", every, lasts=True)


def opening(turn: AnyTurn, text: str, friends: Sequence[str], foes: Mapping[str, int]) -> None:
    """A trick or a help that worked. `friends` gain by it."""
    if mark := on_a_foe(turn.world.arena, text, foes):
        turn.emit(Marked(mark))
        return
    for friend in friends:
        turn.emit(Marked(Mark(friend, _state(_ON_A_FRIEND, text) or "a step ahead", "boon")))


def shake(turn: AnyTurn, text: str, kind: str) -> None:
    """An attack on many tells on all of a kind, however few its damage reaches."""
    turn.emit(Marked(Mark(kind, _state(_MEANS, text) or "reeling", "foe", every=True)))


def position(turn: AnyTurn, text: str, who: str) -> None:
    places = _WHERE.finditer(text[:300])
    found = next((each for each in places if each[2].split()[-1] not in _NO_PLACE), None)
    where = f"{_PLACING.get(found[1].lower(), found[1].lower())} {found[2]}" if found else ""
    where = "behind a barrier" if stunt_cues.BARRIER.search(text) else where
    turn.emit(Marked(Mark(who, where or "on good ground", "position")))


def setback(turn: AnyTurn, text: str, who: str) -> None:
    """It follows from the deed's last verb, which is the one that a failure is told by."""
    words = re.findall(r"[^\W\d]+|[,;]", re.sub(r"\b(?:try|tries) to ", "", text.lower()))
    openers = ("", "i", "we", "he", "she", "and", "then", ",", ";", who.lower())
    pairs = zip(["", *words], words, strict=False)
    verbs = (word for before, word in pairs if before in openers or before.endswith("ly"))
    is_thrown = "net" in words or "rope" in words
    verbs = ("throw" if verb in ("cast", "casts") and is_thrown else verb for verb in verbs)
    states = [state for verb in verbs if (state := _state(_SETBACKS, verb))]
    turn.emit(Marked(Mark(who, states[-1] if states else "a step behind", "setback")))


def end_marks(turn: AnyTurn, over: Callable[[Mark], object]) -> None:
    for mark in turn.world.arena.marks:
        if over(mark):
            turn.emit(MarkEnded(mark))
