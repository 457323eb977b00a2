"""The point of what is said: which of its sentences wants a reply, and what kind of reply."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from oracle.engine.keywords import people_in
from oracle.engine.names import singular
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_state import Story
from oracle.interpret import matching
from oracle.interpret.cues import has_cue
from oracle.interpret.house import aims
from oracle.interpret.house.tokens import masks
from oracle.interpret.subjects import QUOTED
from oracle.interpret.sums import money_in
from oracle.world import plot
from oracle.world.describe import words_in

_SENTENCES = lazy_regex(r"(?<=[.?!])[\"”]? +|, and (?=wh|how\b)")
_INVERTED = lazy_regex(
    r"(?:^|[,:;—] ?|\b(?:and|but|so|then|now|or) )\W*(?:is|are|was|were|do|does|did|can|could|will"
    r"|would|ha[sd]|have|may|might|shall|should|won|any\w*|got|ever|seen|heard|know|want|care|mind"
    r"|fancy)(?:n?['’]t)?\b",
    re.IGNORECASE,
)
_BIDDING = lazy_regex(
    r"(?:\w+ )?(?:ask|tell|beg)s? (?!(?:\w+ )?(?:about|how|wh\w+|if)\b)\w+(?: [A-Z]\w+)? "
    r"(?:not )?to (?!tell|explain|describe|say|talk|repeat|name|recount|go on|elaborate)"
    r"|(?:\w+, )?(?:[Cc]an|[Cc]ould|[Ww]ill|[Ww]ould) you "
    r"(?!tell|remind|explain|describe)\w+ (?:me|us)\b"
)
_WONDERS = lazy_regex(
    r"^\W*(?:wh|how|is|are|do|did|can|ha[sv])|\b(?:tell (?:me|us)|about|to know|find out|wonder\w*"
    r"|[ei]nquir\w*|see if|quiz\w*|grill\w*|interrogat\w*|press\w*|talk\w*|demand\w*)\b",
    re.IGNORECASE,
)
_MOST = 4
OPEN_WORDS = ("who", "where", "why", "when", "how", "what", "which", "whose")
_ASKING = words_in("ask asks question questions whether")
_WORK = words_in("work job jobs shift shifts chores errands employment gig gigs hiring earn")
_OF_THEM = words_in("your yourself are ask asks")
_OF_ANOTHER = lazy_regex(r"\b(?:they|who(?: is|['’]s)? (?:it|this|that|in|on))\b")
_A_LOAN = lazy_regex(r"\b(?:(?:lend|loan|spare|advance) (?:me|us)|borrow|a loan)\b", re.IGNORECASE)
_A_REPROACH = lazy_regex(r"\W*You (?:\w+[^e]ed|agreed|said|told|swore|gave|broke|took|sold|left)\b")
_BUYING = words_in("rent sell lease")
_PLAIN = ("ask", "own", "whether", "where")
"""A mistake among these only changes the prompt that goes with the pen."""


class Point(NamedTuple):
    aim: str
    text: str
    is_sure: bool = True


@lru_cache(maxsize=256)
def _chances(
    sentence: str, party: tuple[str, ...], people: tuple[str, ...], among: tuple[str, ...]
) -> dict[str, float]:
    return aims.chances(sentence, masks(party, people), among)


def chances(story: Story, sentence: str, among: tuple[str, ...]) -> dict[str, float]:
    named = tuple(person.name for person in people_in(story, sentence))
    return _chances(sentence, tuple(story.party), named, among)


def open_word(text: str) -> str:
    words = text.lower().translate(dict.fromkeys(map(ord, "\"“”'’,?"), " ")).split()
    return next((word for word in words if word in OPEN_WORDS), "")


def is_inverted(question: str) -> bool:
    """It has the form of a yes-or-no question, and is not just a remark with a question mark."""
    return bool(_INVERTED.search(question))


def _point(story: Story, sentence: str) -> Point:
    odds = chances(story, sentence, aims.OF_SPEECH)
    best = max(odds, key=odds.__getitem__)
    is_asked = "?" in sentence or not _ASKING.isdisjoint(words_in(sentence))
    is_of_them = words_in(sentence) & _OF_THEM and not _OF_ANOTHER.search(sentence)
    if best == "name" and not is_of_them:
        odds = odds | {"name": 0}  # It is someone else's name that is wanted.
    if best == "demand" and words_in(sentence) & _BUYING:
        return Point("offer", sentence)  # The sum goes the other way.
    loan = _A_LOAN.search(sentence)
    if loan and money_in(story, sentence[loan.end() :]):
        return Point("request", sentence)  # The sum is asked for, and not held out.
    if best == "work" and words_in(sentence) & _WORK and is_asked:
        return Point(best, sentence)
    is_a_reproach = _A_REPROACH.match(sentence) and not re.search(r"[?,]", sentence)
    if is_a_reproach and best in aims.DEALINGS and not money_in(story, sentence):
        return Point("remark", sentence)
    if _BIDDING.match(sentence) and (best not in aims.DEALINGS or odds[best] < aims.SURE):
        return Point("request", sentence)
    is_borne_out = has_cue(sentence, best) or (best == "demand" and money_in(story, sentence))
    if best in _PLAIN and not (is_asked or plot.is_authored(story) or _WONDERS.search(sentence)):
        return Point("news", sentence, False)
    if best == "request" and "?" in sentence:
        is_borne_out = is_inverted(sentence) or "please" in sentence.lower()
    if (
        is_borne_out
        and odds[best] >= aims.SURE
        and not ("?" in sentence and best in ("news", "remark", "promise", "accept", "claim"))
    ):
        return Point(best, sentence)
    is_asked |= sum(odds[aim] for aim in aims.QUESTIONS) > aims.SURE
    among = (*_PLAIN, "request") if is_asked else ("greeting", "news", "remark", "request")
    return Point(max(among, key=odds.__getitem__), sentence, False)


def points(story: Story, text: str) -> list[Point]:
    """One for each sentence. Where there is a quotation, the words round it only frame it."""
    quoted = " ".join(each.strip('"“”«» ') for each in QUOTED.findall(text))
    is_framed = len(quoted.split()) > 2 and not words_in(QUOTED.sub("", text)) & _FRAMES
    sentences = [each for each in _SENTENCES.split(quoted if is_framed else text) if each.strip()]
    return [_point(story, each) for each in sentences[-_MOST:]] or [Point("remark", text, False)]


_VOWS = words_in("promise swear vow pledge word oath")
_FRAMES = words_in("lie bluff pretend threaten promise swear")
"""With one of these, the frame says more than the quotation does."""


def point(story: Story, text: str) -> Point:
    """A dealing comes before a question, and the last question before any statement."""

    def weight(each: Point) -> tuple[bool, ...]:
        is_dealing = each.aim in aims.DEALINGS and each.is_sure
        is_question = each.aim in aims.QUESTIONS or "?" in each.text
        is_weighty = is_dealing and (each.aim not in ("claim", "request") or is_question)
        is_weighty &= each.aim != "promise" or not words_in(each.text).isdisjoint(_VOWS)
        return is_weighty, is_question, is_dealing, each.aim not in ("remark", "thanks", "greeting")

    return max(reversed(points(story, text)), key=weight)


def is_after(story: Story, text: str, *wanted: str) -> bool:
    found = point(story, text)
    return found.is_sure and found.aim in wanted


def asks_for_work(story: Story, text: str) -> bool:
    """ "Can I pick up a shift?" takes and buys nothing. Work gloves are still a ware."""
    words = [word.strip(",.?!") for word in text.lower().split()]
    after = (then for word, then in pairwise([*words, ""]) if singular(word) in _WORK)
    is_named = any(matching.sort_of(then) != "thing" or then.endswith("ing") for then in after)
    return is_named and is_after(story, text, "work")
