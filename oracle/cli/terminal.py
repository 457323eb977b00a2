"""A real terminal: colour, wrapped prose, a spinner, single keys, history and completion."""

import textwrap
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager

from prompt_toolkit import PromptSession
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.shortcuts import CompleteStyle
from rich.console import Console, Group
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from oracle.cli.completion import GameCompleter
from oracle.cli.keypress import Keypress
from oracle.cli.plain_terminal import PlainTerminal
from oracle.game.game import Game
from oracle.play.prompts import Cancelled
from oracle.play.screen import PARAGRAPH, OutputKind, as_text

_STYLES: dict[OutputKind, str] = {
    "#": "bold",
    "d:": "cyan",
    "->": "bold cyan",
    "=>": "cyan",
    "ruling": "yellow",
    "detail": "dim",
    "note": "dim",
    "offer": "green",
    "struck": "bold red",
}
_WIDEST = 100


class Terminal(PlainTerminal):
    def __init__(self) -> None:
        super().__init__()
        self._console = Console(markup=False, emoji=False, highlight=False, soft_wrap=True)
        self._lines: PromptSession[str] = PromptSession()
        self._answers: PromptSession[str] = PromptSession()
        self._typed_ahead = ""
        self._unfinished = ""
        """The last line of a paragraph, held until it is known whether more will join it."""

    def watch(self, game: Game) -> None:
        past = [played.text for played in game.session.history.turns[-200:] if played.text]
        self._lines = PromptSession(
            history=InMemoryHistory([text for text in past if not text.startswith(("(", "--"))]),
            completer=GameCompleter(game),
            complete_style=CompleteStyle.READLINE_LIKE,
            complete_while_typing=False,
        )

    def _wrap(self, text: str, indent: str = "") -> list[str]:
        width = max(min(self._console.width, _WIDEST), 20)
        return textwrap.wrap(text, width, subsequent_indent=indent, break_on_hyphens=False) or [""]

    def show(self, kind: OutputKind, text: str) -> None:
        if kind == "prose" and "\n" in text:
            for at, paragraph in enumerate(text.split(PARAGRAPH)):
                if at:
                    self.end_paragraph()
                    self._console.print()
                self.show(kind, " ".join(paragraph.split()))
            return
        if kind == "prose":
            *whole, self._unfinished = self._wrap(f"{self._unfinished} {text}".strip())
            for line in whole:
                self._console.print(line)
            return
        self.end_paragraph()
        if kind in ("@", "?"):
            return  # The player has just typed it.
        if kind == "#":
            self._console.print()
        shown = as_text(kind, text)
        if kind in ("d:", "->", "=>"):
            shown = f"  {'  ' * (kind == '=>')}{text.replace(' -> ', ' → ')}"
        indent = " " * (
            len(shown) - len(shown.lstrip()) + 2 * (kind not in ("notice", "detail", ">"))
        )
        for line in self._wrap(shown, indent):
            self._console.print(line, style=_STYLES.get(kind))

    def end_paragraph(self) -> None:
        if self._unfinished:
            self._console.print(self._unfinished)
        self._unfinished = ""

    def waiting(self) -> AbstractContextManager[object]:
        return self._spinning()

    @contextmanager
    def _spinning(self) -> Iterator[None]:
        held = [Text(self._unfinished)] if self._unfinished else []
        spinner = Spinner("line", Text("thinking (Ctrl-C stops waiting)", style="dim"))
        with Live(
            Group(*held, spinner), console=self._console, transient=True, refresh_per_second=8
        ):
            yield

    def give_back(self, words: str) -> None:
        self._typed_ahead = self._typed_ahead or words

    def line(self, prompt: str) -> str:
        self.end_paragraph()
        self._console.print()
        while True:
            begun, self._typed_ahead = self._typed_ahead, ""
            try:
                return self._lines.prompt(prompt, default=begun)
            except KeyboardInterrupt:
                # As in a shell, Ctrl-C first throws away what has been typed.
                if not self._lines.default_buffer.text:
                    raise

    def answer(self, prompt: str) -> str:
        self.end_paragraph()
        try:
            typed = self._answers.prompt(prompt).strip()
            is_a_slip = Keypress.follows_a_digit() and not typed
            return self._answers.prompt(prompt).strip() if is_a_slip else typed
        except (EOFError, KeyboardInterrupt):
            raise Cancelled from None

    def press(self, keys: Sequence[str], legend: str) -> str:
        self.end_paragraph()
        keypress = Keypress(keys, "\n".join(self._wrap(legend, "  ")).replace("\xa0", " "))
        try:
            return keypress.wait()
        finally:
            self._typed_ahead = keypress.typed_ahead or self._typed_ahead
