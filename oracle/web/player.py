"""One session as a browser plays it. Everything here runs on that session's own thread."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import asdict
from pathlib import Path
from typing import Any

from oracle.engine import limits
from oracle.engine.errors import OracleError
from oracle.engine.names import capital
from oracle.engine.turn import AnyTurn
from oracle.game.game import Game
from oracle.game.setup import Setup, open_session
from oracle.journal.title import title_of
from oracle.play import narration, rewording, status
from oracle.play.prompts import Cancelled, Die, Text, Value
from oracle.play.runner import Done, Paused
from oracle.play.screen import OutputKind, Screen, Shown
from oracle.store import titles
from oracle.store.folder import Files
from oracle.web import story, table, unfinished
from oracle.web.folders import Folders
from oracle.web.wording import in_words, without_commands

View = dict[str, Any]
_ASIDES = 12
_FACES = re.compile(
    r"(?:d\d+:? |[a-z' ]{0,20})((?:\d{1,4}(?:[ ,]+(?:and )?(?:an? )?|[.!]?$)){1,40})", re.IGNORECASE
)
"""Such as `14`, `3, 5 and 6` or `I rolled a 14`."""
_ON_BUTTONS = ("Ways on: ", "You could ask ")
"""Notices that an adventure's buttons and map have said already."""


def _is_undo(line: str) -> bool:
    return line.casefold().strip("/ .!") in ("undo", "reread")


def _never_mind(turn: AnyTurn, line: str) -> None:
    raise Cancelled


class BrowserScreen(Screen):
    """The page is sent what there is so far each time that it would otherwise be left waiting."""

    def __init__(self, send: Callable[[], None]) -> None:
        self.output: list[Shown] = []
        self._send = send

    def show(self, kind: OutputKind, text: str) -> None:
        self.output.append(Shown(kind, text))

    def waiting(self) -> AbstractContextManager[object]:
        self._send()
        return nullcontext()


