"""Asking a model whether each sentence of a passage is true to the facts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from oracle.engine.errors import Refusal
from oracle.engine.telling import Cast, Telling
from oracle.gm.check.citations import without_citations
from oracle.gm.check.prose import Fault
from oracle.gm.model.briefing import data, tagged
from oracle.gm.model.model import Model
from oracle.gm.model.prompts import Prompt
from oracle.gm.model.replies import answer_in
from oracle.gm.model.schema import object_of
from oracle.gm.protocol import Brief

_SOUND = "sound"
_MEANINGS: dict[Fault, str] = {
    "outcome": "a failure is told as a success, or the reverse; or an answer or ending is changed",
    "death": "someone dies, falls or is put out of the fight, and no fact says so",
    "wound": "someone is hurt, and no fact says so",
    "unharmed": "someone whom a fact hurts or kills comes to no harm",
    "actor": "what a fact gives to one character is given to another",
    "agency": "one of the party says, chooses or does something that neither the player nor a "
    "fact gave them",
    "dead": "someone who is down or dead acts or speaks",
    "absent": "a foe takes part who is not here",
    "number": "a score, a roll, or a count of foes or money that no fact gives",
    "secret": "a secret is given away, in any words",
    "line": "it has a subject that the table never includes",
}
_TOKENS_A_SENTENCE = 70


def judge(
    model: Model, telling: Telling, brief: Brief, sentences: Sequence[str]
) -> list[Fault | None]:
    """Each sentence's fault. Raises Refusal if the reply does not give a verdict on them all."""
    numbers = range(1, len(sentences) + 1)
    # What a sentence claims comes first, so that the verdict can rest on it.
    keys: dict[str, Any] = {}
    for number in numbers:
        keys[f"claims_{number}"] = {"type": "string"}
        keys[f"verdict_{number}"] = {"type": "string", "enum": [_SOUND, *_MEANINGS]}
    cap = 40 + _TOKENS_A_SENTENCE * len(sentences)
    *_, (_, reply) = model.reply(_prompt(telling, brief, sentences), object_of(keys), cap, 0.0)
    answer = answer_in(reply, keys)
    verdicts = [str(answer.get(f"verdict_{number}")).strip().lower() for number in numbers]
    faults: dict[str, Fault | None] = {_SOUND: None, **{fault: fault for fault in _MEANINGS}}
    if not set(verdicts) <= set(faults):
        raise Refusal("It did not give a verdict on every sentence.")
    return [faults[verdict] for verdict in verdicts]


def _prompt(telling: Telling, brief: Brief, sentences: Sequence[str]) -> Prompt:
    passage = (f"{n}. {data(without_citations(text))}" for n, text in enumerate(sentences, 1))
    whole = {
        "verdicts": "\n".join(f"{fault}: {meaning}" for fault, meaning in _MEANINGS.items()),
        "facts": "\n".join(data(fact.text) for fact in telling.facts if fact.text),
        "passage": "\n".join(passage),
    }
    values = {"line": tagged("player", [data(telling.text)]), "cast": _cast(brief.cast)}
    return Prompt(("judge",), replace(brief, background=()), telling.text, values, whole)


def _cast(cast: Cast) -> str:
    rows = {
        "The party": cast.party,
        "Down or dead now": cast.down,
        "Foes standing now": [f"{kind} x{count}" for kind, count in cast.foes.items()],
        "Carrying a wound, old or new": cast.wounded,
    }
    return tagged("cast", (f"{k}: {data(', '.join(v))}" for k, v in rows.items() if v))
