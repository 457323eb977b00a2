"""A GM's roll: both branches are checked and fixed, the card is shown, and the dice decide."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from oracle.actions import gains
from oracle.actions.context import Risk
from oracle.engine import changes
from oracle.engine.changes import Change, Outcome
from oracle.engine.errors import Refusal
from oracle.engine.names import capital, nameless
from oracle.engine.question import P, Question
from oracle.engine.record import record
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.engine.world import AnyWorld
from oracle.gm.model.full.reply import Branch, Roll
from oracle.gm.protocol import Answer
from oracle.play import rolls
from oracle.play.led import menus, trial
from oracle.play.led.limits import Grounds, Limits, authors_roll
from oracle.world.rules import is_ours

_EFFORTS = ("automatic", "easy", "normal", "hard")
_LATE = "time passes, though the trail does not go cold"


@record
class Wager:
    """A roll that is ready for its card."""

    risk: Risk
    answer: Answer[Any]
    limits: dict[bool, Limits]
    """The line's, as each result would leave them."""
    is_certain: bool
    to: str
    gain: str
    """What the GM said that success means, unless the rules settle that."""


def roller(world: AnyWorld, roll: Roll) -> str:
    """The name of the character who makes it. Raises Refusal."""
    names = {key: name for name, key in world.story.party.items()}
    return (
        names.get(roll.who) or (world.lead() if roll.who == "party" else world.who(roll.who)).name
    )


def prepared(
    context: rolls.Table, turn: AnyTurn, limits: Limits, roll: Roll, least: str = ""
) -> Wager:
    """Raises Refusal. It is no easier than `least`."""
    world, story = turn.world, turn.world.story
    if world.fight:
        roll = roll.model_copy(
            update={key: _staying(story, getattr(roll, key)) for key in ("success", "failure")}
        )
    who = roller(world, roll)
    limits.once("roll", f"{who} {roll.deed}".lower(), "That has been rolled. Tell how it went.")
    terms = roll.ruling.get("terms") not in (None, "", "none", False) and bool(world.fight)
    risk = Risk(who, roll.deed, Outcome(), Outcome(), parley=terms)
    question = menus.question_on(context, world, risk)
    asked = [authors_roll(story, each) for each in roll.success.changes]
    effort = max(filter(None, asked), key=_EFFORTS.index, default="")
    ruling = _accepted(
        question, _at_least(question, menus.completed(question, roll.ruling), effort or least)
    )
    preview = context.ruleset.preview(world, world.named(who), ruling)
    chance, gain = preview.chance, "" if preview.harms else roll.success.means
    is_rolled = 0 < chance < 1
    why = Grounds(is_rolled, authors_roll=bool(effort) and chance > 0, fighting=bool(world.fight))
    after = {True: limits.copy(), False: limits.copy()}
    failing: Sequence[Change] = roll.failure.changes if chance < 1 else ()
    if effort:
        anyway = _gains(story, roll.success.changes)
        failing = (*anyway, *(c for c in _but_the_clock(story, failing) if c not in anyway))
    try:
        branch, won = "success", replace(why, won=is_rolled)
        success = trial.checked(
            context, turn, after[True], roll.success.changes * (chance > 0), won
        )
        branch = "failure"
        failure = trial.checked(context, turn, after[False], failing, why)
    except Refusal as refusal:
        raise Refusal(f"In the {branch}: {refusal}") from None
    after[False].fail(roll.success.changes, failure)
    stakes = roll.failure.means.rstrip(".")
    stakes = "; ".join(filter(None, (stakes, _LATE))) if effort else stakes
    risk = replace(
        risk,
        success=Outcome(_with_losses(gain, story, success), success),
        failure=Outcome(_with_losses(stakes, story, failure), failure),
        late=bool(effort),
        improvised=not (effort or world.fight),
    )
    other = story.entities[roll.to].name if roll.to in story.entities else ""
    return Wager(risk, Answer(ruling, "model"), after, not is_rolled, other, gain)


