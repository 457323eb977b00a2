"""How fights end: victory, defeat, flight, terms, or the player's say."""

from oracle.engine.arena import Terms
from oracle.engine.events import ConditionLost, FightEnded, Outcome
from oracle.engine.names import listed
from oracle.engine.shared_rules import pay_price
from oracle.engine.world import fight_of
from oracle.rulesets import belongings, mercy
from oracle.rulesets.fray import blows, frays, marks, rulings
from oracle.rulesets.fray.events import FoesRemained, Healed, Lapsed, Reclaimed
from oracle.rulesets.fray.rulebook import Difficulty, Rulebook
from oracle.rulesets.fray.skill import SkillRoll, forced_tags
from oracle.rulesets.fray.state import Fighter, FrayTurn, State, loyal, turned

BOTH_FELL = "both sides have fallen"
ESCAPE = "run away and escape"


def end_if_over(book: Rulebook, turn: FrayTurn) -> None:
    if not fight_of(turn.world).frays:
        end(book, turn, "victory", "" if turn.world.up else BOTH_FELL)
    elif not loyal(turn.world):
        end(book, turn, "defeat")


def take_stock(book: Rulebook, turn: FrayTurn) -> None:
    """After any change between rounds: charms break, frays regroup, and the fight may be over."""
    if turn.world.fight:
        blows.break_charms(turn)
        frays.settle(turn)
        marks.lapse(turn)
        end_if_over(book, turn)


def on_terms(book: Rulebook, turn: FrayTurn, terms: Terms, words: str = "") -> None:
    standing = fight_of(turn.world).counts()
    mercy.agree(turn, terms, standing, words)
    end(book, turn, "ended", mercy.TERMS[terms], tuple(standing) if terms == "surrender" else ())


def check_morale(book: Rulebook, turn: FrayTurn) -> None:
    """After a round. Simulated fights have no GM, so odds never count on it."""
    world = turn.world
    tested = book.house.morale == "on" and turn.gm and world.fight
    if tested and rulings.half_are_slain(world) and (terms := mercy.roll_nerve(turn)):
        on_terms(book, turn, terms)


def pursued(world: State) -> list[Fighter]:
    return [c for c in loyal(world) if not fight_of(world).stances[c.name].stayed_clear]


def flight_difficulty(book: Rulebook, world: State) -> Difficulty:
    return "hard" if fight_of(world).cut_off else book.rolls.flight


def flee(book: Rulebook, turn: FrayTurn) -> None:
    world, fight = turn.world, fight_of(turn.world)
    runners, difficulty = pursued(world), flight_difficulty(book, world)
    tags = forced_tags(turn, {c.name: ESCAPE for c in runners})
    for character in runners:
        escape = SkillRoll(character, difficulty, tags.get(character.name))
        if not escape.roll(book, turn, "flight"):
            fray = fight.stances[character.name].fray
            near = frays.opponents(world, fray) if fray else []
            foe = max(near or [fight.ranks[kind] for kind in fight.standing()])
            blows.take_blow(book, turn, character, foe, "flight")
    end(book, turn, "flight" if loyal(world) else "defeat")


def end(
    book: Rulebook,
    turn: FrayTurn,
    outcome: Outcome,
    reason: str = "",
    yielded: tuple[str, ...] = (),
) -> None:
    world, fight = turn.world, fight_of(turn.world)
    if outcome in ("flight", "defeat"):
        for character in turned(world):
            blows.harm(book, turn, character, character.force, "", "left behind")
    if standing := fight.standing():
        turn.emit(FoesRemained(tuple((kind, len(pack)) for kind, pack in standing.items())))
    slain = tuple(kind for kind, count in fight.slain.items() if count > fight.stunned.get(kind, 0))
    held = dict.fromkeys([*fight.stunned, *yielded]) if outcome == "victory" or yielded else {}
    turn.emit(FightEnded(outcome, slain, reason, tuple(held)))

    for character in world.party:
        for name in list(character.conditions):
            if book.conditions[name].ends in ("round", "fight"):
                turn.emit((Lapsed if character.down else ConditionLost)(character.name, name))
    if outcome == "victory" or yielded:
        _reclaim(book, turn, fight.stolen)
    elif fight.stolen:
        turn.notices.append(f"Gone for good: {listed(item for _, item in fight.stolen)}.")
    if book.house.zero_force == "out":
        waking = [character for character in world.party if character.down]
        for character in waking:
            turn.emit(Healed(character.name, 0, 1))
        if outcome == "defeat":
            pay_price(turn, waking, book.rolls.price)


def _reclaim(book: Rulebook, turn: FrayTurn, stolen: list[tuple[str, str]]) -> None:
    present = {character.name for character in turn.world.party}
    for who, item in stolen:
        if who in present:
            face = turn.dice.roll(6, f"the stolen {item}")
            state = book.rolls.stolen[face - 1]
            unchanged = state == "fine" or f"({state})" in item
            turn.emit(Reclaimed(who, face, item if unchanged else f"{item} ({state})"))
            belongings.give_back(turn, who, item, "" if unchanged else state)
