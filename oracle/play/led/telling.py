"""Showing a GM's prose once its turn is saved, and telling it again if it proves false."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from oracle.engine.errors import Refusal
from oracle.engine.turn import AnyTurn
from oracle.gm.check.faults import FAULTS
from oracle.gm.check.sentences import Splitter, is_finished
from oracle.gm.model.full.judge import Fault
from oracle.gm.model.full.reply import Incoming, Unanswered
from oracle.play import narration
from oracle.play.context import PlayContext
from oracle.play.lead import Cue
from oracle.play.led import results, vetting
from oracle.play.led.exchange import Exchange
from oracle.play.screen import PARAGRAPH, as_prose
from oracle.store.history import Played

_FIRST_SCENE = (
    "The player has read the author's opening, and has not acted yet. Repeat none of it. Bring "
    "the first place to life, with a voice or two, show in passing where they could turn, and stop "
    "where they can act. Make no changes."
)
_AGAIN = "Tell the last turn again, with `prose` alone. What happened stands."


def tell(context: PlayContext, exchange: Exchange, played: Played) -> None:
    if not (incoming := exchange.final):
        narration.narrate(context, played)
        return
    show(context, played, incoming)
    record, fault = exchange.record(), None
    if incoming.has_afterthoughts:
        fault = Fault("record", why="What came after `prose` was not done.")
    elif exchange.has_rolled and not exchange.is_vetted:
        with suppress(Unanswered):
            fault = _fault_in(context, played, record, played.prose)
    if fault:
        context.strike(f"That passage {FAULTS[fault.kind]}, so it is struck out.")
        context.session.tell(played, "")
        if not _again(context, played, record, f"{fault} {_AGAIN}"):
            narration.narrate(context, played)
    exchange.lead.keep(played, exchange.written)


def first_scene(context: PlayContext, turn: AnyTurn) -> None:
    """It goes on from an author's opening, which the player can read in the meantime."""
    retell(context, context.session.history.turns[-1], "", _FIRST_SCENE)


def retell(context: PlayContext, played: Played, hint: str, wish: str = _AGAIN) -> bool:
    """Whether the GM did."""
    assert context.lead
    record = list(results.of(context.ruleset, context.world, played.events))
    if is_told := _again(context, played, record, wish, hint):
        context.lead.keep(context.session.history.turns[-1], ())
    return is_told


def _again(
    context: PlayContext, played: Played, record: Sequence[str], wish: str, hint: str = ""
) -> bool:
    """A second telling is not shown until it has passed."""
    assert context.lead
    cue = Cue(line=hint, result=tuple(record), wish=wish)
    with context.thinking():
        incoming = vetting.answer_to(context.lead, context.new_turn(), cue, whole=True)
    with suppress(Refusal, Unanswered):
        prose = incoming.head().prose.strip() if incoming else ""
        if incoming and prose and not _fault_in(context, played, record, prose):
            show(context, played, incoming)
            return True
    return False


def _fault_in(
    context: PlayContext, played: Played, record: Sequence[str], prose: str
) -> Fault | None:
    return vetting.fault_in(context, context.world, played.text, played.events, record, prose)


def show(context: PlayContext, played: Played, incoming: Incoming) -> None:
    told: list[str] = []
    try:
        for sentence in _sentences(context, incoming):
            told.append(sentence)
            context.show("prose", sentence)
    finally:
        # Whatever stops the telling, the words already shown are kept.
        if told:
            context.session.tell(played, as_prose(told))


def _sentences(context: PlayContext, incoming: Incoming) -> Iterator[str]:
    """The first of a new paragraph begins with PARAGRAPH."""
    splitter, pieces = Splitter(), incoming.prose()
    lead_in, has_begun = "", False

    def marked(sentences: Sequence[str]) -> Iterator[str]:
        nonlocal lead_in, has_begun
        for sentence in sentences:
            yield lead_in + sentence
            lead_in, has_begun = "", True

    while piece := narration.next_of(context, pieces):
        for part in piece.splitlines(keepends=True):
            yield from marked(splitter.feed(part))
            lead_in = PARAGRAPH if has_begun and part.endswith("\n") else lead_in
    if (last := splitter.rest()) and (incoming.is_complete or is_finished(last)):
        yield from marked([last])
