"""Mending the cuts that leave part of a sentence to be played as a step of its own."""

import re
from collections.abc import Sequence
from dataclasses import replace

from oracle.engine.clauses import DEEDS, Clause
from oracle.engine.patterns import lazy_regex
from oracle.engine.world import AnyWorld
from oracle.interpret import matching, subjects
from oracle.interpret.cues import has_cue
from oracle.interpret.thesaurus import entry

_RELATIVE = lazy_regex(
    r"(?:that|which) |(?:i|we|you|he|she|they) (?:(?:just|already) )?"
    r"(?:\w+[^e]ed|paid|bought|found|left|took|saw|hid|got|gave|stole|brought|made)\b",
    re.IGNORECASE,
)
_OF_A_THING = ("take", "drop", "buy", "sell", "use")
"""What follows these only says which thing is meant, and is no part of its name."""
_A_THING = lazy_regex(r"(?:an?|some|the|your) ", re.IGNORECASE)
_AFTER_A_NOUN = " (?:and|at|to|into|in|on|with|for|from|by) "
_UNFINISHED = (" like", " as if", " as though", " pretend", " pretending")
_A_STATEMENT = lazy_regex(
    r"(?!(?:i|we)\b)(?:[\w'’]+ ){1,3}(?:is|are|was|were|has|have|will) ", re.I
)


def rejoined(world: AnyWorld, clauses: Sequence[Clause]) -> list[Clause]:
    """Each fragment goes back to the clause before it, whose kind stands."""
    kept: list[Clause] = []
    for clause in map(_with_whole_objects, clauses):
        if kept and _is_one_of_a_pair(kept[-1], clause):
            kept[-1] = replace(clause, text=f"{kept[-1].text} {clause.text}")
        elif kept and (_is_still_speech(kept[-1], clause) or _is_only_a_joint(clause)):
            kept[-1] = replace(kept[-1], text=f"{kept[-1].text} {clause.text}")
        elif not (kept and _is_the_rest(world, kept[-1], clause)):
            kept.append(clause)
        elif kept[-1].kind not in _OF_A_THING:
            kept[-1] = replace(kept[-1], text=f"{kept[-1].text} {clause.text}")
    return kept


def _with_whole_objects(clause: Clause) -> Clause:
    """The network may stop short of the noun, in "the stone | circle" or "Faro's | statement"."""

    def whole(thing: str) -> str:
        more = re.search(rf"{re.escape(thing)} ([a-z]+)(?=\W*$|[,.] |{_AFTER_A_NOUN})", clause.text)
        word = entry(more[1]) if more and matching.words_of(thing) else None
        is_a_noun = more and word and word.part[0] == "n" and matching.words_of(more[1])
        return more[0] if more and is_a_noun and not has_cue(more[1], "no_noun") else thing

    return replace(clause, things=tuple(map(whole, clause.things)))


def _is_one_of_a_pair(first: Clause, second: Clause) -> bool:
    """As in "Ann | and I go", and "the tune Ann | and I used"."""
    is_past = second.text.startswith("and ") and _RELATIVE.match(second.text.removeprefix("and "))
    name = first.text.rpartition(" ")[2] if is_past else first.text
    return name.istitle() and second.text.startswith("and I ")


def _is_only_a_joint(clause: Clause) -> bool:
    return subjects.joining_words(clause.text) == clause.text.lower().rstrip("?!")


def _is_still_speech(first: Clause, second: Clause) -> bool:
    """What is said runs on to a stop, an "and" or a "then", so its "if" and "or" are its own."""
    before, opening = first.text.rstrip(), second.text.lstrip(" ,").lower()
    if first.kind not in ("say", "press") or subjects.QUOTED.search(before + opening):
        return False
    is_unbroken = before[-1:].isalnum() and second.text[:1].isalnum()
    return is_unbroken and not subjects.joining_words(second.text)


def _is_the_rest(world: AnyWorld, first: Clause, second: Clause) -> bool:
    before, words = first.text.rstrip(), subjects.trimmed(second.text)
    is_closed = before.endswith((*".!?;", '"', "”")) or subjects.QUOTED.search(second.text)
    if is_closed or not {first.kind, second.kind} <= DEEDS.keys():
        return False
    if before[-1:].isalpha() and not subjects.joining_words(second.text):
        # "Is there anything | I could use?", and "I take the lamp | I paid for".
        is_one_question = first.kind in ("yesno", "open") and words.endswith("?")
        if is_one_question or _RELATIVE.match(words) or before.endswith(_UNFINISHED):
            return True
    # "May I have a light, | and a fish?", and "I tell him to give up, | help is coming".
    is_more_said = _A_THING.match(words) or _A_STATEMENT.match(words)
    is_speech = first.kind in ("say", "press") and second.kind not in ("yesno", "open")
    return bool(is_speech and is_more_said) and not subjects.subject_of(world, words)
