"""Having a model write an adventure, one row of the tables at a time.

The house's row is its example and its fallback. The model's row takes the same slots, so whatever
it writes, the frame holds and the proof passes.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from copy import deepcopy
from typing import Any

from oracle.engine.errors import Refusal
from oracle.engine.keywords import keywords
from oracle.engine.record import record
from oracle.engine.telling import printable

_SLOT = re.compile(r"{[a-z_.]+}")
_NAME_CHARS, _TEXT_CHARS, _MOST_IN_A_LIST = 40, 400, 8
_NAMES = ("name", "title", "role", "feature", "tool", "thing", "bait")
_LISTS = ("called", "topics", "try", "pleased_by", "shrugs")
_KEPT = ("keys", "attitude", "where")
_ERA_WORDS = {"{letter}", "{book}", "{lamp}", "{drink}", "{ride}", "{law}", "{town}"}
_NOTES_SHOWN = 24
_FAILURES_BORNE = 4


@record
class Commission:
    asks: str
    example: Mapping[str, str]
    """The keys to write, each with the house's words for it."""
    so_far: tuple[str, ...]
    check: Callable[[Mapping[str, Any]], dict[str, str]]
    """Refuses an answer with the reason."""
    is_plot: bool
    """A small model is not asked for these: a clue that does not follow spoils the game."""


Writer = Callable[[Commission], dict[str, str] | None]


class Commissioner:
    def __init__(self, write: Writer, briefs: Mapping[str, Any], barred: Collection[str]) -> None:
        self.written = self.asked = 0
        self._write, self._briefs, self._barred = write, briefs, set(barred)
        self._notes: list[str] = []
        self._names: set[str] = set()
        self._failures = 0

    def rewritten(self, table: str, row: dict[str, Any], about: str = "") -> dict[str, Any]:
        """The model's version of a row, or the row itself."""
        if not (brief := self._briefs.get(table)):
            return row
        example, is_plot = dict(_flat(row)), brief.get("plot", False)
        self.asked += 1
        commission = Commission(
            f"{brief['asks']} {about}".strip(),
            example,
            tuple(self._notes[-_NOTES_SHOWN:]),
            lambda answer: self._checked(answer, example),
            is_plot,
        )
        answer = self._write(commission) if self._failures < _FAILURES_BORNE else None
        self._failures = 0 if answer else self._failures + (not is_plot)
        self.written += bool(answer)
        words = answer or example
        self._names.add(words.get("name", "").casefold())
        summary = ", ".join(words[key] for key in brief["noted"] if key in words)
        self._notes.append(f"{brief['label']}: {summary}")
        return _with(row, answer) if answer else row

    def _checked(self, answer: Mapping[str, Any], example: Mapping[str, str]) -> dict[str, str]:
        allowed = {slot for text in example.values() for slot in _SLOT.findall(text)}
        words = {key: self._text(key, answer.get(key), example[key], allowed) for key in example}
        if words.get("name", "?").casefold() in self._names:
            raise Refusal("name: that one is in use. Give another.")
        for key, noun in words.items():
            seen_in = key.replace("feature", "sight") if key.endswith("feature") else "text"
            is_seen = seen_in not in words or keywords(noun) & keywords(words[seen_in])
            if re.search(r"feature(?:_\d)?$", key) and not is_seen:
                raise Refusal(f"{seen_in}: it must mention '{noun}', so that it can be looked at.")
        return words

    def _text(self, key: str, value: Any, example: str, allowed: set[str]) -> str:
        if not isinstance(value, str) or not re.search(r"\w", value):
            raise Refusal(f"{key}: give some text.")
        text = " ".join(printable(value.encode("utf-8", "replace").decode()).split())
        is_name = re.sub(r"_\d$", "", key).endswith(_NAMES)
        most = _NAME_CHARS if is_name else _TEXT_CHARS
        slots = set(_SLOT.findall(text))
        if len(text) > most:
            raise Refusal(f"{key}: use at most {most} characters.")
        if slots - allowed or re.search("[{}]", _SLOT.sub("", text)) or (is_name and slots):
            raise Refusal(f"{key}: use no braces but the slots of the example.")
        if missing := set(_SLOT.findall(example)) - _ERA_WORDS - slots:
            raise Refusal(f"{key}: it must hold {' and '.join(sorted(missing))}.")
        if self._barred & keywords(text):
            raise Refusal(f"{key}: that touches a subject that the player has ruled out.")
        return text


def _flat(row: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """As keys and strings alone, which every server can give."""
    for key, value in row.items():
        if key == "features":
            for number, (name, text) in enumerate(value.items(), 1):
                yield from ((f"feature_{number}", name), (f"feature_{number}_text", text))
        elif isinstance(value, dict):
            yield from _flat(value, f"{key}_")
        elif key in _LISTS:
            yield key, " | ".join(value)
        elif isinstance(value, str) and key not in _KEPT:
            yield prefix + key, value


def _with(row: dict[str, Any], words: Mapping[str, str], prefix: str = "") -> dict[str, Any]:
    new = deepcopy(row)
    for key, value in row.items():
        if key == "features":
            keys = (f"feature_{number}" for number in range(1, len(value) + 1))
            new[key] = {words[each]: words[f"{each}_text"] for each in keys}
        elif isinstance(value, dict):
            new[key] = _with(value, words, f"{key}_")
        elif key in _LISTS:
            parts = [part.strip() for part in words[key].split("|") if part.strip()]
            new[key] = parts[:_MOST_IN_A_LIST]
        else:
            new[key] = words.get(prefix + key, value)
    return new
