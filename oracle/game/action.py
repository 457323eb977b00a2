"""The way of an action: the GM rules, the player confirms, and only then the engine rolls."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from oracle.engine import words
from oracle.engine.dice import Stream
from oracle.engine.errors import Refusal
from oracle.engine.events import Tried
from oracle.engine.names import capital
from oracle.engine.question import NONE, Field, Question
from oracle.engine.reading import Deed
from oracle.engine.ruleset import deed_of
from oracle.engine.ruling import Preview, Ruling
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld
from oracle.game.screen import ENTER, Cancelled, OutputKind
from oracle.game.talk import goes_awry
from oracle.gm.house.gm import HouseGM
from oracle.gm.house.reader import read
from oracle.gm.protocol import Answer, Brief, NarrationPreferences
from oracle.story import aftermath, people, stakes

if TYPE_CHECKING:
    from oracle.game.game import Game

REREAD = {"r": "reread", "n": "never mind"}


class Misread(Exception):
    """The player says that the line is of another kind."""


def question_on(game: "Game", world: AnyWorld, deed: Deed) -> Question[Any]:
    reading = read(deed)
    question = replace(game.ruleset.ruling(world, deed, reading), sure=reading.sure)
    return stakes.with_stakes(game.stage, world, question, deed, reading)


def attempt(game: "Game", turn: AnyTurn, deed: Deed, listener: str = "") -> None:
    world = turn.world
    if person := world.story.people.get(listener):
        people.check_present(person)
    question = question_on(game, world, deed)
    answer = game.propose(question, world)
    game.show_all("notice", game.gm.notices())
    answer = _confirm(game, world, deed, question, answer)
    dealing = listener or read(deed).intents[0] == "parley"
    if dealing and goes_awry(game, turn, world.named(deed.actor), listener, deed.text):
        return
    carry_out(game, turn, deed, answer, "" if world.fight else listener)


def by_the_ablest(game: "Game", turn: AnyTurn, text: str) -> None:
    world = turn.world

    def chance(deed: Deed) -> float:
        question = game.ruleset.ruling(world, deed, read(deed))
        ruling = (
            HouseGM(NarrationPreferences()).propose(question, Brief(Stream(0, "ablest"))).proposal
        )
        return game.ruleset.preview(world, world.named(deed.actor), ruling).chance

    party = dict.fromkeys(character.name for character in (world.lead(), *world.up))
    deed = max((deed_of(game.ruleset, world, world.named(n), text) for n in party), key=chance)
    if len(party) > 1:
        game.show("detail", f"{deed.actor} goes first.")
    with suppress(Misread):
        return attempt(game, turn, deed)
    raise Cancelled


def own_ruling(game: "Game", turn: AnyTurn, text: str) -> None:
    name, rest = words.who_and_rest(turn.world, text)
    actor = turn.world.named(name)
    ruling = game.ruleset.own_ruling(turn.world, actor, words.split(rest))
    ruling = ruling.model_copy(update={"cost": None if turn.world.fight else "clock"})
    carry_out(game, turn, deed_of(game.ruleset, turn.world, actor, ""), Answer(ruling, "player"))


def again(game: "Game", turn: AnyTurn, text: str) -> None:
    world = turn.world
    actor = world.who(text) if text else world.lead()
    if actor.name not in world.last_tries:
        raise Refusal(f"{actor.name} has not tried anything yet.")
    said, last = world.last_tries[actor.name]
    answer = Answer(game.ruleset.recheck(world, actor, last), "house")
    show(game, game.ruleset.preview(world, actor, answer.proposal), answer.proposal)
    carry_out(game, turn, deed_of(game.ruleset, world, actor, said), answer)


def carry_out(
    game: "Game", turn: AnyTurn, deed: Deed, answer: Answer[Any], listener: str = ""
) -> None:
    world, ruling, actor = turn.world, answer.proposal, turn.world.named(deed.actor)
    preview, at_peace = game.ruleset.preview(world, actor, ruling), not world.fight
    turn.emit(Tried(actor.name, deed.text, ruling.model_dump(), preview.summary, answer.by))
    if listener:
        people.meet(game.stage, turn, listener)
    worked = game.ruleset.act(turn, actor, ruling)
    if at_peace and worked is not None:
        if listener:
            people.press(turn, listener, worked)
        reading = read(deed)
        stakes.settle(game.stage, turn, deed, reading, ruling, worked)
        aftermath.after_roll(game.stage, turn, deed.text, reading, worked, preview.chance < 1)


def show(game: "Game", preview: Preview, ruling: Ruling) -> None:
    for kind, line in ruling_lines(preview, ruling):
        game.show(kind, line)


def ruling_lines(preview: Preview, ruling: Ruling) -> Iterator[tuple[OutputKind, str]]:
    rolled = 0 < preview.chance < 1
    yield "ruling", f"Ruling: {_headline(preview)}"
    costs = "; ".join(filter(None, (preview.on_failure, stakes.threat(ruling))))
    failing = f"If it fails, {costs.rstrip('.')}." if rolled and costs else ""
    if detail := f"{ruling.reason} {failing}".strip():
        yield "detail", detail


def _headline(preview: Preview) -> str:
    percent = round(preview.chance * 100, 6)
    shown = f"{percent:g}" if percent == round(percent, 2) else f"{percent:.0f}"
    return preview.summary + f" · {shown}%" * (0 < preview.chance < 1)


def _confirm(
    game: "Game", world: AnyWorld, deed: Deed, question: Question[Any], answer: Answer[Any]
) -> Answer[Any]:
    actor = world.named(deed.actor)
    doubts = answer.others if game.screen.attended and not answer.sure else ()
    distinct = {
        _headline(game.ruleset.preview(world, actor, ruling)): ruling
        for ruling in (answer.proposal, *doubts)
    }
    others = {str(number): other for number, other in enumerate(list(distinct.items())[1:], 2)}
    keyed = {part.key: part for part in question.fields if part.key and len(part.options) > 1}
    keys = {key: part.label or part.name for key, part in keyed.items()}
    while True:
        preview = game.ruleset.preview(world, actor, answer.proposal)
        show(game, preview, answer.proposal)
        if others:
            game.show("detail", "The GM is not sure. Or did you mean:")
        for number, (headline, _) in others.items():
            game.show("detail", f"[{number}] {headline}")
        go = "roll" if 0 < preview.chance < 1 else "go on"
        key = game.screen.key({ENTER: go, **dict.fromkeys(others, ""), **keys, **REREAD})
        if key == ENTER:
            return answer
        chosen, others = others.get(key), {}
        if chosen:
            answer = Answer(chosen[1], "player")
            continue
        if key in REREAD:
            raise Misread if key == "r" else Cancelled
        try:
            answer = Answer(_changed(game, question, answer.proposal, keyed[key]), "player")
        except Refusal as refusal:
            game.show("notice", str(refusal))


def _changed(game: "Game", question: Question[Any], ruling: Ruling, part: Field) -> Any:
    """The ruling with one part as the player wants it. It passes the same check as a GM's."""
    options, now = list(part.options), getattr(ruling, part.name)
    if isinstance(now, bool):
        chosen = "no" if now else "yes"
    else:
        labels = [f"{name}: {means}" if means else name for name, means in part.options.items()]
        default = options.index(now or NONE) if (now or NONE) in options else 0
        chosen = options[game.screen.choose(capital(part.label or part.name), labels, default)]
    unsaid = {"reason": "", "stakes": ""} if part.name == "cost" else {"reason": ""}
    # Any other part may give way, but never so that the deed becomes impossible.
    possible = tuple(
        replace(f, options={k: v for k, v in f.options.items() if k != "impossible" or f is part})
        for f in question.fields
    )
    keep = [f.name for f in question.fields[:1]]
    return replace(question, fields=possible).amend(ruling, {part.name: chosen} | unsaid, keep)
