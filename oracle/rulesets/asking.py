"""The question that a deed puts to a GM, and the fields that shared code knows by their roles."""

from collections.abc import Callable, Iterable, Mapping

from oracle.engine.question import NONE, Field, Question
from oracle.engine.reading import Deed, Reader
from oracle.engine.ruleset import R
from oracle.engine.ruling import REASON


def question(
    rules_name: str,
    model: type[R],
    deed: Deed,
    fields: Iterable[Field],
    check: Callable[[R], R],
    guess: Callable[[Reader], Iterable[R]],
    rules: Iterable[str] = (),
) -> Question[R]:
    return Question(
        f"{rules_name}/ruling",
        model,
        (*fields, REASON),
        check,
        lambda read, picks: guess(read),
        {"actor": deed.actor, "text": deed.text},
        rules=tuple(rules),
    )


def effect(name: str, options: Mapping[str, str], catch_alls: tuple[str, ...] = ()) -> Field:
    asks = "What success does"
    return Field(name, asks, options, True, "e", role="effect", catch_alls=catch_alls)


def tag(name: str, tags: Iterable[str]) -> Field:
    asks, options = "The tag that truly applies, if any", dict.fromkeys([*tags, NONE], "")
    return Field(name, asks, options, True, "t", "tag", role="approach")


def target(name: str, asks: str, names: Iterable[str]) -> Field:
    return Field(name, asks, dict.fromkeys(names, ""), True, "a", role="target")


def difficulty(name: str, options: Mapping[str, str], asks: str = "How hard it is") -> Field:
    return Field(name, asks, options, key=name[0], role="difficulty")
