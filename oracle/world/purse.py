"""The party's money and other counts."""

from oracle.engine.amounts import Sum
from oracle.engine.entities import Thing
from oracle.engine.names import singular
from oracle.engine.story_state import Story

COIN = "the-coin"
"""The id of the fact that names the setting's money."""
MOST = 10**12
_ANY_COIN = ("", "coin", "piece", "money", "cash", "buck")
_MONEY = frozenset(
    "silver gold copper credit cred dollar pound euro yen crown mark scrip gp sp cp shilling "  # noqa: SIM905
    "penny pence ducat florin chit bit franc "
    "dinar dirham drachma peso rupee ruble rouble lira guilder doubloon sovereign yuan ryo".split()
)


def _words(unit: str) -> list[str]:
    return [singular(word) for word in unit.lower().split()]


def is_money(unit: str) -> bool:
    return all(word in _MONEY or word in _ANY_COIN for word in _words(unit))


def coin(story: Story) -> str:
    """The money that the party counts, if any."""
    wares = story.quest.adventure.thing.values() if story.quest else ()
    units = {thing.price.lower().partition(" ")[2] for thing in wares}
    units |= {story.facts[COIN].text} if COIN in story.facts else set()
    return next((name for name in story.counters if is_money(name) or name.lower() in units), "")


def coin_of_the_land(story: Story) -> str:
    """What prices are in: the party's money, or else what the setting or its debts speak of."""
    said = story.facts[COIN].text if COIN in story.facts else ""
    owed = (each.sum.unit for each in story.promises.values() if each.sum)
    return coin(story) or said or next((unit for unit in owed if is_money(unit)), "")


def counter_for(story: Story, unit: str) -> str | None:
    """The counter that "silver pieces" or "coins" means."""
    metal = [word for word in _words(unit) if word not in _ANY_COIN]
    for wanted in (_words(unit), metal):
        if found := next((name for name in story.counters if _words(name) == wanted), None):
            return found
    if not metal:
        return coin(story) or None
    named = (name for name in story.counters if metal[0] in _words(name))
    return next(named, None) if is_money(unit) else None


def is_same_money(one: str, other: str) -> bool:
    kinds = [[word for word in _words(unit) if word not in _ANY_COIN] for unit in (one, other)]
    return not all(kinds) or kinds[0] == kinds[1]


def can_pay(story: Story, asked: Sum) -> bool:
    """Money that nobody counts is paid on trust."""
    name = counter_for(story, asked.unit)
    return (
        story.counters[name] >= asked.count if name else not (coin(story) and is_money(asked.unit))
    )


def counts(story: Story) -> str:
    return ", ".join(f"{name} {count}" for name, count in story.counters.items())


def as_coins(money: Sum, at: str) -> Thing:
    """With no id yet. Whoever takes them up has them in the purse."""
    is_a_metal = singular(money.unit) == money.unit
    name = f"{money.unit} piece" if is_a_metal else singular(money.unit)
    return Thing("", name, at, (money.unit,), traits=("portable",), count=money.count)
