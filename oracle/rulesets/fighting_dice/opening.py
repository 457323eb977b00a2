"""How fights begin: by the player's word, or because a bristling character spoke to someone."""

from oracle.engine.events import ConditionLost, KindLearned
from oracle.engine.foes import check_crowd, parse_foes
from oracle.engine.names import bare, find, the
from oracle.rulesets.bestiary import kind_of, known
from oracle.rulesets.fighting_dice import equipped, kinds
from oracle.rulesets.fighting_dice.events.dice import TemperRolled
from oracle.rulesets.fighting_dice.events.fights import FightBegan, FoesArrived
from oracle.rulesets.fighting_dice.rulebook import Rulebook
from oracle.rulesets.fighting_dice.state import BRISTLING, Hero, HeroTurn, standing


def start(book: Rulebook, turn: HeroTurn, text: str) -> None:
    """Start a fight, or add foes to the one under way."""
    for group in parse_foes(text, known(book, turn.world)):
        bring(book, turn, kinds.identify(book, turn, group), group.roll_count(turn))


def bring(book: Rulebook, turn: HeroTurn, name: str, count: int) -> None:
    world, kind = turn.world, kind_of(book, turn.world, name)
    check_crowd(count + sum(foes.standing for foes in standing(world).values()))
    if not world.fight:
        turn.emit(FightBegan())
    turn.emit(FoesArrived(name, count, kind.hd, book.damage(kind), kind.nature))
    power = book.hero.powers.get(kind.nature)
    if power and not equipped.by_rule(book, world, world.lead(), kind.nature):
        turn.notices.append(
            f"Without {equipped.title(power)}, nobody can fight {the(name)}. "
            "Outwit it, bargain, or /flee."
        )


def dealing(book: Rulebook, turn: HeroTurn, hero: Hero, other: str) -> bool:
    """Whether it turns into a fight. Talk in a fight cannot, so bristling outlasts it."""
    world = turn.world
    if BRISTLING not in hero.conditions or world.fight or find(other, _party(turn), prefix=False):
        return False
    face = turn.dice.roll(6, f"{hero.name}'s temper")
    fight = face <= book.mishaps.fight_on
    turn.emit(TemperRolled(hero.name, face, fight))
    turn.emit(ConditionLost(hero.name, BRISTLING))
    if fight:
        typed = bare(other) or "stranger"
        if not (name := find(typed, known(book, world), prefix=False)):
            turn.emit(KindLearned(name := typed, kinds.by_name(book, typed)))
        bring(book, turn, name, 1)
    return fight


def _party(turn: HeroTurn) -> list[str]:
    return [hero.name for hero in turn.world.party]
