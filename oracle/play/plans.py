"""Playing a line: each step is read against the world that the last one left, and played."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from oracle.engine.action import MOST_STEPS, Action
from oracle.engine.arena_events import Finished
from oracle.engine.dice import BadFace
from oracle.engine.errors import AlreadySo, Refusal
from oracle.engine.events import Offered, Rested
from oracle.engine.story_events import AdventureEnded, Asked, DaysPassed, Queried
from oracle.engine.turn import AnyTurn
from oracle.interpret import line as reader
from oracle.interpret.scene import Doubt, Part
from oracle.play import handlers, speakers, unprompted
from oracle.play.context import PlayContext
from oracle.play.prompts import Cancelled, Misread, choose_sign
from oracle.play.report import Report, kind_of
from oracle.rulesets.fiction import FELLS
from oracle.story import aftermath

TAKEN_BACK = "you took it back"
SOMETHING_ELSE = "something else"
_FIGHT, _OVER = "a fight has begun", "the adventure is over"
_ALONE = ("undo", "redo", "retell", "reread", "quit")
_STANDS_ALONE = ("talk", "ask", "aside", "look", "write", "refrain", "command")
"""Verbs that make sense whether or not the step before them worked."""


def play_line(context: PlayContext, turn: AnyTurn, line: str) -> None:
    if waiting := context.ruleset.waiting(turn.world):
        line = reader.answer_in(line, waiting) or line
    speaker = speakers.at_hand(context, turn)
    parts = reader.cut(context.scene(turn), line, speaker, has_just_woken=_has_just_woken(context))
    if not waiting:
        _Plan(context, turn).play(parts)
        aftermath.end_the_turn(context, turn, context.world.story, bool(context.world.fight))
        unprompted.act(context, turn)
        return
    typed = [action for action in parts[0].actions if action.verb == "command" and not action.label]
    context.reports.append(
        Report(kind_of(typed[0]) if typed else "attempt", None, True, parts[0].text)
    )
    with as_a_step(context, turn):
        turn.then(*typed)
    answers = typed and typed[0].target.lower().startswith(waiting.commands)
    if not answers and not (typed and all(event.aside for event in turn.events)):
        raise Refusal(f"{waiting.prompt} Answer that first, with /{waiting.commands[0]}.")


def _has_just_woken(context: PlayContext) -> bool:
    lately = (event for played in context.session.history.latest(2) for event in played.events)
    return any(
        isinstance(e, DaysPassed) or (isinstance(e, Rested) and e.kind != "short") for e in lately
    )


class _Plan:
    def __init__(self, context: PlayContext, turn: AnyTurn) -> None:
        self.context, self.turn = context, turn
        self.left: Sequence[Part] = ()
        self.worked: bool | None = None
        self.stopped = ""
        """Why no more of it can be played."""
        self.so: dict[str, bool] = {}
        self.last_verb = ""

    def play(self, parts: Sequence[Part]) -> None:
        reports, self.left = self.context.reports, parts
        while self.left:
            part = self.left[0]
            is_begun = self.stopped == _FIGHT and part.kind == "attack" and not part.apart
            if (part.kind == "not" and self.left[1:]) or is_begun:
                self.left = self.left[1:]
                continue
            too_many = (
                f"a line holds at most {MOST_STEPS} steps" if len(reports) >= MOST_STEPS else ""
            )
            reports.append(Report(kind_of(part), part.who or None, True, part.text))
            if self.stopped == _FIGHT and part.when == "fighting":
                self.stopped = ""
            if part.when == "striking" and self._has_won(part.who):
                self.turn.emit(Finished(part.who, part.text))
                self.left = self.left[1:]
                continue
            if why := self.stopped or too_many or self._unmet(part):
                self.left = self.left[1:]
            if why := why or self._try(part):
                reports[-1] = replace(reports[-1], done=False, why=why)
                is_moot = why == _OVER and part.kind in ("say", "press")  # The ending has answered.
                if not (is_moot or self._has_asked()):
                    self.turn.notices.append(
                        f"Not done: {reports[-1].text.rstrip('.')} ({why.rstrip('.')})."
                    )

    def _has_won(self, who: str) -> bool:
        """Whether the fight has just ended, with some foe felled by this character."""
        turn = self.turn
        facts = () if turn.world.fight else self.context.ruleset.narration(turn.world, turn.events)
        return any(fact.kind in FELLS and fact.slots["who"] == who for fact in facts)

    def _has_asked(self) -> bool:
        return len(self.context.reports) == 1 and any(
            isinstance(e, Queried) for e in self.turn.events
        )

    def _unmet(self, part: Part) -> str:
        """Why its condition does not hold, if it has one that does not."""
        if part.when == "later" or (part.when in ("worked", "failed") and self.worked is None):
            if part.when == "worked" and self.turn.events:
                return ""
            self.turn.emit(Offered(part.text, f"/try {part.who}: {part.text}"))
            return f"it waits on this: {part.condition}"
        before = self.context.reports[-2:-1]
        if before and not before[0].done and reader.leans_on_the_last(part):
            return "the step before it was not done"
        if part.when in ("fighting", "striking"):
            return "" if self.turn.world.fight else "the fight is over"
        if part.when == "so":
            return "" if self._is_so(part.condition) else "that is not how things are"
        if part.when == "failed":
            return "there was no need" if self.worked else ""
        return "the step before it failed" if part.when == "worked" and self.worked is False else ""

    def _is_so(self, condition: str) -> bool:
        """The world, or else the oracle, says whether a condition holds."""
        if condition not in self.so:
            question, wanted = reader.condition(self.context.scene(self.turn), condition)
            before = len(self.turn.events)
            with as_a_step(self.context, self.turn):
                self.turn.then(question)
            asked = [event for event in self.turn.events[before:] if isinstance(event, Asked)]
            self.so[condition] = bool(asked) and (asked[0].answer == "yes") == wanted
        return self.so[condition]

    def _try(self, part: Part) -> str:
        """Why it was refused, if it was. With nothing done so far, that refuses the line."""
        context, turn = self.context, self.turn
        first = not any(report.done for report in context.reports[:-1]) and not turn.events
        if not (first or turn.world.fight or context.has_model):
            context.tell_so_far(turn)
        before = turn.world if first else turn.world.fork()
        events, notices, at_peace = len(turn.events), len(turn.notices), not turn.world.fight
        left, self.left = self.left, self.left[1:]
        try:
            with as_a_step(context, turn):
                if why := self._step(left):
                    return why
        except Refusal as refusal:
            if first or isinstance(refusal, BadFace):
                raise
            turn.world, turn.further = before, []
            del turn.events[events:], turn.notices[notices:]
            if isinstance(refusal, AlreadySo):
                return ""
            if isinstance(refusal, Cancelled):
                self.stopped = TAKEN_BACK
            elif context.reports[-1].kind == "go":
                self.stopped = "the party did not get there"
            return self.stopped if isinstance(refusal, Cancelled) else str(refusal)
        if any(isinstance(event, AdventureEnded) for event in turn.events[events:]):
            self.stopped = _OVER
        elif at_peace and turn.world.fight:
            self.stopped = _FIGHT
        elif context.ruleset.waiting(turn.world):
            self.stopped = "there is damage to answer first"
        return ""

    def _step(self, left: Sequence[Part]) -> str:
        """Read the first part and play it. Returns why it was not played, if it was not."""
        context, turn, part = self.context, self.turn, left[0]
        handlers.turn_to(turn, part.who)
        try:
            step = reader.bind(context.scene(turn), left)
            part, actions, self.left = step.part, step.actions, step.rest
        except Doubt as doubt:
            if not (actions := self._settled(doubt)):
                self.stopped = "it waits on your answer"
                return self.stopped
        main = next((action for action in actions if action.quote), actions[0]) if actions else part
        who = part.who or None if part.text else None
        context.reports[-1] = Report(kind_of(main), who, True, part.text)
        if any(a.verb == "command" and a.target in _ALONE for a in actions) and (
            self.left or context.reports[1:]
        ):
            return f"/{actions[0].target} needs a line of its own"
        is_apart = (
            part.apart or part.when != "always" or all(a.verb in _STANDS_ALONE for a in actions)
        )
        is_a_parting = self.last_verb == "press" and all(a.verb == "go" for a in actions)
        self.last_verb = main.verb if isinstance(main, Action) else ""
        if self.worked is False and not (is_apart or (is_a_parting and not part.joint)):
            return "the step before it failed"
        try:
            self.worked = handlers.play(context, turn, actions)
        except Misread:
            return self._step(
                [
                    replace(
                        part, kind=reader.SIGNS[choose_sign(turn.player)], guessed=False, actions=()
                    ),
                    *self.left,
                ]
            )
        return ""

    def _settled(self, doubt: Doubt) -> Sequence[Action]:
        """The reading that the player picks. With nobody there, the question is left open."""
        labels, readings = zip(*doubt.readings, strict=True)
        if not self.turn.player.attended:
            self.turn.emit(Queried("reading", doubt.question, labels, tuple(map(tuple, readings))))
            return ()
        chosen = self.turn.player.choose(doubt.question, [*labels, SOMETHING_ELSE])
        if chosen == len(labels):
            raise Cancelled
        return [replace(action, guessed=False) for action in readings[chosen]]


@contextmanager
def as_a_step(context: PlayContext, turn: AnyTurn) -> Iterator[None]:
    """Afterwards, play what it led to, and let the rules and the story take stock."""
    turn.step_start = len(turn.events)
    day, foes = turn.world.story.day, context.ruleset.foes(turn.world)
    yield
    handlers.play(context, turn, ())
    if turn.latest:
        context.ruleset.settle(turn, day)
        handlers.play(context, turn, ())
        aftermath.follow(context, turn, foes, day)
        handlers.play(context, turn, ())
