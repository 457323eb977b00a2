"""The player's own words for what a roll will gain or cost."""

from collections.abc import Iterator
from typing import Any

from oracle.actions.context import Risk
from oracle.engine.events import Tried
from oracle.engine.ruling import Ruling
from oracle.engine.turn import AnyTurn, Player
from oracle.play.prompts import Part

NAME = "reword"
_LONGEST = 600


def parts_for(risk: Risk, ruling: Ruling) -> Iterator[Part]:
    """Only the GM's own stakes can be reworded: not a standard action's, nor an author's."""
    options = {"gain": "what is true if it works"} if risk.improvised else {}
    if ruling.cost or (risk.improvised and risk.failure):
        options["cost"] = "what is true if it fails"
    if options:
        yield Part(NAME, "edit the stakes", "e", {"neither": "leave them", **options}, "neither")


def reworded(player: Player, which: str) -> dict[str, Any]:
    """The fields of a ruling that the player's words replace."""
    if which == "neither":
        return {}
    asks = f"What is true if it {'works' if which == 'gain' else 'fails'}?"
    if not (text := " ".join(player.write(asks).split())[:_LONGEST]):
        return {}
    return {"gain": text} if which == "gain" else {"cost": "thread", "stakes": text}


def what_stood(turn: AnyTurn, risk: Risk, worked: bool) -> str:
    """The player's words for the result of a model's roll, or "" if the model's own stood."""
    ruling = next((e.ruling for e in reversed(turn.events) if isinstance(e, Tried)), {})
    if worked:
        return "" if ruling.get("gain", "") == risk.success.means else str(ruling.get("gain", ""))
    return str(ruling["stakes"]) if ruling.get("cost") else ""
