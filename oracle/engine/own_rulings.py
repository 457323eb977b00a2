"""Rulings that no GM is asked for: the player's own with `/act`, and the last with `/again`."""

from collections.abc import Sequence
from typing import Any, get_args

from oracle.engine import words
from oracle.engine.errors import Refusal
from oracle.engine.names import listed, match
from oracle.engine.question import NONE, Question
from oracle.engine.reading import Reading
from oracle.engine.ruleset import AnyRuleset, deed_of
from oracle.engine.ruling import Ruling
from oracle.engine.world import AnyWorld, Character


def _question(ruleset: AnyRuleset, world: AnyWorld, actor: Character) -> Question[Any]:
    """Plain fighting is open even to someone who has acted, so only the check can refuse."""
    return ruleset.ruling(world, deed_of(ruleset, world, actor, ""), Reading(("brawl",)))


def typed(ruleset: AnyRuleset, world: AnyWorld, actor: Character, given: Sequence[str]) -> Any:
    """The ruling's required fields come first, in order. Any other is `name=value`, or a flag."""
    question = _question(ruleset, world, actor)
    own = {k: it for k, it in question.model.model_fields.items() if k not in Ruling.model_fields}
    needed = [name for name, part in own.items() if part.is_required()]
    usage = f"Under the {ruleset.name} rules, give the {listed(needed)}: {ruleset.act_usage}"
    if len(given) < len(needed):
        raise Refusal(usage)
    values: dict[str, Any] = {}
    for name, word in zip(needed, given, strict=False):
        choices = get_args(own.pop(name).annotation)
        try:
            values[name] = match(word, choices, name) if choices else word
        except Refusal as refusal:
            raise Refusal(f"{refusal} {usage}") from None
    # What is true unless told otherwise has a flag such as `unequipped`.
    flags = {f"un{k}" if it.default else k: k for k, it in own.items() if it.annotation is bool}
    keys = [name for name in own if name not in flags.values()]
    for key, value in words.options(given[len(needed) :], keys, flags).items():
        if key in flags:
            values[flags[key]] = key == flags[key]
        elif value != NONE:
            values[key] = value
    return question.accept(values)


def repeated(ruleset: AnyRuleset, world: AnyWorld, actor: Character) -> Any:
    """The character's last ruling, checked against the present state."""
    question, (said, last) = _question(ruleset, world, actor), world.last_tries[actor.name]
    ruling = question.model.model_validate(last)
    return question.check(ruling.repeated() if said else ruling)
