"""A round of the Fray, step by step as the rules number them.

Odds play `exchange_blows` many thousands of times, so its steps build little that they can spare.
"""

from oracle.engine.events import ConditionLost
from oracle.engine.world import fight_of
from oracle.rulesets.fray import advances, blows, ending, frays, marks, specials
from oracle.rulesets.fray.events import Cancelled, FrayRolled, OddsSet, RoundEnded, SatOut
from oracle.rulesets.fray.frays import Front, Place
from oracle.rulesets.fray.rulebook import Result, Rulebook
from oracle.rulesets.fray.state import Fight, Fighter, FrayTurn

Roll = tuple[Fighter, Front, Result]
# Who sits out with nobody to cover them takes damage as on a Failure, and incurs nothing.
_UNCOVERED = Result("", takes="strongest")


def play_round(book: Rulebook, turn: FrayTurn, prefer_advances: bool = False) -> None:
    fight = fight_of(turn.world)
    fronts, advance = exchange_blows(book, turn, fight, prefer_advances)
    frays.settle(turn)
    if advance and turn.gm:
        advances.advance(book, turn, {fray: front.odds for fray, front in fronts.items()})

    frays.close_in(turn)
    turn.emit(RoundEnded(fight.round + 1))
    marks.lapse(turn, round_over=True)
    ending.end_if_over(book, turn)
    ending.check_morale(book, turn)


def exchange_blows(
    book: Rulebook, turn: FrayTurn, fight: Fight, prefer_advances: bool = False
) -> tuple[dict[int, Front], bool]:
    """Steps 1 to 6. Returns the frays as they were at step 1, and whether the foes advance."""
    afflicted = []
    for character in turn.world.party:
        if character.conditions and character.force > 0:
            afflicted.append((character, tuple(character.conditions)))

    fronts, places = frays.line_up(book, turn.world, fight)
    if turn.is_told:
        for fray, front in sorted(fronts.items()):
            turn.emit(OddsSet(fight.round + 1, fray, front.ours, front.theirs, front.odds))
    rolls = roll_fray_dice(book, turn, places)
    inflict_damage(book, turn, fight, rolls)
    take_damage(book, turn, rolls)
    strikes, advance = cancel(book, turn, rolls, prefer_advances)
    if strikes:
        specials.strike(book, turn, strikes)
    for character, names in afflicted:
        suffer_conditions(book, turn, character, names)
    return fronts, advance


def roll_fray_dice(book: Rulebook, turn: FrayTurn, places: list[Place]) -> list[Roll]:
    """Step 2: one d6 for each character in a fray, in party order."""
    chart, rolls = book.fray, []
    for character, front, levels in places:
        if levels is None:
            turn.emit(SatOut(character.name, front.fray))
            if not front.ours:
                rolls.append((character, front, _UNCOVERED))
            continue
        odds = front.odds + levels
        column = chart.advantage if odds > 0 else chart.disadvantage if odds else chart.equal
        face = turn.dice.roll(6, f"{character.name}'s Fray die")
        result = book.results[column[face - 1]]
        if turn.is_told:
            own = front.odds_with(levels)
            turn.emit(FrayRolled(character.name, front.fray, own, face, result.name))
        rolls.append((character, front, result))
    return rolls


def inflict_damage(book: Rulebook, turn: FrayTurn, fight: Fight, rolls: list[Roll]) -> None:
    """Step 3: from the weakest kind or the strongest, spilling within the fray."""
    for character, front, result in rolls:
        if not result.inflicts:
            continue
        damage: float = character.dmg
        strongest_first = result.inflicts == "strongest"
        for foe in reversed(front.foes) if strongest_first else front.foes:
            if damage and foe.kind in front.packs:
                damage = blows.hit_pack(turn, fight, character.name, front.fray, foe.kind, damage)
        if fight.charmers:
            blows.spill_on_charmed(book, turn, character.name, front.fray, damage, strongest_first)


def take_damage(book: Rulebook, turn: FrayTurn, rolls: list[Roll]) -> None:
    """Step 4."""
    for character, front, result in rolls:
        if result.takes:
            foe = front.foes[-1 if result.takes == "strongest" else 0]
            blows.take_blow(book, turn, character, foe, "fray")


def cancel(
    book: Rulebook, turn: FrayTurn, rolls: list[Roll], prefer_advances: bool
) -> tuple[list[specials.Strike], bool]:
    """Step 5: the specials that Great Successes leave, and whether any advance is left."""
    advancing, heroes = [], []
    strikes: list[specials.Strike] = []
    for character, front, result in rolls:
        if result.advance:
            advancing.append(character)
        if result.special and specials.has_one(book, turn.world, front.foes[-1].kind):
            strikes.append((character, front.foes[-1].kind))
        if result.cancels:
            heroes.append(character.name)
    for hero in heroes:
        if strikes and not (prefer_advances and advancing):
            turn.emit(Cancelled(hero, "special", strikes.pop(0)[0].name))
        elif advancing:
            turn.emit(Cancelled(hero, "advance", advancing.pop(0).name))
    return strikes, bool(advancing)


def suffer_conditions(
    book: Rulebook, turn: FrayTurn, character: Fighter, names: tuple[str, ...]
) -> None:
    """Step 6: conditions from before this round burn, or wear off."""
    for name in names:
        condition = book.conditions[name]
        if condition.damage and character.force > 0:
            blows.harm(book, turn, character, condition.damage, name, "condition")
        if condition.ends == "round" and character.force > 0:
            turn.emit(ConditionLost(character.name, name))
