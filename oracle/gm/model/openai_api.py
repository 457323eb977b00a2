"""The chat API that every server but Anthropic's speaks."""

from collections.abc import Iterable, Mapping
from typing import Any

import openai as sdk
import openai.resources  # Slow, so it is loaded while the player types.

from oracle.gm.model.endpoint import Endpoint

__all__ = ["chat", "chunks", "client", "headers", "sdk"]


def client(endpoint: Endpoint, **options: Any) -> sdk.OpenAI:
    return sdk.OpenAI(base_url=endpoint.url, **options)


def headers(endpoint: Endpoint) -> set[str]:
    """Those of the client's own headers that may be sent."""
    to_openai = endpoint.key_variable == "OPENAI_API_KEY"
    return {"openai-organization", "openai-project"} if to_openai else set()


def chat(client: sdk.OpenAI, body: Mapping[str, Any]) -> Any:
    return client.chat.completions.with_streaming_response.create(**body)


def chunks(values: Iterable[Any]) -> Iterable[object]:
    return values
