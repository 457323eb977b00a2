"""How well the player's words fit the sample wordings of a trigger or a want."""

import re
from collections.abc import Iterable

from oracle.engine.entities import Thing
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_state import Story
from oracle.interpret import gist, matching, topics
from oracle.interpret.scene import Part
from oracle.interpret.thesaurus import alike, entry
from oracle.world import reach

SURE, POSSIBLE = 2, 1
_HEDGES = lazy_regex(
    r"\b(?:never|not|against|pretend\w*|later|if|unless|maybe|should|whether|how|instead of|"
    r"consider\w*|think\w* about)\b|n['’]t\b|\?",
    re.IGNORECASE,
)
ANY_DEED = frozenset(
    ("use", "try", "get", "work", "put", "help", "make", "bring", "give", "take", "hand")
)
_WRECKING = frozenset(
    ("cut", "burn", "smash", "break", "destroy", "steal", "hide", "climb", "kick")
)
_SPEAKING = frozenset(
    ("tell", "ask", "persuade", "convince", "show", "warn", "explain", "offer", "talk", "say")
)
CHARGES = ("accuse", "killed", "murdered", "stole", "did it", "was you", "didn t you", "wasn t it")
HANDS_ON = ("attempt", "do", "use", "break", "give")


def plain(text: str) -> str:
    return re.sub(r"^(?:i|we) ", "", " ".join(re.findall(r"\w+", text.casefold())))


def has_phrase(text: str, phrases: Iterable[str]) -> bool:
    spaced = f" {plain(text)} "
    return any(f" {phrase} " in spaced for phrase in phrases)


def is_spoken(wordings: tuple[str, ...]) -> bool:
    return any(wording.lower().startswith(tuple(_SPEAKING)) for wording in wordings)


def is_hedged(part: Part, wordings: tuple[str, ...]) -> bool:
    """Whether the words only weigh, put off or warn against a deed. Speech is exempt."""
    own = {word.lower() for wording in wordings for word in _HEDGES.findall(wording)}
    hedges = {word.lower() for word in _HEDGES.findall(part.text)} - own
    return bool(hedges) and not is_spoken(wordings)


def fit(story: Story, part: Part, wordings: tuple[str, ...]) -> float:
    """SURE or more if the words do the same thing to the same thing as some wording."""
    if any(plain(part.text) == plain(wording) for wording in wordings):
        return SURE + 2
    pointing = re.search(r"\b(?:it|them|one)\b", part.text, re.IGNORECASE)
    someone = re.search(r"\b(?:him|her)\b(?! own)", part.text, re.IGNORECASE)
    meant = re.findall(r" ([A-Z]\w+)", wordings[0])[:1] if someone and wordings else []
    focus = story.get(story.focus, Thing)
    said = matching.words_of(
        " ".join([part.text, focus.name if pointing and focus else "", *meant])
    )
    samples = [words for wording in wordings if (words := matching.words_of(wording))]
    verbs = {words[0] for words in samples}
    if not samples or any(alike(word, verb) < 0 for word in said[:2] for verb in verbs):
        return 0
    nouns = {word for words in samples for word in words[1:]} - verbs
    others = {
        word
        for noun in nouns
        for name in topics.names_for(story, noun)
        for word in matching.words_of(name)[-1:]
    }
    hits = {word for word in said if matching.heard(word, nouns | others) >= matching.SAME}
    rest = [word for word in said if word not in hits]
    verb = max((gist.nearness(word, verb) for word in rest for verb in verbs), default=0)
    hands_on = part.kind in HANDS_ON
    kin = max((gist.nearness(word, noun) for word in said for noun in nouns), default=0)
    if not hits and kin >= 0.5 and part.kind in (*HANDS_ON, "take"):
        # Only a near word for the thing, so more of the rest must agree.
        alike_enough = verb >= 0.4 or gist.closeness(part.text, wordings) >= 0.75
        harmless = not wrecks(part.text) or verb >= matching.KIN
        return SURE if harmless and (alike_enough or part.kind == "attempt") else POSSIBLE
    if not hits:
        # "Thank her" names nothing, so any thanks will do.
        whole = any(len(words) == 1 and said and alike(said[0], words[0]) == 1 for words in samples)
        enough = not nouns or whole or (len(rest) == 1 and hands_on)
        astray = not kin and _is_about_another_feature(story, part.text, nouns)
        strong = part.kind == "attempt" and verbs.isdisjoint(ANY_DEED) and not astray
        return SURE if verb >= matching.SAME and (enough or strong) else 0
    if part.kind in ("write", "aside") and not verbs.isdisjoint(_SPEAKING):
        sure = len(hits) > 1 or part.text.partition(",")[0].casefold() in hits
    elif part.kind in ("say", "press", "show"):
        # "Juno, launch the shuttle" is an order. "I tell Tam about the launch" is only talk.
        order = verb >= matching.SAME and _SPEAKING.isdisjoint(map(_base, said))
        spoken = order or not verbs.isdisjoint(_SPEAKING)
        sure = spoken and (len(hits) > 1 or len(nouns) == 1 or part.kind == "press")
        sure = (sure or _has_the_password(story, hits, wordings)) and _is_for_them(
            story, part, wordings
        )
    elif verb < matching.KIN and not _WRECKING.isdisjoint(map(_base, rest[:2])):
        sure = False
    elif hands_on:
        vague = not ANY_DEED.isdisjoint(map(_base, rest[:2]))
        aimed = part.kind == "attempt" and not hits.isdisjoint(said[:3])
        sure = verb >= 0.3 or vague or aimed or len(hits) > 1
    else:
        sure = verb >= 0.45 and part.kind not in ("look", "search")
        sure |= verb >= matching.SAME
    return (SURE if sure else POSSIBLE) + min(len(hits), 3) / 10 + verb / 2


def _has_the_password(story: Story, hits: set[str], wordings: tuple[str, ...]) -> bool:
    """A name in a wording that is nobody's own and no place's is a word to be spoken."""
    names = {
        word.casefold() for wording in wordings for word in re.findall(r" ([A-Z]\w+)", wording)
    }
    entries = story.plot.adventure.entries()
    taken = {word for _, _, entry in entries for word in matching.words_of(entry.name)}
    return not hits.isdisjoint(names - taken)


def _is_for_them(story: Story, part: Part, wordings: tuple[str, ...]) -> bool:
    """A question sets off only what is asked, and words to one person nothing meant for another."""
    asks = re.search(r"\?|\b(?:why|where|who|when|whether)\b", part.text, re.IGNORECASE)
    if asks and not any(wording.lower().startswith("ask") for wording in wordings):
        return False
    here = {person: person.names for person in reach.company(story)}
    meant = {matching.mentioned(wording, here, 0.85) for wording in wordings} - {None}
    told = matching.named(part.whom, here, 0.85)
    return not (meant and told) or told in meant


def _is_about_another_feature(story: Story, text: str, nouns: set[str]) -> bool:
    """One that the place's description does not set beside any of the trigger's own things."""
    feature = matching.mentioned(
        text, {t.name: t.names for t in story.at(story.here, Thing) if t.has("scenery")}, 0.95
    )
    beside = (part for part in story.spot.text.split(". ") if feature and feature in part)
    return bool(feature) and nouns.isdisjoint(matching.words_of(" ".join(beside)))


def wrecks(text: str) -> bool:
    return not _WRECKING.isdisjoint(map(_base, matching.words_of(text)[:2]))


def _base(word: str) -> str:
    found = entry(word)
    return found.word if found else word
