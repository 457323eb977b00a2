"""The way of a line: play its plan on a fork, save it, show it, narrate it.

`start` and `answer` give `Done` or `Paused`. The terminal, the browser and MCP are clients of them.
"""

from collections.abc import Callable, Sequence
from dataclasses import field, replace
from hashlib import blake2b
from typing import Any
from unicodedata import normalize

from oracle.engine import limits
from oracle.engine.dice import RealDice
from oracle.engine.errors import Refusal
from oracle.engine.events import Tried
from oracle.engine.record import record
from oracle.engine.telling import printable
from oracle.engine.turn import AnyTurn
from oracle.play import commands, lore, narration, plans, situation
from oracle.play.context import PlayContext
from oracle.play.prompts import Cancelled, PlayInstead, Prompt, Value
from oracle.play.receipts import round_the_prose
from oracle.play.replay import Pause, Replay
from oracle.play.report import Report
from oracle.play.screen import Shown
from oracle.store import codec
from oracle.store.doubts import gathered

Work = Callable[[AnyTurn], object]


@record
class Done:
    """The line is over. If it was refused, `error` says why and nothing has changed."""

    output: list[Shown]
    error: str | None = None
    events: list[dict[str, Any]] = field(default_factory=list)
    steps: Sequence[Report] = ()

    def taken_back(self, line: str) -> str:
        """What the player backed out of: all of `line`, the end of it, or nothing."""
        if self.error == str(Cancelled()):
            return line
        left = [step.text for step in self.steps if step.why == plans.TAKEN_BACK]
        at = line.rfind(left[0]) if left else -1
        return line[at:] if at > 0 else "; ".join(left)


@record
class Paused:
    """Nothing is saved yet. `start(line, answers)` comes back to this point in any process."""

    output: list[Shown]
    token: str
    prompt: Prompt
    line: str
    answers: tuple[Value, ...]


class Runner:
    def __init__(self, context: PlayContext) -> None:
        self.context = context
        self.paused: Paused | None = None
        self.vet: Callable[[AnyTurn, str], None] = lambda turn, line: None
        """A client's last look at a turn and its line before it is saved. It may refuse it."""
        self._work: Work = lambda turn: None
        context.groups = commands.groups(context)

    def start(
        self, line: str, answers: Sequence[Value] = (), attended: bool = True
    ) -> Done | Paused:
        """Any turn that was paused is dropped. If not `attended`, each prompt gets its default."""
        line = " ".join(printable(line.encode("utf-8", "replace").decode()).strip().splitlines())
        if not line.startswith((">", "/note")):  # Those are kept exactly as typed.
            line = normalize("NFC", line)  # The ë of Zoë may be one character or two.
        player = Replay(attended, answers)
        return self.begin(line, lambda turn: self._play(turn, line), player)

    def _play(self, turn: AnyTurn, line: str) -> None:
        if len(line) > limits.LINE_CHARS:
            raise Refusal(f"A line holds at most {limits.LINE_CHARS:,} characters.")
        if line and self.context.is_led:
            from oracle.play.led.line import play

            play(self.context, turn, line)
        elif line:
            plans.play_line(self.context, turn, line)

    def begin(self, text: str, work: Work, player: Replay) -> Done | Paused:
        """As `start`, for a turn that is not a typed line."""
        self._work = work
        if not self.paused:
            self.context.was_asked = self.context.asked
        self.context.begin_line(player)
        return self._run(text)

    def answer(self, token: str, value: Value) -> Done | Paused:
        """Raises Refusal, and stays paused, if the token is stale or the value does not fit."""
        paused = self.paused
        if not paused or paused.token != token:
            raise Refusal("That question is no longer open.")
        if value is not None and not paused.prompt.allows(value):
            raise Refusal("That is not one of the answers.")
        self.context.player.answers.append(value)
        return self._run(paused.line)

    def finish(self, result: Done | Paused) -> Done:
        """Put each prompt to the screen, and wait for its answer."""
        while isinstance(result, Paused):
            try:
                value = self.context.screen.ask(result.prompt)
            except Cancelled:
                value = None
            result = self.answer(result.token, value)
        return result

    def _run(self, text: str) -> Done | Paused:
        context, self.paused = self.context, None
        turn = context.begin_run()
        error, events = None, []
        try:
            try:
                with gathered(turn.notices.append):
                    self._work(turn)
                self.vet(turn, text)
            except PlayInstead as instead:
                turn, text = self._in_place_of_the_last(instead.line), instead.line
            events = self._commit(text, turn)
        except Pause as pause:
            self.paused = self._paused(text, pause.prompt)
            return self.paused
        except Refusal as refusal:
            error = str(refusal)
            context.reports = [replace(r, done=False, why=r.why or error) for r in context.reports]
        finally:
            if not self.paused:
                notices = (*context.gm.notices(), context.session.settle())
                context.show_all("notice", filter(None, notices))
        return Done(context.output, error, events, context.reports)

    def _in_place_of_the_last(self, line: str) -> AnyTurn:
        """The last turn is undone only once `line` has played to its end."""
        context = self.context
        with context.session.history.before_the_last_turn():
            turn, context.reports = context.new_turn(), []
            self._play(turn, line)
        self.vet(turn, line)
        if turn.events:
            context.session.undo()
        return turn

    def _paused(self, line: str, prompt: Prompt) -> Paused:
        answers, last = tuple(self.context.player.answers), self.context.session.history.turns[-1]
        token = blake2b(repr((last.number, line, answers, prompt)).encode(), digest_size=8)
        return Paused(self.context.output, token.hexdigest(), prompt, line, answers)

    def _commit(self, text: str, turn: AnyTurn) -> list[dict[str, Any]]:
        context, before, dice = self.context, self.context.world, turn.dice
        context.note_what_is_asked(turn.events)
        if not turn.events:
            context.show_all("notice", turn.notices)
            return []
        played = context.session.commit(text, turn.events, context.counts(turn), turn.world)
        if isinstance(dice, RealDice) and dice.rolled:
            context.faces = []
            if dice.spare:
                turn.notices.append(f"Spare faces dropped: {' '.join(dice.spare)}.")
        if context.tells:
            lines, receipts = round_the_prose(context.ruleset, before, context.world, played.events)
        else:
            lines, receipts = list(context.ruleset.account(played.events)), []
        for line in lines:
            context.show(line.mark, line.text)
        context.show_all("notice", context.gm.notices())
        if context.tells:
            context.tells(played)
        else:
            narration.narrate(context, played)
        for line in receipts:
            context.show(line.mark, line.text)
        context.show_all("notice", () if context.has_model else lore.reminders(context.session))
        context.show_all("notice", dict.fromkeys(turn.notices))
        acted = any(isinstance(event, Tried) for event in played.events)
        situation.show(context, brief=acted or before.fight == context.world.fight)
        return [codec.public(event) for event in played.events]
