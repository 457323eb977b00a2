"""The JSON schema of an answer: flat, with no defaults, so that every server takes it."""

from collections.abc import Sequence
from typing import Any

from oracle.engine.question import Field

_PROSE_CHARS = 200


def schema(fields: Sequence[Field], *, bounded: bool) -> dict[str, Any]:
    """`bounded` stops a small model's prose from running on. Not every hosted server takes it."""
    prose = {"maxLength": _PROSE_CHARS} if bounded else {}
    return object_of(
        {
            part.name: {
                "type": "string",
                **({"enum": list(part.options)} if part.options else prose),
            }
            for part in fields
        }
    )


def object_of(properties: dict[str, Any]) -> dict[str, Any]:
    """Strict servers want every key required, and no other allowed."""
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def reply_tokens(fields: Sequence[Field]) -> int:
    """Room for an answer, with its prose in any language."""
    return 40 + sum(24 if part.options else 150 for part in fields)
