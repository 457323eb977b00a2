"""The way of an action: the GM rules, the player confirms, and only then the engine rolls."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from oracle.engine import words
from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.events import Tried
from oracle.engine.question import NONE, Field, Question
from oracle.engine.reading import Deed, Effort
from oracle.engine.ruleset import deed_of
from oracle.engine.ruling import Preview, Ruling
from oracle.engine.story_events import Declared
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld, Character
from oracle.gm.house.gm import HouseGM
from oracle.gm.house.reader import read
from oracle.gm.protocol import Answer, Brief, NarrationPreferences
from oracle.play.context import PlayContext
from oracle.play.prompts import ACCEPT, REREAD, Cancelled, Card, Misread, Part
from oracle.play.screen import OutputKind
from oracle.rulesets import mercy
from oracle.story import aftermath, people, stakes


def question_on(context: PlayContext, world: AnyWorld, deed: Deed) -> Question[Any]:
    reading = read(deed)
    question = replace(context.ruleset.ruling(world, deed, reading), sure=reading.sure)
    return stakes.with_stakes(context, world, question, deed, reading)


def attempt(context: PlayContext, turn: AnyTurn, deed: Deed, listener: str = "") -> bool | None:
    """Whether it worked."""
    world = turn.world
    if person := world.story.people.get(listener):
        people.check_present(person)
    deed = replace(deed, to=listener)
    question = question_on(context, world, deed)
    answer = context.propose(question, world, house=bool(deed.effort))
    context.show_gm_notices()
    answer = _confirm(context, world, deed, question, answer)
    dealing = listener or read(deed).intents[0] == "parley"
    if dealing and goes_awry(context, turn, world.named(deed.actor), listener, deed.text):
        return False
    return carry_out(context, turn, deed, answer, "" if world.fight else listener)


def set_piece(
    context: PlayContext,
    turn: AnyTurn,
    who: str,
    text: str,
    roll: str,
    gain: str,
    to: str = "",
    blocks: bool = False,
) -> bool:
    """One of an adventure's own rolls. Its caller gives the gain, and steps the clock."""
    world = turn.world
    deed = deed_of(context.ruleset, world, world.named(who) if who else world.lead(), text)
    deed = replace(deed, effort=cast(Effort, roll), gain=gain, blocks=blocks)
    return attempt(context, turn, deed, to) is not False


def without_a_roll(context: PlayContext, turn: AnyTurn, deed: Deed) -> None:
    deed = replace(deed, effort="automatic")
    question = question_on(context, turn.world, deed)
    carry_out(context, turn, deed, context.propose(question, turn.world, house=True))


def by_the_ablest(context: PlayContext, turn: AnyTurn, text: str) -> bool | None:
    world = turn.world

    def chance(deed: Deed) -> float:
        question = context.ruleset.ruling(world, deed, read(deed))
        ruling = (
            HouseGM(NarrationPreferences()).propose(question, Brief(Stream(0, "ablest"))).proposal
        )
        return context.ruleset.preview(world, world.named(deed.actor), ruling).chance

    party = dict.fromkeys(character.name for character in (world.lead(), *world.up))
    deed = max((deed_of(context.ruleset, world, world.named(n), text) for n in party), key=chance)
    if len(party) > 1:
        context.show("detail", f"{deed.actor} goes first.")
    with suppress(Misread):
        return attempt(context, turn, deed)
    raise Cancelled


def goes_awry(context: PlayContext, turn: AnyTurn, actor: Character, other: str, text: str) -> bool:
    """Whether the rules turn a dealing into something else. The player's words still lead."""
    at = len(turn.events)
    if awry := context.ruleset.dealing(turn, actor, other):
        turn.emit(Declared(actor.name, text))
        turn.events.insert(at, turn.events.pop())
    return awry


def own_ruling(context: PlayContext, turn: AnyTurn, text: str) -> None:
    name, rest = words.who_and_rest(turn.world, text)
    actor = turn.world.named(name)
    ruling = context.ruleset.own_ruling(turn.world, actor, words.split(rest))
    ruling = ruling.model_copy(update={"cost": None if turn.world.fight else "clock"})
    carry_out(
        context, turn, deed_of(context.ruleset, turn.world, actor, ""), Answer(ruling, "player")
    )


def again(context: PlayContext, turn: AnyTurn, text: str) -> None:
    world = turn.world
    actor = world.who(text) if text else world.lead()
    if actor.name not in world.last_tries:
        raise Refusal(f"{actor.name} has not tried anything yet.")
    said, last = world.last_tries[actor.name]
    answer = Answer(context.ruleset.recheck(world, actor, last), "house")
    show(context, context.ruleset.preview(world, actor, answer.proposal), answer.proposal)
    carry_out(context, turn, deed_of(context.ruleset, world, actor, said), answer)


