"""Playing a plan: each step against the world that the last one left."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from oracle.engine import limits, steps
from oracle.engine.dice import BadFace
from oracle.engine.errors import Refusal
from oracle.engine.events import Offered
from oracle.engine.steps import MOST_STEPS, Slash, Step
from oracle.engine.story_events import AdventureEnded, Asked
from oracle.engine.turn import AnyTurn
from oracle.play import handlers, reading
from oracle.play.adventure import progress
from oracle.play.context import PlayContext
from oracle.play.leads import choosing
from oracle.play.prompts import Cancelled, Misread
from oracle.play.report import Report, kind_of
from oracle.story import aftermath, fights, things

TAKEN_BACK = "you took it back"
_ALONE = ("undo", "redo", "retell", "reread", "quit")
_IF = re.compile(r"^(?:if|unless|as long as|provided|assuming)\W+", re.IGNORECASE)
_STANDS_ALONE = (steps.Say, steps.Ask, steps.Aside, steps.Look, steps.Write, steps.Refrain, Slash)
"""Steps that make sense whether or not the one before them worked."""


def play_line(context: PlayContext, turn: AnyTurn, line: str) -> None:
    if len(line) > limits.LINE_CHARS:
        raise Refusal(f"A line holds at most {limits.LINE_CHARS:,} characters.")
    if not line:
        return
    waiting = context.ruleset.waiting(turn.world)
    plan = reading.plan_of(context, turn, (waiting and reading.answer_in(line, waiting)) or line)
    if waiting:
        step = plan[0]
        context.reports.append(Report(kind_of(step), step.who or None, True, step.text))
        typed = isinstance(step, Slash) and not step.label and len(plan) == 1
        with as_a_step(context, turn):
            turn.then(*plan * typed)
        answers = isinstance(step, Slash) and step.name.lower().startswith(waiting.commands)
        if not answers and not (typed and all(event.aside for event in turn.events)):
            raise Refusal(f"{waiting.prompt} Answer that first, with /{waiting.commands[0]}.")
        return
    _Plan(context, turn).play(plan)
    progress.end_the_turn(context, turn)


class _Plan:
    def __init__(self, context: PlayContext, turn: AnyTurn) -> None:
        self.context, self.turn = context, turn
        self.length = 0
        self.worked: bool | None = None
        self.stopped = ""
        """Why no more of it can be played."""
        self.so: dict[str, bool] = {}

    def play(self, plan: steps.Plan) -> None:
        context, turn = self.context, self.turn
        left, number = list(plan), -1
        while left:
            step, *left = left if self.stopped else choosing.reread(turn.world, left)
            number += 1
            self.length = number + 1 + len(left)
            step = self._settled(step) if not self.stopped else step
            if isinstance(step, steps.Refrain) and left:
                continue
            context.reports.append(Report(kind_of(step), step.who or None, True, step.text))
            too_many = f"a line holds at most {MOST_STEPS} steps" * (number >= MOST_STEPS)
            why = self.stopped or too_many or self._held_back(step) or self._try(step)
            if why:
                context.reports[-1] = Report(kind_of(step), step.who or None, False, step.text, why)
                turn.notices.append(f"Not done: {step.text.rstrip('.')} ({why.rstrip('.')}).")

    def _settled(self, step: Step) -> Step:
        """The reading that the player picks, where the reader was unsure."""
        if not isinstance(step, steps.Unsure):
            return step
        grounded = [each for each in step.readings if reading.is_grounded(self.turn.world, each[1])]
        readings = grounded if len(grounded) == 1 else step.readings
        labels = [label for label, _ in readings]
        try:
            number = self.turn.player.choose(f"Read “{step.text}” as", labels) if labels[1:] else 0
        except Cancelled:
            if not self.turn.events:
                raise
            self.stopped = TAKEN_BACK
            return readings[0][1]
        chosen = readings[number][1]
        kept = {name: getattr(step, name) for name in ("when", "condition", "apart")}
        if labels[1:] and labels[0] != step.likeliest and not self.turn.player.attended:
            self.turn.notices.append(f"Read as {labels[0]}. It might have been {step.likeliest}.")
        return chosen.model_copy(update=kept)

    def _held_back(self, step: Step) -> str:
        if isinstance(step, Slash) and step.name in _ALONE and self.length > 1:
            return f"/{step.name} needs a line of its own"
        if step.when == "later" or (step.when in ("worked", "failed") and self.worked is None):
            if step.when == "worked" and self.turn.events:
                return ""
            self.turn.emit(Offered(step.text, f"/try {step.who}: {step.text}"))
            return f"it waits on this: {step.condition}"
        if step.when == "so":
            return "" if self._is_so(step.condition) else "that is not how things are"
        if step.when == "failed":
            return "there was no need" if self.worked else ""
        rests_on_it = step.when == "worked" or not (step.apart or isinstance(step, _STANDS_ALONE))
        return "the step before it failed" if self.worked is False and rests_on_it else ""

    def _is_so(self, condition: str) -> bool:
        """The oracle says whether a condition holds."""
        if condition not in self.so:
            claim = _IF.sub("", condition)
            before = len(self.turn.events)
            with as_a_step(self.context, self.turn):
                self.turn.then(steps.Ask(text=f"Is it so that {claim.rstrip(' ,.')}?"))
            asked = [event for event in self.turn.events[before:] if isinstance(event, Asked)]
            denied = condition.lower().startswith("unless")
            self.so[condition] = bool(asked) and (asked[0].answer == "yes") != denied
        return self.so[condition]

    def _try(self, step: Step) -> str:
        """Why it was refused, if it was. With nothing done so far, that refuses the line."""
        context, turn = self.context, self.turn
        first = not any(report.done for report in context.reports[:-1]) and not turn.events
        if not (first or turn.world.fight or context.has_model):
            context.tell_so_far(turn)
        before = turn.world if first else turn.world.fork()
        events, notices, at_peace = len(turn.events), len(turn.notices), not turn.world.fight
        try:
            with as_a_step(context, turn):
                worked = _handle(context, turn, step)
                while turn.further:
                    worked = _handle(context, turn, turn.further.pop(0))
        except Refusal as refusal:
            if first or isinstance(refusal, BadFace):
                raise
            turn.world, turn.further = before, []
            del turn.events[events:], turn.notices[notices:]
            if isinstance(refusal, Cancelled):
                self.stopped = TAKEN_BACK
            elif isinstance(step, steps.Go):
                self.stopped = "the party did not get there"
            return self.stopped if isinstance(refusal, Cancelled) else str(refusal)
        self.worked = worked
        if any(isinstance(event, AdventureEnded) for event in turn.events[events:]):
            self.stopped = "the adventure is over"
        elif at_peace and turn.world.fight:
            self.stopped = "a fight has begun"
        elif context.ruleset.waiting(turn.world):
            self.stopped = "there is damage to answer first"
        return ""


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
        things.settle(turn)
        progress.follow(context, turn)
        fights.follow(context, turn)
        aftermath.follow(context, turn, foes)


def _handle(context: PlayContext, turn: AnyTurn, step: Step) -> bool | None:
    while True:
        try:
            return handlers.handle(context, turn, step)
        except Misread:
            step = reading.reread(turn, step)
