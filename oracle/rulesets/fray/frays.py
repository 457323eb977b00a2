"""Who fights whom: the odds in each fray, and how frays open, merge and close."""

from oracle.engine.world import fight_of
from oracle.rulesets.fray.events import FoesMoved, Moved
from oracle.rulesets.fray.rulebook import Rulebook
from oracle.rulesets.fray.state import (
    CHARMED,
    CLEAR,
    Fight,
    Fighter,
    FrayTurn,
    Rank,
    Stance,
    State,
    loyal,
    members,
    total,
    turned,
)


class Front:
    """A fray as a round begins. Blows are simultaneous, so its fallen still strike."""

    __slots__ = ("foes", "fray", "odds", "ours", "packs", "theirs")

    def __init__(self, world: State, fight: Fight, fray: int) -> None:
        self.fray, self.packs = fray, fight.frays.get(fray, {})
        self.ours = self.odds = 0
        self.foes: list[Rank] = []
        """From the weakest kind. A charmed character is a kind of their own."""
        force = 0.0
        for kind, pack in self.packs.items():
            self.foes.append(fight.ranks[kind])
            force += sum(pack)
        for c in turned(world, fray) if fight.charmers else ():
            self.foes.append(Rank(c.force, c.dmg, len(fight.ranks), c.name))
            force += c.force
        self.foes.sort()
        self.theirs = total(force)

    def odds_with(self, levels: int) -> int:
        """1, 0 or -1, for a character who is so many levels up."""
        return max(min(self.odds + levels, 1), -1)


Place = tuple[Fighter, Front, int | None]
"""A character in a fray, with their levels up or down, or None if they sit out."""


def crews(world: State) -> dict[int, list[Fighter]]:
    """The party's side of each fray, the oldest fray first."""
    stances = fight_of(world).stances
    found: dict[int, list[Fighter]] = {}
    for character in loyal(world):
        if fray := stances[character.name].fray:
            found.setdefault(fray, []).append(character)
    return dict(sorted(found.items())) if len(found) > 1 else found


def largest(world: State) -> int:
    """The fray with the most characters, the oldest on a tie. CLEAR if there is none."""
    manned = crews(world)
    return max(manned, key=lambda fray: len(manned[fray]), default=CLEAR)


def opponents(world: State, fray: int) -> list[Rank]:
    """The kinds in a fray, weakest first."""
    return Front(world, fight_of(world), fray).foes


def line_up(book: Rulebook, world: State, fight: Fight) -> tuple[dict[int, Front], list[Place]]:
    """Step 1 of a round: each fray with its odds, and who is in one, in party order."""
    fronts: dict[int, Front] = {}
    places: list[Place] = []
    for character in world.party:
        stance = fight.stances[character.name]
        if not stance.fray or character.force <= 0 or CHARMED in character.conditions:
            continue
        if not (front := fronts.get(stance.fray)):
            front = fronts[stance.fray] = Front(world, fight, stance.fray)
        levels, sits_out = stance.levels + stance.position, stance.sits_out
        for name in character.conditions:
            levels += book.conditions[name].levels
            sits_out |= book.conditions[name].sits_out
        if not sits_out:
            front.ours += character.force
        places.append((character, front, None if sits_out else levels))
    for front in fronts.values():
        if abs(lead := front.ours - front.theirs) > book.fray.equal_within:
            front.odds = 1 if lead > 0 else -1
    return fronts, places


def sits_out(book: Rulebook, stance: Stance, character: Fighter) -> bool:
    return stance.sits_out or any(book.conditions[name].sits_out for name in character.conditions)


def settle(turn: FrayTurn) -> None:
    """Clear the characters of frays with no foes, and find opponents for foes with none."""
    world, frays = turn.world, fight_of(turn.world).frays
    manned, charmed = crews(world), turned(world)
    if frays.keys() == manned.keys() and not charmed:
        return
    for fray, crew in manned.items():
        if fray not in frays and not turned(world, fray):
            for character in crew:
                turn.emit(Moved(character.name, CLEAR))
    _send_idle_foes(turn, largest(world))


def close_in(turn: FrayTurn, on: list[Fighter] | None = None) -> None:
    """Foes with nobody to fight open a fray with `on`, or with everyone who is clear."""
    fight = fight_of(turn.world)
    if CLEAR in fight.frays and (caught := on or members(turn.world, CLEAR)):
        fray = fight.opened + 1
        for character in caught:
            turn.emit(Moved(character.name, fray))
        _send_idle_foes(turn, fray)


def _send_idle_foes(turn: FrayTurn, to: int) -> None:
    world, fight = turn.world, fight_of(turn.world)
    busy = {to, *crews(world)}
    for fray in [fray for fray in fight.frays if fray not in busy]:
        for kind, pack in list(fight.frays[fray].items()):
            turn.emit(FoesMoved(kind, len(pack), fray, to))
    for character in turned(world):
        if fight.stances[character.name].fray not in busy:
            turn.emit(Moved(character.name, to))


def split_off(turn: FrayTurn, character: Fighter, taken: list[FoesMoved]) -> None:
    """Give a character a fray of their own. Each of `taken` goes to `next_fray`."""
    turn.emit(Moved(character.name, taken[0].to))
    for move in taken:
        turn.emit(move)
    settle(turn)


def next_fray(world: State) -> int:
    return fight_of(world).opened + 1
