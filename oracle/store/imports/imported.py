"""What every importer gives back."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, model_validator

from oracle.engine import limits
from oracle.engine.names import listed
from oracle.engine.patterns import lazy_regex
from oracle.engine.telling import printable

_HEADING = lazy_regex(
    r"^[ \t]*(?:\[+[ \t]*(?:place|people|lore|opening)|(?:places?|premise)[ \t]*[.=])",
    re.IGNORECASE | re.MULTILINE,
)
_PIECE = lazy_regex(r".{1,1000}\s*", re.DOTALL)


class Tally(NamedTuple):
    """How many of something a file held, and how many of them are in ours."""

    what: str
    given: int
    written: int


@dataclass(slots=True)
class Imported:
    text: str
    suffix: str
    made: str
    """Such as "2 tables"."""
    use: str
    """The command that plays it, with {} for the file."""
    left_out: list[str] = field(default_factory=list)
    added: list[str] = field(default_factory=list)
    tallies: list[Tally] = field(default_factory=list)


class Foreign(BaseModel):
    """Part of another tool's file. Unknown keys are passed over, and null is as good as absent."""

    model_config = ConfigDict(defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data


def as_toml(data: Mapping[str, Any]) -> str:
    import tomlkit

    return tomlkit.dumps(_written(data))


def _written(value: Any) -> Any:
    """Without empty keys or control codes, and with paragraphs on lines of their own."""
    import tomlkit

    if isinstance(value, Mapping):
        return {key: _written(each) for key, each in value.items() if each}
    if isinstance(value, list | tuple):
        return [_written(each) for each in value]
    if isinstance(value, str):
        text = visible(value)
        if len(text) > limits.LINE_CHARS // 10 and not _stands_as_lines(text):
            # A line that ends in a backslash runs on, so that none passes the limit.
            pieces = (json.dumps(piece, ensure_ascii=False)[1:-1] for piece in _PIECE.findall(text))
            return tomlkit.value('"""{}"""'.format("\\\n".join(pieces)))
        return tomlkit.string(text, multiline="\n" in text and _stands_as_lines(text))
    return value


def _stands_as_lines(text: str) -> bool:
    """Not if one is too long, or would make the file look like another kind of ours."""
    longest = max(map(len, text.split("\n")))
    return longest <= limits.LINE_CHARS // 10 and not _HEADING.search(text)


def visible(text: str) -> str:
    """Without control codes, halves of emoji, or space around it."""
    return printable(text.encode("utf-8", "replace").decode()).replace("\ufeff", "").strip()


def some(names: Sequence[str]) -> str:
    """The first few, for a message."""
    unique = [name[:60] for name in dict.fromkeys(names)]
    return listed([*unique[:5], f"{len(unique) - 5} more"] if len(unique) > 6 else unique)


def count(number: int, noun: str, nouns: str = "") -> str:
    return f"{number} {noun if number == 1 else nouns or noun + 's'}"
