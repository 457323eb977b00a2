"""The form that the built-in model's words must take, as a llama.cpp grammar.

A small model goes on from whatever it has begun with, and strays as it goes. So it is made to begin
with what is settled, and to stop soon after.
"""

import json

from oracle.engine.names import capital, the
from oracle.engine.telling import NarrationFact, Telling
from oracle.gm.model.cards import news_in
from oracle.gm.model.sharing import Job

_RULES = r"""
words ::= [^“”".!?\n]+
sentence ::= words ("..." words)? [.!?]
"""


def grammar(job: Job, telling: Telling) -> str:
    """Empty if any form will do."""
    for fact in telling.facts[:1]:
        if job == "speak":
            return _reply(capital(the(telling.speaker)), fact)
        if job == "deed":
            return _beginning(fact.slots["who"])
        if job == "answer" and fact.kind in ("yes", "no"):
            return _beginning(capital(fact.kind))
    return ""


def _beginning(word: str) -> str:
    return rf"root ::= {_literal(word)} [ ,.'’] [^\n]*"


def _reply(name: str, fact: NarrationFact) -> str:
    # A third sentence of an author's character would be something that the author never said.
    speech = 'sentence (" " sentence)' + ("?" if "idle" in fact.slots else "{0,2}")
    if news := news_in(fact):
        speech = f'{_literal(capital(news))} ("," sentence | [.!?] (" " sentence)?)'
    return (
        'root ::= gesture " " speech | speech " " gesture\n'
        f'gesture ::= {_literal(name)} words "."\n'
        f'speech ::= "“" {speech} "”"{_RULES}'
    )


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
