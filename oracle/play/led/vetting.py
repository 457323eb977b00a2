"""Keeping false or leaking words from the player: by the judge, or by the checks that need none."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.events import Event
from oracle.engine.record import record
from oracle.engine.telling import Telling
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld
from oracle.gm.check.faults import FAULTS
from oracle.gm.model.full import unjudged
from oracle.gm.model.full.judge import Fault
from oracle.gm.model.full.reply import Incoming, Unanswered
from oracle.play.context import PlayContext, facts_to_tell
from oracle.play.lead import Cue, Lead
from oracle.play.led import results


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


@record
class Vet:
    """Words that are checked before their turn is saved."""

    context: PlayContext
    turn: AnyTurn
    line: str
    so_far: Callable[[], Sequence[str]]

    def hold(self, incoming: Incoming) -> None:
        """Returns only if the passage may be shown. Raises Unsound, or Unanswered."""
        story, prose = self.turn.world.story, "".join(incoming.prose())
        if incoming.has_afterthoughts:
            raise Refusal("`prose` comes last, after `changes`, `roll` and `ask`.")
        if self.line and self.context.lead and self.context.lead.judges:
            readable = results.readable(story, self.turn.events, self.context.world.story)
            if noted := " ".join(filter(None, dict.fromkeys(readable))):
                prose += f"\n(In the player's notes: {noted})"
        if isinstance(verdict := self._verdict(prose), Fault):
            raise Unsound(verdict)
        if not verdict:
            raise Unanswered

    def can_show(self, words: str) -> bool:
        """Whether a GM's words on a card give nothing away."""
        if not (words and results.has_a_secret(self.turn.world.story)):
            return True
        verdict = self._verdict(words)
        return verdict.kind not in ("secret", "line") if isinstance(verdict, Fault) else verdict

    def _verdict(self, passage: str) -> Fault | bool:
        """The fault, or whether it passed. It is asked once, however often the line is replayed."""

        def ask() -> Fault | bool:
            world, events = self.turn.world, self.turn.events
            with suppress(Unanswered):
                return (
                    fault_in(self.context, world, self.line, events, self.so_far(), passage) or True
                )
            return False

        return self.context.player.once(ask)


def gave_up(refusal: Refusal) -> str:
    """The reason is kept back, since it may quote the model on a secret."""
    if isinstance(refusal, Unsound):
        return f"The model's prose {FAULTS[refusal.fault.kind]}, twice, so the house GM took over."
    return "The model's answer was refused twice, so the house GM took over."
