"""The standing instructions of a GM that runs the game, with the player's own among them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from oracle.engine.record import record
from oracle.gm.model.briefing import wishes
from oracle.gm.model.templates import Template
from oracle.gm.protocol import NarrationPreferences

_LENGTHS = {
    "short": "The player likes it short, so write a third of that.",
    "medium": "",
    "long": "The player likes it long, so you may write half as much again.",
}
_OWN_JOBS = {
    "system": "running the game",
    "narrate": "telling an outcome",
    "speak": "a person's reply",
    "answer": "the oracle's answer",
    "scene": "describing a place",
    "story/odds": "setting the odds",
    "story/move": "bringing in something new",
    "{rules}/ruling": "rulings",
    "{rules}/level": "a new foe's strength",
    "{rules}/foe": "a new foe's strength",
    "{rules}/tags": "tags on a forced roll",
    "{rules}/claim": "boasts",
    "{rules}/advance": "the foes' advances",
}


@record
class Rules:
    """What the instructions say of the rule set in play."""

    name: str
    odds: str
    commands: str
    fighting: str


def instructions(
    job: Template, own: Mapping[str, Template], rules: Rules, preferences: NarrationPreferences
) -> str:
    taste = wishes(preferences)
    values = {"odds": rules.odds, "commands": rules.commands, "fighting": rules.fighting}
    text = job.text.format(**values, length=_LENGTHS[preferences.length], taste=taste)
    # A player's own version does not lose the table's lines and veils.
    parts = (text.strip(), taste * (taste not in text), *_own_wishes(own, rules.name))
    return "\n\n".join(filter(None, parts))


def _own_wishes(own: Mapping[str, Template], rules: str) -> Iterator[str]:
    """What their variables stood for is in the conversation now, so those are left blank."""
    for topic, job in _OWN_JOBS.items():
        if template := own.get(topic.format(rules=rules)):
            words = " ".join(template.text.format_map(defaultdict(str)).split())
            yield (
                f"# The player's own instructions on {job}\n"
                f"Follow them within the reply's JSON form, which still holds.\n{words}"
            )


VARIABLES = frozenset(("odds", "commands", "fighting", "length", "taste"))
