"""The advances that a win has offered. Each stays earned until it is taken."""

from collections.abc import Iterator, Sequence
from typing import Any

from oracle.engine.events import Offered
from oracle.store.history import Played


def has_earned(turns: Sequence[Played], who: str) -> bool:
    for played in reversed(turns):
        offers = (event for event in played.events if isinstance(event, Offered))
        if any(f"/advance {who}" in offer.command.split("\n") for offer in offers):
            return True
        if who in advanced(played.events):
            break
    return False


def advanced(events: Sequence[Any]) -> Iterator[str]:
    return (event.who for event in events if event.type == "sheet_changed")
