"""What a stunt is for, where its words say so more plainly than its verbs do."""

from collections.abc import Sequence
from itertools import pairwise

from oracle.engine import stunt_cues as cues
from oracle.engine.reading import Deed, Intent
from oracle.gm.house.reader.evidence import is_many
from oracle.gm.house.reader.terms import Word

_THROWS = ("throw", "toss", "fling", "hurl", "drape", "drop", "chuck", "pull")
_CLOTHS = (
    "curtain", "cloak", "cape", "coat", "blanket", "sheet", "tablecloth", "cloth", "tarp",
    "tarpaulin", "canvas", "sail", "banner", "tapestry", "rug", "towel", "net",
)  # fmt: skip
_HINDERS = ("blind", "dazzle", "distract", "trip", "slow", "confuse", "tangle", "disarm", "hinder")
_HOLDS = ("pin", "tie", "snare", "entangle", "lasso")
_PLUNGES = ("tip", "dump", "topple", "tumble", "pitch", "shove", "push", "drop", "pour")
_MOVES = ("retreat", "vantage", "challenge", "engage", "brawl")
_SENDS = (*_PLUNGES, "barge", "boot", "kick", "knock", "hurl", "throw", "heave", "shoulder", "trip")
_PERILS = (
    "pit", "gorge", "chasm", "ravine", "cliff", "abyss", "shaft", "well", "hatch", "window",
    "overboard", "river", "sea", "water", "fire", "flame", "burning", "furnace", "forge", "lava",
    "acid", "spike", "boiling", "molten", "edge", "ledge", "parapet",
)  # fmt: skip
_FALLS = ("slide", "landslide", "rockslide", "rockfall", "avalanche", "collapse")
_SCALDS = ("boiling", "scalding", "molten")


def plain_aim(deed: Deed, words: Sequence[Word], likeliest: Intent) -> Intent | None:
    return (
        (_stated(deed, words, likeliest) if deed.foes and not deed.parley else None)
        or _only_to_hinder(deed, words)
        or _with_the_place(deed, words, likeliest)
    )


def _stated(deed: Deed, words: Sequence[Word], likeliest: Intent) -> Intent | None:
    """A fall, a scalding or a capture is a blow. A disarm or a tripline is not."""
    text = deed.text
    done = [word for word in words if word.role != "aside" and not word.among("$quote")]
    foes = [word for word in done if word.among("$foe", "him", "them") or word.text == "her"]
    is_at_many = any(w.text == "them" or (w.among("$foe") and is_many(w)) for w in foes)
    is_at_many &= not any(word.text == "one" for word in done)
    if foes and (_into_peril(done) or _is_brought_down(done)):
        return "sweep" if is_at_many else "strike"
    if foes and cues.is_a_capture(text) and likeliest != "heal":
        return "strike"
    if foes and cues.LURES.search(text):
        if cues.STICKS.search(text):
            return "trick"
        if likeliest in ("challenge", "trick") and _is_led_into_peril(done):
            return "strike"
    if cues.REBUKES.search(text):
        return "scare"
    if cues.BARRIER.search(text):
        return "aid" if any(word.among("$ally") for word in done) else "vantage"
    is_lit = any(word.among("$flame", "burning", "alight", "coal", "ember") for word in done)
    if cues.UNDERFOOT.search(text) and likeliest == "strike" and not (foes or is_lit):
        return "trick"
    hinders = (cues.DISARMS, cues.DRIVES_BACK, cues.TRIPLINE)
    if likeliest in ("strike", "sweep", "brawl") and not cues.DRAWS_BLOOD.search(text):
        return "trick" if any(cue.search(text) for cue in hinders) else None
    return None


def _peril_follows(words: Sequence[Word]) -> bool:
    """Whether they hold "into the pit", "out of the window" or the like."""
    ways = (at for at, w in enumerate(words) if w.among("into", "off", "over", "out", "down"))
    return any(word.among(*_PERILS) for at in ways for word in words[at + 1 : at + 5])


def _into_peril(words: Sequence[Word]) -> bool:
    """In "I barge him into the fire", it is the foe who goes there."""
    for at, word in enumerate(words):
        sent = [w for w in words[at + 1 : at + 4] if not w.among("$determiner") or w.text == "her"]
        if word.among(*_SENDS) and sent and (sent[0].among("$foe", "him", "them", "her")):
            rest = [w for w in words[at + 2 :] if w.clause == word.clause]
            is_her_thing = sent[0].text == "her" and not (rest and rest[0].among("$preposition"))
            if not is_her_thing and _peril_follows(rest):
                return True
    return False


def _is_led_into_peril(words: Sequence[Word]) -> bool:
    goes_in = words[-1].text in ("in", "over", "off") and any(w.among(*_PERILS) for w in words)
    return goes_in or _peril_follows(words)


def _is_brought_down(words: Sequence[Word]) -> bool:
    """A rockfall or boiling tar, which ends up on the foes."""
    for at, word in enumerate(words):
        if (word.among(*_FALLS) and not word.is_verb) or word.text in _SCALDS:
            rest = words[at + 1 :]
            lands = any(w.among("on", "onto", "over", "around", "round") for w in rest)
            return lands and any(w.among("$foe", "them", "him") for w in rest)
    return False


def _only_to_hinder(deed: Deed, words: Sequence[Word]) -> Intent | None:
    """A rough deed that ends "to blind them" or "under their feet" is a trick. So is cloth."""
    verbs = [word for word in words if word.is_verb and not word.among("$quote")]
    is_stated = deed.foes and verbs and verbs[-1].role == "purpose" and verbs[-1].among(*_HINDERS)
    said = {word.text for word in words}
    is_underfoot = deed.uses_the_place and "under" in said and said & {"feet", "boots", "hooves"}
    is_lit = any(word.among("$flame", "spark", "alight", "light") for word in words)
    is_at_a_foe = any(word.among("$foe", "him", "them") for word in words)
    is_held = deed.foes and is_at_a_foe and verbs and verbs[-1].among(*_HOLDS)
    is_thrown = deed.foes and verbs and verbs[-1].among(*_THROWS) and said & {"over", "at", "on"}
    is_soft = is_thrown and any(word.among(*_CLOTHS) for word in words)
    is_soft = is_soft and not any(word.among("$blade", "$missile", "rod", "pole") for word in words)
    return "trick" if is_stated or is_held or ((is_underfoot or is_soft) and not is_lit) else None


def _sends_a_foe_down(words: Sequence[Word]) -> bool:
    """ "Tips her in the pit" is aimed at her, however the doer got there."""
    pairs = pairwise(words)
    return any(v.among(*_PLUNGES) and o.among("$foe", "him", "her", "them") for v, o in pairs)


def _with_the_place(deed: Deed, words: Sequence[Word], intent: Intent) -> Intent | None:
    """A blow at the furniture is a trick if no foe is in its way, and a sweep if many are."""
    if deed.uses_the_place and intent == "other" and not deed.answers:
        return "trick" if any(word.among("$foe", "them") for word in words) else None
    if deed.uses_the_place and intent in _MOVES and _sends_a_foe_down(words):
        return "strike"
    if not deed.uses_the_place or intent not in ("strike", "sweep"):
        return None
    main = [word for word in words if word.role != "aside"]
    if not any(word.among("$foe", "$greatest", "them", "him", "his", "their") for word in main):
        return "trick"
    foes = [word for word in main if word.among("$foe")]
    is_at_many = foes and all(map(is_many, foes)) and not any(w.text == "one" for w in main)
    return "sweep" if is_at_many else None
