"""The body of a request, fitted to its server and to the context."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from oracle.gm.local.catalog import LOCAL, SLOTS
from oracle.gm.model import failures, quirks
from oracle.gm.model.budget import tokens
from oracle.gm.model.caching import marked
from oracle.gm.model.dialects import fitted
from oracle.gm.model.endpoint import Endpoint
from oracle.gm.model.prompter import Prompter, TooLong, size
from oracle.gm.model.prompts import Prompt
from oracle.gm.model.quirks import THINKS, THINKS_LONG, Quirks
from oracle.gm.model.settings import ModelSettings
from oracle.gm.model.window import Window

_HOSTED_THINKING = 3000
"""Most hosted models think unseen, and an unused cap costs nothing."""
THINKING = {THINKS: 6000, THINKS_LONG: 15_000}
_LEAST_LIKELY = 0.1
"""A small model's nonsense starts with a token that is far less likely than its best."""
_MESSAGE_TOKENS = 8
_SCHEMA_CHARS = 3
"""To a token. The usual estimate spends one on every quote and brace."""

Messages = Sequence[Mapping[str, str]]
"""Each has a `role`, which is system, user or assistant, and its `content`."""
Schema = Mapping[str, Any]


@lru_cache(maxsize=8)
def _fitted(schema: str, endpoint: Endpoint, model: str) -> Schema | None:
    """The schema of play is large, and the same in every request."""
    return fitted(json.loads(schema), endpoint, model)


class Requests:
    def __init__(
        self, settings: ModelSettings, endpoint: Endpoint, window: Window, prompter: Prompter
    ) -> None:
        self._settings, self._endpoint = settings, endpoint
        self._window, self._prompter = window, prompter

    def of_chat(
        self,
        messages: Messages,
        schema: Schema | None,
        cap: int,
        temperature: float | None,
        grows: bool,
        trying: Quirks,
    ) -> dict[str, Any]:
        """The messages as they are. Raises Overflow if they do not fit."""
        left = self._left(messages, schema)
        if left < self._kept_free(cap, trying):
            raise failures.Overflow(self._window.size)
        cap = self._cap(cap, left, trying)
        return self._body(messages, schema, cap, temperature, trying, stream=True, grows=grows)

    def of_prompt(
        self, prompt: Prompt, schema: Schema | None, cap: int, temperature: float, trying: Quirks
    ) -> dict[str, Any]:
        """The prompt, cut to fit. Raises Overflow if it cannot be."""
        from langchain_core.messages import convert_to_openai_messages

        context = self._window.size
        room = context - (tokens(json.dumps(schema, ensure_ascii=False)) if schema else 0)
        try:
            filled = self._prompter.messages(prompt, context, room - self._kept_free(cap, trying))
        except TooLong:
            raise failures.Overflow(context) from None
        sent = convert_to_openai_messages(filled)
        cap = self._cap(cap, room - size(filled), trying)
        body = self._body(sent, schema, cap, temperature, trying, stream=not schema, grows=False)
        if self._endpoint.provider == LOCAL:
            slot = SLOTS.index("decision") if schema else prompt.slot
            body["extra_body"]["id_slot"] = slot
            # A player's own prompt may well ask for another form.
            if prompt.grammar and not self._prompter.has_own(*prompt.topics):
                body["extra_body"]["grammar"] = prompt.grammar
        return body

    def spare(self, messages: Messages, schema: Schema | None, cap: int, trying: Quirks) -> int:
        return self._left(messages, schema) - self._kept_free(cap, trying)

    def capped(self, cap: int) -> int:
        """A reply takes at most a quarter of the context, besides its thoughts."""
        return min(cap, self._window.size // 4)

    def _thinking(self, trying: Quirks) -> int:
        levels = (room for level, room in THINKING.items() if level in trying)
        return max(levels, default=_HOSTED_THINKING if self._endpoint.hosted else 0)

    def _kept_free(self, cap: int, trying: Quirks) -> int:
        cap = self.capped(cap)
        return max(cap, min(cap + self._thinking(trying), self._window.size // 3))

    def _cap(self, cap: int, left: int, trying: Quirks) -> int:
        cap = self.capped(cap) + self._thinking(trying)
        # A context that the player did not set may be a guess, so long thought may pass it.
        return min(cap, left) if self._settings.context or THINKS_LONG not in trying else cap

    def _left(self, messages: Messages, schema: Schema | None) -> int:
        # A service shows the model its schema, where other servers only make a grammar of it.
        shown = self._fitted(schema) if schema and self._endpoint.hosted else None
        said = sum(tokens(message["content"]) + _MESSAGE_TOKENS for message in messages)
        return self._window.size - (len(json.dumps(shown)) // _SCHEMA_CHARS if shown else 0) - said

    def _fitted(self, schema: Schema) -> Schema | None:
        return _fitted(json.dumps(schema), self._endpoint, self._settings.label)

    def _body(
        self,
        messages: Messages,
        schema: Schema | None,
        cap: int,
        temperature: float | None,
        trying: Quirks,
        *,
        stream: bool,
        grows: bool,
    ) -> dict[str, Any]:
        provider, name = self._endpoint.provider, self._settings.label
        if "system" in trying:
            messages = quirks.without_system(messages)
        body: dict[str, Any] = {
            "model": name,
            "messages": marked(messages, provider, name, grows=grows),
        }
        body |= quirks.options(cap, temperature, stream, provider, trying)
        if schema:
            body |= quirks.asking_for_json(self._fitted(schema), provider, trying)
        if provider == LOCAL:
            body["extra_body"] = {"min_p": _LEAST_LIKELY}
        if self._settings.reasoning_effort and "reasoning_effort" not in trying:
            body["reasoning_effort"] = self._settings.reasoning_effort
        return body
