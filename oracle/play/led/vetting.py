"""Keeping false or leaking words from the player: by the judge, or by the checks that need none."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.events import Event
from oracle.engine.story_state import Story
from oracle.engine.telling import Telling
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld
from oracle.gm.full import unjudged
from oracle.gm.full.judge import FAULTS, Fault
from oracle.gm.full.reply import Incoming, Unanswered
from oracle.play.context import PlayContext, facts_to_tell
from oracle.play.led import results
from oracle.play.led.lead import Cue, Lead

if TYPE_CHECKING:
    from oracle.play.led.exchange import Exchange


class Unsound(Refusal):
    def __init__(self, fault: Fault) -> None:
        super().__init__(f"{fault} Make the changes that it tells of, or tell it otherwise.")
        self.fault = fault


def is_held(context: PlayContext, world: AnyWorld) -> bool:
    """Words that have been shown cannot be unread, so these wait until they have passed."""
    assert context.lead
    if not context.lead.streams or context.preferences.lines:
        return True
    return results.has_a_secret(world.story) or results.has_a_secret(context.world.story)


def answer_to(lead: Lead, turn: AnyTurn, cue: Cue, whole: bool) -> Incoming | None:
    """With its head read, or all of it if it is wanted `whole`."""
    try:
        incoming = lead.ask(turn, cue)
        if whole:
            incoming.drain()
        with suppress(Refusal):
            incoming.head()
    except Unanswered:
        return None
    return incoming


def fault_in(
    context: PlayContext,
    world: AnyWorld,
    line: str,
    events: Sequence[Event],
    record: Sequence[str],
    passage: str,
) -> Fault | None:
    """Raises Unanswered if the judge could not say."""
    lead = context.lead
    assert lead
    if lead.judges:
        earlier = (p.prose for p in context.session.history.latest(3) if p.events != tuple(events))
        case = results.case(context.ruleset, world, line, record, next(filter(None, earlier), ""))
        with context.thinking():
            return lead.fault_in(case, passage)
    telling = Telling(facts_to_tell(context.ruleset, world, events), line)
    brief = context.brief(world, line, Stream(0, "check"))
    # An assistant that was not told a secret would learn from a refusal that it had guessed one.
    secrets = unjudged.secrets_of(world.story) if lead.knows_secrets else ()
    brief = replace(brief, secrets=secrets, said=())
    return unjudged.fault_in(telling, events, brief, context.preferences, passage)


def _verdict(exchange: "Exchange", passage: str) -> Fault | bool:
    """The fault, or whether it passed. It is asked once, however often the line is replayed."""
    turn, record = exchange.turn, [*exchange.record, *exchange.unreported()]

    def ask() -> Fault | bool:
        try:
            context, line = exchange.context, exchange.line
            return fault_in(context, turn.world, line, turn.events, record, passage) or True
        except Unanswered:
            return False

    return exchange.context.player.once(ask)


def hold(exchange: "Exchange", incoming: Incoming) -> None:
    """Returns only if the passage may be shown. Raises Unsound, or Unanswered."""
    turn, prose = exchange.turn, "".join(incoming.prose())
    if incoming.has_afterthoughts:
        raise Refusal("`prose` comes last, after `changes`, `roll` and `ask`.")
    noted = " ".join(filter(None, results.readable(turn.world.story, turn.events, exchange.start)))
    is_read = noted and exchange.line and exchange.lead.judges
    verdict = _verdict(exchange, f"{prose}\n(In the player's notes: {noted})" if is_read else prose)
    if isinstance(verdict, Fault):
        raise Unsound(verdict)
    if not verdict:
        raise Unanswered


def can_show(exchange: "Exchange", words: str) -> bool:
    """Whether a GM's words on a card give nothing away."""
    if not (words and results.has_a_secret(exchange.turn.world.story)):
        return True
    verdict = _verdict(exchange, words)
    return verdict.kind not in ("secret", "line") if isinstance(verdict, Fault) else verdict


def gave_up(refusal: Refusal, story: Story) -> str:
    """A refusal may quote the model, so its reason is kept back while there is a secret."""
    if isinstance(refusal, Unsound):
        return f"The model's prose {FAULTS[refusal.fault.kind]}, twice, so the house GM took over."
    why = "" if results.has_a_secret(story) else f" ({str(refusal)[:200].rstrip('.')})"
    return f"The model's answer was refused twice{why}, so the house GM took over."