def _staying(story: Story, branch: Branch) -> Branch:
    """A stunt may carry someone down the stairs, but the fight is still one fight."""
    kept = [c for c in branch.changes if not (isinstance(c, changes.Move) and is_ours(story, c.id))]
    return branch.model_copy(update={"changes": kept})


def _accepted(question: Question[P], answer: dict[str, Any]) -> P:
    """One whose only fault is to be easier than the rules allow is made as hard as they say."""
    try:
        return question.accept(answer)
    except Refusal:
        for effort in _EFFORTS[2:]:
            with suppress(Refusal):
                return question.accept(_at_least(question, answer, effort))
        raise


def _at_least(question: Question[Any], answer: dict[str, Any], effort: str) -> dict[str, Any]:
    """An author's roll is no easier than they made it, and is never passed over."""
    if not effort or not (part := question.roles.get("difficulty")):
        return answer
    if effort not in part.options:
        return answer | {part.name: next(iter(part.options))}
    given = str(answer[part.name]).lower()
    is_enough = given in _EFFORTS and _EFFORTS.index(given) >= _EFFORTS.index(effort)
    return answer if is_enough else answer | {part.name: effort}


def _gains(story: Story, success: Sequence[Change]) -> list[Change]:
    """What an author's roll gives even when it fails, with the moves that lead to it."""
    is_plot = (changes.Reveal, changes.Trigger)
    return [c for c in success if isinstance(c, is_plot) or getattr(c, "id", "") == "party"]


def _but_the_clock(story: Story, failure: Sequence[Change]) -> list[Change]:
    clocks = story.plot.adventure.clock
    return [c for c in failure if not (isinstance(c, changes.Clock) and c.id in clocks)]


def _with_losses(means: str, story: Story, planned: Sequence[Change]) -> str:
    means, lost = means.rstrip("."), trial.losses(story, planned)
    return f"{means} ({lost})" if means and lost else means or lost


def without_names(wager: Wager, names: Sequence[str]) -> Wager:
    """The card comes before the prose, so it must not be the first to name anyone."""
    if not names:
        return wager
    risk, ruling = wager.risk, wager.answer.proposal
    assert risk.failure

    def plain(text: str) -> str:
        return text if (said := nameless(text, names)) == text else capital(said)

    risk = replace(
        risk,
        quote=nameless(risk.quote, names),
        success=replace(risk.success, means=plain(risk.success.means)),
        failure=replace(risk.failure, means=plain(risk.failure.means)),
    )
    ruling = ruling.model_copy(update={"reason": plain(ruling.reason)})
    return replace(wager, risk=risk, answer=Answer(ruling, "model"))


def unspoken(wager: Wager, story: Story) -> Wager:
    """The same, with none of the GM's own words on its card."""
    risk, ruling = wager.risk, wager.answer.proposal
    assert risk.failure
    risk = replace(
        risk,
        quote="",
        success=replace(risk.success, means=trial.losses(story, risk.success.changes)),
        failure=replace(risk.failure, means=trial.losses(story, risk.failure.changes)),
    )
    return replace(
        wager, risk=risk, answer=Answer(ruling.model_copy(update={"reason": ""}), "model")
    )


def roll(context: rolls.Table, turn: AnyTurn, wager: Wager) -> bool | None:
    """Whether it worked, or None if the rules made something else of it."""
    risk, world = wager.risk, turn.world
    question = menus.question_on(context, world, risk)
    answer = Answer(question.check(wager.answer.proposal), "model")
    answer = rolls.confirm(context, world, risk, question, answer)
    if wager.to and context.goes_awry(turn, risk.who, wager.to):
        return None
    worked = rolls.carry_out(context, turn, risk, answer)
    if worked is False and risk.late:
        gains.lose_time(context, turn)
    return worked
