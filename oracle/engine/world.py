"""The state of a session: a party, perhaps a fight, and the story around them."""

import pickle
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

from oracle.engine.arena import Arena
from oracle.engine.errors import Refusal
from oracle.engine.names import match
from oracle.engine.story_state import Story


@dataclass(slots=True, kw_only=True)
class Character:
    """What every rule set's characters have."""

    name: str
    about: str = ""
    pronouns: str = ""
    gear: list[str] = field(default_factory=list)
    """The labels of the things that they hold, which `World.restock` keeps in step."""
    conditions: list[str] = field(default_factory=list)

    @property
    def down(self) -> bool:
        raise NotImplementedError

    @property
    def tags(self) -> tuple[str, ...]:
        """Their skills, among which the house GM finds the one that fits a deed."""
        return ()

    @property
    def can_come_round(self) -> bool:
        """Whether someone who is down after a fight is still alive."""
        return False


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
    current: str = ""
    """Who acted last, and so is "I" in the next line."""
    last_tries: dict[str, tuple[str, dict[str, Any]]] = field(default_factory=dict)
    """Each character's last action and its ruling, for `/again`."""
    arena: Arena = field(default_factory=Arena)
    far_off: tuple[C, ...] = ()
    """Characters who are days away from the fight, and out of `party` until it ends."""
    former: dict[str, C] = field(default_factory=dict)
    """Those who have left the party, as they then were."""

    def fork(self) -> Self:
        """A copy that can be played on without touching this one."""
        # Several times quicker than deepcopy, which matters to odds.
        party, fight, far_off = pickle.loads(pickle.dumps((self.party, self.fight, self.far_off)))
        return replace(
            self,
            party=party,
            fight=fight,
            far_off=far_off,
            kinds=dict(self.kinds),
            story=self.story.fork(),
            last_tries=dict(self.last_tries),
        )

    def restock(self, holders: Collection[str]) -> None:
        """Bring up to date the gear of any characters among these ids."""
        for character in (*self.party, *self.far_off):
            if (key := self.story.party.get(character.name)) and key in holders:
                character.gear = self.story.gear_of(key)

    def named(self, name: str) -> C:
        for character in self.party:
            if character.name == name:
                return character
        if any(character.name == name for character in self.far_off):
            raise Refusal(f"{name} is days away, and has no part in this fight.")
        raise KeyError(name)

    def who(self, typed: str) -> C:
        """The character that a player means by `typed`."""
        return self.named(match(typed, [c.name for c in (*self.party, *self.far_off)], "character"))

    @property
    def up(self) -> list[C]:
        return [character for character in self.party if not character.down]

    def lead(self) -> C:
        """The character that a line is about when it names nobody."""
        if not self.up:
            raise Refusal("Nobody in the party is up. /join brings in someone new.")
        return next((c for c in self.up if c.name == self.current), self.up[0])


AnyWorld = World[Any, Any, Any]


def fight_of(world: World[Any, F, Any]) -> F:
    if world.fight is None:
        raise Refusal("There is no fight. /fight FOES starts one.")
    return world.fight
