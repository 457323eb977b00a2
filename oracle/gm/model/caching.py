"""Marks for the providers that cache only what they are told to."""

from collections.abc import Mapping, Sequence
from typing import Any

_BRIEFLY = {"type": "ephemeral"}
_FOR_AN_HOUR = {"type": "ephemeral", "ttl": "1h"}
"""It costs more to write, but one pause of five minutes would cost the whole story again."""


def marked(
    messages: Sequence[Mapping[str, Any]], provider: str, model: str, *, grows: bool
) -> list[Mapping[str, Any]]:
    """A mark costs extra, so only what will be sent again gets one.

    That is the first message. If the conversation `grows`, it is also the second and the last.
    """
    if provider not in ("anthropic", "openrouter"):
        return list(messages)
    places = {0, 1} if grows else {0}
    # For Gemini only the last mark counts, so one that moved would never be read.
    if grows and not model.startswith("google/"):
        places.add(len(messages) - 1)
    mark = _FOR_AN_HOUR if grows and "claude" in model else _BRIEFLY
    return [
        {**message, "content": [{"type": "text", "text": text, "cache_control": mark}]}
        if (text := message["content"]).strip() and place in places
        else message
        for place, message in enumerate(messages)
    ]


def text_of(message: Mapping[str, Any]) -> str:
    """Whether it is marked or not."""
    content = message["content"]
    return content if isinstance(content, str) else str(content[0]["text"])
