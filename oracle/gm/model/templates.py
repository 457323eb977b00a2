"""The markdown templates in `prompts/`, and the player's own that override them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING

from oracle.engine.errors import Refusal
from oracle.engine.limits import FILE_BYTES
from oracle.shipped import PROMPTS

if TYPE_CHECKING:
    from langchain_core.messages import BaseMessage
    from langchain_core.prompts import ChatPromptTemplate

# A line such as <!-- assistant --> starts a new message, which is how examples are given.
_ROLE = re.compile(r"^<!-- *(user|assistant) *-->\n", re.MULTILINE)


@dataclass(frozen=True)
class Template:
    path: Path
    text: str
    variables: frozenset[str]

    @cached_property
    def _chat(self) -> "ChatPromptTemplate":
        from langchain_core.prompts import ChatPromptTemplate

        parts = ["user", *_ROLE.split(self.text)]
        turns = zip(parts[::2], parts[1::2], strict=True)
        return ChatPromptTemplate([turn for turn in turns if turn[1].strip()])

    def messages(self, values: Mapping[str, str]) -> "list[BaseMessage]":
        # Unlike invoke(), format_messages() reports to no tracing service.
        filled = self._chat.format_messages(**values)
        for message in filled:
            message.content = re.sub(r"\n{3,}", "\n\n", message.text).strip()
        return filled

    def filled(self, values: Mapping[str, str]) -> str:
        return "\n\n".join(message.text for message in self.messages(values))


def load(folder: Path = PROMPTS) -> dict[str, Template]:
    """The templates under `folder`, by topic: "fray/ruling" is fray/ruling.md."""
    return {
        path.relative_to(folder).with_suffix("").as_posix(): _read(path)
        for path in sorted(folder.glob("**/*.md"))
        if path.stem.casefold() != "readme"
    }


def _read(path: Path) -> Template:
    try:
        if not path.is_file() or path.stat().st_size > FILE_BYTES:
            raise Refusal(f"{path}: a prompt is a file of at most {FILE_BYTES:,} bytes.")
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(f"{path}: save this prompt as UTF-8.") from None
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror}.") from None
    if not _ROLE.sub("", text).strip():
        raise Refusal(f"{path}: the prompt is empty.")
    variables: set[str] = set()
    for number, line in enumerate(text.split("\n"), 1):
        try:
            variables |= _variables(line)
        except ValueError:
            raise Refusal(
                f"{path}, line {number}: braces hold a variable's name, as in {{context}}. "
                "For a brace itself, write it twice."
            ) from None
    return Template(path, text, frozenset(variables))


def _variables(line: str) -> set[str]:
    found = [part[1:] for part in Formatter().parse(line) if part[1] is not None]
    if any(spec or conversion or not str(name).isidentifier() for name, spec, conversion in found):
        raise ValueError(line)
    return {str(name) for name, _, _ in found}
