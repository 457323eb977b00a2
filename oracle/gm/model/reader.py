"""Asking a model to read the player's line as a plan."""

from dataclasses import replace
from typing import Any

from oracle.engine.clauses import KINDS, Situation
from oracle.engine.question import Question
from oracle.gm.model.briefing import data, tagged
from oracle.gm.model.budget import tokens
from oracle.gm.model.model import Model
from oracle.gm.model.plan import MOST_STEPS, kinds_in
from oracle.gm.model.prompts import Prompt, for_question
from oracle.gm.model.replies import answer_in
from oracle.gm.model.schema import object_of, reply_tokens, schema
from oracle.gm.protocol import Brief, Scene

CONTEXT_FOR_BOTH = 8192
"""In less, a plan's prompt beside a ruling's would leave no room for the story."""
_ALONE = "Reply with the plan as JSON on one line."
_WITH_A_RULING = (
    'Your reply is one JSON object. Its first key is "steps", the plan. Its other keys are a '
    "ruling, as follows, which is used if the line is one step that needs it."
)
_TURNS_FOR_PRONOUNS = 2
_NAMES_OF_A_SORT = 30
_SITUATIONS = {"calm": "Nothing presses.", "talk": "A conversation.", "fight": "A fight is on."}


def ask(
    model: Model, line: str, situation: Situation, scene: Scene, brief: Brief
) -> dict[str, Any]:
    """Raises Refusal. A bad plan is not sent back, since the house reader is at hand."""
    shape = object_of({"steps": _steps(situation)})
    prompt = _prompt(line, situation, scene, brief, _ALONE)
    *_, (_, reply) = model.reply(prompt, shape, _cap(line), 0.0)
    return answer_in(reply, ["steps"])


def ask_with_ruling(
    model: Model, line: str, situation: Situation, scene: Scene, brief: Brief, ruling: Question[Any]
) -> dict[str, Any]:
    """The plan, and beside it the ruling's own keys."""
    keys = schema(ruling.fields, bounded=model.endpoint.local)["properties"]
    shape = object_of({"steps": _steps(situation), **keys})
    # The ruling's prompt holds the recent turns.
    preface = _prompt(line, situation, scene, replace(brief, recent=()), _WITH_A_RULING)
    prompt = replace(for_question(ruling, ruling.fields, brief, lean=False), preface=preface)
    *_, (_, reply) = model.reply(prompt, shape, _cap(line) + reply_tokens(ruling.fields), 0.0)
    return answer_in(reply, shape["required"])


def _cap(line: str) -> int:
    return 200 + 4 * tokens(line)


def _prompt(line: str, situation: Situation, scene: Scene, brief: Brief, reply: str) -> Prompt:
    present = [
        f"{label}: {data(' | '.join(names[:_NAMES_OF_A_SORT]))}"
        for label, names in scene.items()
        if names
    ]
    whole = {
        "kinds": "\n".join(f"{kind}: {meaning}" for kind, meaning in KINDS.items()),
        "reply": reply,
        "most": str(MOST_STEPS),
        "line": tagged("line", [data(line)]),
    }
    values = {"scene": tagged("scene", [_SITUATIONS[situation], *present])}
    recent = brief.recent[-_TURNS_FOR_PRONOUNS:]
    bare = replace(brief, situation=(), recalled=(), background=(), secrets=(), recent=recent)
    return Prompt(("read",), bare, line, values, whole)


def _steps(situation: Situation) -> dict[str, Any]:
    words = {"type": "string"}
    step = {
        "text": words,
        "kind": words | {"enum": kinds_in(situation)},
        "who": words,
        "whom": words,
        "things": {"type": "array", "items": words},
    }
    return {"type": "array", "items": object_of(step)}
