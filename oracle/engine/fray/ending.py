"""How fights end: victory, defeat, flight, or the player's say."""

from oracle.engine.events import ConditionLost, FightEnded, Outcome
from oracle.engine.fray import blows, frays
from oracle.engine.fray.book import Book
from oracle.engine.fray.events import Healed, Reclaimed
from oracle.engine.fray.skill import SkillRoll, forced_tags
from oracle.engine.fray.state import FrayTurn, fight_of, loyal, turned
from oracle.engine.shared_rules import pay_price


def end_if_over(book: Book, turn: FrayTurn) -> None:
    if not fight_of(turn.world).frays:
        end(book, turn, "victory")
    elif not loyal(turn.world):
        end(book, turn, "defeat")


def flee(book: Book, turn: FrayTurn) -> None:
    world, fight = turn.world, fight_of(turn.world)
    pursued = [c for c in loyal(world) if not fight.stances[c.name].stayed_clear]
    tags = forced_tags(turn, {c.name: "run away and escape" for c in pursued})
    difficulty = "hard" if fight.cut_off else book.rolls.flight
    for character in pursued:
        if not SkillRoll(character, difficulty, tags.get(character.name)).roll(
            book, turn, "flight"
        ):
            fray = fight.stances[character.name].fray
            near = frays.opponents(world, fray) if fray else []
            foe = max(near or [fight.ranks[kind] for kind in fight.standing()])
            blows.take_blow(book, turn, character, foe, "flight")
    end(book, turn, "flight" if loyal(world) else "defeat")


def end(book: Book, turn: FrayTurn, outcome: Outcome, reason: str = "") -> None:
    world, fight = turn.world, fight_of(turn.world)
    if outcome in ("flight", "defeat"):
        for character in turned(world):
            blows.harm(book, turn, character, character.force, "", "left behind")
    turn.emit(FightEnded(outcome, tuple(fight.slain), reason))

    for character in world.party:
        for name in list(character.conditions):
            if book.conditions[name].ends in ("round", "fight"):
                turn.emit(ConditionLost(character.name, name))
    if outcome == "victory":
        for who, item in fight.stolen:
            face = turn.dice.roll(6, f"the stolen {item}")
            state = book.rolls.stolen[face - 1]
            turn.emit(Reclaimed(who, face, item if state == "fine" else f"{item} ({state})"))
    if book.house.zero_force == "out":
        waking = [character for character in world.party if character.down]
        for character in waking:
            turn.emit(Healed(character.name, 0, 1))
        if outcome == "defeat":
            pay_price(turn, waking, book.rolls.price)
