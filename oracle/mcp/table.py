"""One assistant's game. The session is open only during a call, so it can be played elsewhere.

A paused line is therefore played again from its start, with all the answers so far.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn

from oracle.engine.errors import Refusal
from oracle.engine.names import listed
from oracle.engine.question import Question
from oracle.engine.record import record
from oracle.game.game import Game
from oracle.game.setup import Opened, Setup, open_session
from oracle.gm.model.full.book import Book
from oracle.mcp import lead, narration, prompts, views
from oracle.mcp.host import BadDecision, Decision, HostGM, Undecided
from oracle.mcp.overrides import Guard
from oracle.mcp.views import View
from oracle.play.narration import RETELL_REACH
from oracle.play.prompts import Prompt, Value
from oracle.play.runner import Done, Paused
from oracle.play.screen import Screen
from oracle.shipped import RULES
from oracle.store.folder import Files, own_sessions_in
from oracle.store.text import WITHIN

_ON_THE_LAST_TURN = ("undo", "redo", "reread", "retell")
_MOVED_ON = "The game has gone on elsewhere"
_SESSIONS_LISTED = 30


_Mark = tuple[int, int]
"""The last turn, and how many tellings the latest turns have had."""


@record
class _Line:
    text: str
    after: _Mark | None = None
    """The game as it stood when it was typed."""
    over: "_Line | None" = None
    """The paused line that it was typed over."""
    answers: tuple[Value, ...] = ()
    decisions: tuple[Decision, ...] = ()
    is_led: bool = False
    """Its `decisions` are the assistant's replies."""
    is_blind: bool | None = None
    """Nobody had seen the dice that come next, when it was typed."""
    prompt: Prompt | None = None
    """What the player is being asked. With none, the assistant is."""


