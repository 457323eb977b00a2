"""Getting at what a model said, through whatever its server and its habits wrap it in."""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from oracle.engine.errors import Refusal
from oracle.gm.model.failures import ErrorReply

_THOUGHT = "think|thinking|thought|reasoning"
_MARK = re.compile(rf"(</?(?:{_THOUGHT})>|\[/?THINK\])", re.IGNORECASE)
_HALF_A_MARK = re.compile(r"[<\[]/?[A-Za-z]{0,9}\Z")
_TRIED_BRACES = 50
_CACHED = (
    ("usage", "prompt_tokens_details", "cached_tokens"),
    ("usage", "prompt_cache_hit_tokens"),  # DeepSeek
    ("timings", "cache_n"),  # llama.cpp
)


@dataclass(slots=True)
class Reply:
    """Filled in as the chunks of a reply arrive."""

    text: str = ""
    reasoning: str = ""
    refusal: str = ""
    finish: str = ""
    tokens_in: int = 0
    tokens_cached: int = 0
    """Those of `tokens_in` that the server read from its cache."""
    tokens_out: int = 0
    is_chat: bool = False
    thought: bool = False
    _thinking: bool = False
    _held: str = ""

    @property
    def cut_off(self) -> bool:
        return self.finish in ("length", "error")

    def add(self, chunk: object) -> str:
        """Take in a chunk, or a whole reply, and return the new text that is not thought."""
        if error := _at(chunk, "error") or _at(chunk, "choices", 0, "error"):
            raise ErrorReply.in_body(error)
        self.tokens_in = _count(_at(chunk, "usage", "prompt_tokens")) or self.tokens_in
        self.tokens_out = _count(_at(chunk, "usage", "completion_tokens")) or self.tokens_out
        self.tokens_cached = max(self.tokens_cached, *(_count(_at(chunk, *at)) for at in _CACHED))
        choice = _at(chunk, "choices", 0)
        said = _at(choice, "delta") or _at(choice, "message")
        self.is_chat |= isinstance(choice, dict)
        self.finish = _text(_at(choice, "finish_reason")) or self.finish
        self.reasoning += _text(_at(said, "reasoning_content") or _at(said, "reasoning"))
        self.refusal += _text(_at(said, "refusal"))
        self.thought |= bool(self.reasoning)
        return self._spoken(_text(_at(said, "content")))

    def _spoken(self, content: str) -> str:
        content = self._held + content
        half = _HALF_A_MARK.search(content)
        self._held = half[0] if half else ""
        new = ""
        for index, part in enumerate(_MARK.split(content.removesuffix(self._held))):
            if index % 2:
                self.thought, self._thinking = True, "/" not in part
                # Some chat templates open the thought themselves, so all before its end is thought.
                if not self._thinking:
                    self.text = new = ""
            elif not self._thinking:
                new += part
        self.text += new
        return new


def _at(value: Any, *path: str | int) -> Any:
    for step in path:
        if isinstance(value, dict):
            value = value.get(step)
        else:
            value = value[0] if isinstance(value, list) and value and step == 0 else None
    return value


def _count(value: object) -> int:
    return value if isinstance(value, int) and 0 < value < 10**8 else 0


def _text(value: object) -> str:
    if isinstance(value, list):
        return "".join(part for item in value if isinstance(part := _at(item, "text"), str))
    return value if isinstance(value, str) else ""


def answer_in(reply: Reply, keys: Collection[str]) -> dict[str, Any]:
    """The last whole JSON object that has any of `keys`, with only those keys."""
    # A thought that was cut off holds drafts, not the answer.
    text = reply.text.strip() or ("" if reply.cut_off else reply.reasoning[-20_000:])
    answers = [answer for found in _objects(text) if (answer := _with_keys(found, keys))]
    if answers:
        return answers[-1]
    if reply.cut_off:
        raise Refusal("The reply was cut off. Keep it short.")
    raise Refusal(
        "The reply was not the JSON object asked for." if text else "The reply was empty."
    )


def _objects(text: str) -> Iterator[dict[str, Any]]:
    decoder, end = json.JSONDecoder(strict=False), 0
    for brace in islice(re.finditer(r'\{\s*"', text), _TRIED_BRACES):
        if brace.start() >= end:
            try:
                found, end = decoder.raw_decode(text, brace.start())
            except (ValueError, RecursionError):
                continue
            yield found


def _with_keys(found: dict[str, Any], keys: Collection[str]) -> dict[str, Any]:
    for candidate in (found, *(inner for inner in found.values() if isinstance(inner, dict))):
        spelled = {key.strip().casefold(): value for key, value in candidate.items()}
        if answer := {key: spelled[key.casefold()] for key in keys if key.casefold() in spelled}:
            return answer
    return {}
