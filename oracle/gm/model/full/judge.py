"""One short request that asks whether a passage is true to the record, and gives nothing away."""

from collections.abc import Sequence

from oracle.engine.errors import Refusal
from oracle.engine.record import record
from oracle.gm.check.faults import FAULTS
from oracle.gm.model.full.book import block, joined
from oracle.gm.model.full.reply import object_in
from oracle.gm.model.model import Model
from oracle.gm.model.schema import object_of

KINDS = ("outcome", "record", "agency", "secret", "line")
_SOUND = "sound"
_TOKENS = 200
_TEXT = {"type": "string"}
# The quotation comes first, so that the verdict can rest on it.
_SCHEMA = object_of({"quote": _TEXT, "why": _TEXT, "verdict": _TEXT | {"enum": [_SOUND, *KINDS]}})


@record
class Case:
    """What a passage is held to."""

    line: str
    record: Sequence[str]
    """What the engine did in this turn."""
    situation: Sequence[str] = ()
    plot: Sequence[str] = ()
    """An adventure's answers. They never change, so a server can keep them cached."""
    secrets: Sequence[str] = ()
    known: Sequence[str] = ()
    before: str = ""
    """The passage before it."""


@record
class Fault:
    kind: str
    quote: str = ""
    why: str = ""

    def __str__(self) -> str:
        """For the writer. The player is told only `FAULTS[kind]`, since the rest may spoil."""
        fault = FAULTS[self.kind].replace("your", "the player's")
        return f"The passage {fault}. {self.quote and f'“{self.quote}”'} {self.why}".strip()


def judge(model: Model, job: str, case: Case, passage: str) -> Fault | None:
    """Raises Failure, or Refusal if the reply holds no verdict."""
    asked = joined(
        block("hidden", case.secrets),
        block("the_party_knows", case.known),
        block("now", case.situation),
        block("passage_before", [case.before]),
        block("player", [case.line]),
        block("record", case.record or ["Nothing was rolled, and nothing changed."]),
        block("passage", passage.splitlines()),
    )
    messages = [
        {"role": "system", "content": joined(job, block("hidden", case.plot))},
        {"role": "user", "content": asked},
    ]
    text = "".join(model.chat(messages, _SCHEMA, _TOKENS, temperature=0.0, grows=False))
    answer = object_in(model.endpoint.scrub(text)) or {}
    verdict = str(answer.get("verdict")).strip().lower()
    if verdict not in (_SOUND, *KINDS):
        raise Refusal("It gave no verdict.")
    quote, why = (str(answer.get(key) or "")[:300] for key in ("quote", "why"))
    return None if verdict == _SOUND else Fault(verdict, quote, why)
