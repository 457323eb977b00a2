"""One model on one server: fits each request to it, and adapts to what it refuses."""

import json
import re
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from functools import partial
from typing import Any

from oracle.gm.local.catalog import LOCAL, SLOTS
from oracle.gm.model import failures, quirks
from oracle.gm.model.budget import tokens
from oracle.gm.model.caching import marked, text_of
from oracle.gm.model.dialects import fitted
from oracle.gm.model.endpoint import Endpoint
from oracle.gm.model.failures import ErrorReply, Failure
from oracle.gm.model.link import Link
from oracle.gm.model.prompter import Prompter, TooLong, size
from oracle.gm.model.prompts import Prompt
from oracle.gm.model.quirks import THINKS, THINKS_LONG, Memory, Quirks
from oracle.gm.model.replies import Reply
from oracle.gm.model.settings import ModelSettings
from oracle.gm.model.window import Window

_HOSTED_THINKING = 3000
"""Most hosted models think unseen, and an unused cap costs nothing."""
_THINKING = {THINKS: 6000, THINKS_LONG: 15_000}
_LEAST_LIKELY = 0.1
"""A small model's nonsense starts with a token that is far less likely than its best."""
_MAX_REPLY_CHARS = 100_000
_MESSAGE_TOKENS = 8
_JSON = re.compile(r"\s*[{`]")
_CAP_REACHED = re.compile(r"could not finish the message|output limit was reached", re.I)
_A_SENTENCE = re.compile(r"[.!?。！？]\S*\s")


Messages = Sequence[Mapping[str, str]]
"""Each has a `role`, which is system, user or assistant, and its `content`."""
Schema = Mapping[str, Any]


class Model:
    def __init__(self, settings: ModelSettings, prompter: Prompter) -> None:
        self.name = settings.label
        self.link = Link(settings)
        self.requests = self.tokens_in = self.tokens_cached = self.tokens_out = 0
        self.estimated = False
        """Some of those tokens were not counted by the server."""
        self.memory = Memory(settings.cache, self.endpoint.url, self.name)
        self._settings, self._prompter = settings, prompter
        self._window = Window(settings, self.endpoint)

    @property
    def endpoint(self) -> Endpoint:
        return self.link.endpoint

    @property
    def context(self) -> int:
        """Tokens for one request and its reply. The first use may ask the server."""
        self.link.warmer.wait_for_imports()
        return self._window.size

    @property
    def spent(self) -> str:
        """The tokens used so far, in words."""
        cached = f"{self.tokens_cached:,} cached, {self.tokens_in - self.tokens_cached:,} uncached"
        return (
            f"{'about ' * self.estimated}{self.tokens_in:,} in ({cached}), {self.tokens_out:,} out"
        )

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
        self.link.warm(self._from_prompt(prompt, None, 1, 0, frozenset()) for prompt in prompts)

    def spare(self, messages: Messages, schema: Schema | None, limit: int) -> int:
        """The tokens that `messages` could still grow by. Below zero, `chat` raises Overflow."""
        room = self._chat_room(schema) - self._kept_free(limit, self.memory.quirks)
        return room - _size(messages)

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

        def request(trying: Quirks) -> dict[str, Any]:
            if self.spare(messages, schema, limit) < 0:
                raise failures.Overflow(self.context)
            left = self._chat_room(schema) - _size(messages)
            cap = self._cap(limit, left, trying)
            return self._body(messages, schema, cap, temperature, trying, stream=True, grows=grows)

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
        request = partial(self._from_prompt, prompt, schema, cap, temperature)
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
            if reply.finish == "length" and tokens(reply.text) < self._capped(cap) // 2:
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

    def _capped(self, cap: int) -> int:
        return min(cap, self.context // 4)

    def _thinking(self, trying: Quirks) -> int:
        levels = (room for level, room in _THINKING.items() if level in trying)
        return max(levels, default=_HOSTED_THINKING if self.endpoint.hosted else 0)

    def _kept_free(self, cap: int, trying: Quirks) -> int:
        cap = self._capped(cap)
        return max(cap, min(cap + self._thinking(trying), self.context // 3))

    def _cap(self, cap: int, left: int, trying: Quirks) -> int:
        cap = self._capped(cap) + self._thinking(trying)
        # A context that the player did not set may be a guess, so long thought may pass it.
        return min(cap, left) if self._settings.context or THINKS_LONG not in trying else cap

    def _room(self, schema: Schema | None) -> int:
        return self.context - (tokens(json.dumps(schema, ensure_ascii=False)) if schema else 0)

    def _chat_room(self, schema: Schema | None) -> int:
        """A service shows the model its schema, where other servers only make a grammar of it."""
        shown = schema and self.endpoint.hosted and fitted(schema, self.endpoint, self.name)
        return self._room(shown or None)

    def _from_prompt(
        self, prompt: Prompt, schema: Schema | None, cap: int, temperature: float, trying: Quirks
    ) -> dict[str, Any]:
        from langchain_core.messages import convert_to_openai_messages

        room = self._room(schema)
        try:
            filled = self._prompter.messages(
                prompt, self.context, room - self._kept_free(cap, trying)
            )
        except TooLong:
            raise failures.Overflow(self.context) from None
        messages, cap = (
            convert_to_openai_messages(filled),
            self._cap(cap, room - size(filled), trying),
        )
        body = self._body(
            messages, schema, cap, temperature, trying, stream=not schema, grows=False
        )
        if self.endpoint.provider == LOCAL:
            slot = SLOTS.index("decision") if schema else prompt.slot
            body["extra_body"]["id_slot"] = slot
            # A player's own prompt may well ask for another form.
            if prompt.grammar and not self._prompter.has_own(*prompt.topics):
                body["extra_body"]["grammar"] = prompt.grammar
        return body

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
        provider = self.endpoint.provider
        if "system" in trying:
            messages = quirks.without_system(messages)
        body: dict[str, Any] = {
            "model": self.name,
            "messages": marked(messages, provider, self.name, grows=grows),
        }
        body |= quirks.options(cap, temperature, stream, provider, trying)
        if schema:
            body |= quirks.asking_for_json(
                fitted(schema, self.endpoint, self.name), provider, trying
            )
        if provider == LOCAL:
            body["extra_body"] = {"min_p": _LEAST_LIKELY}
        if self._settings.reasoning_effort and "reasoning_effort" not in trying:
            body["reasoning_effort"] = self._settings.reasoning_effort
        return body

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


def _size(messages: Messages) -> int:
    return sum(tokens(message["content"]) + _MESSAGE_TOKENS for message in messages)
