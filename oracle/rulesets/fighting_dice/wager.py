"""What the player decides before rolling FD: how many, who inherits them, and who goes down."""

from collections.abc import Mapping

from oracle.engine import words
from oracle.engine.errors import Refusal
from oracle.engine.foes import parse_foes
from oracle.engine.names import match, singular, the
from oracle.engine.question import NONE
from oracle.engine.record import record
from oracle.rulesets.fighting_dice import equipped, pool
from oracle.rulesets.fighting_dice.events.dice import Crowd
from oracle.rulesets.fighting_dice.rulebook import Rulebook
from oracle.rulesets.fighting_dice.state import Blow, Hero, HeroTurn, State, check_up, standing


@record
class Wager:
    hero: Hero
    count: int
    heirs: tuple[Hero, ...]
    """Who could get the dice that a Firestoker loses. The player picks once there are some."""
    targets: Crowd
    """The foes that Takedown may fell, in order."""
    weapon: str | None = None


def read(
    book: Rulebook, turn: HeroTurn, hero: Hero, count: int, given: Mapping[str, str], ask: bool
) -> Wager:
    """`given` holds the command's `to=` and `target=`. With `ask`, a player picks the heir."""
    blow = hero.blow or Blow(0)
    targets = _targets(book, turn, hero, given.get("target"), blow.source * blow.ruled)
    return Wager(hero, count, _heirs(turn, hero, given.get("to"), ask), targets, blow.weapon)


def pass_on(turn: HeroTurn, wager: Wager, count: int, *, for_an_hour: bool) -> None:
    """Firestoker."""
    if not (count and wager.heirs):
        return
    names = [f"{heir.name} ({heir.fd} FD)" for heir in wager.heirs]
    prompt = f"{wager.hero.name} loses {count} FD{' for an hour' * for_an_hour}. To whom?"
    heir = wager.heirs[turn.player.choose(prompt, names) if names[1:] else 0]
    pool.lend(turn, wager.hero, heir, count, for_an_hour=for_an_hour)


def check_dice(book: Rulebook, hero: Hero) -> int:
    """The most dice that `hero` may roll. Refuses if that is none."""
    check_up(hero)
    if not hero.fd:
        until = "for an hour: /rest short" if hero.pool.winded else "until morning: /rest night"
        raise Refusal(f"{hero.name} has no FD {until}.")
    return pool.most_dice(book, hero)


def read_count(book: Rulebook, hero: Hero, typed: str, low: int) -> int:
    return words.whole(typed, f"The number of {hero.name}'s FD", low, check_dice(book, hero))


def within_reach(book: Rulebook, world: State, hero: Hero, ruled: str = "") -> list[str]:
    """The standing kinds that the Hero is equipped for, the largest first."""
    return [
        kind
        for kind, foes in standing(world).items()
        if kind == ruled or equipped.unruled(book, world, hero, foes.nature)
    ]


def _heirs(turn: HeroTurn, hero: Hero, typed: str | None, ask: bool) -> tuple[Hero, ...]:
    if hero.potential != "firestoker":
        if typed:
            raise Refusal(f"Only a Firestoker's dice pass to another, and {hero.name} is not one.")
        return ()
    if typed:
        check_up(heir := turn.world.who(typed))
        if heir is hero:
            raise Refusal(f"{hero.name}'s dice can pass only to someone else.")
        return (heir,)
    others = tuple(ally for ally in turn.world.up if ally is not hero)
    return others if ask else others[:1]


def _targets(book: Rulebook, turn: HeroTurn, hero: Hero, typed: str | None, ruled: str) -> Crowd:
    if typed and typed.lower() == NONE:
        return ()
    if "takedown" not in book.abilities(hero.templates):
        if typed:
            raise Refusal(f"target= is for Takedown, which {hero.name} does not have.")
        return ()
    foes, able = standing(turn.world), within_reach(book, turn.world, hero, ruled)
    if not typed:
        return tuple((kind, foes[kind].standing) for kind in able)
    named = []
    for group in parse_foes(typed):
        name = group.name.removeprefix("all ")
        kind = match(name, foes, "standing foe")
        if kind not in able:
            raise Refusal(f"{hero.name} is not equipped to take down {the(kind)}.")
        # "wolves" with no number means as many as the roll allows.
        every = group.count == "1" and (name != group.name or singular(name) != name)
        named.append((kind, foes[kind].standing if every else group.roll_count(turn)))
    return tuple(named)