class BrowserPlayer:
    def __init__(self, files: Files, folders: Folders, send: Callable[[View], None]) -> None:
        self.files, self._folders = files, folders
        self.game: Game | None = None
        self.new_title = ""
        """For a story that is about to begin. It is kept once the story has its files."""
        self._screen = BrowserScreen(lambda: send(self.view(busy=True)))
        self._asides: deque[View] = deque(maxlen=_ASIDES)
        """What lines that are no turn have shown, such as `/help`. The log has none of it."""
        self._lines = self._openings = 0
        self._line, self._error, self._after = "", "", 0
        self._first_line = ""
        self._given_back = ""
        """Words that were typed and not played, for the page to put back in its box."""

    def open(self, setup: Setup) -> None:
        if paused := self.game and self.game.runner.paused:
            self._given_back = paused.line  # Unless `carry_on` can come back to it.
        self.close()
        is_new = not self.files.log.exists()
        opened = open_session(setup, self.files, self._screen)
        self.game, self._line = opened.game, ""
        if is_new and self.new_title:
            titles.keep(self.files, self.new_title)
        self._openings += 1
        self._first_line = opened.first_line
        if opened.first_line:
            self._folders.earlier.update(filter(Path.is_file, [Path(setup.adventure).resolve()]))
        self._after = 0 if is_new else self._last_turn
        self._folders.earlier.update(opened.game.context.content)
        told = [*opened.warnings, *opened.changes]
        # The page shows the story itself, so it needs no recap.
        notices = [shown for shown in self._screen.output if shown.kind == "notice" and is_new]
        self._set_aside([*(Shown("notice", text) for text in told), *notices])

    def carry_on(self) -> None:
        """Come back to the line that was open when the session was last closed.

        Opening a session plays nothing, so a line with no question left to ask is given back.
        """
        game = self._game
        if self._first_line:
            self.play(self._first_line, game.context.ask_dice)
        elif (left := unfinished.read(self.files, self._last_turn)) and left.paused:
            game.context.faces = left.faces
            vet, game.runner.vet = game.runner.vet, _never_mind
            try:
                self.play(left.line, left.ask_dice, left.answers)
            finally:
                game.runner.vet = vet
        elif left:
            self._given_back = left.line

    def close(self) -> None:
        if self.game:
            self.game.close()

    def play(self, line: str, ask_dice: bool, answers: Sequence[Value] = ()) -> None:
        game, open_line = self._game, self._game.runner.paused
        is_a_command = line.startswith("/") or _is_undo(line)
        if open_line and isinstance(open_line.prompt, Die) and not is_a_command:
            self._give_faces(line)
            return
        set_aside = open_line.line if open_line else ""
        if open_line and not self._takes_back_all(line):
            # The steps that the player has accepted stand, and `line` follows them.
            self.answer(None)
            set_aside = self._given_back
        game.context.ask_dice, game.context.line_was_open = ask_dice, bool(open_line)
        self._run(line, answers, lambda: game.runner.start(line, answers))
        # Plain words are the open step, put another way. A command is not.
        if set_aside and (self._given_back == line or line.startswith("/")):
            self._given_back = set_aside

    def _give_faces(self, line: str) -> None:
        """Words typed while a die is asked for are its face, or several dice's, and end nothing."""
        faces = _FACES.fullmatch(line.strip())
        for face in map(int, re.findall(r"\d+", faces[1])) if faces else [0]:
            paused = self._game.runner.paused
            if not (paused and isinstance(die := paused.prompt, Die)):
                return
            if not 1 <= face <= die.sides:
                self._error = (
                    f"Give the d{die.sides}'s face, 1 to {die.sides}, or press Never mind."
                )
                return
            self.answer(face)

    def _takes_back_all(self, line: str) -> bool:
        """Whether a line typed over an open one undoes it, or is all of it again."""
        first = next((step.text for step in self._game.context.reports), "")
        return _is_undo(line) or first.casefold().strip(" .,;") in line.casefold()

    def answer(self, value: Value) -> None:
        runner = self._game.runner
        if not (paused := runner.paused) or not (value is None or paused.prompt.allows(value)):
            self._error = "That is not one of the answers."
            return
        answers = (*paused.answers, value)
        self._run(paused.line, answers, lambda: runner.answer(paused.token, value))

    def reword(self, stake: str, words: str) -> None:
        """Put the player's words for the open card's "gain" or "cost"."""
        self.answer({rewording.NAME: stake})
        if (paused := self._game.runner.paused) and isinstance(paused.prompt, Text):
            self.answer(words[: limits.LINE_CHARS])

    def _run(self, line: str, answers: Sequence[Value], run: Callable[[], Done | Paused]) -> None:
        self._line, self._error, self._after = line, "", self._last_turn
        self._screen.output, self._given_back = [], ""
        if self._game.context.has_model:
            self._keep(answers, paused=False)
        try:
            result = run()
        except OracleError as failure:
            result = Done([], str(failure))
        if isinstance(result, Paused):
            self._keep(result.answers, paused=True)
            return
        unfinished.drop(self.files)
        self._error = "" if result.error == str(Cancelled()) else result.error or ""
        self._set_aside(result.output)
        self._given_back = "" if line.startswith("/") else result.taken_back(line)

    def _keep(self, answers: Sequence[Value], paused: bool) -> None:
        context = self._game.context
        line = unfinished.Unfinished(
            after=self._after,
            line=self._line,
            answers=list(answers),
            paused=paused,
            faces=context.faces,
            ask_dice=context.ask_dice,
        )
        unfinished.keep(self.files, line)

    def _set_aside(self, output: Sequence[Shown]) -> None:
        game, last = self._game, self._last_turn
        saved = last > self._after
        if saved or self._error:
            output = [shown for shown in output if shown.kind in ("notice", "struck")]
        drawn = set(status.situation(game.ruleset, game.world)) if game.world.fight else set()
        if saved and game.world.story.questing:
            output = [shown for shown in output if not shown.text.startswith(_ON_BUTTONS)]
        told = " ".join(played.prose for played in game.session.history.latest(story.LATEST))
        lines = [
            (kind, self._folders.unnamed(without_commands(text)))
            for kind, text in output
            if kind not in ("ruling", "detail", "offer")
            and text not in drawn
            and not (kind == "prose" and text in told)
        ]
        self._lines += 1
        if saved and self._line == "/redo":
            undos = [aside for aside in self._asides if aside["typed"] == "Undo"]
            if undos:
                self._asides.remove(undos[-1])
        if lines:
            typed = "" if saved else self._in_words(self._line)
            self._asides.append({"id": self._lines, "after": last, "typed": typed, "lines": lines})
        self._line, self._screen.output = "", []

    def _in_words(self, line: str) -> str:
        offers = enumerate(self._game.context.offers, 1)
        labels = {f"/accept {number}": capital(offer.label) for number, offer in offers}
        return labels.get(line) or in_words(line)

    def view(self, busy: bool = False) -> View:
        """All that the page draws."""
        view: View = {"name": self.files.name, "busy": busy}
        if not (game := self.game):
            return view | {"opening": story.prose_of(self._screen.output)}
        entries = story.page(game)
        saved = self._last_turn > self._after
        telling = story.prose_of(self._screen.output) if busy else ""
        if telling and saved:
            entries[-1]["prose"], telling = telling, ""
        told = narration.last_told(game.context)
        paused = None if busy else game.runner.paused
        notices = [text for kind, text in self._screen.output if kind == "notice"]
        return view | {
            "title": title_of(self.files, game.session.history.turns, game.world),
            "can_redo": bool(game.session.undone),
            "can_retell": bool(told and (told.prose or game.context.has_model)),
            "entries": entries,
            "asides": list(self._asides),
            "line": "" if saved else self._folders.unnamed(self._line),
            "said": "" if saved else self._folders.unnamed(self._in_words(self._line)),
            "given_back": "" if busy else self._folders.unnamed(self._given_back),
            "telling": telling,
            "notices": list(map(self._folders.unnamed, notices)),
            "error": self._folders.unnamed(self._error),
            "prompt": paused and {"kind": paused.prompt.kind, **asdict(paused.prompt)},
            "real_dice": game.context.ask_dice,
            "opened": self._openings,
            "over": game.context.over,
            "table": table.table(game, self._folders),
        }

    @property
    def _game(self) -> Game:
        if not self.game:
            raise OracleError("This session is not open.")
        return self.game

    @property
    def _last_turn(self) -> int:
        return self._game.session.history.turns[-1].number
