"""The way of an action: the GM rules, the player confirms, and only then the engine rolls."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Literal

from oracle.actions import edges, people, stakes
from oracle.actions.context import Context, Risk, happen
from oracle.actions.enact import enact
from oracle.engine import changes, own_rulings, stunt_cues, words
from oracle.engine.dice import Stream
from oracle.engine.entities import Person, Thing
from oracle.engine.errors import Refusal
from oracle.engine.events import Tried
from oracle.engine.question import NONE, Field, P, Question
from oracle.engine.reading import Deed
from oracle.engine.ruleset import deed_of
from oracle.engine.ruling import Preview, Ruling
from oracle.engine.story_events import CameLate, Pressed
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld
from oracle.gm.house.gm import HouseGM
from oracle.gm.house.reader import read
from oracle.gm.protocol import Answer, Brief
from oracle.play import rewording
from oracle.play.prompts import ACCEPT, REREAD, Card, Misread, Part
from oracle.play.replay import Replay
from oracle.play.screen import OutputKind
from oracle.rulesets import mercy
from oracle.world import scenery


class Table(Context):
    """A context with a GM to rule and a player to confirm."""

    player: Replay

    @abstractmethod
    def propose(self, question: Question[P], world: AnyWorld, house: bool = False) -> Answer[P]: ...

    @abstractmethod
    def show(self, kind: OutputKind, text: str) -> None: ...

    @abstractmethod
    def show_gm_notices(self) -> None: ...


def deed_for(context: Context, world: AnyWorld, risk: Risk) -> Deed:
    deed = deed_of(context.ruleset, world, world.named(risk.who), risk.quote)
    is_uncertain = risk.uncertain and not world.fight
    if world.fight and not risk.parley and (made := risk.success.changes):
        aim, helped = scenery.aim_of(world.story, made)
        answers = any(isinstance(each, changes.Set) and each.drop for each in made)
        deed = replace(deed, aim=aim, helped=helped, uses_the_place=True, answers=answers)
    elif world.fight and not risk.parley and (used := world.story.get(risk.about, Thing)):
        deed = replace(deed, uses_the_place=used.has("scenery"))
    if world.fight and not risk.parley and stunt_cues.SETS_ALIGHT.search(deed.text):
        deed = replace(deed, aim="sweep")
    if world.fight and not risk.parley and mercy.is_a_knockout(world, deed.text):
        deed = replace(deed, aim="strike")
    if world.fight and not (risk.parley or deed.helped):
        deed = replace(deed, helped=scenery.payoff(world.story, risk.about))
    return replace(
        deed,
        effort=risk.effort,
        uncertain=is_uncertain,
        searching=risk.searching,
        parley=risk.parley,
    )


def question_on(context: Context, world: AnyWorld, risk: Risk) -> Question[Any]:
    deed = deed_for(context, world, risk)
    reading = read(deed)
    if edge := edges.edge_for(world.story, risk, reading):
        reading = replace(reading, effort=edge.moved(reading.effort))
        deed = replace(deed, effort=reading.effort)
    question = replace(context.ruleset.ruling(world, deed, reading), sure=reading.sure)
    return stakes.with_stakes(context, world, question, risk, reading, edge.reason if edge else "")


def roll(context: Table, turn: AnyTurn, risk: Risk) -> bool | None:
    world = turn.world
    other = people.at_hand(world.story, risk.to).name if risk.to else ""
    question = question_on(context, world, risk)
    answer = context.propose(question, world, house=bool(risk.effort))
    if risk.effort != "automatic":
        context.show_gm_notices()
        answer = confirm(context, world, risk, question, answer)
        is_a_dealing = other or read(deed_for(context, world, risk)).intents[0] == "parley"
        if is_a_dealing and context.goes_awry(turn, risk.who, other):
            return False
    return carry_out(context, turn, risk, answer)


def ablest(context: Context, world: AnyWorld, text: str) -> str:
    """The name of whoever stands the best chance."""

    def chance(name: str) -> float:
        deed = deed_for(context, world, Risk(name, text))
        question = context.ruleset.ruling(world, deed, read(deed))
        ruling = HouseGM().propose(question, Brief(Stream(0, "ablest"))).proposal
        return context.ruleset.preview(world, world.named(name), ruling).chance

    names: list[str] = [character.name for character in (world.lead(), *world.up)]
    return max(dict.fromkeys(names), key=chance)


def own_ruling(context: Table, turn: AnyTurn, text: str) -> None:
    name, rest = words.who_and_rest(turn.world, text)
    ruling = own_rulings.typed(
        context.ruleset, turn.world, turn.world.named(name), words.split(rest)
    )
    ruling = ruling.model_copy(update={"cost": None if turn.world.fight else "clock"})
    carry_out(context, turn, Risk(name, ""), Answer(ruling, "player"))


def again(context: Table, turn: AnyTurn, text: str) -> None:
    world = turn.world
    actor = world.who(text) if text else world.lead()
    if actor.name not in world.last_tries:
        raise Refusal(f"{actor.name} has not tried anything yet.")
    said = world.last_tries[actor.name][0]
    answer = Answer(own_rulings.repeated(context.ruleset, world, actor), "house")
    show(context, context.ruleset.preview(world, actor, answer.proposal), answer.proposal)
    carry_out(context, turn, Risk(actor.name, said), answer)


def carry_out(context: Context, turn: AnyTurn, risk: Risk, answer: Answer[Any]) -> bool | None:
    """Both branches are fixed, the rules roll, and the branch that they give is applied."""
    world, ruling, actor = turn.world, answer.proposal, turn.world.named(risk.who)
    preview, at_peace = context.ruleset.preview(world, actor, ruling), not world.fight
    turn.emit(Tried(actor.name, risk.quote, ruling.model_dump(), preview.summary, answer.by))
    other = people.meet(context, turn, risk.to) if risk.to and at_peace else None
    success = risk.success.changes
    if ruling.gain and ruling.gain != risk.success.means:
        gained = changes.Fact(ruling.gain, about=("here",), question=edges.GAIN)
        success = (gained,) if risk.improvised else (*success, gained)
    edge = edges.edge_for(world.story, risk, read(deed_for(context, world, risk)))
    failure = stakes.cost_of(context, turn, risk, ruling) if preview.chance < 1 else ()
    if context.ruleset.data.get("house", {}).get("knockouts") != "off":
        mercy.heed(turn, risk.quote, preview.harms)
    worked = context.ruleset.act(turn, actor, ruling)
    if worked is False and risk.late:
        turn.emit(CameLate())
    elif worked is not None and other:
        _pressed(turn, other, worked)
    if worked is not None:
        enact(context, turn, *(edge.spent if edge else ()), *(success if worked else failure))
    if worked is False and ruling.cost == "fight" and at_peace and world.up:
        context.offer_fight(turn)
        happen(turn, "", ruling.stakes or context.draw(turn, "alarms"))
    return worked


def _pressed(turn: AnyTurn, person: Person, yielded: bool) -> None:
    """A hostile person who yields has cooled."""
    turn.emit(Pressed(person.name, yielded))
    shift: Literal["", "better"] = "better" if yielded and person.attitude == "hostile" else ""
    people.remember(
        turn, person.id, "gave way to the party" if yielded else "stood up to the party", shift
    )


def show(context: Table, preview: Preview, ruling: Ruling) -> None:
    for kind, line in ruling_lines(preview, ruling):
        context.show(kind, line)


def ruling_lines(preview: Preview, ruling: Ruling) -> Iterator[tuple[OutputKind, str]]:
    yield "ruling", f"Ruling: {_headline(preview)}"
    failing = _if("fails", _cost(preview, ruling))
    working = _if("works", _gain(preview, ruling))
    if detail := " ".join(filter(None, (ruling.reason, working, failing))):
        yield "detail", detail


def _if(result: str, means: str) -> str:
    return f"If it {result}{':' if means[0].isupper() else ','} {means}." if means else ""


def _gain(preview: Preview, ruling: Ruling) -> str:
    return ruling.gain.rstrip(".") if 0 < preview.chance < 1 else ""


def _cost(preview: Preview, ruling: Ruling) -> str:
    costs = "; ".join(filter(None, (preview.on_failure, stakes.threat(ruling))))
    return costs.rstrip(".") if 0 < preview.chance < 1 else ""


def _headline(preview: Preview) -> str:
    shown = min(max(round(preview.chance * 100), 1), 99)
    return f"{preview.summary} · {shown}%" if 0 < preview.chance < 1 else preview.summary


def confirm(
    context: Table, world: AnyWorld, risk: Risk, question: Question[Any], answer: Answer[Any]
) -> Answer[Any]:
    actor = world.named(risk.who)
    doubts = answer.others if context.player.attended and not answer.sure else ()
    distinct = {
        _headline(context.ruleset.preview(world, actor, ruling)): ruling
        for ruling in (answer.proposal, *doubts)
    }
    others = list(distinct.items())[1:]
    keyed = {part.name: part for part in question.fields if part.key and len(part.options) > 1}
    own: dict[str, Any] = {}
    while True:
        if own:
            answer = Answer(answer.proposal.model_copy(update=own), "player")
        ruling = answer.proposal
        preview = context.ruleset.preview(world, actor, ruling)
        show(context, preview, ruling)
        card = Card(
            headline=preview.summary,
            go="roll" if 0 < preview.chance < 1 else "go on",
            who=risk.who,
            text=risk.quote,
            chance=preview.chance,
            reason=ruling.reason,
            gain=_gain(preview, ruling),
            cost=_cost(preview, ruling),
            parts=(
                *(_part(part, ruling) for part in keyed.values()),
                *(rewording.parts_for(risk, ruling) if 0 < preview.chance < 1 else ()),
            ),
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
        if name == rewording.NAME:
            own |= rewording.reworded(context.player, chosen)
            continue
        own = {key: words for key, words in own.items() if name != "cost" or key == "gain"}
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
