"""Lean style: a weak model's picks, weighed against the house GM's reading.

Such a model knows that soot is a Chimney Sweep's business, which no word list does. But it tells
a feint from an attack far less well than the lists do, so it decides only where they are in doubt.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from oracle.engine.errors import Refusal
from oracle.engine.names import bare, find
from oracle.engine.question import NONE, Field, P, Proposal, Question, Role
from oracle.engine.reading import Deed
from oracle.gm.house.reader import crafts
from oracle.gm.house.reader.sentence import parse
from oracle.gm.protocol import Answer

_NO_ROLL = {"automatic", "impossible"}
_OTHERS = 3


def asked(question: Question[P]) -> list[Field]:
    """The effect comes last: a model picks a tag better before it has committed itself to one."""
    fields = (part for part in question.fields if part.lean)
    return sorted(fields, key=lambda part: NONE not in part.options)


def blend(
    question: Question[P], house: Answer[P], picks: Mapping[str, Any], *, fighting: bool
) -> Answer[P]:
    """Raises Refusal if a pick is not on the menu."""
    if not question.topic.endswith("/ruling"):
        return Answer(_laid_over(question, house, picks), "model")
    text = question.about["text"]
    picks = {part.name: _on_the_menu(part, picks[part.name], text) for part in asked(question)}
    ruling = house.proposal
    with suppress(Refusal):
        ruling = _laid_over(question, house, _standing(question, house, picks, fighting))
    differ = {name for name, pick in picks.items() if pick != getattr(house.proposal, name)}
    if house.sure:
        # Only another tag is worth troubling the player with.
        theirs, ours = _by_role(question, picks), _by_role(question, dict(house.proposal))
        if not ((tag := theirs.get("approach")) and ours["approach"] not in (None, tag)):
            return Answer(ruling, "model")
        effect = _by_role(question, dict(ruling)).get("effect")
        picks = _by_name(question, {"effect": effect, "approach": tag})
    # The player is asked which is nearest, and what the model wanted is among the choices.
    others = [house.proposal, *house.others]
    with suppress(Refusal):
        others.insert(0, _laid_over(question, house, {k: v for k, v in picks.items() if v}))
    choices = {part.name for part in question.fields if part.options}
    distinct = {str(ruling.model_dump(include=choices)): ruling}
    for other in others:
        distinct.setdefault(str(other.model_dump(include=choices)), other)
    agreed = differ <= _by_name(question, {"target": None}).keys() and ruling == house.proposal
    return Answer(ruling, "model", agreed, tuple(distinct.values())[1 : 1 + _OTHERS])


def _on_the_menu(part: Field, pick: object, text: str) -> str | None:
    typed = str(pick or NONE)
    if option := find(typed, part.options, prefix=False):
        return None if option == NONE else option
    # Anything may be the object of a deed, such as a ferryman who is in no list.
    if part.role == "target" and bare(typed).casefold() in text.casefold():
        return None
    raise Refusal(f"{part.name}: choose one of {', '.join(part.options)}.")


def _standing(
    question: Question[P], house: Answer[P], picks: Mapping[str, str | None], fighting: bool
) -> dict[str, str | None]:
    """The effect, and those of the model's other picks that stand."""
    ours, theirs = _by_role(question, dict(house.proposal)), _by_role(question, picks)
    standing: dict[Role, Any] = {"effect": ours.get("effect")}
    if house.sure or _is_impossible(house.proposal):
        return _by_name(question, standing)
    text = question.about["text"].casefold()

    def named(value: str | None) -> bool:
        return bool(value and value.casefold() in text)

    plain = _is_a_known_craft(text)
    if fighting and "effect" in theirs and theirs["effect"] != ours["effect"]:
        effect = question.roles["effect"]
        at_a_loss = ours["effect"] in effect.catch_alls and not plain
        # Of only two effects, the house GM offers both just when the words can go either way.
        offered = [getattr(other, effect.name) for other in house.others]
        if at_a_loss or (len(effect.options) == 2 and theirs["effect"] in offered):
            return {name: pick for name, pick in picks.items() if pick}

    if (tag := theirs.get("approach")) and ours.get("difficulty") not in _NO_ROLL:
        # A weak model finds a tag for anything, even for swimming or for ducking behind a cart.
        own = ours["approach"]
        in_doubt = not named(own) if own else not (plain or fighting)
        standing["approach"] = tag if in_doubt else own
    if named(theirs.get("target")) and not named(ours["target"]):
        standing["target"] = theirs["target"]
    return _by_name(question, standing)


def _by_role(question: Question[P], values: Mapping[str, Any]) -> dict[Role, Any]:
    return {role: values[part.name] for role, part in question.roles.items() if part.name in values}


def _by_name(question: Question[P], values: Mapping[Role, Any]) -> dict[str, Any]:
    """A rule set need not have a field for every role."""
    return {part.name: values[role] for role, part in question.roles.items() if role in values}


def _is_a_known_craft(text: str) -> bool:
    """The verb is in the word lists, as "swim" is. So if they find no tag for it, none fits."""
    words = parse(Deed(text, "")).words
    signs = crafts.of_words(words).items()
    return any(words[at].is_verb and max(sign.values()) > 1 for at, sign in signs)


def _laid_over(question: Question[P], house: Answer[P], picks: Mapping[str, Any]) -> P:
    """`picks`, with the rest from the house proposal that is nearest to them."""
    names = {role: part.name for role, part in question.roles.items()}
    effect, target = names.get("effect", ""), names.get("target", "")
    base = max(
        (house.proposal, *house.others),
        key=lambda proposal: sum(
            # The effect settles the difficulty and the target, so it outweighs the rest.
            (proposal.model_dump()[name] == pick) * (3 if name == effect else 1)
            for name, pick in picks.items()
        ),
    )
    # The house GM's reason was for its own effect.
    stale = {"reason": ""} if picks.get(effect) != base.model_dump().get(effect) else {}
    # Whatever is impossible is legal, so an amendment that gets there has mended nothing. The
    # target is given up instead: a weak model aims a feint at the foe it fools.
    for changes in (picks, {name: pick for name, pick in picks.items() if name != target}):
        with suppress(Refusal):
            amended = question.amend(base, {**changes, **stale})
            if _is_impossible(base) or not _is_impossible(amended):
                return amended
    return question.accept({**base.model_dump(), **picks, **stale})


def _is_impossible(proposal: Proposal) -> bool:
    return "impossible" in proposal.model_dump().values()
