"""What the rules let a party do, as a client can list it for someone who has not read them."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from oracle.engine.record import record
from oracle.engine.world import AnyWorld


@record
class Move:
    """It is a `command`, or else the `words` of a deed, which the GM will rule on."""

    label: str
    about: str = ""
    who: str = ""
    """Empty if it is the whole party's."""
    command: str = ""
    words: str = ""
    effect: str = ""
    """What the words must be ruled to do, for the move to be open to this character."""
    parley: bool = False
    odds: str = ""
    """For a command. Those of a deed come from its ruling."""
    barred: str = ""
    """Why it cannot be made now."""
    at_hand: bool = False
    """It is common enough to have a button of its own."""
    kind: str = ""
    """Moves at hand that share a kind, such as "Parley", share a button."""


def flight(about: str, chances: Mapping[str, Any], shown: Callable[[Any], str]) -> Move:
    """`chances` are each runner's of getting away unhurt."""
    low, high = shown(min(chances.values(), default=1)), shown(max(chances.values(), default=1))
    each = ", ".join(f"{name} {shown(chance)}" for name, chance in chances.items())
    about = f"{about}, and whoever fails takes a blow first. {each}".strip()
    odds = high if low == high else f"{low.rstrip('%')}–{high}"
    return Move("Flee", about, command="/flee", odds=f"{odds} unhurt", at_hand=True)


def parleys(world: AnyWorld, who: str) -> Iterator[Move]:
    """The terms that can be put to the foes, under any rules."""
    terms = {
        "Offer a truce": "Let us call a truce.",
        "Demand their surrender": "Drop your weapons, and you can live.",
        "Tell them to leave": "Go away, and you can live.",
        "Surrender": "We surrender.",
    }
    at_hand = who == world.lead().name
    for label, words in terms.items():
        yield Move(label, who=who, words=f'"{words}"', parley=True, at_hand=at_hand, kind="Parley")
