"""Which reader a line goes to, and how the player corrects a reading."""

from oracle.engine.ruleset import deed_of
from oracle.engine.steps import Ask, Attempt, Plan, Say, Step, Write
from oracle.engine.turn import AnyTurn
from oracle.interpret import plain, slash
from oracle.interpret.lines import Kind, Said, read_as, read_line
from oracle.play import talk
from oracle.play.context import PlayContext

_KINDS: dict[Kind, str] = {
    "action": "an action, to be ruled on",
    "question": "a question to the oracle",
    "speech": "speech",
    "prose": "your own prose: true, as typed",
}


def plan_of(context: PlayContext, turn: AnyTurn, line: str) -> Plan:
    line = plain.aside_for(turn.world, line) or line
    if line.startswith("/"):
        return (slash.read(line),)
    return _steps(context, turn, read_line(context, turn.world, line))


def reread(context: PlayContext, turn: AnyTurn, step: Step) -> Step:
    kind = list(_KINDS)[turn.player.choose("Read it as", list(_KINDS.values()))]
    said = read_as(turn.world, Said(kind, step.text, step.who, forced=True), kind)
    return _steps(context, turn, said)[0]


def _steps(context: PlayContext, turn: AnyTurn, said: Said) -> Plan:
    world, text, guessed = turn.world, said.text, not said.forced
    if said.kind == "question":
        return (Ask(text=text, odds=said.odds, guessed=guessed),)
    if said.kind == "prose":
        return (Write(text=text, guessed=guessed),)
    actor = world.named(said.who) if said.who else world.lead()
    deed = deed_of(context.ruleset, world, actor, text)
    offered = context.ruleset.command_for(world, deed) if guessed else None
    if guessed and said.kind == "action":
        offered = offered or plain.command_for(world, actor, text, list(turn.offers))
    if offered:
        first, *rest = map(slash.read, offered.command.split("\n"))
        words = {"who": actor.name, "text": text, "label": offered.label, "guessed": True}
        return (first.model_copy(update=words), *rest)
    if said.kind == "action" or (guessed and talk.is_tactic(context.ruleset, world, deed)):
        return (Attempt(who=actor.name, text=text, to=said.listener, guessed=guessed),)
    return (Say(who=actor.name, text=text, to=said.listener, guessed=guessed),)
