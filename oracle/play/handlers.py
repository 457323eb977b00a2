"""One handler for each kind of step. A handler says whether its step worked, if it could fail."""

from collections.abc import Callable
from typing import Any

from oracle.engine import steps
from oracle.engine.names import the
from oracle.engine.ruleset import deed_of
from oracle.engine.story_events import Declared, Wrote
from oracle.engine.turn import AnyTurn
from oracle.play import action, commands, talk
from oracle.play.confirm import confirm
from oracle.play.context import PlayContext
from oracle.play.prompts import Part
from oracle.story import questions


def _attempt(context: PlayContext, turn: AnyTurn, step: steps.Attempt) -> bool | None:
    if step.by_best:
        return action.by_the_ablest(context, turn, step.text)
    deed = deed_of(context.ruleset, turn.world, turn.world.named(step.who), step.text)
    return action.attempt(context, turn, deed, step.to)


def _say(context: PlayContext, turn: AnyTurn, step: steps.Say) -> None:
    confirm(context, step, f"speech to {the(step.to)}" if step.to else "speech", "say it")
    talk.speak(context, turn, turn.world.named(step.who), step.to, step.text)


def _write(context: PlayContext, turn: AnyTurn, step: steps.Write) -> None:
    confirm(context, step, "your own prose", "keep it")
    turn.emit(Wrote(step.text))


def _ask(context: PlayContext, turn: AnyTurn, step: steps.Ask) -> None:
    if not step.odds and questions.open_word(step.text):
        confirm(context, step, "an open question to the oracle", "draw")
        return questions.inspire(context, turn, step.text)
    table = context.tables()["odds"]
    odds = step.odds or turn.ask(questions.odds_question(context, turn.world.story, step.text)).odds
    while not step.odds:
        reading = f"a question to the oracle · {odds} · {table[odds]['chance']}%"
        options = {name: f"{row['chance']}%" for name, row in table.items()}
        reply = confirm(context, step, reading, "roll", Part("odds", "odds", "o", options, odds))
        if not isinstance(reply, dict):
            break
        odds = reply["odds"]
    return questions.ask(context, turn, step.text, odds)


def _slash(context: PlayContext, turn: AnyTurn, step: steps.Slash) -> None:
    if step.label:
        confirm(context, step, step.label, "do it")
        turn.emit(Declared(step.who, step.text))
    commands.lookup(context, step.name).run(turn, step.arguments)


_HANDLERS: dict[type[steps.Step], Callable[[PlayContext, AnyTurn, Any], bool | None]] = {
    steps.Attempt: _attempt,
    steps.Say: _say,
    steps.Write: _write,
    steps.Ask: _ask,
    steps.Slash: _slash,
}


def handle(context: PlayContext, turn: AnyTurn, step: steps.Step) -> bool | None:
    return _HANDLERS[type(step)](context, turn, step)
