"""One handler for each kind of step. A handler says whether its step worked, if it could fail."""

from collections.abc import Callable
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
from oracle.play.world import asking, attacks, deeds, gear, going, looking, talk, trade, writing

_NO_DEED = (steps.Slash, steps.Write, steps.Aside, steps.Refrain, steps.Ask, steps.Round)
_HELPFUL = (steps.Attempt, steps.Do, steps.Take, steps.Go, steps.Use)
_IN_PLACE = (steps.Attempt, steps.Do, steps.Look, steps.Search)
_FOR_THE_RULES = (steps.Attempt, steps.Attack, steps.Say, steps.Do, steps.Round)


def _refrain(context: PlayContext, turn: AnyTurn, step: steps.Refrain) -> None:
    turn.emit(Declared(step.who, step.text))


def _aside(context: PlayContext, turn: AnyTurn, step: steps.Aside) -> None:
    turn.emit(Noted(step.text.strip("()[] "), wish=True))
    if not context.has_model:
        turn.notices.append("Noted. If it was meant as a deed, start the line with @.")


def _slash(context: PlayContext, turn: AnyTurn, step: steps.Slash) -> None:
    command = commands.lookup(context, step.name)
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
    steps.Take: gear.take,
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
    talking = world.story.questing and world.story.listener and not world.fight
    if talking and _may_be_speech(step) and (said := asking.put_to_someone(world.story, step)):
        step = said
    doubtful = step.guessed and isinstance(step, steps.Aside | steps.Write)
    if (
        doubtful
        and world.up
        and not step.text.startswith("(")
        and triggers.sets_off(context, turn, step)
    ):
        return None
    if isinstance(step, steps.Slash) and step.label and step.name != "accept":
        if triggers.sets_off(context, turn, step):
            return None
    elif not isinstance(step, _NO_DEED) or isinstance(step, steps.Refrain):
        step = step.model_copy(update={"who": step.who or world.lead().name})
    if isinstance(step, _NO_DEED):
        return _HANDLERS[type(step)](context, turn, step)
    if world.named(step.who).down and not isinstance(step, steps.Attempt | steps.Look):
        raise Refusal(f"{step.who} is down.")
    if step.text and (step.guessed or isinstance(step, steps.Attempt)):
        if triggers.sets_off(context, turn, step):
            return None
        in_place = isinstance(step, _IN_PLACE) and step.guessed and not world.fight
        walk = going.as_going(world.story, step) if in_place else None
        if walk:
            return handle(context, turn, walk)
        if isinstance(step, _HELPFUL) and talk.help_out(context, turn, step):
            return None
        if (
            step.guessed
            and isinstance(step, _FOR_THE_RULES)
            and _is_an_ability(context, turn, step)
        ):
            return None
    return _HANDLERS[type(step)](context, turn, step)


def _may_be_speech(step: steps.Step) -> bool:
    """In a conversation, "what happened last night?" is not a call for a recap."""
    asks = isinstance(step, steps.Slash) and step.name in (
        "recap",
        "clues",
        "status",
        "hint",
        "help",
    )
    return step.guessed and (asks or isinstance(step, steps.Write | steps.Aside))


def _is_an_ability(context: PlayContext, turn: AnyTurn, step: steps.Step) -> bool:
    """The rule set may have a command of its own for these words."""
    deed = deed_of(context.ruleset, turn.world, turn.world.named(step.who), step.text)
    if offered := context.ruleset.command_for(turn.world, deed):
        first, *rest = map(slash.read, offered.command.split("\n"))
        words = step.model_dump(include={"who", "text", "guessed"}) | {"label": offered.label}
        turn.then(first.model_copy(update=words), *rest)
    return bool(offered)
