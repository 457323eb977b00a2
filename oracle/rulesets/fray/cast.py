"""What a narrator calls those who took part in a turn."""

from collections import Counter
from collections.abc import Sequence

from oracle.engine.events import Event
from oracle.engine.names import bare, counted, listed, roughly, the
from oracle.rulesets.fray.events import Acted, FoesHit, FoesLeft, FoesRemained, Reclaimed
from oracle.rulesets.fray.rulebook import Rulebook
from oracle.rulesets.fray.state import State


class Names:
    def __init__(self, book: Rulebook, world: State, events: Sequence[Event]) -> None:
        self._book, self._world = book, world
        self._gear = {character.name: list(character.gear) for character in world.party}
        standing = world.fight.standing() if world.fight else {}
        self._standing = Counter({kind: len(pack) for kind, pack in standing.items()})
        self.crowd = self._standing.copy()
        """How many of each kind stood at any time in the turn."""
        for event in events:
            if isinstance(event, FoesRemained):
                self.crowd.update(dict(event.foes))
            elif isinstance(event, FoesHit):
                self.crowd[event.kind] += event.fell
            elif isinstance(event, FoesLeft):
                self.crowd[event.kind] += event.count
            elif isinstance(event, Acted) and event.effect in ("damage", "spread"):
                self._gear[event.who] = []  # It may have been a spell, and no weapon's work.
            elif isinstance(event, Reclaimed) and event.item in self._gear.get(event.who, ()):
                self._gear[event.who].remove(event.item)  # It was not in hand for the fighting.

    def one(self, kind: str) -> str:
        """ "the troll" if it is the only one, else "a troll". A charmed friend keeps their name."""
        if kind in self._gear:
            return kind
        return the(kind) if self.crowd[kind] == 1 else counted(kind, 1)

    def every(self, kind: str) -> str:
        return the(kind, max(self.crowd[kind], 1))

    def some(self, counts: Counter[str]) -> str:
        """ "the troll and several goblins"."""
        return listed(self.one(k) if n == 1 else roughly(k, n) for k, n in counts.items())

    def slots(self, who: str = "", attacker: str = "") -> dict[str, str]:
        """What the house GM's phrases may mention."""
        enemy = list((self._standing or +self.crowd).items())
        slots = {"enemy": the(*enemy[0]) if len(enemy) == 1 else "the enemy"}
        if who:
            gear = (bare(item).removesuffix(" (filthy)") for item in self._gear.get(who, ()))
            slots |= {"who": who, "gear": "|".join(gear)}
        if attacker:
            kind = self._world.kinds.get(attacker) or self._book.foes.get(attacker)
            attacks = kind.attacks if kind else ()
            slots |= {"attacker": self.one(attacker), "attack": "|".join(attacks)}
        return slots
