"""Deeds that an adventure has an answer to: its triggers, its barred ways, and people's wants."""

import re

from oracle.engine import steps
from oracle.engine.adventure import Exit, Trigger, way_key
from oracle.engine.events import Offered
from oracle.engine.names import capital
from oracle.engine.story_events import Declared, Learned
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.interpret import gist, matching
from oracle.interpret.thesaurus import alike, entry
from oracle.play import action
from oracle.play.adventure import progress, topics
from oracle.play.context import PlayContext
from oracle.story import places
from oracle.story.adventure import state

SURE, POSSIBLE = 2, 1
_ANY_DEED = frozenset(
    ("use", "try", "get", "work", "put", "help", "make", "bring", "give", "take", "hand")
)
_WRECKING = frozenset(
    ("cut", "burn", "smash", "break", "destroy", "steal", "hide", "climb", "kick")
)
_SPEAKING = frozenset(
    ("tell", "ask", "persuade", "convince", "show", "warn", "explain", "offer", "talk")
)
_MOVING = re.compile(
    r"(?:\w+ )?(?:climb|clamber|crawl|squeez|slid|swim|wade|descend|cross|sneak|creep|slip|scrambl"
    r"|open|enter|take the|follow)"
)
_THROUGH = re.compile(r"\b(?:climb|go|get|swim|squeeze|crawl|jump|sneak|slip)", re.IGNORECASE)
_BARS = ("lock", "door", "gate")
_HANDS_ON = (steps.Attempt, steps.Do, steps.Use, steps.Break, steps.Give)


def _plain(text: str) -> str:
    return re.sub(r"^(?:i|we) ", "", " ".join(re.findall(r"\w+", text.casefold())))


def is_a_wording(story: Story, text: str) -> bool:
    """One of `options`, as it stands, needs no reading."""
    due = state.triggers_due(story).values()
    return any(_plain(text) == _plain(wording) for trigger in due for wording in trigger.wordings)


def fit(story: Story, step: steps.Step, wordings: tuple[str, ...]) -> float:
    """SURE or more if the words do the same thing to the same thing as some wording."""
    if any(_plain(step.text) == _plain(wording) for wording in wordings):
        return SURE + 2
    pointing = re.search(r"\b(?:it|them|one)\b", step.text, re.IGNORECASE)
    said = matching.words_of(f"{step.text} {story.focus if pointing else ''}")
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
    hands_on = isinstance(step, _HANDS_ON)
    kin = max((gist.nearness(word, noun) for word in said for noun in nouns), default=0)
    if not hits and kin >= 0.5 and isinstance(step, (*_HANDS_ON, steps.Take)):
        # Only a near word for the thing, so more of the rest must agree.
        alike_enough = verb >= 0.4 or gist.closeness(step.text, wordings) >= 0.75
        harmless = _WRECKING.isdisjoint(map(_base, said[:2])) or verb >= matching.KIN
        return SURE if harmless and (alike_enough or isinstance(step, steps.Attempt)) else POSSIBLE
    if not hits:
        # "Thank her" names nothing, so any thanks will do.
        whole = any(len(words) == 1 and said and alike(said[0], words[0]) == 1 for words in samples)
        enough = not nouns or whole or (len(rest) == 1 and hands_on)
        astray = not kin and _is_about_another_feature(story, step.text, nouns)
        strong = isinstance(step, steps.Attempt) and verbs.isdisjoint(_ANY_DEED) and not astray
        return SURE if verb >= matching.SAME and (enough or strong) else 0
    if isinstance(step, steps.Write | steps.Aside) and not verbs.isdisjoint(_SPEAKING):
        sure = len(hits) > 1
    elif isinstance(step, steps.Say):
        spoken = verb >= matching.SAME or not verbs.isdisjoint(_SPEAKING)
        sure = spoken and (len(hits) > 1 or len(nouns) == 1 or (step.pressing and not step.topic))
        sure = (sure or _has_the_password(story, hits, wordings)) and _is_for_them(
            story, step, wordings
        )
    elif verb < matching.KIN and not _WRECKING.isdisjoint(map(_base, rest[:2])):
        sure = False
    elif hands_on:
        vague = not _ANY_DEED.isdisjoint(map(_base, rest[:2]))
        aimed = isinstance(step, steps.Attempt) and not hits.isdisjoint(said[:3])
        sure = verb >= 0.3 or vague or aimed or len(hits) > 1
    else:
        sure = verb >= 0.45 and not isinstance(step, steps.Look | steps.Search)
        sure |= verb >= matching.SAME
    return (SURE if sure else POSSIBLE) + min(len(hits), 3) / 10 + verb / 2


