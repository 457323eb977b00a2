"""A terminal with whole lines only, for `--plain` and screen readers."""

import os
import sys
from collections.abc import Mapping, Sequence

from oracle.cli.pipe import PipeScreen
from oracle.engine.dice import read_face, split_faces
from oracle.engine.errors import Refusal
from oracle.game.game import Game
from oracle.game.screen import ENTER, Cancelled


class PlainTerminal(PipeScreen):
    attended = True

    def watch(self, game: Game) -> None:
        """The game whose lines are about to be read."""

    def line(self, prompt: str) -> str:
        """The next line of play. Raises EOFError or KeyboardInterrupt when the player leaves."""
        self.end_paragraph()
        return input(prompt)

    def answer(self, prompt: str) -> str:
        """A typed answer to a question."""
        self.end_paragraph()
        try:
            return input(prompt).strip()
        except (EOFError, KeyboardInterrupt):
            raise Cancelled from None

    def press(self, keys: Sequence[str], legend: str) -> str:
        """One of `keys`, of which ENTER may be one."""
        while (typed := self.answer(f"{legend} ").lower() or ENTER) not in keys:
            pass
        return typed

    def key(self, choices: Mapping[str, str]) -> str:
        legend = "  ".join(_legend(key, label) for key, label in choices.items() if label)
        return self.press(list(choices), f"  {legend}")

    def choose(self, prompt: str, options: Sequence[str], default: int = 0) -> int:
        keys = [*"123456789abcdefghijklmopqrstuvwxyz"][: len(options)]
        self.show("notice", prompt)
        for key, option in zip(keys, options, strict=False):
            self.show("status", f"[{key}] {option}")
        pressed = self.press([*keys, ENTER], f"  [Enter] {keys[min(default, len(keys) - 1)]}")
        chosen = default if pressed == ENTER else keys.index(pressed)
        self.show("detail", f"> {options[chosen]}")
        return chosen

    def write(self, prompt: str, default: str = "") -> str:
        return self.answer(f"{prompt} [{default}] " if default else f"{prompt} ") or default

    def face(self, sides: int, why: str) -> int | None:
        while typed := self.answer(f"  d{sides} for {why} (Enter rolls it): "):
            try:
                first, *more = split_faces(typed) or ["0"]
                if not more:
                    return read_face(first, sides)
                self.show("notice", "One face at a time, please.")
            except Refusal as refusal:
                self.show("notice", str(refusal))
        return None


def _legend(key: str, label: str) -> str:
    """ "[d]ifficulty", with spaces that do not break."""
    at = label.find(key)
    marked = f"{label[:at]}[{key}]{label[at + 1 :]}" if at >= 0 else f"[{key}] {label}"
    return (f"[Enter] {label}" if key == ENTER else marked).replace(" ", "\xa0")


def at_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def make_terminal(plain: bool) -> PlainTerminal:
    if plain or os.environ.get("TERM") == "dumb":
        return PlainTerminal()
    from oracle.cli.terminal import Terminal

    return Terminal()
