"""One assistant's game. The session is open only during a call, so it can be played elsewhere.

A paused line is therefore played again from its start, with all the answers so far.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

from oracle.engine.errors import Refusal
from oracle.engine.question import Question
from oracle.engine.record import record
from oracle.game.game import Game
from oracle.game.setup import Opened, Setup, open_session
from oracle.mcp import narration, prompts, views
from oracle.mcp.host import BadDecision, Decision, HostGM, Undecided
from oracle.mcp.views import View
from oracle.play.prompts import Prompt, Value
from oracle.play.runner import Done, Paused
from oracle.play.screen import Screen
from oracle.shipped import RULES
from oracle.store.folder import Files, sessions_in
from oracle.store.text import WITHIN

_OVERRIDES = ("dice", "set", "edge", "split")
"""Commands that choose a die's face or change a number. An assistant could type them unasked."""
_SESSIONS_LISTED = 30


@record
class _Line:
    text: str
    steps: Sequence[Mapping[str, Any]]
    after: int = 0
    """The last turn when it was typed."""
    answers: tuple[Value, ...] = ()
    decisions: tuple[Decision, ...] = ()
    prompt: Prompt | None = None
    """What the player is being asked. With none, the assistant is."""


class Table:
    def __init__(self, folder: Path, setup: Setup, overrides: bool = False) -> None:
        self._folder, self._setup, self._overrides = folder, setup, overrides
        self._files: Files | None = None
        self._paused: _Line | None = None
        self._question: View | None = None
        self._faces: list[str] = []
        self._dice_seen: dict[str, int] = {}

    def open(
        self, name: str, rules: str | None, party: str | None, premise: str, adventure: str
    ) -> View:
        files = Files.named(self._folder, name)
        setup = replace(self._setup, rules=rules, party=party, premise=premise, adventure=adventure)
        with self._opened(files, setup) as (opened, host):
            self._files, self._paused, self._question, self._faces = files, None, None, []
            return views.opening(opened, host.told, setup.preferences)

    def play(self, line: str, steps: Sequence[Mapping[str, Any]] = ()) -> View:
        """Any line that was paused is dropped."""
        self._paused = self._question = None
        return self._run(_Line(line, steps))

    def answer(self, value: object) -> View:
        if not (line := self._paused):
            raise Refusal("No question is open. Give the player's next line to `play`.")
        if line.prompt:
            chosen = None if value is None else prompts.value_of(line.prompt, value)
            return self._run(replace(line, answers=(*line.answers, chosen)))
        if not (value is None or isinstance(value, dict)):
            raise Refusal("Answer with an object of the fields, or null for the house GM's answer.")
        return self._run(replace(line, decisions=(*line.decisions, value)))

    def narrate(self, prose: str) -> View:
        if self._paused:
            raise Refusal("Nothing has been rolled yet. Answer the open question first.")
        with self._opened() as (opened, _):
            kept = narration.narrate(opened.game.context, prose, self._setup.preferences)
        return {"ok": True, "prose": kept}

    def state(self) -> View:
        if not self._files:
            names = [files.name for files in sessions_in(self._folder)[:_SESSIONS_LISTED]]
            return {"session": None, "sessions": names, **views.beginnings()}
        with self._opened() as (opened, _):
            return views.known(opened.game) | {"question": self._question}

    @contextmanager
    def _opened(
        self, files: Files | None = None, setup: Setup | None = None
    ) -> Iterator[tuple[Opened, HostGM]]:
        if not (files or self._files):
            raise Refusal("No session is open. Call `open_session` first.")
        files = files or Files.existing(self._folder, self._files.name if self._files else "")
        host = HostGM(self._setup.preferences)
        # The assistant names files, so it reaches only the player's content and what is shipped.
        reach = [RULES, *(path.expanduser().resolve() for path in self._setup.content)]
        outside = WITHIN.set(reach)
        try:
            opened = open_session(setup or self._setup, files, Screen(), host)
            reach += opened.game.context.content
            with opened.game:
                yield opened, host
        finally:
            WITHIN.reset(outside)

    def _run(self, line: _Line) -> View:
        with self._opened() as (opened, host):
            game, last = opened.game, opened.game.session.history.turns[-1].number
            if self._paused and line.after != last:
                self._paused = self._question = None
                raise Refusal("The game has gone on elsewhere, so that question is closed.")
            line = replace(line, after=last, prompt=None)
            try:
                result = self._played(game, host, line)
            except BadDecision as bad:
                raise Refusal(f"{bad} The question is still open.") from None
            except Undecided as undecided:
                answers = tuple(game.context.player.answers)
                return self._pause(replace(line, answers=answers), undecided.question)
            if isinstance(result, Paused):
                line = replace(line, answers=result.answers, prompt=result.prompt)
                return self._pause(line, prompts.shown(result.prompt))
            self._paused, self._question, self._faces = None, None, game.context.faces
            return views.result(game, result, host.told)

    def _played(self, game: Game, host: HostGM, line: _Line) -> Done | Paused:
        context, fresh = game.context, self._dice_are_unseen(game)
        context.faces = list(self._faces)
        if not self._overrides:
            for name in context.commands.keys() & _OVERRIDES:
                context.commands[name] = replace(context.commands[name], run=_forbidden)
        host.steps, host.decisions = line.steps, iter(line.decisions)
        host.decides = lambda question: fresh and _worth_a_pause(question, line.text)
        result = game.runner.start(line.text, line.answers)
        while isinstance(result, Paused) and prompts.is_routine(result.prompt):
            result = game.runner.answer(result.token, result.prompt.default)
        self._dice_are_unseen(game)
        return result

    def _dice_are_unseen(self, game: Game) -> bool:
        """After an undo the same die comes again, and whoever has seen it must not rule."""
        name, rolled = str(self._files), game.session.history.counts[0]
        self._dice_seen[name] = max(self._dice_seen.get(name, 0), rolled)
        return rolled == self._dice_seen[name]

    def _pause(self, line: _Line, question: View) -> View:
        self._paused, self._question = line, question
        return {"ok": True, "paused": True, "question": question}


def _worth_a_pause(question: Question[Any], line: str) -> bool:
    """A command runs straight through, unless it brings in a new foe or moves the story on."""
    if not line.lstrip().startswith("/"):
        return True
    return "foe" in question.about or question.topic == "story/move"


def _forbidden(*_: object) -> NoReturn:
    raise Refusal(
        "Through MCP the engine keeps every die and number. The player can use this command in "
        "`oracle play`, or start the server with `oracle mcp --overrides`."
    )
