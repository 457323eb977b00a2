"""A rule set's rulings and commands, as a GM that runs the game is shown them and gives them."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from oracle.actions import stakes
from oracle.actions.context import Context, Risk
from oracle.engine.changes import Outcome
from oracle.engine.errors import Refusal
from oracle.engine.question import NONE, Field, Question
from oracle.engine.reading import Reading
from oracle.engine.ruleset import AnyRuleset
from oracle.engine.world import AnyWorld
from oracle.gm.model.full.instructions import Rules
from oracle.play import rolls

_OVERRIDES = ("set", "end", "edge", "split", "reserve", "fight", "ambush", "advance", "train")
_OF_THE_STORY = {
    "accept": "/accept N, for an offer",
    "spare": "/spare WHO",
    "thread": "/thread TEXT, to note a loose end",
    "close": "/close TEXT, to close one",
}
_UNREAD = Reading(("brawl",))
"""The house GM does not read a line that a model has read."""


def commands(ruleset: AnyRuleset) -> dict[str, str]:
    """Those that a GM may give, each with its use."""
    own = (command for command in ruleset.commands() if command.name not in _OVERRIDES)
    return {each.name: f"{each.usage} ({each.help})" for each in own} | _OF_THE_STORY


def rules(context: Context) -> Rules:
    known = commands(context.ruleset)
    fighting = (
        "Each character has one special action in a round. With the line's stunts, or for plain "
        'fighting, give `"round": true` in the same reply, and the round is fought after them. '
        "Leave it out only if nobody has rolled, or the player is about to have others act. "
        "If the one who acts has already acted, put the "
        "command /round in `changes`, before their roll."
        if "round" in known
        else "There are no rounds: every attack is a roll, and the foes strike back when one "
        "fails. Every risky deed against a `mighty` foe is long odds, so keep that for monsters. A "
        "trick that plays on a weakness the player has found `works`, and `opens` the next attack. "
        "A success takes down one foe, so bring a crowd on as two or three knots, each of which is "
        'one foe: "knot of bargemen", "gaggle of ushers". When a wide stunt works, all of it '
        "works: its target is out, and the others whom it hits are bowled over, and come back."
    )
    odds = ", ".join(context.tables()["odds"])
    return Rules(context.ruleset.name, odds, "; ".join(known.values()), fighting)


def question_on(context: Context, world: AnyWorld, risk: Risk) -> Question[Any]:
    question = context.ruleset.ruling(world, rolls.deed_for(context, world, risk), _UNREAD)
    return stakes.with_stakes(context, world, question, risk, _UNREAD)


def questions(context: Context, world: AnyWorld) -> list[Question[Any]]:
    """What each character who can act could be ruled."""
    found = []
    for character in world.up:
        with suppress(Refusal):
            found.append(question_on(context, world, Risk(character.name, "", failure=Outcome())))
    return found


def ruling_keys(context: Context, world: AnyWorld) -> tuple[str, ...]:
    """Every key that a ruling can have, in a fight or out of one."""
    keys = (key for question in questions(context, world) for key in question.model.model_fields)
    return tuple(key for key in dict.fromkeys(keys) if key not in ("cost", "stakes", "gain"))


def rulings(context: Context, world: AnyWorld) -> Iterator[str]:
    """The keys, with the whole party's options, in lines that stay the same from turn to turn."""
    asked = questions(context, world)
    merged: dict[str, tuple[Field, dict[str, str]]] = {}
    for part in (part for question in asked for part in question.fields):
        merged.setdefault(part.name, (part, {}))[1].update(part.options)
    when = "In a fight" if world.fight else "Outside a fight"
    for part, options in merged.values():
        if part.role == "effect":
            yield from (f"{when}, {part.name} {name}: {means}" for name, means in options.items())
        elif part.role == "approach":
            yield f"{when}, {part.name}: {part.asks}, of that character's own."
        else:
            ours = {c.name for c in world.party}
            others = {k: options[k] for k in sorted(options) if k not in ours}
            anyone = {"a character's name": ""} if ours & options.keys() else {}
            yield f"{when}, {key_line(part, others | anyone if part.role == 'target' else options)}"
    rules = (rule for question in asked[:1] for rule in question.rules)
    yield from (f"{when}: {r}" for r in rules if not any(c.name in r for c in world.party))


def key_line(part: Field, options: Mapping[str, str]) -> str:
    spelled = (f"{name} ({means})" if means else name for name, means in options.items())
    return f"{part.name}: {part.asks}. {' | '.join(spelled)}".strip()


def completed(question: Question[Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """A key that is left out, or leaves no choice, takes its plainest option.

    One that is not asked now is dropped."""
    answer = {}
    for part in question.fields:
        plainest = (*part.catch_alls, NONE, *part.options)
        answer[part.name] = next((each for each in plainest if each in part.options), "")
        value = given.get(part.name, "")
        # What is snatched up for the moment, such as a stool, is on no list of gear.
        is_loose = part.name == "weapon" and value not in part.options
        if value != "" and len(part.options) != 1 and not is_loose:
            answer[part.name] = value
    return answer
