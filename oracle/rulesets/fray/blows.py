"""Damage, in both directions."""

from collections.abc import Iterable

from oracle.engine.events import ConditionLost
from oracle.engine.world import fight_of
from oracle.rulesets import mercy, stunts
from oracle.rulesets.fray.events import Cause, FoesHit, Hurt, WentDown
from oracle.rulesets.fray.rulebook import Rulebook
from oracle.rulesets.fray.state import CHARMED, Fight, Fighter, FrayTurn, Rank, exact, total, turned


def hit_pack(
    turn: FrayTurn, fight: Fight, by: str, fray: int, kind: str, damage: float, words: str = ""
) -> float:
    """Damage a kind in a fray, the most hurt first. Returns what spills past the last of them."""
    fell, before, after = 0, None, None
    for force in fight.frays[fray][kind]:
        if damage < force:
            if damage:
                before, after, damage = force, exact(force - damage), 0
            break
        damage, fell = exact(damage - force), fell + 1
    if not turn.is_told:
        fight.fell(fray, kind, fell, after)
        return damage
    turn.emit(FoesHit(by, fray, kind, fell, before, after, turn.world.arena.sparing))
    if fell:
        mercy.lose_leader(turn, kind, fight.stands(kind), words)
        # It was the marked one that fell.
        stunts.end_marks(turn, lambda mark: mark.on == kind and not mark.every)
    elif after is not None:
        mercy.hurt_leader(turn, kind, words)
    return damage


def hit_anywhere(turn: FrayTurn, by: str, kinds: Iterable[str], damage: float) -> float:
    """As `hit_pack`, for each kind in turn and across all frays."""
    fight = fight_of(turn.world)
    for kind in kinds:
        while damage and fight.stands(kind):
            fray = fight.most_hurt(kind, by)
            alone = sum(kind in foes for foes in fight.frays.values()) == 1
            share = damage if alone else min(damage, fight.frays[fray][kind][0])
            damage = exact(damage - share + hit_pack(turn, fight, by, fray, kind, share))
    return damage


def spill_on_charmed(
    book: Rulebook, turn: FrayTurn, by: str, fray: int, damage: float, strongest_first: bool
) -> None:
    """The charmed are hit only after all others, and not if their charmer has just fallen."""
    break_charms(turn)
    charmed = turned(turn.world, fray)
    for character in sorted(charmed, key=lambda c: (c.force, c.dmg), reverse=strongest_first):
        if damage <= 0:
            return
        damage, dealt = exact(damage - character.force), total(damage)
        harm(book, turn, character, dealt, by, "fray")


def break_charms(turn: FrayTurn) -> None:
    fight = fight_of(turn.world)
    for character in turned(turn.world):
        if not fight.stands(fight.charmers[character.name]):
            turn.emit(ConditionLost(character.name, CHARMED))


def take_blow(book: Rulebook, turn: FrayTurn, character: Fighter, foe: Rank, cause: Cause) -> None:
    """A foe's DMG, less armor. If armor stops it all, a d6 may still let 1 through."""
    damage = foe.dmg - book.armor[character.armor].stops
    if damage > 0 or not foe.dmg:
        harm(book, turn, character, foe.dmg and damage, foe.kind, cause)
    else:
        face = turn.dice.roll(6, f"{character.name}'s armor")
        harm(book, turn, character, int(face >= book.fray.pierces_on), foe.kind, cause, (face,))


def harm(
    book: Rulebook,
    turn: FrayTurn,
    character: Fighter,
    damage: int,
    source: str,
    cause: Cause,
    faces: tuple[int, ...] = (),
) -> None:
    name, force = character.name, character.force
    after = force - damage if damage < force else 0
    if turn.is_told:
        turn.emit(Hurt(name, source, cause, force, after, faces, max(damage - force, 0)))
    else:
        character.force = after
    if not after:
        turn.emit(WentDown(name, book.house.zero_force == "dead"))
