"""One model on one server: fits each request to it, and adapts to what it refuses."""

import json
import re
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing
from typing import Any

from oracle.gm.local.catalog import LOCAL, SLOTS
from oracle.gm.model import failures, quirks
from oracle.gm.model.budget import tokens
from oracle.gm.model.endpoint import Endpoint
from oracle.gm.model.failures import ErrorReply, Failure
from oracle.gm.model.link import Link
from oracle.gm.model.prompter import Prompter, TooLong, size
from oracle.gm.model.prompts import Prompt
from oracle.gm.model.quirks import THINKS, THINKS_LONG, Memory, Quirks
from oracle.gm.model.replies import Reply
from oracle.gm.model.settings import MIN_CONTEXT, ModelSettings

_HOSTED_THINKING = 3000
"""Most hosted models think unseen, and an unused cap costs nothing."""
_THINKING = {THINKS: 6000, THINKS_LONG: 15_000}
_LEAST_LIKELY = 0.1
"""A small model's nonsense starts with a token that is far less likely than its best."""
_MAX_REPLY_CHARS = 100_000
_CAP_REACHED = re.compile(r"could not finish the message|output limit was reached", re.I)
_A_SENTENCE = re.compile(r"[.!?。！？]\S*\s")


class Model:
    def __init__(self, settings: ModelSettings, prompter: Prompter) -> None:
        self.name = settings.label
        self.link = Link(settings)
        self.context = self.endpoint.context
        self.requests = self.tokens_in = self.tokens_out = 0
        self.estimated = False
        """Some of those tokens were not counted by the server."""
        self.memory = Memory(settings.cache, self.endpoint.url, self.name)
        self._settings, self._prompter = settings, prompter

    @property
    def endpoint(self) -> Endpoint:
        return self.link.endpoint

    def listed(self) -> list[str]:
        """The names of the server's models."""
        try:
            pages = [p.get("data") for p in self.link.open().models() if isinstance(p, dict)]
        except ErrorReply as error:
            raise failures.explain(error, self.endpoint, self.name) from None
        models = [model for page in pages if isinstance(page, list) for model in page]
        # Gemini lists "models/NAME", and Ollama "NAME:latest".
        names = (str(model.get("id")) for model in models if isinstance(model, dict))
        return [name.removeprefix("models/").removesuffix(":latest") for name in names]

    def warm(self, prompts: Sequence[Prompt]) -> None:
        self.link.warm(self._request(prompt, None, 1, 0, frozenset()) for prompt in prompts)

    def reply(
        self, prompt: Prompt, schema: Mapping[str, Any] | None, cap: int, temperature: float
    ) -> Generator[tuple[str, Reply], None, None]:
        """Each new piece of text, with the reply so far. The last piece is empty."""
        self.link.open()
        named: Quirks = frozenset()
        guessed: Quirks = frozenset()
        # Each pass adds a quirk or shrinks the context, so the passes run out.
        while True:
            trying = self.memory.quirks | named | guessed
            body, reply = self._request(prompt, schema, cap, temperature, trying), Reply()
            more_thought = next((level for level in _THINKING if level not in trying), None)
            try:
                yield from self._send(body, reply)
            except ErrorReply as error:
                if reply.text or failures.is_final(error):
                    raise failures.explain(error, self.endpoint, self.name) from None
                if _CAP_REACHED.search(error.details):
                    if not more_thought:
                        raise failures.thought_too_long() from None
                    named |= {more_thought}
                elif failures.is_overflow(error):
                    self._shrink()
                elif part := quirks.named_in(error, body):
                    named |= {part}
                elif part := quirks.suspect(error, body):
                    guessed |= {part}
                else:
                    raise failures.explain(error, self.endpoint, self.name) from None
                continue
            finally:
                # What was given up counts as refused only once a request works without it.
                if reply.is_chat and reply.text:
                    self.memory.learn(named | {THINKS} if reply.thought else named, guessed)
            # A reply that is cut off far short of its cap has spent the rest on thought.
            if reply.finish == "length" and tokens(reply.text) < self._capped(cap) // 2:
                if more_thought and (schema or not _A_SENTENCE.search(reply.text)):
                    named |= {more_thought}
                    continue
                if not reply.text.strip():
                    raise failures.thought_too_long()
                self.memory.learn(named | {more_thought or THINKS}, guessed)
            self._check(reply)
            yield "", reply
            return

    def _check(self, reply: Reply) -> None:
        """Asking again would only be paid for again."""
        if reply.refusal or failures.is_filtered(reply.finish):
            raise failures.declined(self.endpoint, reply.refusal)
        if not (reply.text.strip() or reply.thought):
            raise failures.empty(self.endpoint)

    def _capped(self, cap: int) -> int:
        return min(cap, self.context // 4)

    def _request(
        self,
        prompt: Prompt,
        schema: Mapping[str, Any] | None,
        cap: int,
        temperature: float,
        trying: Quirks,
    ) -> dict[str, Any]:
        cap = self._capped(cap)
        room = self.context - (tokens(json.dumps(schema, ensure_ascii=False)) if schema else 0)
        levels = (room for level, room in _THINKING.items() if level in trying)
        thinking = max(levels, default=_HOSTED_THINKING if self.endpoint.hosted else 0)
        kept_free = max(cap, min(cap + thinking, self.context // 3))
        try:
            messages = self._prompter.messages(prompt, self.context, room - kept_free)
        except TooLong:
            raise Failure(
                f"This request cannot be cut to {self.context:,} tokens. Raise --context.", 0
            ) from None
        cap += thinking
        # A context that the player did not set is only a guess, so long thought may pass it.
        if self._settings.context or THINKS_LONG not in trying:
            cap = min(cap, room - size(messages))
        body = quirks.request(messages, schema, cap, temperature, self.endpoint.provider, trying)
        if self.endpoint.provider == LOCAL:
            slot = SLOTS.index("decision") if schema else prompt.slot
            body["extra_body"] = {"id_slot": slot, "min_p": _LEAST_LIKELY}
            # A player's own prompt may well ask for another form.
            if prompt.grammar and not self._prompter.has_own(*prompt.topics):
                body["extra_body"]["grammar"] = prompt.grammar
        if self._settings.reasoning_effort and "reasoning_effort" not in trying:
            body["reasoning_effort"] = self._settings.reasoning_effort
        return {"model": self.name, **body}

    def _send(
        self, body: Mapping[str, Any], reply: Reply
    ) -> Generator[tuple[str, Reply], None, None]:
        self.requests += 1
        try:
            with self.link.warmer.paused(), closing(self.link.open().chat(body)) as chunks:
                for chunk in chunks:
                    piece = reply.add(chunk)
                    if len(reply.text) + len(reply.reasoning) > _MAX_REPLY_CHARS:
                        raise Failure("The model's reply went on without end.")
                    if piece:
                        yield piece, reply
        finally:
            if reply.is_chat:
                self.estimated |= not reply.tokens_in
                self.tokens_in += reply.tokens_in or sum(
                    tokens(message["content"]) for message in body["messages"]
                )
                self.tokens_out += reply.tokens_out or tokens(reply.text[:_MAX_REPLY_CHARS])
        if not reply.is_chat:
            raise failures.not_a_chat_reply(self.endpoint)

    def _shrink(self) -> None:
        if self.context <= 2 * MIN_CONTEXT:
            raise Failure("The server's context is too small for these requests.")
        self.context = max(self.context // 2, 2 * MIN_CONTEXT)
