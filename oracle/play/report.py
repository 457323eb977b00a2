"""What came of each step of a line."""

from oracle.engine.action import Action
from oracle.engine.record import record
from oracle.interpret.scene import Part

_AS_NAMED = frozenset(
    "look search go take drop give pay buy sell use rest travel fight flee accuse recruit write "  # noqa: SIM905
    "aside ask say refrain".split()
)
_ALSO = {
    "talk": "say", "show": "say", "ambush": "fight", "attack": "fight", "round": "fight",
    "consume": "use", "break": "use", "sleep": "rest", "camp": "rest", "yesno": "ask",
    "open": "ask",
    "not": "refrain", "muse": "refrain", "receive": "take", "gain": "take", "put": "drop",
}  # fmt: skip
_DEEDS = ("press", "act", "try")


def kind_of(step: Action | Part) -> str:
    """Its `kind` in `--json`. A slash command counts as what plain words for it would be."""
    if isinstance(step, Part) and step.actions:
        step = step.actions[0]
    if isinstance(step, Action) and step.verb == "open":
        return "attempt"
    if isinstance(step, Action) and step.verb == "travel" and step.quote:
        return "go"
    name: str = step.kind if isinstance(step, Part) else step.verb
    if isinstance(step, Action) and name == "command":
        name = step.target.lower()
        is_named = name in _AS_NAMED or name in ("talk", "ambush", *_DEEDS)
        name = name if is_named else "command"
    return name if name in (*_AS_NAMED, "command") else _ALSO.get(name, "attempt")


@record
class Report:
    kind: str
    who: str | None
    done: bool
    """It was played, whatever the dice said."""
    text: str = ""
    why: str | None = None
    """Why it was not done."""
