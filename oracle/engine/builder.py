"""How characters are made: from a file, from questions, from a form or from pasted text."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict

from oracle.engine import words
from oracle.engine.forms import FormField
from oracle.engine.pronouns import read_pronoun
from oracle.engine.shapes import Forgiving, Name
from oracle.engine.turn import Player

Flags = Mapping[str, Sequence[str]]


class Sheet(Forgiving, BaseModel):
    """A character as a party file gives one. A rule set adds its own fields."""

    model_config = ConfigDict(extra="forbid", defer_build=True)

    name: Name
    about: str = ""
    pronouns: str = ""
    gear: list[Name] = []

    def basics(self) -> dict[str, Any]:
        """The arguments that every `Character` takes."""
        given = self.model_dump(include={"name", "about", "gear"})
        return given | {"pronouns": read_pronoun(self.pronouns)}


class Builder:
    """As it is, it makes a character who has only a name, some gear and a line about them."""

    own_flags: ClassVar[Mapping[str, str]] = {}
    """The rule set's flags of `oracle new`, without dashes, each with its help."""
    asks_for_gear: ClassVar[str] = "Gear, with commas between?"

    @property
    def flags(self) -> dict[str, str]:
        return {
            "name": "the character's name",
            **self.own_flags,
            "gear": "an item, or several with commas, the main weapon first; repeatable",
            "about": "who they are, for the GM",
        }

    def build(self, player: Player, given: Flags) -> dict[str, Any]:
        """A new sheet. It asks only for what `given` leaves out."""
        one = {flag: values[-1] for flag, values in given.items()}
        name = words.short_name(one.get("name") or player.write("Name?"), "character")
        sheet = {"name": name, **self.own_part(player, name, given)}
        sheet["gear"] = words.commas(given.get("gear") or [player.write(self.asks_for_gear)])
        about = one.get("about") or player.write(f"A line about {name}, for the GM?")
        return sheet | ({"about": about} if about else {})

    def own_part(self, player: Player, name: str, given: Flags) -> dict[str, Any]:
        """The rule set's keys of a new sheet."""
        return {}

    def recruit_flags(self, calling: str) -> Flags:
        """For someone who joins from the story, with this calling."""
        return {}

    def form(self, sheet: Mapping[str, Any]) -> Iterator[FormField]:
        """The rule set's fields of a sheet, for the browser."""
        yield from ()

    def stat_blocks(self, text: str) -> tuple[dict[str, Any], list[str]]:
        """Pasted characters and foes in the shape of a TOML file, and any warnings."""
        return {}, []

    def party_warnings(self, party: Sequence[Any]) -> list[str]:
        """Doubts about the party as a whole, such as an ability that needs an ally."""
        return []

    def house_choices(self, player: Player, party: Sequence[Any]) -> dict[str, str]:
        """House switches that a new game asks about."""
        return {}
