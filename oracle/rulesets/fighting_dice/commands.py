"""The fighting-dice rules' slash commands."""

from collections.abc import Callable
from functools import partial

from oracle.engine.ruleset import AnyRuleset
from oracle.engine.turn import Command
from oracle.rulesets import commands as shared
from oracle.rulesets.fighting_dice import (
    abilities,
    characters,
    ending,
    opening,
    overrides,
    rest,
    soak,
)
from oracle.rulesets.fighting_dice.rulebook import Rulebook
from oracle.rulesets.fighting_dice.state import HeroTurn


def commands(rules: AnyRuleset, book: Rulebook) -> list[Command]:
    def own(usage: str, about: str, run: Callable[[Rulebook, HeroTurn, str], None]) -> Command:
        return Command(usage, about, partial(run, book))

    setters = (partial(overrides.set_hero, book), partial(overrides.set_foe, book))
    grow = partial(characters.advance, book)
    return [
        shared.fight(rules, partial(opening.start, book)),
        own("/soak N [to=WHO] [target=FOES]", "Roll N FD against damage; 0 takes it", soak.soak),
        own(
            abilities.USAGE, "Roll N FD for hold-the-line, duel, try-me or takedown", abilities.use
        ),
        shared.flee(partial(ending.flee, book), "Everyone runs, each in turn"),
        shared.end(ending.end),
        own("/rest short|night|haven", "Rest: an hour, until morning, or a week", rest.rest),
        shared.advance("[CHOICE, CHOICE]", "Gain a Hero template", grow),
        own("/train WHO PUPIL", "Spend a season to give someone 1 FD for good", rest.train),
        shared.correct(rules, overrides.SET_HELP, *setters),
    ]
