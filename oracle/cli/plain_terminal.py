"""A terminal with whole lines only, for `--plain` and screen readers."""

from collections.abc import Sequence

from oracle.cli.pipe import PipeScreen
from oracle.engine.dice import read_face, split_faces
from oracle.engine.errors import Refusal
from oracle.engine.names import capital
from oracle.game.game import Game
from oracle.play.prompts import ACCEPT, REREAD, ROLL_IT, Cancelled, Card, Part, Value

ENTER = "enter"


class PlainTerminal(PipeScreen):
    attended = True

    def watch(self, game: Game) -> None:
        """The game whose lines are about to be read."""

    def give_back(self, words: str) -> None:
        """Start the next line with words that the player has backed out of, if it can be edited."""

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
            self.show("notice", "That is not one of the choices.")
        return typed

    def card(self, card: Card) -> Value:
        others = {str(number): other for number, other in enumerate(card.others, 2)}
        if others:
            self.show("detail", "The GM is not sure. Or did you mean:")
        for number, other in others.items():
            self.show("detail", f"[{number}] {other}")
        parts = {part.key: part for part in card.parts}
        labels = {key: part.label for key, part in parts.items()}
        labels = {ENTER: card.go, **labels, "r": "reread", "n": "never mind"}
        legend = "  ".join(_legend(key, label) for key, label in labels.items())
        key = self.press([*labels, *others], f"  {legend}")
        if key in parts:
            return {parts[key].name: self._changed(parts[key])}
        return int(key) - 2 if key in others else {ENTER: ACCEPT, "r": REREAD}.get(key)

    def _changed(self, part: Part) -> str:
        options = list(part.options)
        if options == ["no", "yes"]:
            return "no" if part.chosen == "yes" else "yes"
        labels = [f"{name}: {means}" if means else name for name, means in part.options.items()]
        default = options.index(part.chosen) if part.chosen in options else 0
        return options[self.choose(capital(part.label), labels, default)]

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

    def face(self, sides: int, why: str) -> int:
        while typed := self.answer(f"  d{sides} for {why} (Enter rolls it): "):
            try:
                first, *more = split_faces(typed) or ["0"]
                if not more:
                    return read_face(first, sides)
                self.show("notice", "One face at a time, please.")
            except Refusal as refusal:
                self.show("notice", str(refusal))
        return ROLL_IT


def _legend(key: str, label: str) -> str:
    """ "[d]ifficulty", with spaces that do not break."""
    at = label.find(key)
    marked = f"{label[:at]}[{key}]{label[at + 1 :]}" if at >= 0 else f"[{key}] {label}"
    return (f"[Enter] {label}" if key == ENTER else marked).replace(" ", "\xa0")
