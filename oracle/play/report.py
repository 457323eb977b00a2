"""What came of each step of a line."""

from oracle.engine.record import record
from oracle.engine.steps import Slash, Step

_KINDS = {
    "talk": "say",
    "say": "say",
    "press": "attempt",
    "ambush": "fight",
    "act": "attempt",
    "try": "attempt",
}
_AS_NAMED = "look search go take drop give buy use rest travel fight flee accuse".split()  # noqa: SIM905


def kind_of(step: Step) -> str:
    """A slash command counts as the kind of step that plain words for it would be."""
    if not isinstance(step, Slash):
        return "attempt" if getattr(step, "pressing", False) else step.kind
    name = step.name.lower()
    return name if name in _AS_NAMED else _KINDS.get(name, step.kind)


@record
class Report:
    kind: str
    who: str | None
    done: bool
    """It was played, whatever the dice said."""
    text: str = ""
    why: str | None = None
    """Why it was not done."""
