"""Anthropic's own API, which has the caching and the schemas that its compatible one lacks.

Requests and replies are put into and out of OpenAI's shape, which the rest of the program knows.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import takewhile
from typing import Any

import anthropic as sdk

from oracle.gm.model.endpoint import Endpoint

__all__ = ["chat", "chunks", "client", "headers", "sdk"]

_LOWER_EFFORTS = {"none": "low", "minimal": "low"}
_FINISHES = {
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "schema_enforcement_failed": "error",
}
_READ, _WRITTEN = "cache_read_input_tokens", "cache_creation_input_tokens"
_USUAL_CAP = 4096


def client(endpoint: Endpoint, **options: Any) -> sdk.Anthropic:
    return sdk.Anthropic(base_url=endpoint.url.removesuffix("/v1"), open_telemetry=False, **options)


def headers(endpoint: Endpoint) -> set[str]:
    """Those of the client's own headers that may be sent."""
    return {"anthropic-version"}


def chat(client: sdk.Anthropic, body: Mapping[str, Any]) -> Any:
    # It refuses an empty message, and takes the system's words apart from the turns.
    messages = [
        {"role": message["role"], "content": blocks}
        for message in body["messages"]
        if (blocks := _blocks(message["content"]))
    ]
    system = list(takewhile(lambda message: message["role"] == "system", messages))
    output: dict[str, Any] = {}
    if described := body.get("response_format", {}).get("json_schema"):
        output["format"] = {"type": "json_schema", "schema": described["schema"]}
    if effort := body.get("reasoning_effort"):
        output["effort"] = _LOWER_EFFORTS.get(effort, effort)
    request: dict[str, Any] = {
        "model": body["model"],
        "max_tokens": body.get("max_tokens", _USUAL_CAP),
        "system": [block for message in system for block in message["content"]],
        "messages": [
            {**message, "role": "user"} if message["role"] == "system" else message
            for message in messages[len(system) :]
        ],
        "output_config": output,
        "stream": body.get("stream"),
    }
    given = {name: value for name, value in request.items() if value}
    return client.messages.with_streaming_response.create(**given)


def _blocks(content: Any) -> Any:
    if isinstance(content, str):
        return [{"type": "text", "text": content}] if content.strip() else []
    return content


def chunks(values: Iterable[Any]) -> Iterator[object]:
    """A whole message, or the events of a stream, as the chunks of a chat reply."""
    counts: dict[str, int] = {}
    for value in values:
        match value:
            case {"type": "message_start", "message": dict(message)}:
                parts = [message]
            case {"type": "message", "content": list(blocks)}:
                parts = [*blocks, value]
            case {"type": "content_block_start", "content_block": block}:
                parts = [block]
            case {"type": "content_block_delta" | "message_delta", "delta": delta}:
                parts = [delta, value]
            case {"type": str(kind)} if kind != "error":
                parts = []
            case _:
                yield value  # An error, or a list of models.
                continue
        for part in filter(lambda part: isinstance(part, dict), parts):
            if isinstance(usage := part.get("usage"), dict):
                counts |= {name: count for name, count in usage.items() if isinstance(count, int)}
            said = {"content": part.get("text"), "reasoning": part.get("thinking")}
            stop = str(part.get("stop_reason") or "")
            yield {
                "choices": [{"delta": said, "finish_reason": _FINISHES.get(stop, stop)}],
                "usage": {
                    # Its input_tokens are only those after the last cache mark.
                    "prompt_tokens": sum(
                        counts.get(n, 0) for n in ("input_tokens", _READ, _WRITTEN)
                    ),
                    "prompt_tokens_details": {"cached_tokens": counts.get(_READ)},
                    "completion_tokens": counts.get("output_tokens"),
                },
            }
