"""Who a line is said to, where only the whole line shows it."""

import re
from collections.abc import Sequence
from dataclasses import replace

from oracle.engine.entities import Person
from oracle.engine.keywords import people_in
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_state import Story
from oracle.interpret import hearers, matching, people, referents, speech, subjects
from oracle.interpret.house import aims
from oracle.interpret.scene import Part, Scene
from oracle.interpret.subjects import QUOTED
from oracle.world import plot, reach
from oracle.world.describe import words_in

_CALLED_FIRST = lazy_regex(
    subjects.BEFORE_A_CALL
    + r"([A-Z][\w']*(?: [A-Z][\w']*)?)[,!] (?:(?!the |an? |who |my |our )|(?=.*(?:\?|\byour?\b)))"
)
_CALLED_LAST = lazy_regex(r"(?:can|could|may) (?:i|we) [^?]*, ([\w ]+)\?", re.IGNORECASE)
_SEEING = lazy_regex(r"(?:see|check|find out) (?:if|whether) (.+?)(?:['’]s| (is|are)) (.+?)\W*")
_TERMS = lazy_regex(r"\w+ (?:offer|propose|make|suggest)s? [^:,]*\b(?:deal|bargain|trade|terms):")
_SPEECH = ("say", "press")
_FACE_TO_FACE = (*_SPEECH, "buy", "sell", "pay", "give", "show")


def as_one_speech(scene: Scene, text: str, who: str) -> Part | None:
    """Terms, an offer or a call, whose clauses would each pass for something else."""
    story = scene.story
    if scene.world.fight or QUOTED.search(text):
        return None
    if reach.company(story) and " and " not in text and speech.asks_for_work(story, text):
        return Part("say", text, who)
    first, last = _CALLED_FIRST.match(text), _CALLED_LAST.fullmatch(text)
    # A culprit can be named from anywhere.
    could_accuse = plot.unsolved(story) and "?" not in text
    could_accuse = could_accuse and speech.point(story, text).aim not in aims.QUESTIONS
    if first and not could_accuse and (away := _away(story, first[1])):
        return Part("say", text, who, whom=away)
    if last and referents.best(last[1], reach.company(story)):
        return Part("say", text, who, whom=last[1])
    if not reach.company(story):
        return None
    is_one_sentence = not any(mark in text.rstrip(".?! ") for mark in ".?!")
    if is_one_sentence and _TERMS.match(text):
        return Part("press", text, who, whom=hearers.addressed(story, text.partition(":")[0]))
    is_a_plan = text.lower().startswith(("i ", "we ")) and " and " in text
    is_to_them = is_one_sentence and words_in(text) & {"you", "your"} and not is_a_plan
    if referents.mentioned(text, reach.wares(story)):
        return None
    if not (is_to_them and speech.is_after(story, text, "offer", "time", "threat")):
        return None
    return Part("say", text, who, whom=hearers.addressed(story, text))


def _away(story: Story, name: str) -> str:
    person = referents.best(name, [*referents.cast(story), *people_in(story, name)], 0.9)
    person = person or next((p for p in people_in(story, name) if name in p.name.split()), None)
    is_away = person and person.at not in ("", story.here) and not story.is_character(person.id)
    return name if is_away and not referents.best(name, reach.company(story)) else ""


def _only_one_in(story: Story, part: Part) -> Person | None:
    """Tobin, in "I buy Tobin a cider"."""
    named = [p for p in people_in(story, part.text) if not story.is_character(p.id)]
    return named[0] if len(named) == 1 and part.kind == "buy" else None


