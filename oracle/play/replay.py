"""How a turn pauses: when its answers run out it is dropped, and later run again with one more.

The dice are seeded and the GM's answers are kept, so each run goes just as the last one did.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from oracle.play.prompts import Cancelled, Choice, Die, Prompt, Text, Value

T = TypeVar("T")


class Pause(Exception):
    def __init__(self, prompt: Prompt) -> None:
        self.prompt = prompt


class Replay:
    """The player and the GM, as they have answered so far in one line."""

    def __init__(self, attended: bool = False, answers: Sequence[Value] = ()) -> None:
        self.attended = attended
        self.answers = list(answers)
        self._kept: list[Any] = []
        self._asked = self._recalled = 0

    def rewind(self) -> None:
        self._asked = self._recalled = 0

    def ask(self, prompt: Prompt) -> Any:
        if not self.attended:
            return prompt.default
        at, self._asked = self._asked, self._asked + 1
        if at < len(self.answers) and self.answers[at] is None:
            raise Cancelled
        if at < len(self.answers) and prompt.allows(self.answers[at]):
            return self.answers[at]
        # Answers saved before a restart may not fit what a model proposes now.
        del self.answers[at:]
        raise Pause(prompt)

    def once(self, work: Callable[[], T]) -> T:
        """The result of `work`, which is done only the first time that the line gets this far."""
        if self._recalled == len(self._kept):
            self._kept.append(work())
        self._recalled += 1
        result: T = self._kept[self._recalled - 1]
        return result

    def choose(self, prompt: str, options: Sequence[str], default: int = 0) -> int:
        return int(self.ask(Choice(prompt, tuple(options), default)))

    def write(self, prompt: str, default: str = "") -> str:
        return str(self.ask(Text(prompt, default))) or default

    def face(self, sides: int, why: str) -> int:
        return int(self.ask(Die(sides, why)))
