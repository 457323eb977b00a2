"""Waiting for one key, without taking the start of a typed line for it."""

import asyncio
import time
from collections.abc import Sequence

from prompt_toolkit import Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from oracle.cli.plain_terminal import ENTER
from oracle.play.prompts import Cancelled

_ALONE = 0.3
"""Seconds without another key, after which a letter is an answer and not the start of a word."""
_HABIT = 0.8
"""Seconds after a digit has answered, in which an Enter belongs to it, and not to what follows."""


class Keypress:
    _digit_at = float("-inf")

    def __init__(self, keys: Sequence[str], legend: str) -> None:
        self._keys, self._legend, self._typing = keys, legend, ""
        self.typed_ahead = ""
        """A whole line that was typed in place of an answer."""

    @classmethod
    def follows_a_digit(cls) -> bool:
        """Whether the Enter that has just come was typed out of habit. Only the first can be."""
        since, cls._digit_at = time.monotonic() - cls._digit_at, float("-inf")
        return since < _HABIT

    def wait(self) -> str:
        bindings = KeyBindings()
        bindings.add("<any>")(self._character)
        bindings.add("<bracketed-paste>")(self._character)
        bindings.add("enter")(self._enter)
        bindings.add("backspace")(self._erase)
        for key in ("escape", "c-c", "c-d"):
            bindings.add(key, eager=True)(lambda event: event.app.exit(result=""))
        text = FormattedTextControl(self._text)
        window = Window(text, dont_extend_height=True, always_hide_cursor=True)
        app: Application[str] = Application(
            Layout(window), key_bindings=bindings, erase_when_done=True
        )
        try:
            key = app.run()
        except EOFError:
            raise Cancelled from None
        if not key:
            raise Cancelled
        return key

    def _text(self) -> str:
        kept = "\n  Answer this first. Your line is kept for afterwards." * bool(self.typed_ahead)
        return self._legend + kept + f"\n  {self._typing}" * bool(self._typing)

    def _character(self, event: KeyPressEvent) -> None:
        if not (characters := " ".join(event.data.splitlines())).isprintable():
            return
        self._typing += characters
        if self._typing.isdigit() and self._typing in self._keys:
            Keypress._digit_at = time.monotonic()
            event.app.exit(result=self._typing)
        elif self._typing in self._keys:
            asyncio.get_running_loop().call_later(_ALONE, self._answer_if_alone, event.app)

    def _answer_if_alone(self, app: Application[str]) -> None:
        if self._typing in self._keys and app.is_running and not app.is_done:
            app.exit(result=self._typing)

    def _erase(self, event: KeyPressEvent) -> None:
        self._typing = self._typing[:-1]

    def _enter(self, event: KeyPressEvent) -> None:
        typed, self._typing = self._typing.strip(), ""
        if Keypress.follows_a_digit() and not typed and "2" in self._keys:
            return
        if (typed or ENTER) in self._keys:
            event.app.exit(result=typed or ENTER)
        elif len(typed) > 1:
            self.typed_ahead = typed
