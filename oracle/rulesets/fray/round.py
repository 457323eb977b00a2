"""A round of the Fray, step by step as the rules number them."""

from typing import NamedTuple

from oracle.engine.events import ConditionLost
from oracle.rulesets.fray import advances, blows, ending, frays, marks, specials
from oracle.rulesets.fray.events import Cancelled, FrayRolled, OddsSet, RoundEnded, SatOut
from oracle.rulesets.fray.rulebook import Result, Rulebook
from oracle.rulesets.fray.state import Fighter, FrayTurn, Rank, fight_of, loyal

# Who sits out with nobody to cover them takes damage as on a Failure, and incurs nothing.
_UNCOVERED = Result("", takes="strongest")


class Front(NamedTuple):
    """A fray as it stood at step 1. Blows are simultaneous, so the fallen still strike."""

    odds: int
    foes: list[Rank]
    anyone_rolls: bool


class Roll(NamedTuple):
    character: Fighter
    fray: int
    result: Result


def play_round(book: Rulebook, turn: FrayTurn, prefer_advances: bool = False) -> None:
    fight = fight_of(turn.world)
    afflicted = [(c, name) for c in turn.world.party if c.force > 0 for name in c.conditions]

    fronts = compare_force(book, turn)
    rolls = roll_fray_dice(book, turn, fronts)
    inflict_damage(book, turn, rolls)
    take_damage(book, turn, rolls, fronts)
    strikes, advance = cancel(book, turn, rolls, fronts, prefer_advances)
    specials.strike(book, turn, strikes)
    suffer_conditions(book, turn, afflicted)
    frays.settle(turn)
    if advance and turn.gm:
        advances.advance(book, turn, {fray: front.odds for fray, front in fronts.items()})

    frays.close_in(turn)
    turn.emit(RoundEnded(fight.round + 1))
    marks.lapse(turn, round_over=True)
    ending.end_if_over(book, turn)
    ending.check_morale(book, turn)


def compare_force(book: Rulebook, turn: FrayTurn) -> dict[int, Front]:
    """Step 1."""
    world, fronts = turn.world, {}
    for fray, crew in frays.crews(world).items():
        ours, theirs, odds = frays.compare(book, world, fray, crew)
        turn.emit(OddsSet(fight_of(world).round + 1, fray, ours, theirs, odds))
        fronts[fray] = Front(odds, frays.opponents(world, fray), anyone_rolls=ours > 0)
    return fronts


def roll_fray_dice(book: Rulebook, turn: FrayTurn, fronts: dict[int, Front]) -> list[Roll]:
    """Step 2: one d6 for each character in a fray, in party order."""
    world, stances, rolls = turn.world, fight_of(turn.world).stances, []
    columns = (book.fray.disadvantage, book.fray.equal, book.fray.advantage)
    for character in loyal(world):
        stance = stances[character.name]
        if not (fray := stance.fray):
            continue
        if frays.sits_out(book, stance, character):
            turn.emit(SatOut(character.name, fray))
            if not fronts[fray].anyone_rolls:
                rolls.append(Roll(character, fray, _UNCOVERED))
            continue
        odds = frays.own_odds(book, stance, character, fronts[fray].odds)
        face = turn.dice.roll(6, f"{character.name}'s Fray die")
        result = book.results[columns[odds + 1][face - 1]]
        turn.emit(FrayRolled(character.name, fray, odds, face, result.name))
        rolls.append(Roll(character, fray, result))
    return rolls


def inflict_damage(book: Rulebook, turn: FrayTurn, rolls: list[Roll]) -> None:
    """Step 3: from the weakest kind or the strongest, spilling within the fray."""
    fight = fight_of(turn.world)
    for character, fray, result in rolls:
        if not result.inflicts:
            continue
        damage: float = character.dmg
        strongest_first = result.inflicts == "strongest"
        kinds = fight.frays.get(fray, ())
        for kind in sorted(kinds, key=fight.ranks.__getitem__, reverse=strongest_first):
            if damage:
                damage = blows.hit_pack(turn, character.name, fray, kind, damage)
        if fight.charmers:
            blows.spill_on_charmed(book, turn, character.name, fray, damage, strongest_first)


def take_damage(
    book: Rulebook, turn: FrayTurn, rolls: list[Roll], fronts: dict[int, Front]
) -> None:
    """Step 4."""
    for character, fray, result in rolls:
        if result.takes:
            foe = fronts[fray].foes[-1 if result.takes == "strongest" else 0]
            blows.take_blow(book, turn, character, foe, "fray")


def cancel(
    book: Rulebook,
    turn: FrayTurn,
    rolls: list[Roll],
    fronts: dict[int, Front],
    prefer_advances: bool,
) -> tuple[list[specials.Strike], bool]:
    """Step 5: the specials that Great Successes leave, and whether any advance is left."""
    advancing, strikes, heroes = [], [], []
    for character, fray, result in rolls:
        if result.advance:
            advancing.append(character)
        if result.special and specials.has_one(book, turn.world, fronts[fray].foes[-1].kind):
            strikes.append(specials.Strike(character, fronts[fray].foes[-1].kind))
        if result.cancels:
            heroes.append(character.name)
    for hero in heroes:
        if strikes and not (prefer_advances and advancing):
            turn.emit(Cancelled(hero, "special", strikes.pop(0).character.name))
        elif advancing:
            turn.emit(Cancelled(hero, "advance", advancing.pop(0).name))
    return strikes, bool(advancing)


def suffer_conditions(book: Rulebook, turn: FrayTurn, afflicted: list[tuple[Fighter, str]]) -> None:
    """Step 6: conditions from before this round burn, or wear off."""
    for character, name in afflicted:
        condition = book.conditions[name]
        if condition.damage and character.force > 0:
            blows.harm(book, turn, character, condition.damage, name, "condition")
        if condition.ends == "round" and character.force > 0:
            turn.emit(ConditionLost(character.name, name))
