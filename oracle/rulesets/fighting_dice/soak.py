"""Damage that waits: the choice of how many FD to roll against it, and `/soak`."""

from oracle.engine import words
from oracle.engine.errors import Refusal
from oracle.engine.events import Offered
from oracle.engine.ruleset import Waiting
from oracle.rulesets.fighting_dice import chances, ending, harm, pool, wager
from oracle.rulesets.fighting_dice.events.heroes import Soaked
from oracle.rulesets.fighting_dice.rolling import rolled
from oracle.rulesets.fighting_dice.rulebook import Rulebook
from oracle.rulesets.fighting_dice.state import Blow, Hero, HeroTurn, State, threatened
from oracle.world import tactics

_KEYS = 9
_GRAZE = 2


def waiting(book: Rulebook, world: State) -> Waiting | None:
    if not (found := threatened(world)):
        return None
    hero, blow = found
    counts = range(min(pool.most_dice(book, hero), _KEYS) + 1)
    choices = {str(n): Offered(_label(book, hero, blow, n), f"/soak {n}") for n in counts}
    prompt = f"{hero.name} (HP {hero.hp}) is about to take {blow.amount}. Roll how many FD?"
    takedown = "takedown" in book.abilities(hero.templates)
    if takedown and wager.within_reach(book, world, hero, blow.source * blow.ruled):
        prompt += " Takedown fells as many HD as the sum."
    slight = None if takedown else _graze(world, hero, blow)
    return Waiting(prompt, ("soak",), choices, str(_enough(book, hero, blow)), hero.name, slight)


def _enough(book: Rulebook, hero: Hero, blow: Blow) -> int:
    """The fewest dice that are likely to stop it all."""
    most = min(pool.most_dice(book, hero), _KEYS)
    counts = range(1, most + 1)
    likely = (n for n in counts if chances.of_rolling(book, hero, n, blow.amount).reaches >= 0.5)
    return next(likely, most)


def _graze(world: State, hero: Hero, blow: Blow) -> Offered | None:
    left, is_alone = hero.hp - blow.amount, sum(bool(each.blow) for each in world.party) == 1
    if not (is_alone and blow.amount <= _GRAZE and 3 * left >= 2 * hero.max_hp):
        return None
    takes = f"{hero.name} takes {blow.amount} (HP {hero.hp} -> {left})"
    return Offered(f"{takes}, unless you /soak.", "/soak 0")


def _label(book: Rulebook, hero: Hero, blow: Blow, count: int) -> str:
    if not count:
        left = hero.hp - blow.amount
        fate = f"HP {left} left" if left > 0 else "dead" if -left >= hero.max_hp else "down"
        return f"take it: {fate}"
    odds = chances.of_rolling(book, hero, count, blow.amount)
    dice = ("1 Fighting Die (FD)" if count == 1 else f"{count} FD") + " by Spit Blood" * (
        count > hero.fd
    )
    return f"{dice}: stops it all {chances.percent(odds.reaches)}, {chances.risks(odds)}"


def soak(book: Rulebook, turn: HeroTurn, text: str) -> None:
    if not (found := threatened(turn.world)):
        raise Refusal("No damage is waiting to be soaked.")
    hero, blow = found
    typed, *rest = words.split(text) or [str(_enough(book, hero, blow))]
    count = wager.read_count(book, hero, typed, 0)
    given = words.options(rest, ("to", "target"))
    if count:
        bet = wager.read(book, turn, hero, count, given, ask=True)
        with rolled(book, turn, bet, "soak") as faces:
            _land(turn, hero, blow, sum(faces))
    else:
        _land(turn, hero, blow, 0)
    harm.fall(book, turn, hero)
    ending.carry_on(book, turn)


def _land(turn: HeroTurn, hero: Hero, blow: Blow, less: int) -> None:
    turn.emit(Soaked(hero.name, blow.source, blow.amount, min(less, blow.amount)))
    if less >= blow.amount and blow.source:
        tactics.stray_blow(turn)  # The blow has to land somewhere.
    harm.hurt(turn, hero, blow.amount - less, "blow", blow.source)
