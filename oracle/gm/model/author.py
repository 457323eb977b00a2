"""Asking a model for one part of a new adventure."""

import json
from dataclasses import replace

from oracle.engine.errors import Refusal
from oracle.gm.model.briefing import data, tagged
from oracle.gm.model.budget import tokens
from oracle.gm.model.model import Model
from oracle.gm.model.prompts import Prompt
from oracle.gm.model.replies import answer_in
from oracle.gm.model.schema import object_of
from oracle.gm.protocol import Brief
from oracle.story.adventure.making.commission import Commission

_TEMPERATURE = 0.9
_LOCAL_CHARS = 300


def write(model: Model, commission: Commission, brief: Brief) -> dict[str, str]:
    """Raises the second refusal."""
    example = json.dumps(commission.example, ensure_ascii=False)
    prompt = Prompt(
        ("adventure",),
        brief,
        commission.asks,
        {"so_far": tagged("so_far", map(data, commission.so_far))},
        {"asks": data(commission.asks), "example": tagged("example", [data(example)])},
    )
    words = {"type": "string"} | ({"maxLength": _LOCAL_CHARS} if model.endpoint.local else {})
    schema = object_of(dict.fromkeys(commission.example, words))
    while True:
        *_, (_, reply) = model.reply(prompt, schema, 100 + 3 * tokens(example), _TEMPERATURE)
        try:
            answer = answer_in(reply, list(commission.example))
            scrub = model.endpoint.scrub
            return commission.check({k: scrub(v) for k, v in answer.items() if isinstance(v, str)})
        except Refusal as refusal:
            if prompt.refused:
                raise
            prompt = replace(prompt, refused=(model.endpoint.scrub(reply.text), str(refusal)))