def carry_out(
    context: PlayContext, turn: AnyTurn, deed: Deed, answer: Answer[Any], listener: str = ""
) -> bool | None:
    world, ruling, actor = turn.world, answer.proposal, turn.world.named(deed.actor)
    preview, at_peace = context.ruleset.preview(world, actor, ruling), not world.fight
    turn.emit(Tried(actor.name, deed.text, ruling.model_dump(), preview.summary, answer.by))
    if listener:
        people.meet(context, turn, listener)
    if context.ruleset.data.get("house", {}).get("knockouts") != "off":
        mercy.heed(turn, deed.text)
    worked = context.ruleset.act(turn, actor, ruling)
    if at_peace and worked is not None:
        if listener:
            people.press(turn, listener, worked)
        reading = read(deed)
        stakes.settle(context, turn, deed, reading, ruling, worked)
        aftermath.after_roll(context, turn, deed.text, reading, worked, preview.chance < 1)
    return worked


def show(context: PlayContext, preview: Preview, ruling: Ruling) -> None:
    for kind, line in ruling_lines(preview, ruling):
        context.show(kind, line)


def ruling_lines(preview: Preview, ruling: Ruling) -> Iterator[tuple[OutputKind, str]]:
    yield "ruling", f"Ruling: {_headline(preview)}"
    failing = f"If it fails, {cost}." if (cost := _cost(preview, ruling)) else ""
    working = f"If it works, {gain}." if (gain := _gain(preview, ruling)) else ""
    if detail := " ".join(filter(None, (ruling.reason, working, failing))):
        yield "detail", detail


def _gain(preview: Preview, ruling: Ruling) -> str:
    gain = ruling.gain or ("something turns up" if ruling.finds else "")
    return gain.rstrip(".") if 0 < preview.chance < 1 else ""


def _cost(preview: Preview, ruling: Ruling) -> str:
    costs = "; ".join(filter(None, (preview.on_failure, stakes.threat(ruling))))
    return costs.rstrip(".") if 0 < preview.chance < 1 else ""


def _headline(preview: Preview) -> str:
    percent = round(preview.chance * 100, 6)
    shown = f"{percent:g}" if percent == round(percent, 2) else f"{percent:.0f}"
    return preview.summary + f" · {shown}%" * (0 < preview.chance < 1)


def _confirm(
    context: PlayContext, world: AnyWorld, deed: Deed, question: Question[Any], answer: Answer[Any]
) -> Answer[Any]:
    actor = world.named(deed.actor)
    doubts = answer.others if context.player.attended and not answer.sure else ()
    distinct = {
        _headline(context.ruleset.preview(world, actor, ruling)): ruling
        for ruling in (answer.proposal, *doubts)
    }
    others = list(distinct.items())[1:]
    keyed = {part.name: part for part in question.fields if part.key and len(part.options) > 1}
    while True:
        ruling = answer.proposal
        preview = context.ruleset.preview(world, actor, ruling)
        show(context, preview, ruling)
        card = Card(
            headline=preview.summary,
            go="roll" if 0 < preview.chance < 1 else "go on",
            who=deed.actor,
            text=deed.text,
            chance=preview.chance,
            reason=ruling.reason,
            gain=_gain(preview, ruling),
            cost=_cost(preview, ruling),
            parts=tuple(_part(part, ruling) for part in keyed.values()),
            others=tuple(headline for headline, _ in others),
        )
        reply = context.player.ask(card)
        if reply == ACCEPT:
            return answer
        if reply == REREAD:
            raise Misread
        offered, others = others, []
        if isinstance(reply, int):
            answer = Answer(offered[reply][1], "player")
            continue
        [(name, chosen)] = reply.items()
        try:
            answer = Answer(_changed(question, ruling, keyed[name], chosen), "player")
        except Refusal as refusal:
            context.show("notice", str(refusal))


def _part(part: Field, ruling: Ruling) -> Part:
    now = getattr(ruling, part.name)
    chosen = ("yes" if now else "no") if isinstance(now, bool) else now or NONE
    return Part(part.name, part.label or part.name, part.key, part.options, chosen)


def _changed(question: Question[Any], ruling: Ruling, part: Field, chosen: str) -> Any:
    """The ruling with one part as the player wants it. It passes the same check as a GM's."""
    unsaid = {"reason": "", "stakes": ""} if part.name == "cost" else {"reason": ""}
    # Any other part may give way, but never so that the deed becomes impossible.
    possible = tuple(
        replace(f, options={k: v for k, v in f.options.items() if k != "impossible" or f is part})
        for f in question.fields
    )
    keep = [f.name for f in question.fields[:1]]
    return replace(question, fields=possible).amend(ruling, {part.name: chosen} | unsaid, keep)
