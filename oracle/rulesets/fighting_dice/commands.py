"""The fighting-dice rules' slash commands."""

from functools import partial
from typing import cast

from oracle.engine import words
from oracle.engine.names import find
from oracle.engine.ruleset import Danger
from oracle.engine.turn import Command
from oracle.rulesets.fighting_dice import (
    abilities,
    characters,
    ending,
    kinds,
    opening,
    overrides,
    rest,
    soak,
)
from oracle.rulesets.fighting_dice.muster import muster
from oracle.rulesets.fighting_dice.rulebook import Rulebook
from oracle.rulesets.fighting_dice.state import HeroTurn


def _fight(book: Rulebook, turn: HeroTurn, text: str) -> None:
    first, _, foe = text.partition(" ")
    if first.lower() in book.dangers and "(" not in foe:
        kind = find(foe, kinds.known(book, turn.world)) or foe.strip()
        text = muster(book, turn.world, turn.picks, cast(Danger, first.lower()), "few", kind)
    opening.start(book, turn, text)


def _flee(book: Rulebook, turn: HeroTurn, text: str) -> None:
    words.options(words.split(text), ())
    ending.flee(book, turn)


def _end(book: Rulebook, turn: HeroTurn, text: str) -> None:
    ending.end(turn, "ended", text)


def commands(book: Rulebook) -> list[Command]:
    table = (
        ("/fight FOES", "Start a fight or add foes; or /fight easy|fair|deadly [FOE]", _fight),
        ("/soak N [to=WHO] [target=FOES]", "Roll N FD against damage; 0 takes it", soak.soak),
        (abilities.USAGE, "Roll N FD for hold-the-line, duel, try-me or takedown", abilities.use),
        ("/flee", "Everyone runs, each in turn", _flee),
        ("/end REASON", "Close the fight by your say", _end),
        ("/rest short|night|haven", "Rest: an hour, until morning, or a week", rest.rest),
        ("/advance WHO [CHOICE, CHOICE]", "Gain a Hero template", characters.advance),
        ("/train WHO PUPIL", "Spend a season to give someone 1 FD for good", rest.train),
        ("/set WHO|FOE CHANGE", overrides.SET_HELP, overrides.correct),
    )
    return [Command(usage, help, partial(run, book)) for usage, help, run in table]
