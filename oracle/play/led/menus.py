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
from oracle.gm.full.instructions import Rules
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
        "Each character has one special action in a round. After the line's stunts, or for plain "
        "fighting, give the command /round, unless the player is only talking, asking or setting "
        "something up and has others left to act."
        if "round" in known
        else "There are no rounds: every attack is a roll, and the foes strike back when one fails."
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


def rulings(context: Context, world: AnyWorld) -> Iterator[str]:
    """A line for each key, with the options of the whole party."""
    asked = questions(context, world)
    merged: dict[str, tuple[Field, dict[str, str]]] = {}
    for part in (part for question in asked for part in question.fields):
        merged.setdefault(part.name, (part, {}))[1].update(part.options)
    when = "In a fight" if world.fight else "Outside a fight"
    yield from (f"{when}, {key_line(part, options)}" for part, options in merged.values())
    yield from (f"{when}: {rule}" for question in asked[:1] for rule in question.rules)


def key_line(part: Field, options: Mapping[str, str]) -> str:
    spelled = (f"{name} ({means})" if means else name for name, means in options.items())
    return f"{part.name}: {part.asks}. {' | '.join(spelled)}".strip()


def completed(question: Question[Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """A key that is left out takes its plainest option. One that is not asked now is dropped."""
    answer = {}
    for part in question.fields:
        plainest = (*part.catch_alls, NONE, *part.options)
        answer[part.name] = next((each for each in plainest if each in part.options), "")
        if (value := given.get(part.name, "")) != "":
            answer[part.name] = value
    return answer
