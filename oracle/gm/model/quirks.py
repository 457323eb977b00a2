"""What a server does not take, learned from its refusals and remembered between runs."""

import json
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from oracle.gm.model.failures import ErrorReply
from oracle.gm.model.templates import Message

THINKS = "thinks"
MEANINGS = {
    "stream_options": "gives no token counts in a stream",
    "max_tokens": "refuses max_tokens",
    "max_completion_tokens": "refuses max_completion_tokens",
    "temperature": "refuses a temperature",
    "json_schema": "refuses a JSON schema",
    "json_object": "refuses JSON mode",
    "stream": "does not stream",
    "system": "refuses a system message",
    THINKS: "thinks before it answers, so gets room for that",
}
_FORMAT = r"response_format|json|schema|grammar|structured|guided"
_NAMED_BY = {
    "stream_options": r"stream_options|include_usage",
    "max_tokens": r"max_tokens",
    "max_completion_tokens": r"max_completion_tokens",
    "temperature": r"temperature",
    "json_schema": _FORMAT,
    "json_object": _FORMAT,
    "stream": r"\bstream",
    "system": r"\bsystem\b|developer instruction|roles must alternate",
}
# When an error names nothing, these are given up in turn.
_SUSPECTS = ("json_schema", "stream_options", "json_object", "temperature")
_KEPT_SECONDS = 30 * 24 * 3600

Quirks = frozenset[str]


def request(
    messages: list[Message],
    schema: Mapping[str, Any] | None,
    cap: int,
    temperature: float,
    provider: str,
    quirks: Quirks,
) -> dict[str, Any]:
    """A request's body. With a schema it asks for one JSON reply; without, for a stream."""
    if "system" in quirks:
        system, first, *rest = messages
        joined = f"{system['content']}\n\n{first['content']}"
        messages = [{"role": "user", "content": joined}, *rest]
    body: dict[str, Any] = {"messages": messages}
    # Ollama ignores the newer cap, and OpenAI's reasoning models refuse the older.
    caps = ["max_tokens", "max_completion_tokens"][:: -1 if provider == "openai" else 1]
    if taken := [name for name in caps if name not in quirks]:
        body[taken[0]] = cap
    if "temperature" not in quirks:
        body["temperature"] = temperature
    if schema is None:
        if "stream" not in quirks:
            body["stream"] = True
            if "stream_options" not in quirks:
                body["stream_options"] = {"include_usage": True}
    elif "json_schema" not in quirks:
        described = {"name": "answer", "strict": True, "schema": schema}
        body["response_format"] = {"type": "json_schema", "json_schema": described}
        if provider == "openrouter":
            body["extra_body"] = {"provider": {"require_parameters": True}}
    elif "json_object" not in quirks:
        body["response_format"] = {"type": "json_object"}
    return body


def blame(error: ErrorReply, body: Mapping[str, Any]) -> str | None:
    """The part of `body` to do without next, if `error` may be about one."""
    sent = {*body, body.get("response_format", {}).get("type"), body["messages"][0]["role"]}
    if error.status == 404 and "extra_body" in body and re.search("parameter", error.details):
        return "temperature" if "temperature" in sent else "json_schema"
    if error.status not in (200, 400, 415, 422, 500, 501):
        return None
    for part, pattern in _NAMED_BY.items():
        if part in sent and re.search(pattern, error.said or error.details, re.IGNORECASE):
            return part
    return next((p for p in _SUSPECTS if p in sent), None) if error.status in (400, 422) else None


class Memory:
    """One small file for each server and model. Losing it costs only a refused request."""

    def __init__(self, folder: Path | None, url: str, model: str) -> None:
        name = sha256(f"{url} {model}".encode()).hexdigest()[:16]
        self._path = folder / f"server-{name}.json" if folder else None

    def load(self) -> Quirks:
        with suppress(OSError, ValueError, TypeError, RecursionError):
            # Servers get upgraded, so an old refusal is tried again.
            if self._path and time.time() - self._path.stat().st_mtime < _KEPT_SECONDS:
                return frozenset(MEANINGS).intersection(json.loads(self._path.read_bytes()))
        return frozenset()

    def save(self, quirks: Quirks) -> None:
        if self._path:
            with suppress(OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._path.write_text(json.dumps(sorted(quirks)), encoding="utf-8")
