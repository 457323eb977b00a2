"""The sums of money that stand anywhere in some words."""

import re
from dataclasses import replace

from oracle.engine.amounts import Sum, amount
from oracle.engine.patterns import lazy_regex
from oracle.engine.story_state import Story
from oracle.world import purse

_MOST_WORDS = 60
_ALL_WE_HAVE = lazy_regex(r"\b(?:everything|all|what|every \w+) (?:I|we)(?: have|['’]ve got)\W*$")
_ALL_OF = lazy_regex(r"\b(?:all|the rest|the last|what['’]s left)(?: of)? (?:my|our) (\w+)", re.I)


def money_in(story: Story, text: str) -> Sum | None:
    """The first sum of money that the words name."""
    if everything := all_of_it(story, text):
        return everything
    words = text.replace(", ", " ").replace(". ", " ").split()[:_MOST_WORDS]
    owed = [each.sum.unit.lower() for each in story.promises.values() if each.sum]
    for at in range(len(words)):
        if not (found := amount(" ".join(words[at:]))):
            continue
        unit = found.unit.split()
        # "A silver ring" is no sum.
        if words[at] in ("a", "an") and found.count == 1 and _goes_on(unit):
            continue
        for length in (2, 1):
            name = " ".join(unit[:length]).strip('.,;!?"”')
            is_ours = name.lower() in (purse.coin_of_the_land(story).lower(), *owed)
            if unit[length - 1 :] and name and (purse.is_money(name) or is_ours):
                return replace(found, unit=name)
        is_a_bid = words[at - 1 : at] in (["you"], ["offer"]) and unit[:1] == ["for"]
        is_bare = not unit or unit[0] in ("to", "for", "each", "toward")
        if (words[at][0].isdigit() and is_bare) or (is_a_bid and found.count > 1):
            return replace(found, unit="")
    return None


def all_of_it(story: Story, text: str) -> Sum | None:
    """What "all my silver" comes to."""
    said = _ALL_OF.search(text)
    if _ALL_WE_HAVE.search(text) and (coin := purse.coin(story)) and story.counters[coin]:
        return Sum(story.counters[coin], coin)
    name = purse.counter_for(story, said[1]) if said and purse.is_money(said[1]) else None
    return Sum(story.counters[name], name) if name and story.counters[name] else None


def _goes_on(unit: list[str]) -> bool:
    return len(unit) > 1 and not (
        purse.is_money(unit[1])
        or unit[1] in ("to", "for", "and", "each", "across", "on", "into", "over")
    )
