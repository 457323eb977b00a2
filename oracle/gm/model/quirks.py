"""What a server does not take, learned from its refusals and remembered between runs."""

import json
import re
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import groupby
from pathlib import Path
from typing import Any

from oracle.gm.model.failures import ErrorReply

THINKS, THINKS_LONG = "thinks", "thinks long"
MEANINGS = {
    "stream_options": "gives no token counts in a stream",
    "max_tokens": "refuses max_tokens",
    "max_completion_tokens": "refuses max_completion_tokens",
    "temperature": "refuses a temperature",
    "reasoning_effort": "refuses a reasoning effort",
    "json_schema": "refuses a JSON schema",
    "nested_schema": "refuses a JSON schema of many parts",
    "json_object": "refuses JSON mode",
    "stream": "does not stream",
    "system": "refuses a system message",
    THINKS: "thinks before it answers, so gets room for that",
    THINKS_LONG: "thinks at length",
}
_FORMAT = r"response_format|json_schema|json_object|output.(?:config.)?format"
_PARAMETERS = {
    "stream_options": r"stream_options|include_usage",
    "max_tokens": r"max_tokens",
    "max_completion_tokens": r"max_completion_tokens",
    "temperature": r"temperature",
    "reasoning_effort": r"effort|thinking.(?:level|budget)",
    "json_schema": _FORMAT,
    "nested_schema": rf"{_FORMAT}|schema|grammar",
    "json_object": _FORMAT,
}
# "The stream broke" and "the system is busy" refuse nothing, so these count only beside _REFUSED.
_FEATURES = {
    "json_schema": r"json|schema|grammar|structured|guided",
    "nested_schema": r"json|structured|guided",
    "json_object": r"json|schema|grammar|structured|guided",
    "stream": r"\bstream",
    "system": r"\bsystem\b|developer instruction|roles must alternate",
}
_REFUSED = r"support|allowed|enabled|implemented|unknown|unrecogni|invalid schema|must|role|grammar"
# When an error names nothing, these are given up in turn.
_SUSPECTS = ("json_schema", "nested_schema", "stream_options", "json_object", "temperature")
_NOT_IN_API = {
    "anthropic": {"temperature", "json_object", "stream_options", "max_completion_tokens"}
}
_GUESSES = 3
"""A guess that has helped this often is kept until the program ends."""
_KEPT_SECONDS = 30 * 24 * 3600

Quirks = frozenset[str]


def without_system(messages: Sequence[Mapping[str, str]]) -> list[Mapping[str, str]]:
    """For a server that takes only the user's turns and its own, in turn."""
    runs = groupby(messages, lambda m: "user" if m["role"] == "system" else m["role"])
    return [{"role": role, "content": "\n\n".join(m["content"] for m in run)} for role, run in runs]


def options(
    cap: int, temperature: float | None, stream: bool, provider: str, quirks: Quirks
) -> dict[str, Any]:
    """Those of a request's options that the server takes."""
    quirks |= _NOT_IN_API.get(provider, set())
    body: dict[str, Any] = {}
    # Ollama ignores the newer cap, and OpenAI's reasoning models refuse the older.
    caps = ["max_tokens", "max_completion_tokens"][:: -1 if provider == "openai" else 1]
    if taken := [name for name in caps if name not in quirks]:
        body[taken[0]] = cap
    if temperature is not None and "temperature" not in quirks:
        body["temperature"] = temperature
    if stream and "stream" not in quirks:
        body["stream"] = True
        if "stream_options" not in quirks:
            body["stream_options"] = {"include_usage": True}
    return body


def asking_for_json(
    described: Mapping[str, Any] | None, provider: str, quirks: Quirks
) -> dict[str, Any]:
    """The options that ask for a schema, or failing that for any JSON, or for nothing."""
    quirks |= _NOT_IN_API.get(provider, set())
    if described and not quirks & {"json_schema", _kind(described)}:
        routing = {"extra_body": {"provider": {"require_parameters": True}}}
        shape = {"response_format": {"type": "json_schema", "json_schema": described}}
        return {**shape, **routing} if provider == "openrouter" else shape
    return {} if "json_object" in quirks else {"response_format": {"type": "json_object"}}


def _kind(described: Mapping[str, Any]) -> str:
    """A server that finds one schema too large still takes the flat ones."""
    return "nested_schema" if "$defs" in described["schema"] else "json_schema"


def named_in(error: ErrorReply, body: Mapping[str, Any]) -> str | None:
    """The part of `body` that `error` refuses by name."""
    sent, said = _parts(body), error.said or error.details
    if error.status == 404 and "extra_body" in body and re.search("parameter", error.details):
        return "temperature" if "temperature" in sent else _format(body)
    if error.status not in (200, 400, 415, 422, 500, 501):
        return None
    features = _FEATURES if re.search(_REFUSED, said, re.IGNORECASE) else {}
    for part, pattern in (*_PARAMETERS.items(), *features.items()):
        if part in sent and re.search(pattern, said, re.IGNORECASE):
            return part
    return None


def suspect(error: ErrorReply, body: Mapping[str, Any]) -> str | None:
    """The part to do without next, when a refusal names none."""
    sent = _parts(body) if error.status in (400, 422) else set()
    return next((part for part in _SUSPECTS if part in sent), None)


def _parts(body: Mapping[str, Any]) -> set[str]:
    return {*body, _format(body), body["messages"][0]["role"]}


def _format(body: Mapping[str, Any]) -> str:
    asked = body.get("response_format", {})
    return _kind(asked["json_schema"]) if "json_schema" in asked else str(asked.get("type"))


class Memory:
    """One small file for each server and model. Losing it costs only a refused request."""

    def __init__(self, folder: Path | None, url: str, model: str) -> None:
        name = sha256(f"{url} {model}".encode()).hexdigest()[:16]
        self._path = folder / f"refused-{name}.json" if folder else None
        self._named = self._load()
        self._guessed: Quirks = frozenset()
        self._times_guessed: dict[str, int] = {}

    @property
    def quirks(self) -> Quirks:
        return self._named | self._guessed

    def learn(self, named: Quirks, guessed: Quirks) -> None:
        """A request worked without these. A guess is never saved, and one may be chance."""
        for part in guessed:
            self._times_guessed[part] = self._times_guessed.get(part, 0) + 1
        self._guessed = frozenset(p for p, n in self._times_guessed.items() if n >= _GUESSES)
        if not named <= self._named:
            self._save(self._named | named)

    def forget(self) -> None:
        self._guessed, self._times_guessed = frozenset(), {}
        if self._named:
            self._save(frozenset())

    def _load(self) -> Quirks:
        with suppress(OSError, ValueError, TypeError, RecursionError):
            # Servers get upgraded, so an old refusal is tried again.
            if self._path and time.time() - self._path.stat().st_mtime < _KEPT_SECONDS:
                return frozenset(MEANINGS).intersection(json.loads(self._path.read_bytes()))
        return frozenset()

    def _save(self, named: Quirks) -> None:
        self._named = named
        if self._path:
            with suppress(OSError):
                self._path.parent.mkdir(parents=True, exist_ok=True)
                self._path.write_text(json.dumps(sorted(named)), encoding="utf-8")