def followed(scene: Scene, parts: Sequence[Part]) -> list[Part]:
    """Whoever one step deals with is the one whom the next step speaks to."""
    story, kept = scene.story, list[Part]()
    for part in parts:
        last = kept[-1] if kept else None
        is_unaddressed = matching.is_pronoun(part.whom) and not hearers.addressed(story, part.text)
        if scene.world.fight or not is_unaddressed:
            kept.append(part)
        elif last and part.kind == "attack" and (foe := _someone_in(story, last.text)):
            kept.append(replace(part, whom=foe))
        elif last and last.kind == "go" and part.whom and (sought := _sought(story, last.text)):
            kept.append(replace(part, whom=sought.name) if part.kind in _SPEECH else part)
        elif part.kind == "say" and (question := _to_be_seen(story, part.text)):
            kept.append(replace(part, kind="yesno", text=question, rivals=()))
        elif last and last.kind == "look" and part.kind == "say" and _is_of_the_view(part.text):
            kind = "open" if speech.open_word(part.text) else "yesno"
            kept.append(replace(part, kind=kind, rivals=()))
        elif last and last.kind in ("do", "attempt") and _is_for_the_absent(story, last, part):
            kept.append(replace(part, actions=(part.action("talk", label="speech"),)))
        elif last and part.kind in _SPEECH and people.is_a_call(story, last.text):
            kept[-1] = replace(last, text=f"{last.text} {part.joint}{part.text}")
        elif last and part.whom in ("him", "her") and (named := _only_one_in(story, last)):
            text = part.text.replace(f" {part.whom}", f" {named.name}", 1)
            kept.append(replace(part, whom=named.name, text=text))
        elif not (last and last.kind in _FACE_TO_FACE and last.whom):
            kept.append(part)
        elif last.text == last.text.strip(".!?") and _is_only_a_name(story, last.text):
            kept[-1] = replace(part, whom=last.whom)
        elif part.kind not in _SPEECH:
            kept.append(part)
        elif _is_part_of_an_errand(last, part):
            kept[-1] = replace(last, text=f"{last.text} {part.joint}{part.text}")
        else:
            is_here = referents.best(last.whom, reach.company(story))
            kept.append(replace(part, whom=last.whom) if is_here else part)
    return kept


def _is_of_the_view(text: str) -> bool:
    """After a look, a bare question asks what is seen."""
    is_aloud = QUOTED.search(text) or words_in(text) & {"you", "your", "ask", "asks", "say", "tell"}
    return text.endswith("?") and not is_aloud


def _is_for_the_absent(story: Story, deed: Part, said: Part) -> bool:
    """Words that follow a deed about someone who is not on record here go to no bystander."""
    named = people_in(story, referents.without_owners(deed.text))
    others = [person for person in named if not story.is_character(person.id)]
    is_bare = said.kind == "say" and QUOTED.fullmatch(said.text)
    return bool(is_bare and others) and all(person.at != story.here for person in others)


def _sought(story: Story, text: str) -> Person | None:
    named = (person for person in people_in(story, text) if not story.is_character(person.id))
    return next(named, None) or referents.mentioned(text, referents.cast(story))


def _someone_in(story: Story, text: str) -> str:
    """Whom "him" is, after "I creep up behind the nearest cultist"."""
    if named := referents.mentioned(text, reach.company(story)):
        return named.name
    nouns = re.findall(r"\b(?:the|an?) (?:\w+ )??(\w+)(?=[,.]|$| (?:and|at|by|from|in|on)\b)", text)
    return next((f"the {n}" for n in nouns if matching.sort_of(n) in ("person", "animal")), "")


def _is_only_a_name(story: Story, text: str) -> bool:
    return len(text.split()) < 3 and text.istitle() and bool(people_in(story, text))


def _is_part_of_an_errand(last: Part, part: Part) -> bool:
    """ "I pay her to watch the door | and tell me who comes" asks her nothing yet."""
    is_for_later = re.match(r"(?:tell|warn|let) (?:me|us)\b", part.text)
    return last.kind in ("pay", "give") and " to " in last.text and bool(is_for_later)


def _to_be_seen(story: Story, text: str) -> str:
    """ "See if anyone's hiring" is said to nobody. It is a question about the world."""
    seen = _SEEING.fullmatch(text)
    if not seen or plot.is_authored(story) or seen[1] in ("he", "she", "they"):
        return ""
    return f"{(seen[2] or 'is').capitalize()} {seen[1]} {seen[3]}?"
