"""The form that the built-in model's words must take, as a llama.cpp grammar.

A small model goes on from whatever it has begun with, and strays as it goes. So it is made to begin
with what is settled, and to stop soon after.
"""

import json

from oracle.engine.names import capital
from oracle.engine.telling import Telling
from oracle.gm.model.sharing import Job

_SENTENCE = r"""
sentence ::= words ("..." words)? [.!?]
words ::= [^“”"*_().!?\n]+
"""


def grammar(job: Job, telling: Telling) -> str:
    """Empty if any form will do."""
    for fact in telling.facts[:1]:
        if job == "speak":
            return _speech(capital(fact.slots.get("answer", "")))
        if job == "deed":
            return _beginning(fact.slots["who"])
        if job == "answer" and fact.kind in ("yes", "no"):
            return _beginning(capital(fact.kind))
    return ""


def _beginning(word: str) -> str:
    return rf"root ::= {_literal(word)} [ ,.'’] [^\n]*"


def _speech(answer: str) -> str:
    speech = 'sentence (" " sentence){0,2}'
    if answer:
        speech = f'{_literal(answer)} ("," sentence | "." (" " sentence)?)'
    return f'root ::= "“" {speech} "”"{_SENTENCE}'


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
