"""The form that the built-in model's words must take, as a llama.cpp grammar.

A small model goes on from whatever it has begun with, and strays as it goes. So it is made to begin
with what is settled, and to stop one clause later.
"""

import json

from oracle.engine.names import capital
from oracle.engine.telling import Telling
from oracle.gm.house.retelling import retell
from oracle.gm.model.sharing import Job

_SENTENCE = r"""
sentence ::= words ("..." words)? [.!?]
words ::= [^“”"*_().!?\n]+
clause ::= [^“”"*_().!?\n,;:—]+ "."
"""


def grammar(job: Job, telling: Telling) -> str:
    """Empty if any form will do."""
    for fact in telling.facts[:1]:
        if job == "speak":
            return _speech(capital(fact.slots.get("answer", "")))
        if job == "deed":
            return _deed(telling)
        if job == "answer" and (word := fact.kind.removesuffix("_and")) in ("yes", "no"):
            return f"root ::= {_literal(capital(word) + '. ')} clause{_SENTENCE}"
    return ""


def _deed(telling: Telling) -> str:
    """The deed in the player's own words, which it may only colour. Then any find."""
    fact = telling.facts[0]
    who = fact.slots["who"]
    retold = retell(fact.deed, who, fact.pronouns.get(who, "they"))
    if not retold.does or retold.everyone:
        return _beginning(who)
    find = ' " " sentence' * (len(telling.facts) > 1)
    opening = _literal(f"{who} {retold.does}, ")
    return f"root ::= {opening} clause{find}{_SENTENCE}"


def _beginning(word: str) -> str:
    return rf"root ::= {_literal(word)} [ ,.'’] [^\n]*"


def _speech(answer: str) -> str:
    speech = 'sentence (" " sentence){0,2}'
    if answer:
        speech = f'{_literal(answer)} ("," sentence | "." (" " sentence)?)'
    return f'root ::= "“" {speech} "”"{_SENTENCE}'


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
