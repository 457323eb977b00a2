"""One handler for each kind of step. A handler says whether its step worked, if it could fail."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from oracle.engine import steps
from oracle.engine.errors import Refusal
from oracle.engine.ruleset import deed_of
from oracle.engine.story_events import Declared, Noted
from oracle.engine.turn import AnyTurn
from oracle.interpret import slash
from oracle.play import commands
from oracle.play.adventure import deeds as triggers
from oracle.play.confirm import confirm
from oracle.play.context import PlayContext
from oracle.play.report import kind_of
from oracle.play.world import (
    asking,
    attacks,
    deeds,
    gear,
    going,
    grounding,
    looking,
    taking,
    talk,
    trade,
    writing,
)

_NO_DEED = (steps.Slash, steps.Write, steps.Aside, steps.Refrain, steps.Ask, steps.Round)
_HELPFUL = (steps.Attempt, steps.Do, steps.Take, steps.Go, steps.Use)
_FOR_THE_RULES = (steps.Attempt, steps.Attack, steps.Say, steps.Do, steps.Round)


def _refrain(context: PlayContext, turn: AnyTurn, step: steps.Refrain) -> None:
    turn.emit(Declared(step.who, step.text))
    turn.notices.append("Nothing is done.")


def _aside(context: PlayContext, turn: AnyTurn, step: steps.Aside) -> None:
    turn.emit(Noted(step.text.strip("()[] "), wish=True))
    if not context.has_model:
        turn.notices.append("Noted. If it was meant as a deed, start the line with @.")


def _slash(context: PlayContext, turn: AnyTurn, step: steps.Slash) -> None:
    command = commands.lookup(context, step.name)
    if step.guessed and command.name == "quit":
        turn.notices.append("Everything is saved. /quit leaves the game.")
        return
    if step.label:
        confirm(context, step, step.label, "do it")
        turn.emit(Declared(step.who or turn.world.lead().name, step.text))
    arguments = step.arguments
    if command.name in ("fight", "ambush"):
        arguments = attacks.with_numbers(context, turn, arguments)
    command.run(turn, arguments)


_HANDLERS: dict[type[steps.Step], Callable[[PlayContext, AnyTurn, Any], bool | None]] = {
    steps.Attempt: deeds.attempt,
    steps.Do: deeds.do,
    steps.Refrain: _refrain,
    steps.Say: talk.say,
    steps.Accuse: talk.accuse,
    steps.Recruit: talk.recruit,
    steps.Ask: asking.ask,
    steps.Write: writing.write,
    steps.Aside: _aside,
    steps.Look: looking.look,
    steps.Search: looking.search,
    steps.Go: going.go,
    steps.Take: taking.take,
    steps.Drop: gear.drop,
    steps.Give: gear.give,
    steps.Use: gear.use,
    steps.Break: gear.smash,
    steps.Pay: trade.pay,
    steps.Buy: trade.buy,
    steps.Sell: trade.sell,
    steps.Attack: attacks.attack,
    steps.Round: attacks.carry_on,
    steps.Slash: _slash,
}


def handle(context: PlayContext, turn: AnyTurn, step: steps.Step) -> bool | None:
    world = turn.world
    if step.text and world.up and not step.who and not isinstance(step, steps.Ask | steps.Write):
        step = step.model_copy(update={"who": world.lead().name})
    if isinstance(step, steps.Attempt) and world.up and triggers.sets_off(context, turn, step):
        return None
    if (
        step.guessed
        and not (world.fight or step.lead)
        and (meant := grounding.meant(world.story, step))
    ):
        turn.then(*meant[1:])
        step = meant[0]
        context.reports[-1] = replace(context.reports[-1], kind=kind_of(meant[-1]))
    if isinstance(step, _NO_DEED):
        return _HANDLERS[type(step)](context, turn, step)
    step = step.model_copy(update={"who": step.who or world.lead().name})
    if world.named(step.who).down and not isinstance(step, steps.Attempt | steps.Look):
        raise Refusal(f"{step.who} is down.")
    if _may_be_a_favour(step) and talk.help_out(context, turn, step):
        return None
    ours = step.guessed and not step.lead and isinstance(step, _FOR_THE_RULES)
    if ours and _is_an_ability(context, turn, step):
        return None
    return _HANDLERS[type(step)](context, turn, step)


def _may_be_a_favour(step: steps.Step) -> bool:
    own_words = step.guessed or isinstance(step, steps.Attempt)
    return isinstance(step, _HELPFUL) and bool(step.text) and own_words and not step.lead


def _is_an_ability(context: PlayContext, turn: AnyTurn, step: steps.Step) -> bool:
    """The rule set may have a command of its own for these words."""
    deed = deed_of(context.ruleset, turn.world, turn.world.named(step.who), step.text)
    if offered := context.ruleset.command_for(turn.world, deed):
        first, *rest = map(slash.read, offered.command.split("\n"))
        words = step.model_dump(include={"who", "text", "guessed"}) | {"label": offered.label}
        turn.then(first.model_copy(update=words), *rest)
    return bool(offered)
