"""What some words are by their grammar alone: a deed of the party's, a question, a remark."""

import re
from dataclasses import replace
from typing import Literal

from oracle.engine.keywords import people_in
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_state import Story
from oracle.engine.world import AnyWorld
from oracle.gm.house.retelling import plain_verb, retell
from oracle.interpret import grammar, matching, referents, subjects
from oracle.interpret.cues import has_cue
from oracle.interpret.scene import Part
from oracle.interpret.thesaurus import entry
from oracle.world import reach

Form = Literal["quoted", "question", "ours", "state", "order", "manner", "theirs", "scrap"]
"""As in `"Go!"`, `Is it?`, `I run`, `I am cold`, `run`, `running`, `a man runs` and `too bad`."""

_WE = lazy_regex(r"\b(?:I|[Ww]e|[Ll]et['’]?s)\b|^i\b")
_WHEN = lazy_regex(
    r"^(?:in|at|on|after|next|that|later|when|before)\b[\w '’]{0,30}?,? (?=(?:I|we) )", re.I
)
_HAS_AN_OBJECT = lazy_regex(r"[a-z]+ (?:him|her|them|it|the|my|our|his|up|out|[A-Z]\w+)\b")
_ABSOLUTE = lazy_regex(r"(?:hand|head|arm|eye|back|face|gun|sword)s? \w+(?:ing|ed|wn)\b")
"""As in "hand resting on my hilt"."""
_YOU = lazy_regex(r"\byour?\b", re.IGNORECASE)
_CALLED = lazy_regex(r"(?:^|, )([A-Z]\w+)(?=[,?!])|, ([A-Z]\w+)\.|, ([a-z]+)\?")


def from_the_verb(world: AnyWorld, text: str) -> str:
    return grammar.from_the_verb(_WHEN.sub("", subjects.trimmed(text)), world.story.party)


def verb_of(world: AnyWorld, text: str) -> str:
    """The first word after the party's subject, which need not be a verb."""
    return "".join(re.findall(r"^[\w-]+", from_the_verb(world, text))).lower()


def is_a_verb(word: str) -> bool:
    found = entry(word)
    return bool(plain_verb(word) or (found and (found.part[0] == "v" or found.part[1:] > "3")))


def form_of(world: AnyWorld, text: str) -> Form:
    if subjects.QUOTED.search(text):
        return "quoted"
    if "?" in text:
        return "question"
    words, verb = subjects.trimmed(text), verb_of(world, text)
    before = words.rpartition(from_the_verb(world, text) or words)[0]
    if _WE.search(before) or (subjects.subject_of(world, words) and "," not in before):
        is_a_state = has_cue(verb, "state") or not matching.words_of(verb)
        return "state" if is_a_state and verb not in ("back", "down") else "ours"
    if _ABSOLUTE.match(words):
        return "scrap"
    is_a_deed = is_a_verb(verb) or (words != text and _HAS_AN_OBJECT.match(words))
    if is_a_deed and not before.lower().endswith(("he ", "they ")):
        return "manner" if verb.endswith("ing") and plain_verb(verb) != verb else "order"
    return "theirs" if _has_another_subject(world.story, words) else "scrap"


def _has_another_subject(story: Story, text: str) -> bool:
    """It opens on a person or a creature, who then does something."""
    words = re.findall(r"[\w'’-]+", text)[:7]
    for at, word in enumerate(words[:-1]):
        if word.lower() in ("i", "we", "you", "to", "for", "with"):
            return False
        is_someone = matching.sort_of(word) in ("person", "animal") or people_in(story, word)
        then = words[at + 1].lower()
        if is_someone and then in ("is", "are") and "".join(words[at + 2 : at + 3]).endswith("ing"):
            return True
        if is_someone and is_a_verb(then) and not (has_cue(then, "state") or then.endswith("ing")):
            return True
    return False


def is_to_someone(story: Story, text: str) -> bool:
    """It says "you", or calls someone outside the party by name or title."""
    return bool(_YOU.search(text)) or calls_someone(story, text)


def calls_someone(story: Story, text: str) -> bool:
    for name in ("".join(found) for found in _CALLED.findall(text)):
        is_known = referents.best(name, [*reach.company(story), *people_in(story, name)])
        is_a_title = story.listener and (word := entry(name.lower())) and word.sort == "person"
        if (is_known or (is_a_title and not is_a_verb(name))) and not referents.character(
            story, name
        ):
            return True
    return False


def with_its_doer(world: AnyWorld, part: Part) -> Part:
    """ "Keeping low" as "I keep low", so that it can be told as a deed."""
    first, _, rest = part.text.partition(" ")
    found = entry(first) if first.islower() else None
    if not found or (retell(part.text, part.who, "").does and not part.we):
        return part
    text = f"{'we' if part.we else 'I'} {found.word} {rest}".strip()
    is_a_deed = is_a_verb(first) or (part.joint and _HAS_AN_OBJECT.match(part.text))
    return replace(part, text=text) if is_a_deed else part
