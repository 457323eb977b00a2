"""What a rule set shows of a character, and of the state of play."""

from dataclasses import asdict, fields
from typing import Any

from oracle.engine.names import listed
from oracle.engine.record import record
from oracle.engine.world import Character


@record
class Gauge:
    """One row of the status: a name, a bar of `now` out of `most`, and a note."""

    name: str
    now: float
    most: float
    note: str = ""


@record
class Status:
    party: tuple[Gauge, ...]
    """Each is named for its character."""
    foes: tuple[Gauge, ...] = ()
    notes: tuple[str, ...] = ()


@record
class View:
    """The state of play, for each who asks. `oracle.rulesets.views.view` makes one."""

    status: Status
    situation: list[str]
    """The fight and everyone's health for the GM, with no numbers."""
    wounded: tuple[str, ...]
    """The characters and kinds of foe that carry harm."""
    bodiless: tuple[str, ...]
    """The foes, such as a nightmare, whose fight has no furniture and is fought with words."""
    json: dict[str, Any]
    """`party`, `foes` and `fight`, for `--json`."""
    imperilled: tuple[str, ...] = ()
    """The characters whom the next round could fell, with no choice of the player's between."""


@record
class Profile:
    """A character's lasting abilities, without name or gear."""

    line: str
    """For the player."""
    portrait: str
    """For the GM, with no numbers."""
    json: dict[str, Any]
    can_advance: bool = True


def plain_profile(character: Character) -> Profile:
    """Made from the fields that the rule set has added to `Character`."""
    values, shared = asdict(character), {part.name for part in fields(Character)}
    line = "; ".join(
        f"{key}: {', '.join(map(str, value)) or 'none' if isinstance(value, list) else value}"
        for key, value in values.items()
        if key not in shared
    )
    portrait = f"tags: {listed(character.tags) or 'none'}"
    return Profile(line, portrait, values | {"down": character.down})
