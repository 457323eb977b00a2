"""Playing a plan: each step against the world that the last one left."""

from collections.abc import Iterator
from contextlib import contextmanager

from oracle.engine import limits
from oracle.engine.errors import Refusal
from oracle.engine.steps import Slash, Step
from oracle.engine.turn import AnyTurn
from oracle.play import handlers, reading
from oracle.play.context import PlayContext
from oracle.play.prompts import Misread
from oracle.play.report import Report
from oracle.story import aftermath, fights


def play_line(context: PlayContext, turn: AnyTurn, line: str) -> None:
    if len(line) > limits.LINE_CHARS:
        raise Refusal(f"A line holds at most {limits.LINE_CHARS:,} characters.")
    if not line:
        return
    plan = reading.plan_of(context, turn, line)
    step = plan[0]
    context.reports.append(Report(step.kind, step.who or None, True, step.text))
    waiting = context.ruleset.waiting(turn.world)
    typed = isinstance(step, Slash) and not step.guessed
    with as_a_step(context, turn):
        if typed or not waiting:
            turn.then(*plan)
    answers = waiting and isinstance(step, Slash) and step.name.lower().startswith(waiting.commands)
    if waiting and not answers and not (typed and all(event.aside for event in turn.events)):
        raise Refusal(f"{waiting.prompt} Answer that first, with /{waiting.commands[0]}.")


@contextmanager
def as_a_step(context: PlayContext, turn: AnyTurn) -> Iterator[None]:
    """Afterwards, play the steps that it led to, and let the rules and the story take stock."""
    turn.step_start = len(turn.events)
    day, foes = turn.world.story.day, context.ruleset.foes(turn.world)
    yield
    while turn.further:
        _handle(context, turn, turn.further.pop(0))
    if turn.latest:
        context.ruleset.settle(turn, day)
        fights.follow(context, turn)
        aftermath.follow(context, turn, foes)


def _handle(context: PlayContext, turn: AnyTurn, step: Step) -> bool | None:
    while True:
        try:
            return handlers.handle(context, turn, step)
        except Misread:
            step = reading.reread(context, turn, step)
