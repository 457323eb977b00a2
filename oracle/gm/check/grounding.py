"""Holding a sentence to the facts that it cites, by who is in it and not by what is said.

The other checks list what must not be said, and so pass whatever they have never heard of. This one
lists the little that a character may do without a fact, and refuses the rest.
"""

import re
from collections.abc import Sequence, Set

from oracle.engine.telling import NarrationFact
from oracle.gm.check.clauses import MARK, Clause, Parser, Sentence
from oracle.gm.check.vocabulary import verbs

_IDLE = re.compile(
    rf"{MARK}(?: (?:\w+ly|now|still|all|both|just|only))*(?: ?$| (?:is|are|was|were|has|have)\b| "
    + verbs(
        "watch look see hear feel smell notice listen stare glance wait stand lie lean breathe "
        "blink wince flinch gasp shiver pant cough know remain stay"
    )
    + ")"
)
_EVERYONE = re.compile(r"\b[Tt]he party\b(?!')")


def named_in(facts: Sequence[NarrationFact], party: Set[str]) -> set[str]:
    text = " ".join(fact.text for fact in facts)
    if _EVERYONE.search(text):
        return set(party)
    return {name for name in party if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text)}


def strays(sentence: Sentence, facts: Sequence[NarrationFact], parser: Parser) -> bool:
    """Whether it gives a fact to the wrong character, or a deed to one who has none."""
    theirs = named_in(facts, parser.party)
    marks = filter(parser.is_name, re.findall(MARK, sentence.told))
    named = {name for mark in marks for name in parser.who(mark)} & parser.party
    is_a_deed = any(fact.hurt or fact.worked is not None for fact in facts)
    acting = [clause for clause in sentence.clauses if _acts(clause, parser.party)]
    if is_a_deed and theirs and named and not named & theirs:
        # "She drops it at Tam's feet" is still hers.
        return not any(clause.subject & theirs for clause in sentence.clauses) and not re.search(
            r"\b(?:he|she|they|him|her|them)\b", sentence.told
        )
    return any(not clause.subject & theirs for clause in acting)


def _acts(clause: Clause, party: Set[str]) -> bool:
    leading = re.search(MARK, clause.real)
    if not (leading and clause.named and clause.subject <= party):
        return False
    return not _IDLE.match(clause.real, leading.start())
