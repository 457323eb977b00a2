"""The party's money and other counts. Where none is tracked, paying is taken on trust."""

from oracle.engine import notation
from oracle.engine.errors import Refusal
from oracle.engine.names import find, plural, singular
from oracle.engine.story_events import Counted, Rolled
from oracle.engine.story_state import Story
from oracle.engine.turn import AnyTurn
from oracle.engine.words import short_name
from oracle.story.money import Amount, price

MOST = 10**12
_ANY_COIN = ("", "coin", "piece", "money", "cash", "buck")
_MONEY = frozenset(
    "silver gold copper credit cred dollar pound euro yen crown mark scrip gp sp cp shilling "  # noqa: SIM905
    "penny pence ducat florin chit bit".split()
)


def is_money(unit: str) -> bool:
    words = [singular(word) for word in unit.lower().split()]
    return all(word in _MONEY or word in _ANY_COIN for word in words)


def coin(story: Story) -> str:
    """The money that the party counts, if any."""
    wares = story.quest.adventure.thing.values() if story.quest else ()
    priced = (price(thing.price) for thing in wares)
    units = {unit.lower() for _, unit in filter(None, priced)}
    return next((name for name in story.counters if is_money(name) or name.lower() in units), "")


def counter_for(story: Story, unit: str) -> str | None:
    """The counter that "silver pieces" or "coins" means."""
    if found := find(unit, story.counters, prefix=False):
        return found
    if not is_money(unit):
        return None
    metal = [word for word in unit.lower().split() if singular(word) not in _ANY_COIN]
    return find(metal[0], story.counters) if metal else coin(story) or None


def rolled(turn: AnyTurn, amount: Amount) -> int:
    result = notation.parse(amount.number).roll(turn.dice, amount.unit)
    if result.faces:
        turn.emit(Rolled(result.detail, result.faces, str(result.total)))
    return result.total


def can_pay(story: Story, asked: str) -> bool:
    count, unit = price(asked) or (0, "")
    name = counter_for(story, unit)
    return not name or story.counters[name] >= count


def gain(turn: AnyTurn, count: int, unit: str, as_named: bool = False) -> None:
    story = turn.world.story
    fresh = unit if as_named or is_money(unit) else plural(singular(unit))
    name = counter_for(story, unit) or short_name(fresh or "coins", "counter")
    if (total := story.counters.get(name, 0) + count) > MOST:
        raise Refusal(f"A counter holds at most {MOST:,}.")
    turn.emit(Counted(name, count, total))


def spend(turn: AnyTurn, count: int, unit: str) -> None:
    story = turn.world.story
    if not (name := counter_for(story, unit)):
        if coin(story) and is_money(unit):
            raise Refusal(
                f"The party has no {unit}, only {story.counters[coin(story)]} {coin(story)}."
            )
        unit = unit or "coins"
        turn.notices.append(f"Nobody is counting the {unit}. /track {unit} =N starts to.")
    elif (had := story.counters[name]) < count:
        raise Refusal(f"The party has {had} {name}, not {count}. /track {name} =N sets it.")
    else:
        turn.emit(Counted(name, -count, had - count))
