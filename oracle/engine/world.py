"""The state of a session: a party, perhaps a fight, and the story around them."""

from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from oracle.engine.names import match
from oracle.engine.story.state import Story


@dataclass(slots=True, kw_only=True)
class Character:
    """What every rule set's characters have."""

    name: str
    about: str = ""
    gear: list[str] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)

    @property
    def down(self) -> bool:
        raise NotImplementedError


C = TypeVar("C", bound=Character)
F = TypeVar("F")
K = TypeVar("K")


@dataclass(slots=True)
class World(Generic[C, F, K]):
    """Only `Event.apply` changes it. A rule set brings its own character, fight and kind of foe."""

    party: list[C] = field(default_factory=list)
    fight: F | None = None
    kinds: dict[str, K] = field(default_factory=dict)
    """Kinds of foe that the player gave numbers for, by name."""
    story: Story = field(default_factory=Story)

    def named(self, name: str) -> C:
        for character in self.party:
            if character.name == name:
                return character
        raise KeyError(name)

    def who(self, typed: str) -> C:
        """The character that a player means by `typed`."""
        return self.named(match(typed, [c.name for c in self.party], "character"))

    @property
    def up(self) -> list[C]:
        return [character for character in self.party if not character.down]


AnyWorld = World[Any, Any, Any]
