"""What a narrator calls those who took part in a turn."""

from collections import Counter
from collections.abc import Sequence

from oracle.engine.events import Event
from oracle.engine.names import bare, counted, listed, roughly, the
from oracle.rulesets.fray.events import Acted, FoesHit, FoesLeft, FoesRemained, Hurt, Reclaimed
from oracle.rulesets.fray.rulebook import Rulebook
from oracle.rulesets.fray.state import State
from oracle.rulesets.stunts import words_of


class Names:
    def __init__(
        self, book: Rulebook, world: State, events: Sequence[Event], later: Sequence[Event]
    ) -> None:
        """`later` is the rest of the turn, which `world` has seen too."""
        self._book, self._world = book, world
        self._gear = {character.name: list(character.gear) for character in world.party}
        for who, (said, ruling) in world.last_tries.items():
            # One who has said how they fight, as with a punch, is not told with another weapon.
            if ruling.get("effect") == "fray" and who in self._gear and "attack" not in said:
                self._gear[who] = [g for g in self._gear[who] if words_of(g) & words_of(said)]
        self._standing = Counter(world.fight.counts() if world.fight else {}) + _gone(later)
        for event in events:
            if isinstance(event, FoesRemained):
                self._standing.update(dict(event.foes))
            elif isinstance(event, Acted) and event.effect in ("damage", "spread"):
                self._gear[event.who] = []  # It may have been a spell, and no weapon's work.
            elif isinstance(event, Reclaimed) and event.item in self._gear.get(event.who, ()):
                self._gear[event.who].remove(event.item)  # It was not in hand for the fighting.
        self.standing = {*self._standing, *self._gear}
        """The kinds that are left after these events, and the party."""
        self.crowd = self._standing + _gone([e for e in events if not isinstance(e, FoesRemained)])
        """How many of each kind stood at any time in them."""

    def one(self, kind: str) -> str:
        """ "the troll" if it is the only one, else "a troll". A charmed friend keeps their name."""
        if kind in self._gear:
            return kind
        return the(kind) if self.crowd[kind] == 1 else counted(kind, 1)

    def every(self, kind: str) -> str:
        return the(kind, max(self.crowd[kind], 1))

    def wounded(self, kind: str) -> str:
        return f"the wounded {kind}" if self.crowd[kind] > 1 else self.one(kind)

    def some(self, counts: Counter[str]) -> str:
        """ "the troll and several goblins"."""
        return listed(self.one(k) if n == 1 else roughly(k, n) for k, n in counts.items())

    def severity(self, blow: Hurt) -> str:
        full = max((c.max_force for c in self._world.party if c.name == blow.who), default=0)
        if blow.after * 3 <= full:
            return "grave"
        return "slight" if (blow.before - blow.after) * 5 <= full else "solid"

    def slots(self, who: str = "", attacker: str = "") -> dict[str, str]:
        """What the house GM's phrases may mention."""
        enemy = self._standing or self.crowd
        slots = {"enemy": listed(the(*each) for each in enemy.items()) or "the foes"}
        if len(enemy) > 2:
            slots["enemy"] = "the foes"
        if who:
            gear = (bare(item).removesuffix(" (filthy)") for item in self._gear.get(who, ()))
            slots |= {"who": who, "gear": "|".join(gear)}
        if attacker:
            kind = self._world.kinds.get(attacker) or self._book.foes.get(attacker)
            attacks = kind.attacks if kind else ()
            slots |= {"foe": self.one(attacker), "attack": "|".join(attacks)}
            slots["foes"] = self.every(attacker)
        return slots


def _gone(events: Sequence[Event]) -> Counter[str]:
    """The foes that these events take out of the world, by kind."""
    gone: Counter[str] = Counter()
    for event in events:
        if isinstance(event, FoesRemained):
            gone.update(dict(event.foes))
        elif isinstance(event, FoesHit):
            gone[event.kind] += event.fell
        elif isinstance(event, FoesLeft):
            gone[event.kind] += event.count
    return +gone
