"""Hold the Line, once it is held: who is safe behind it, and for how long."""

from dataclasses import replace

from oracle.rulesets.fighting_dice.events.fights import HoldChanged
from oracle.rulesets.fighting_dice.state import Hero, HeroTurn, Hold, State, standing


def holds(world: State) -> dict[str, Hold]:
    """The lines that stand. One falls with its Hero."""
    every = world.fight.holds if world.fight else {}
    up = {hero.name for hero in world.up}
    return {name: hold for name, hold in every.items() if hold.actions and name in up}


def all_held(world: State) -> bool:
    held = sum(hold.foes for hold in holds(world).values())
    return held > 0 and held >= sum(foes.standing for foes in standing(world).values())


def covers(world: State, hero: Hero) -> bool:
    return all_held(world) and hero.name not in holds(world)


def may_leave_freely(world: State, hero: Hero) -> bool:
    return covers(world, hero) or bool(world.fight and hero.name in world.fight.holds)


def count_action(turn: HeroTurn, but: str = "") -> None:
    """`but` is a Hero who is about to hold the line afresh."""
    for name, hold in holds(turn.world).items():
        if name != but:
            turn.emit(HoldChanged(name, replace(hold, actions=hold.actions - 1)))
