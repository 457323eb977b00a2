"""What a GM is asked about a deed, which answers are legal, and what the house GM answers."""

from collections.abc import Iterator
from typing import Literal

from oracle.engine.errors import Refusal
from oracle.engine.names import match
from oracle.engine.question import NONE, Question
from oracle.engine.reading import Deed, Effort, Reading
from oracle.engine.ruling import Ruling
from oracle.rulesets import asking, fiction, mercy
from oracle_pluck.state import State

Move = Literal["strike", "set up", "parley", "other"]
_MOVES = {
    "strike": "hurts one foe",
    "set up": "a trick, a help or a better position, which favours the next roll",
    "other": "anything else",
}
_BARS = ("normal", "easy", "hard", "automatic", "impossible")


class Call(Ruling):
    move: Move
    bar: Effort
    knack: str | None = None
    mark: str | None = None


def check(deed: Deed, call: Call) -> Call:
    if call.move != "other" and not deed.foes:
        raise Refusal(f"'{call.move}' is legal only in a fight.")
    if call.move != "other" and call.bar == "automatic":
        raise Refusal(f"'{call.move}' needs a roll.")
    knack = call.knack and match(call.knack, deed.tags, "knack")
    mark = match(call.mark or deed.foes[-1], deed.foes, "standing foe") if deed.foes else None
    terms = call.terms or "bargain" if call.move == "parley" else None
    return call.model_copy(update={"knack": knack, "mark": mark, "terms": terms})


def _guesses(world: State, deed: Deed, reading: Reading) -> Iterator[Call]:
    intent, bar, terms = reading.intents[0], reading.effort, None
    move: Move = "other"
    reason = fiction.hindrance(world, deed, reading)
    if deed.parley:
        move, terms = "parley", mercy.terms_in(deed.text)
        reason = mercy.deaf_to(world.arena, terms, deed.text)
        bar = "impossible" if reason else "hard"
    elif deed.foes and intent in ("strike", "sweep", "brawl", "engage", "challenge"):
        move = "strike"
    elif deed.foes and intent in ("trick", "aid", "vantage", "scare"):
        move = "set up"
    if bar != "impossible" and (reason or deed.helped):
        bar, reason = ("hard", reason) if reason else ("easy", deed.helped)
    bar = "normal" if bar == "automatic" and move != "other" else bar
    yield Call(move=move, bar=bar, knack=reading.tag, mark=reading.foe, terms=terms, reason=reason)


def question(world: State, deed: Deed, reading: Reading) -> Question[Call]:
    moves = {"parley": ""} if deed.parley else _MOVES if deed.foes else {"other": ""}
    fields = (
        asking.effect("move", moves, catch_alls=("other",)),
        asking.tag("knack", deed.tags),
        asking.target("mark", "The foe it is against", [*deed.foes, NONE]),
        asking.difficulty("bar", dict.fromkeys(_BARS, "")),
        *([mercy.TERMS_FIELD] if deed.parley else []),
    )
    return asking.question(
        "pluck",
        Call,
        deed,
        fields,
        check=lambda call: check(deed, call),
        guess=lambda read: _guesses(world, deed, reading),
        rules=["Only other may be automatic."],
    )
