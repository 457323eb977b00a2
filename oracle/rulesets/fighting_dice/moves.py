"""Every move of the fighting-dice rules, for a client to list."""

from collections.abc import Iterator

from oracle.engine.moves import Move, flight, parleys
from oracle.engine.names import the
from oracle.rulesets.fighting_dice import chances, holding, rulings
from oracle.rulesets.fighting_dice.equipped import title
from oracle.rulesets.fighting_dice.rulebook import Rulebook
from oracle.rulesets.fighting_dice.state import Hero, State, opponent, standing

_KINDS_LISTED = 4
_ABILITIES = {
    "hold-the-line": "Keeps foes off the others, for one action for each FD.",
    "takedown": "Fells foes whose HD the dice add up to.",
    "duel": "Settles a matter of law by trial of combat.",
    "try-me": "Makes good a boast before witnesses.",
}


def moves(book: Rulebook, world: State) -> Iterator[Move]:
    for hero in world.up:
        if world.fight:
            yield from _deeds(world, hero)
            yield from parleys(world, hero.name)
        yield from _abilities(book, world, hero)
    if world.fight:
        yield _flight(book, world)
    else:
        yield from _rests(book)


def _deeds(world: State, hero: Hero) -> Iterator[Move]:
    name = hero.name
    for foe in map(the, list(standing(world))[:_KINDS_LISTED]):
        at_hand = hero is world.lead()
        yield Move(f"Attack {foe}", who=name, words=f"I attack {foe}", at_hand=at_hand)
    yield Move("Feint", who=name, words="I feint to distract them")
    yield Move("Take a position", who=name, words="I take the high ground")


def _abilities(book: Rulebook, world: State, hero: Hero) -> Iterator[Move]:
    name, has = hero.name, book.abilities(hero.templates)
    for ability in (each for each in has if each in _ABILITIES):
        yield Move(
            title(ability),
            f"{_ABILITIES[ability]} You pick how many FD, and see the chances of each.",
            name,
            f"/use {name} {ability}",
            at_hand=bool(world.fight) and ability != "duel",
            kind="Abilities",
        )
    if "master-and-apprentice" in has and not world.fight:
        for pupil in (other.name for other in world.up if other is not hero):
            about = f"A season passes, and {pupil} gains 1 FD for good."
            yield Move(f"Train {pupil}", about, name, f"/train {name} {pupil}")


def _flight(book: Rulebook, world: State) -> Move:
    foe = opponent(world, None)
    each = {
        hero.name: chances.at_least(
            0 if holding.may_leave_freely(world, hero) else rulings.needs(book, world, hero, foe)
        )
        for hero in world.up
    }
    return flight("Everyone runs", each, chances.percent)


def _rests(book: Rulebook) -> Iterator[Move]:
    about = f"An hour. The day's first heals {book.rolls.short_rest} HP."
    yield Move("Rest a while", about, command="/rest short")
    yield Move("Rest for the night", "All HP and FD come back.", command="/rest night")
    yield Move("Rest in a haven", "A week in safety. Injuries mend too.", command="/rest haven")
