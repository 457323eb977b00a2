"""Which of a person's clues some words are asking after."""

import re
from collections.abc import Callable
from functools import cache, partial

from oracle.engine.adventure import Adventure, Clue, Entry, per_adventure
from oracle.engine.entities import Person, Thing
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_state import Story
from oracle.interpret import gist, matching
from oracle.interpret.scene import Part
from oracle.world import describe, plot

_ASKING = lazy_regex(
    r"\b(?:ask|talk|speak|say|tell|question|press|show|chat)(?:s|es|ed|ing)?\b", re.IGNORECASE
)
_IDIOMS = {
    "alibi last night": "where were you, where he was, where she was, where they were, "
    "were you doing, he was doing, she was doing, whereabouts, movements",
    "suspects enemies motive": "who benefits, who gains, stood to gain, stands to gain, him dead, "
    "her dead, had it in for, has it in for, who would want, who do you suspect, a grudge",
    "death": "he die, she die, died, killed him, killed her",
}
"""The stock questions of an inquiry, under the topics that authors give them."""
_INFORMATION = ("lead", "clue", "name", "description", "list", "hint", "word", "tip", "story")
_FAVOURS = frozenset(
    "let letting release free unlock delay wait leave leaving go stop drop lend hand move step "  # noqa: SIM905
    "stand look follow hide guard keep bring fetch take dance sing sign".split()
)
_TALK = frozenset("what who where why secret slip truth know knows story".split())  # noqa: SIM905


def names_for(story: Story, topic: str) -> list[str]:
    """A topic, and what else it is called: by its own entry, or by the opening."""
    return _names_in(story.plot.adventure)(topic)


@per_adventure
def _names_in(adventure: Adventure) -> Callable[[str], list[str]]:
    return cache(partial(_names_for, adventure))


def _names_for(adventure: Adventure, topic: str) -> list[str]:
    words = set(matching.words_of(topic))
    cast = (*adventure.person.values(), *adventure.thing.values())
    same: list[Entry] = [e for e in cast if any(_is_called(words, name) for name in e.names)]
    # A place is also called by what is in it, and "the road" is no question about all that.
    same += [place for place in adventure.place.values() if _is_called(words, place.name)]
    aside = rf"\b{re.escape(topic)}, (?:the|an?) ([^,.;]{{3,40}})[,.;]"
    # Few topics have one, and a pattern is slow to compile.
    beside = re.findall(aside, adventure.opening) if f"{topic}, " in adventure.opening else []
    return [topic, *(name for entry in same for name in entry.names), *beside]


def _is_called(words: set[str], name: str) -> bool:
    own = matching.words_of(name)
    return bool(words) and (words == set(own) or (name[:1].isupper() and words == set(own[-1:])))


def subject_in(story: Story, person: Person, part: Part) -> str:
    """The words, less those that only say who is being asked."""
    text = _ASKING.sub(" ", f"{part.text} {part.thing}")
    for word in {word for name in (person.name, part.whom) for word in matching.words_of(name)}:
        text = re.sub(rf"\b{re.escape(word)}\b(?!['’]s)", " ", text, flags=re.IGNORECASE)
    spaced = f" {' '.join(part.text.casefold().translate(describe.PUNCTUATION).split())} "
    for topic, idioms in _IDIOMS.items():
        text += f" {topic}" * any(f" {idiom} " in spaced for idiom in idioms.split(", "))
    features = (thing for thing in story.at(story.here, Thing) if thing.has("scenery"))
    pointed = (f.name for f in features if matching.mention(text, f.name) >= 0.95)
    # "The stuff in that jar" is whatever the place's own words say is in it.
    sentences = re.split(r"(?<=[.!?]) ", story.spot.text)
    beside = [each for name in pointed for each in sentences if name in each]
    return " ".join((text, *beside[:1])) if re.search(r"\b(?:that|this|those)\b", text) else text


def bearing(story: Story, clue: Clue, subject: str) -> float:
    topics = [name for topic in clue.about for name in names_for(story, topic)]
    named = max((matching.mention(subject, topic) for topic in topics), default=0.7)
    common = matching.shared(subject, clue.text)
    return max(named, 0.7 * (common > 1)) + common / 50


def chat_for(story: Story, person: Person, subject: str) -> str:
    """Their small talk, if the words are about little else."""
    role = story.plot.adventure.person.get(person.id)
    chats = {chat.text: chat.about for chat in role.chats} if role else {}
    is_brief = len(matching.words_of(subject)) <= 3
    return (matching.mentioned(subject, chats, 0.95) or "") if is_brief else ""


def is_the_matter_in_hand(story: Story, subject: str) -> bool:
    """Asked about the whole affair, a person begins with the first thing that they know."""
    adventure = story.plot.adventure
    said = set(matching.words_of(subject)) - {"know", "saw", "see", "exactly", "tell"}
    is_open = len(said) == 1 and matching.heard("happened", said) >= 0.95
    return is_open or matching.shared(subject, adventure.goal) > 1


def is_no_question(text: str) -> bool:
    """To ask for a room for the night, or shout down a well, is to ask about neither."""
    before, _, wanted = text.lower().partition(" for a ")
    is_a_request = wanted and "ask" in before and "about" not in before and len(before.split()) < 5
    is_a_shout = any(f"{verb} down the" in before for verb in ("shout", "call", "yell"))
    return is_a_shout or bool(is_a_request and matching.head(wanted) not in _INFORMATION)


def asks_for_a_deed(text: str) -> bool:
    """ "I bribe him to let her go" is after something other than what he knows."""
    wanted = text.lower().replace(" into ", " to ").partition(" to ")[2].split()
    return bool(wanted) and wanted[0] in _FAVOURS and _TALK.isdisjoint(wanted)


def clue_for(
    story: Story, clues: dict[str, Clue], subject: str, loosely: bool = False, least: float = 0.68
) -> str | None:
    scores = {key: bearing(story, clue, subject) for key, clue in clues.items()}
    # A clue with no topic is what they say unprompted, and no answer to a question.
    fitting = [
        key
        for key in scores
        if scores[key] >= max(least, 0 if loosely or clues[key].about else 0.73)
    ]
    if not fitting:
        about = {key: (clue.about, clue.text) for key, clue in clues.items()}
        return gist.nearest(subject, about, 0.6) if loosely else None
    return max(fitting, key=lambda k: (round(scores[k], 1), not clues[k].roll, scores[k]))


def is_proof(story: Story, shown: str, withheld: list[Clue]) -> bool:
    """Whether a thing that is shown bears on what they are holding back."""
    thing = story.the(shown, Thing)
    found = plot.known_clues(story).values()
    points_to = {key for clue in found if clue.at == thing.origin for key in clue.shows}
    return any(
        points_to & set(clue.shows) or bearing(story, clue, thing.name) >= matching.SAME
        for clue in withheld
    )
