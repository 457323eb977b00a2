"""What a server does not take, learned from its refusals and remembered between runs."""

import json
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any

from oracle.gm.model.failures import ErrorReply

if TYPE_CHECKING:
    from langchain_core.messages import BaseMessage

THINKS, THINKS_LONG = "thinks", "thinks long"
MEANINGS = {
    "stream_options": "gives no token counts in a stream",
    "max_tokens": "refuses max_tokens",
    "max_completion_tokens": "refuses max_completion_tokens",
    "temperature": "refuses a temperature",
    "reasoning_effort": "refuses a reasoning effort",
    "json_schema": "refuses a JSON schema",
    "json_object": "refuses JSON mode",
    "stream": "does not stream",
    "system": "refuses a system message",
    THINKS: "thinks before it answers, so gets room for that",
    THINKS_LONG: "thinks at length",
}
_FORMAT = r"response_format|json_schema|json_object"
_PARAMETERS = {
    "stream_options": r"stream_options|include_usage",
    "max_tokens": r"max_tokens",
    "max_completion_tokens": r"max_completion_tokens",
    "temperature": r"temperature",
    "reasoning_effort": r"reasoning.effort|thinking.(?:level|budget)",
    "json_schema": _FORMAT,
    "json_object": _FORMAT,
}
# "The stream broke" and "the system is busy" refuse nothing, so these count only beside _REFUSED.
_FEATURES = {
    "json_schema": r"json|schema|grammar|structured|guided",
    "json_object": r"json|schema|grammar|structured|guided",
    "stream": r"\bstream",
    "system": r"\bsystem\b|developer instruction|roles must alternate",
}
_REFUSED = r"support|allowed|enabled|implemented|unknown|unrecogni|invalid schema|must|role|grammar"
# When an error names nothing, these are given up in turn.
_SUSPECTS = ("json_schema", "stream_options", "json_object", "temperature")
_GUESSES = 3
"""A guess that has helped this often is kept until the program ends."""
_KEPT_SECONDS = 30 * 24 * 3600

Quirks = frozenset[str]


def request(
    messages: "list[BaseMessage]",
    schema: Mapping[str, Any] | None,
    cap: int,
    temperature: float,
    provider: str,
    quirks: Quirks,
) -> dict[str, Any]:
    """A request's body. With a schema it asks for one JSON reply; without, for a stream."""
    from langchain_core.messages import HumanMessage, convert_to_openai_messages, merge_message_runs

    if "system" in quirks:
        as_user = [HumanMessage(messages[0].text), *messages[1:]]
        messages = merge_message_runs(as_user, chunk_separator="\n\n")
    body: dict[str, Any] = {"messages": convert_to_openai_messages(messages)}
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


def named_in(error: ErrorReply, body: Mapping[str, Any]) -> str | None:
    """The part of `body` that `error` refuses by name."""
    sent, said = _parts(body), error.said or error.details
    if error.status == 404 and "extra_body" in body and re.search("parameter", error.details):
        return "temperature" if "temperature" in sent else "json_schema"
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
    return {*body, body.get("response_format", {}).get("type"), body["messages"][0]["role"]}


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
