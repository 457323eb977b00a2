"""Who fights whom: the odds in each fray, and how frays open, merge and close."""

from oracle.rulesets.fray.events import FoesMoved, Moved
from oracle.rulesets.fray.rulebook import Rulebook
from oracle.rulesets.fray.state import (
    CLEAR,
    Fighter,
    FrayTurn,
    Rank,
    Stance,
    State,
    fight_of,
    loyal,
    members,
    total,
    turned,
)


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
    """The kinds in a fray, weakest first. A charmed character is a kind of their own."""
    fight = fight_of(world)
    ranks = [fight.ranks[kind] for kind in fight.frays.get(fray, ())]
    for c in turned(world, fray):
        ranks.append(Rank(c.force, c.dmg, len(fight.ranks), c.name))
    return sorted(ranks)


def sits_out(book: Rulebook, stance: Stance, character: Fighter) -> bool:
    for name in character.conditions:
        if book.conditions[name].sits_out:
            return True
    return stance.sits_out


def compare(book: Rulebook, world: State, fray: int, crew: list[Fighter]) -> tuple[int, int, int]:
    """The party's FORCE in a fray, the foes', and the odds: 1, 0 or -1."""
    fight = fight_of(world)
    ours = sum([c.force for c in crew if not sits_out(book, fight.stances[c.name], c)])
    foes = sum(map(sum, fight.frays.get(fray, {}).values()))
    theirs = total(foes + sum([c.force for c in turned(world, fray)]))
    if abs(ours - theirs) <= book.fray.equal_within:
        return ours, theirs, 0
    return ours, theirs, 1 if ours > theirs else -1


def own_odds(book: Rulebook, stance: Stance, character: Fighter, odds: int) -> int:
    """The fray's odds with one character's levels up and down, clamped to the three columns."""
    odds += stance.levels + stance.position
    for name in character.conditions:
        odds += book.conditions[name].levels
    return (odds > 0) - (odds < 0)


def settle(turn: FrayTurn) -> None:
    """Clear the characters of frays with no foes, and find opponents for foes with none."""
    world, frays = turn.world, fight_of(turn.world).frays
    manned, charmed = crews(world), turned(world)
    if frays.keys() == manned.keys() and not charmed:
        return
    for fray, crew in manned.items():
        if not opponents(world, fray):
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
