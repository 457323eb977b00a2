"""The form that the built-in model's words must take, as a llama.cpp grammar.

A small model goes on from whatever it has begun with, and strays as it goes. So it is made to begin
with what is settled, and to stop soon after.
"""

import json

from oracle.engine.names import capital
from oracle.engine.telling import Telling
from oracle.gm.model.sharing import Job

_SPEECH = r"""root ::= "“" sentence (" " sentence){0,2} "”"
sentence ::= words ("..." words)? [.!?]
words ::= [^“”"*_().!?\n]+
"""


def grammar(job: Job, telling: Telling) -> str:
    """Empty if any form will do."""
    for fact in telling.facts[:1]:
        if job == "speak":
            return _SPEECH
        if job == "deed":
            return _beginning(fact.slots["who"])
        if job == "answer" and fact.kind in ("yes", "no"):
            return _beginning(capital(fact.kind))
    return ""


def _beginning(word: str) -> str:
    return rf"root ::= {json.dumps(word, ensure_ascii=False)} [ ,.'’] [^\n]*"
