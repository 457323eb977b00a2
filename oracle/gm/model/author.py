"""Having a large model write a whole adventure: the plot, the proof, and at most two repairs."""

from collections.abc import Callable, Mapping
from typing import Any

from oracle.engine.adventure import Adventure
from oracle.engine.errors import Refusal
from oracle.gm.model.briefing import data
from oracle.gm.model.budget import tokens
from oracle.gm.model.full.reply import object_in, tidied
from oracle.gm.model.model import Model

MOST_REQUESTS = 3
_REPLY_TOKENS = 12_000
_REPAIR = (
    "The program refused it: {fault}\nAnswer with a JSON merge patch: only the keys that change, "
    "with null for any that is to go."
)


def write(
    model: Model, job: str, asked: str, check: Callable[[dict[str, Any]], Adventure]
) -> tuple[Adventure, list[str]]:
    """The adventure, and what the model says that it left out. Raises Refusal or Failure."""
    messages = [{"role": "system", "content": job}, {"role": "user", "content": asked}]
    limit = min(_REPLY_TOKENS, model.context // 3)
    if (spare := model.spare(messages, None, limit)) < limit // 2:
        most = max(tokens(asked) + spare - limit // 2, 0) * len(asked) // tokens(asked)
        raise Refusal(
            f"That is {len(asked):,} characters, and this model's context of {model.context:,} "
            f"tokens has room for about {most:,}. Give it a part at a time, or a larger --context."
        )
    draft: dict[str, Any] = {}
    fault = ""
    for _ in range(MOST_REQUESTS):
        text = model.endpoint.scrub("".join(model.chat(messages, None, limit, temperature=0.9)))
        try:
            if (given := object_in(text)) is None:
                raise Refusal("That is not one JSON object.")
            draft = _patched(draft, given)
            parts = tidied(draft)
            left_out = parts.pop("left_out", [])
            notes = left_out if isinstance(left_out, list) else [left_out]
            return check(parts), [data(str(note))[:300] for note in notes[:20]]
        except Refusal as refusal:
            fault = data(str(refusal))
        messages.append({"role": "assistant", "content": text})
        messages.append({"role": "user", "content": _REPAIR.format(fault=fault)})
        limit = min(limit, _REPLY_TOKENS // 3) if draft else limit
    raise Refusal(f"After {MOST_REQUESTS} tries the model's adventure was still refused: {fault}")


def _patched(draft: Any, patch: Any) -> Any:
    """As RFC 7386 merges them."""
    if not isinstance(patch, Mapping):
        return patch
    merged = dict(draft) if isinstance(draft, Mapping) else {}
    for key, value in patch.items():
        merged[key] = _patched(merged.get(key), value)
    return {key: value for key, value in merged.items() if value is not None}
