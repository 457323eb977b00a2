"""Asking a model to read the player's line as a plan."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from oracle.engine.clauses import KINDS, Clause, Situation
from oracle.gm.model.briefing import data, tagged
from oracle.gm.model.budget import tokens
from oracle.gm.model.model import Model
from oracle.gm.model.plan import MOST_STEPS, clauses_of, kinds_in
from oracle.gm.model.prompts import Prompt
from oracle.gm.model.replies import answer_in
from oracle.gm.model.schema import object_of
from oracle.gm.protocol import Brief, Scene

_TURNS_FOR_PRONOUNS = 2
_NAMES_OF_A_SORT = 30
_SITUATIONS = {"calm": "Nothing presses.", "talk": "A conversation.", "fight": "A fight is on."}


def read(model: Model, line: str, situation: Situation, scene: Scene, brief: Brief) -> list[Clause]:
    """Raises Refusal for a bad plan. It is not sent back, since the house reader is at hand."""
    schema = _schema(kinds_in(situation))
    cap = 200 + 4 * tokens(line)
    *_, (_, reply) = model.reply(_prompt(line, situation, scene, brief), schema, cap, 0.0)
    return clauses_of(answer_in(reply, ["steps"]), line, situation, scene)


def _prompt(line: str, situation: Situation, scene: Scene, brief: Brief) -> Prompt:
    present = [
        f"{label}: {data(' | '.join(names[:_NAMES_OF_A_SORT]))}"
        for label, names in scene.items()
        if names
    ]
    whole = {
        "kinds": "\n".join(f"{kind}: {meaning}" for kind, meaning in KINDS.items()),
        "most": str(MOST_STEPS),
        "line": tagged("line", [data(line)]),
    }
    values = {"scene": tagged("scene", [_SITUATIONS[situation], *present])}
    recent = brief.recent[-_TURNS_FOR_PRONOUNS:]
    bare = replace(brief, situation=(), recalled=(), background=(), secrets=(), recent=recent)
    return Prompt(("read",), bare, "", values, whole)


def _schema(kinds: Sequence[str]) -> dict[str, Any]:
    words = {"type": "string"}
    step = {
        "text": words,
        "kind": words | {"enum": list(kinds)},
        "who": words,
        "whom": words,
        "things": {"type": "array", "items": words},
    }
    return object_of({"steps": {"type": "array", "items": object_of(step)}})
