"""One ruling, outside any session: `oracle rule` and `oracle eval`."""

from collections.abc import Mapping
from typing import Any

from oracle.actions.context import Risk
from oracle.engine import limits
from oracle.engine.errors import Refusal
from oracle.engine.names import find
from oracle.engine.question import Field, Role
from oracle.engine.reading import Deed
from oracle.engine.record import record
from oracle.engine.ruleset import deed_of
from oracle.engine.ruling import Preview
from oracle.engine.turn import AnyTurn
from oracle.game.game import Game, Reply
from oracle.gm.protocol import Answer
from oracle.play import plans, rolls
from oracle.play.replay import Replay


@record
class Ruled:
    deed: Deed
    answer: Answer[Any]
    preview: Preview
    notices: list[str]
    roles: Mapping[Role, Field]

    def as_json(self) -> dict[str, Any]:
        ruling = self.answer.proposal
        return self.preview.json | {
            "chance": self.preview.chance,
            "reason": ruling.reason,
            "by": self.answer.by,
            "as": self.deed.actor,
            "cost": ruling.cost,
            "stakes": ruling.stakes,
        }


def rule(game: Game, text: str, who: str | None = None) -> Ruled:
    """The GM's ruling on `text`, which may open with `WHO:`. It changes nothing."""
    if not (text := text.strip()) or len(text) > limits.LINE_CHARS:
        raise Refusal(f"Say what is tried, in at most {limits.LINE_CHARS:,} characters.")
    context = game.context
    context.begin_line(Replay())
    world = context.begin_run().world
    names = [character.name for character in world.party]
    head, colon, rest = text.partition(":")
    if colon and rest.strip() and (named := find(head, names)):
        who, text = named, rest.strip()
    who = who or next((name for name in names if text.lower().startswith(f"{name.lower()} ")), None)
    actor = world.who(who) if who else world.party[0]
    deed = deed_of(game.ruleset, world, actor, text)
    question = rolls.question_on(context, world, Risk(actor.name, text))
    answer = context.propose(question, world)
    preview = game.ruleset.preview(world, actor, answer.proposal)
    return Ruled(deed, answer, preview, context.gm.notices(), question.roles)


def roll(game: Game, ruled: Ruled) -> Reply:
    """Roll a ruling and narrate it. The game is then as it was, but for its dice."""

    def work(turn: AnyTurn) -> None:
        with plans.as_a_step(game.context, turn):
            rolls.carry_out(
                game.context, turn, Risk(ruled.deed.actor, ruled.deed.text), ruled.answer
            )

    reply = game.take_turn(ruled.deed.text, work)
    if reply.ok:
        counts = game.session.undo().counts
        game.session.history.turns[-1].counts = counts
    return reply
