"""One model on one server: fits each request to it, and adapts to what it refuses."""

import json
import re
from collections.abc import Generator, Mapping
from contextlib import closing
from importlib import import_module
from threading import Thread
from typing import TYPE_CHECKING, Any

from oracle.gm.model import failures, quirks
from oracle.gm.model.budget import tokens
from oracle.gm.model.endpoint import resolve
from oracle.gm.model.failures import STRIKES, ErrorReply, Failure
from oracle.gm.model.prompts import Prompt, Prompter, TooLong, size
from oracle.gm.model.quirks import THINKS, Memory, Quirks
from oracle.gm.model.replies import Reply
from oracle.gm.model.settings import MIN_CONTEXT, ModelSettings

if TYPE_CHECKING:
    from oracle.gm.model.connection import Connection

_THINKING_TOKENS = 6000
_MAX_REPLY_CHARS = 100_000
_OVERFLOW = re.compile(
    r"context[ _](?:length|size|window)|maximum context|prompt is too long|too many tokens", re.I
)


class Model:
    def __init__(self, settings: ModelSettings, prompter: Prompter) -> None:
        self.name = settings.model
        self.endpoint = resolve(settings)
        self.context = self.endpoint.context
        self.requests = self.tokens_in = self.tokens_out = 0
        self.estimated = False
        """Some of those tokens were not counted by the server."""
        self._prompter = prompter
        self._memory = Memory(settings.cache, self.endpoint.url, self.name)
        self.quirks = self._memory.load()
        self._connection: Connection | None = None
        self._importing = Thread(target=_import_libraries, daemon=True)
        self._importing.start()

    def forget_quirks(self) -> None:
        self._remember(frozenset())

    def listed(self) -> list[str]:
        """The names of the server's models."""
        try:
            pages = [page.get("data") for page in self._open().models() if isinstance(page, dict)]
        except ErrorReply as error:
            raise failures.explain(error, self.endpoint, self.name) from None
        models = [model for page in pages if isinstance(page, list) for model in page]
        return [str(model.get("id")) for model in models if isinstance(model, dict)]

    def reply(
        self, prompt: Prompt, schema: Mapping[str, Any] | None, cap: int, temperature: float
    ) -> Generator[tuple[str, Reply], None, None]:
        """Each new piece of text, with the reply so far. The last piece is empty."""
        connection = self._open()
        trying = self.quirks
        # Each pass adds a quirk or shrinks the context, so the passes run out.
        while True:
            body = self._request(prompt, schema, cap, temperature, trying)
            reply = Reply()
            try:
                yield from self._send(connection, body, reply)
            except ErrorReply as error:
                if reply.text:
                    raise failures.explain(error, self.endpoint, self.name) from None
                trying = self._adapt(error, body, trying)
                continue
            finally:
                # What was given up counts as refused only once a request works without it.
                if reply.is_chat:
                    self._remember(trying | {THINKS} if reply.thought else trying)
            if reply.finish == "length" and not reply.text.strip() and THINKS not in trying:
                trying |= {THINKS}
                continue
            yield "", reply
            return

    def _open(self) -> "Connection":
        if self.endpoint.key_variable.startswith("OPEN") and not self.endpoint.key:
            variable, host = self.endpoint.key_variable, self.endpoint.host
            raise Failure(
                f"{host} needs a key in {variable}. For another server, give --provider or "
                "--base-url.",
                STRIKES,
            )
        if self._connection is None:
            self._importing.join()
            from oracle.gm.model.connection import Connection

            self._connection = Connection(self.endpoint)
        return self._connection

    def _request(
        self,
        prompt: Prompt,
        schema: Mapping[str, Any] | None,
        cap: int,
        temperature: float,
        trying: Quirks,
    ) -> dict[str, Any]:
        cap = min(cap, self.context // 4)
        room = self.context - (tokens(json.dumps(schema, ensure_ascii=False)) if schema else 0)
        kept_free = max(cap, min(_THINKING_TOKENS, self.context // 3)) if THINKS in trying else cap
        try:
            messages = self._prompter.messages(prompt, self.context, room - kept_free)
        except TooLong:
            raise Failure(
                f"This request cannot be cut to {self.context:,} tokens. Raise --context.", 0
            ) from None
        if THINKS in trying:
            cap = min(cap + _THINKING_TOKENS, room - size(messages))
        body = quirks.request(messages, schema, cap, temperature, self.endpoint.provider, trying)
        return {"model": self.name, **body}

    def _send(
        self, connection: "Connection", body: Mapping[str, Any], reply: Reply
    ) -> Generator[tuple[str, Reply], None, None]:
        self.requests += 1
        try:
            with closing(connection.chat(body)) as chunks:
                for chunk in chunks:
                    piece = reply.add(chunk)
                    if len(reply.text) + len(reply.reasoning) > _MAX_REPLY_CHARS:
                        raise Failure("The model's reply went on without end.")
                    if piece:
                        yield piece, reply
        finally:
            if reply.is_chat:
                self.estimated |= not reply.tokens_in
                self.tokens_in += reply.tokens_in or size(body["messages"])
                self.tokens_out += reply.tokens_out or tokens(reply.text[:_MAX_REPLY_CHARS])
        if not reply.is_chat:
            raise failures.not_a_chat_reply(self.endpoint)

    def _adapt(self, error: ErrorReply, body: Mapping[str, Any], trying: Quirks) -> Quirks:
        if _OVERFLOW.search(error.details) and error.status not in (401, 402, 429):
            if self.context <= 2 * MIN_CONTEXT:
                raise Failure("The server's context is too small for these requests.")
            self.context = max(self.context // 2, 2 * MIN_CONTEXT)
            return trying
        if part := quirks.blame(error, body):
            return trying | {part}
        raise failures.explain(error, self.endpoint, self.name) from None

    def _remember(self, learned: Quirks) -> None:
        if learned != self.quirks:
            self.quirks = learned
            self._memory.save(learned)


def _import_libraries() -> None:
    """They take about two seconds, which the player spends typing."""
    for module in ("oracle.gm.model.connection", "openai.resources", "langchain_core.prompts.chat"):
        import_module(module)