def _has_the_password(story: Story, hits: set[str], wordings: tuple[str, ...]) -> bool:
    """A name in a wording that is nobody's own and no place's is a word to be spoken."""
    names = {
        word.casefold() for wording in wordings for word in re.findall(r" ([A-Z]\w+)", wording)
    }
    entries = state.quest_of(story).adventure.entries()
    taken = {word for _, _, entry in entries for word in matching.words_of(entry.name)}
    return not hits.isdisjoint(names - taken)


def _is_for_them(story: Story, step: steps.Say, wordings: tuple[str, ...]) -> bool:
    """A question sets off only what is asked, and words to one person nothing meant for another."""
    asks = re.search(r"\?|\b(?:why|where|who|when|whether)\b", step.text, re.IGNORECASE)
    if asks and not any(wording.lower().startswith("ask") for wording in wordings):
        return False
    here = {person: person.names for person in story.company}
    meant = {matching.mentioned(wording, here, 0.85) for wording in wordings} - {None}
    told = matching.named(step.to, here, 0.85)
    return not (meant and told) or told in meant


def _is_about_another_feature(story: Story, text: str, nouns: set[str]) -> bool:
    """One that the place's description does not set beside any of the trigger's own things."""
    feature = matching.mentioned(text, {f.name: f.names for f in story.features}, 0.95)
    beside = (part for part in story.spot.text.split(". ") if feature and feature in part)
    return bool(feature) and nouns.isdisjoint(matching.words_of(" ".join(beside)))


def _base(word: str) -> str:
    found = entry(word)
    return found.word if found else word


def _meant(story: Story, step: steps.Step) -> tuple[float, str, Trigger] | None:
    due = state.triggers_due(story).items()
    fits = [(fit(story, step, t.wordings), key, t) for key, t in due if t.wordings]
    return max(fits, key=lambda found: found[0], default=None)


def sets_off(context: PlayContext, turn: AnyTurn, step: steps.Step) -> bool:
    """Whether the step was one of the adventure's triggers, which has now happened."""
    if turn.world.fight or not (meant := _meant(turn.world.story, step)):
        return False
    score, key, trigger = meant
    if score < SURE:
        if score >= POSSIBLE and isinstance(step, _HANDS_ON):
            turn.emit(Offered(trigger.wordings[0], f"/try {trigger.wordings[0]}"))
        return False
    who = step.who or turn.world.lead().name
    if not trigger.roll:
        turn.emit(Declared(who, step.text))
    progress.spring(context, turn, key, who, step.text)
    return True


def barred_way(story: Story, text: str) -> Exit | None:
    """The barred way from here that the words are about."""
    barred = [
        w for w in places.ways_from(story, story.here) if not places.is_open(story, story.here, w)
    ]
    usual = _BARS if len(barred) == 1 else ()
    signs = {
        number: [*story.places[way.to].names, *way.called, *_nouns(way.text), *usual]
        for number, way in enumerate(barred)
    }
    number = matching.mentioned(text, signs, matching.SAME)
    return None if number is None else barred[number]


def open_way(story: Story, text: str) -> Exit | None:
    """The open way that the words take: "I squeeze into the crack" needs no roll."""
    ways = [w for w in places.ways_from(story, story.here) if places.is_open(story, story.here, w)]
    names = {n: (*story.places[way.to].names, *way.called) for n, way in enumerate(ways)}
    number = matching.mentioned(text, names, 0.95) if _MOVING.match(_plain(text)) else None
    return None if number is None else ways[number]


def _nouns(text: str) -> list[str]:
    return [word for word in matching.words_of(text) if matching.sort_of(word)]


def force(context: PlayContext, turn: AnyTurn, step: steps.Step, way: Exit) -> bool:
    """A way round the bar gets a roll. Failing it leaves the way barred."""
    story = turn.world.story
    name = places.title_in_a_sentence(story.places[way.to].name)
    gain = f"the way to {name} is open"
    gear = {item: (item,) for character in turn.world.party for item in character.gear}
    roll = "normal" if matching.mentioned(step.text, gear, 0.85) else "hard"
    if worked := action.set_piece(context, turn, step.who, step.text, roll, gain, blocks=True):
        context.tell_so_far(turn)
        turn.emit(Learned("way", way_key(story.here, way.to), f"{capital(gain)}."))
        if _THROUGH.search(step.text):
            turn.then(steps.Go(who=step.who, to=way.to))
        else:
            turn.emit(Offered(f"go to {name}", f"/go {way.to}"))
    else:
        progress.lose_time(context, turn)
    return worked
