"""One model on one server: sends it requests, and adapts to what it refuses."""

import re
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from functools import partial
from typing import Any

from oracle.gm.model import failures, quirks
from oracle.gm.model.budget import tokens
from oracle.gm.model.caching import text_of
from oracle.gm.model.endpoint import Endpoint
from oracle.gm.model.failures import ErrorReply, Failure
from oracle.gm.model.link import Link
from oracle.gm.model.prompter import Prompter
from oracle.gm.model.prompts import Prompt
from oracle.gm.model.quirks import THINKS, Memory, Quirks
from oracle.gm.model.replies import Reply
from oracle.gm.model.requests import THINKING, Messages, Requests, Schema
from oracle.gm.model.settings import ModelSettings
from oracle.gm.model.window import Window

_MAX_REPLY_CHARS = 100_000
_JSON = re.compile(r"\s*[{`]")
_CAP_REACHED = re.compile(r"could not finish the message|output limit was reached", re.I)
_A_SENTENCE = re.compile(r"[.!?。！？]\S*\s")


class Model:
    def __init__(self, settings: ModelSettings, prompter: Prompter) -> None:
        self.name = settings.label
        self.link = Link(settings)
        self.requests = self.tokens_in = self.tokens_cached = self.tokens_out = 0
        self.estimated = False
        """Some of those tokens were not counted by the server."""
        self.memory = Memory(settings.cache, self.endpoint.url, self.name)
        self._window = Window(settings, self.link)
        self._requests = Requests(settings, self.endpoint, self._window, prompter)

    @property
    def endpoint(self) -> Endpoint:
        return self.link.endpoint

    @property
    def context(self) -> int:
        """Tokens for one request and its reply. The first use may ask the server."""
        return self._window.size

    @property
    def spent(self) -> str:
        """The tokens used so far, in words."""
        cached = f"{self.tokens_cached:,} cached, {self.tokens_in - self.tokens_cached:,} uncached"
        return (
            f"{'about ' * self.estimated}{self.tokens_in:,} in ({cached}), {self.tokens_out:,} out"
        )

    def count_in(self, other: "Model") -> None:
        """What was spent through another connection to the same model."""
        self.requests += other.requests
        self.tokens_in += other.tokens_in
        self.tokens_cached += other.tokens_cached
        self.tokens_out += other.tokens_out
        self.estimated |= other.estimated

    def listed(self) -> list[str]:
        """The names of the server's models."""
        try:
            page = self.link.open().json(f"{self.endpoint.url}/models")
        except ErrorReply as error:
            raise failures.explain(error, self.endpoint, self.name) from None
        models = page.get("data") if isinstance(page, dict) else None
        rows = models if isinstance(models, list) else []
        # Gemini lists "models/NAME", and Ollama "NAME:latest".
        names = (str(model.get("id")) for model in rows if isinstance(model, dict))
        return [name.removeprefix("models/").removesuffix(":latest") for name in names]

    def warm(self, prompts: Sequence[Prompt]) -> None:
        request = self._requests.of_prompt
        self.link.warm(request(prompt, None, 1, 0, frozenset()) for prompt in prompts)

    def spare(self, messages: Messages, schema: Schema | None, limit: int) -> int:
        """The tokens that `messages` could still grow by. Below zero, `chat` raises Overflow."""
        return self._requests.spare(messages, schema, limit, self.memory.quirks)

    def chat(
        self,
        messages: Messages,
        schema: Schema | None = None,
        limit: int = 2000,
        *,
        temperature: float | None = None,
        grows: bool = True,
    ) -> Generator[str, None, None]:
        """The text of the reply as it streams, without the model's thoughts. Raises Failure.

        The messages are sent uncut, and should spell out the `schema`, which not every server
        takes. `limit` is the reply's tokens. Unless the conversation `grows`, only its first
        message is worth caching.
        """

        request = partial(self._requests.of_chat, messages, schema, limit, temperature, grows)
        given = ""
        with closing(self._replies(request, limit, lambda _: not given)) as replies:
            for piece, reply in replies:
                text = reply.text
                if piece and not given and (not text.strip() or (schema and not _JSON.match(text))):
                    continue  # It may turn out to be a thought.
                if not (piece or text.strip()):
                    # With a schema, LM Studio may file the whole answer as thought.
                    text = reply.reasoning if schema and _JSON.match(reply.reasoning) else ""
                if not text.startswith(given):
                    raise Failure("The model's thoughts were mixed with its reply.")
                if new := text[len(given) :]:
                    given = text
                    yield new
        if reply.cut_off:
            raise failures.CutOff
        if not given:
            raise failures.empty(self.endpoint)

    def reply(
        self, prompt: Prompt, schema: Schema | None, cap: int, temperature: float
    ) -> Generator[tuple[str, Reply], None, None]:
        """Each new piece of text, with the reply so far. The last piece is empty."""
        request = partial(self._requests.of_prompt, prompt, schema, cap, temperature)
        return self._replies(
            request, cap, lambda text: bool(schema or not _A_SENTENCE.search(text))
        )

    def _replies(
        self,
        request: Callable[[Quirks], dict[str, Any]],
        cap: int,
        may_restart: Callable[[str], bool],
    ) -> Generator[tuple[str, Reply], None, None]:
        """Sends `request` in one form after another, until the server takes it."""
        self.link.open()
        named: Quirks = frozenset()
        guessed: Quirks = frozenset()
        # Each pass adds a quirk or shrinks the context, so the passes run out.
        while True:
            trying = self.memory.quirks | named | guessed
            body, reply = request(trying), Reply()
            more_thought = next((level for level in THINKING if level not in trying), None)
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
                    self._window.shrink()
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
            if reply.finish == "length" and tokens(reply.text) < self._requests.capped(cap) // 2:
                if more_thought and may_restart(reply.text):
                    named |= {more_thought}
                    continue
                if not reply.text.strip():
                    raise failures.thought_too_long()
                self.memory.learn(named | {more_thought or THINKS}, guessed)
            self._check(reply)
            self._window.server_answered()
            yield "", reply
            return

    def _check(self, reply: Reply) -> None:
        """Asking again would only be paid for again."""
        if reply.refusal or failures.is_filtered(reply.finish):
            raise failures.declined(self.endpoint, reply.refusal)
        if not (reply.text.strip() or reply.thought):
            raise failures.empty(self.endpoint)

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
                read = reply.tokens_in or sum(tokens(text_of(each)) for each in body["messages"])
                self.tokens_in += read
                self.tokens_cached += min(reply.tokens_cached, read)
                self.tokens_out += reply.tokens_out or tokens(reply.text[:_MAX_REPLY_CHARS])
        if not reply.is_chat:
            raise failures.not_a_chat_reply(self.endpoint)
