"""Filling the {slots} of a frame. `{s.motive.gossip}` looks up each name in the one before."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from oracle.engine.names import capital

_SLOT = re.compile(r"{([a-z_.]+)}")
_SENTENCE_START = re.compile(r"(?:^|[.!?]['”]? )['“]?\Z")
_LISTS = ("about", "called", "try", "needs", "gives", "removes", "shows", "pleased_by", "shrugs")
_PROSE = (
    "text", "sight", "title", "blurb", "opening", "goal", "question", "greeting", "thanks",
    "denies", "holds_back", "fails", "opens", "shrugs",
)  # fmt: skip


class Verbatim(str):
    """The words of a player or a model, in which a brace is only a brace."""

    __slots__ = ()


class Slots:
    def __init__(self, pick: Callable[[list[Any]], Any], scope: Mapping[str, Any]) -> None:
        self.pick = pick
        self.scope = scope

    def filled(self, value: Any, key: str = "") -> Any:
        """A frame, or any part of one, with no slots left."""
        if isinstance(value, Mapping):
            return {self.text(name): self.filled(each, name) for name, each in value.items()}
        if key in _LISTS:
            return [self.text(each, key in _PROSE) for each in self._spliced(value)]
        if isinstance(value, list) and key != "text":
            return [self.filled(each, "text" if key == "steps" else "") for each in value]
        return self.text(value, key in _PROSE) if isinstance(value, str | list) else value

    def text(self, template: Any, is_prose: bool = False) -> str:
        while not isinstance(template, str):
            template = self.pick(template) if isinstance(template, list) else template["name"]
        if isinstance(template, Verbatim):
            return capital(template) if is_prose else str(template)
        text = ""
        for number, piece in enumerate(_SLOT.split(template)):
            if number % 2:
                piece = self.text(
                    self._value(piece), is_prose and bool(_SENTENCE_START.search(text))
                )
            text += piece
        return capital(text) if is_prose else text

    def _spliced(self, value: Any) -> list[Any]:
        """In a list, a slot that holds a list stands for all of it."""
        if isinstance(value, list):
            return [one for each in value for one in self._spliced(each)]
        whole = type(value) is str and _SLOT.fullmatch(value)
        return self._spliced(self._value(whole[1])) if whole else [value]

    def _value(self, path: str) -> Any:
        value: Any = self.scope
        for name in path.split("."):
            value = value[name]
        return value