class Table:
    def __init__(
        self, folder: Path, setup: Setup, overrides: bool = False, secrets: bool = False
    ) -> None:
        self._folder, self._setup, self._overrides = folder, setup, overrides
        self._book = Book(secrets)
        self._files: Files | None = None
        self._last: Game | None = None
        """As the last call left it, so that a long log need not be read for each."""
        self._paused: _Line | None = None
        self._question: View | None = None
        self._faces: list[str] = []
        self._news: list[str] = []
        """Warnings from opening the session again, which the assistant has yet to be given."""
        self._dice_seen: dict[str, int] = {}
        self._seen: _Mark | None = None
        """The game as the assistant last saw it."""
        self._to_tell: _Mark | None = None
        """The game as it stood when the assistant was last given facts to tell."""

    def open(
        self, name: str, rules: str | None, party: str | None, premise: str, adventure: str
    ) -> View:
        files = Files.named(self._folder, name)
        chosen: View = {"rules": rules, "party": party, "premise": premise, "adventure": adventure}
        is_new = not files.log.exists()
        setup = replace(self._setup, asks_later=True, **chosen) if is_new else self._setup
        with self._opened(files, setup) as (opened, host):
            self._files, self._paused, self._question, self._faces = files, None, None, []
            self._seen = _mark(opened.game)
            self._to_tell = self._seen if host.told else None
            if unused := [key for key, value in chosen.items() if value and not is_new]:
                self._news.append(f"It is resumed as it was, without that {listed(unused)}.")
            view = views.opening(opened, host.told, setup.preferences) | self._whole_book(opened)
            view["how_to_run"] = lead.how_to_run(opened.game.context)
        return view | self.play(opened.first_line) if opened.first_line else view

    def _whole_book(self, opened: Opened) -> View:
        self._book = Book(self._book.secrets)
        return {"book": lead.whole_book(opened.game.context, self._book)}

    def play(self, line: str, reply: Decision = None) -> View:
        """A line that was paused is dropped, unless the assistant has been given its result."""
        if self._awaits_a_reply:
            with suppress(Refusal):
                self.answer(None)
                self._news.append("The last line stands as it was rolled. The house GM told it.")
        over, self._paused, self._question = self._paused, None, None
        typed = _Line(line, over=over and replace(over, over=None))
        return self._run(
            typed if reply is None else replace(typed, is_led=True, decisions=(reply,))
        )

    @property
    def _awaits_a_reply(self) -> bool:
        return bool(self._paused and self._paused.is_led and not self._paused.prompt)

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
        if self._awaits_a_reply:
            return self.answer({"prose": prose}) | {"prose": prose}
        if self._paused:
            raise Refusal("Nothing has been rolled yet. Answer the open question first.")
        with self._opened() as (opened, _):
            if not self._to_tell:
                raise Refusal("Nothing was saved. You have been given no facts to tell.")
            if self._to_tell != _mark(opened.game):
                raise Refusal(f"Nothing was saved. {_MOVED_ON}. Call `state`.")
            kept = narration.narrate(opened.game.context, prose, self._setup.preferences)
            self._to_tell = self._seen = _mark(opened.game)
        return {"ok": True, "prose": kept}

    def state(self) -> View:
        if not self._files:
            names = [files.name for files in own_sessions_in(self._folder)[:_SESSIONS_LISTED]]
            return {"session": None, "sessions": names, **views.beginnings()}
        with self._opened() as (opened, _):
            self._seen = _mark(opened.game)
            return (
                views.known(opened.game) | self._whole_book(opened) | {"question": self._question}
            )

    def warnings(self) -> list[str]:
        news, self._news = self._news, []
        return list(dict.fromkeys(news))

    @contextmanager
    def _opened(
        self, files: Files | None = None, setup: Setup | None = None
    ) -> Iterator[tuple[Opened, HostGM]]:
        if not (files or self._files):
            raise Refusal("No session is open. Call `open_session` first.")
        last = None if files else self._last
        files = files or Files.existing(self._folder, self._files.name if self._files else "")
        host = HostGM(self._setup.preferences)
        # The assistant names files, so it reaches only the player's content and what is shipped.
        reach = [RULES, *(path.expanduser().resolve() for path in self._setup.library)]
        outside = WITHIN.set(reach)
        try:
            opened = open_session(setup or self._setup, files, Screen(), host, last)
            self._last = opened.game
            self._news += opened.warnings
            reach += opened.game.context.content
            with opened.game:
                yield opened, host
        finally:
            WITHIN.reset(outside)

    def _run(self, line: _Line) -> View:
        with self._opened() as (opened, host):
            game, last = opened.game, _mark(opened.game)
            if self._paused and line.after != last:
                self._paused = self._question = None
                raise Refusal(f"{_MOVED_ON}, so that question is closed.")
            is_blind = self._dice_are_unseen(game) if line.is_blind is None else line.is_blind
            line = replace(line, after=last, prompt=None, is_blind=is_blind)
            leads = self._lead(game, line)
            try:
                result = self._played(game, host, line)
            except BadDecision as bad:
                again = "The question is still open." if self._paused else "Nothing has changed."
                raise Refusal(f"{bad} {again}") from None
            except Undecided as undecided:
                answers, name = tuple(game.context.player.answers), str(self._files)
                if leads:
                    self._book = leads.book
                    self._dice_seen[name] = max(self._dice_seen[name], game.context.dice_rolled)
                return self._pause(replace(line, answers=answers), undecided.question)
            if isinstance(result, Paused):
                line = replace(line, answers=result.answers, prompt=result.prompt)
                return self._pause(line, prompts.shown(result.prompt))
            self._paused, self._question, self._faces = None, None, game.context.faces
            if host.told or _mark(game) != last:
                self._seen = _mark(game)
                self._to_tell = self._seen if host.told else None
            dropped = line.over.text if line.over else result.taken_back(line.text)
            if leads:
                self._book, self._news = leads.book, self._news + leads.warnings
            now = lead.latest(game.context, self._book, leads.dice if leads else ())
            return views.result(game, result, host.told) | {
                "taken_back": dropped or None,
                "now": now,
            }

    def _lead(self, game: Game, line: _Line) -> lead.HostLead | None:
        if not line.is_led:
            return None
        game.context.lead = leads = lead.HostLead(
            game.context, self._book, line.decisions,
            may_roll=bool(line.is_blind), trusts_the_line=self._overrides,
        )  # fmt: skip
        return leads

    def _played(self, game: Game, host: HostGM, line: _Line) -> Done | Paused:
        context, fresh = game.context, bool(line.is_blind and not line.is_led)
        context.faces = list(self._faces)
        for name in _ON_THE_LAST_TURN if self._seen != _mark(game) else ():
            context.commands[name] = replace(context.commands[name], run=_moved_on)
        context.line_was_open = bool(line.over)
        game.runner.vet = Guard(context, self._overrides).vet
        host.decisions = deque(line.decisions)
        host.decides = lambda question: fresh and _worth_a_pause(question, line.text)
        context.passes_on = host.passes_on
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


def _moved_on(*_: object) -> NoReturn:
    raise Refusal(f"{_MOVED_ON}, so the last turn is not the one you saw. Call `state`.")


def _mark(game: Game) -> _Mark:
    history = game.session.history
    return history.turns[-1].number, sum(each.tellings for each in history.latest(RETELL_REACH))


def _worth_a_pause(question: Question[Any], line: str) -> bool:
    """A command runs straight through, unless it brings in a new foe or moves the story on."""
    if not line.lstrip().startswith("/"):
        return True
    return "foe" in question.about or question.topic == "story/move"
