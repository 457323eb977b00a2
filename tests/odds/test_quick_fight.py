"""The fight on bare numbers, beside the rules' own code on the same dice."""

import pytest

from oracle.rulesets.fray import quick_fight
from oracle.rulesets.fray.odds import QuickDice, Trial
from tests.support import PAIR, PLAYTEST, new_game, play

FIGHTS = [
    (PLAYTEST, ["/fight 20 norkers"]),
    (PLAYTEST, ["/fight 3 trolls, a cave horror and 9 goblins"]),
    (PLAYTEST, ["/fight 6 dark charmers and 4 goblins"]),
    ("veterans", ["/fight 3 fire fiends and 2 vile piles"]),
    ("veterans", ["/fight 8 vile piles", "/set Wick force 0", "/set Sefa +burning"]),
    ("veterans", ["/fight 7 dark charmers", "/dice 6 6 1 1 1 1", "/round"]),
    ("lantern", ["/fight 40 rats (FORCE 0.3, DMG 1)", "/set Tam +wounded", "/edge Ilse +1"]),
    ("lantern", ["/fight a troll and 4 goblins", "/dice 20", "/act Tam position normal"]),
    (
        "lone",
        ["/fight a fire fiend", "/set Maren +burning", "/dice 1", "/act Maren recover normal"],
    ),
    (PAIR, ["/fight 9 moths (FORCE 1, DMG 0) and a norker"]),
]


@pytest.mark.parametrize(("party", "lines"), FIGHTS)
def test_every_fight_comes_out_the_same(party, lines):
    game = new_game(party, house=["advances=story"])
    play(game, *lines)
    book, world, dice = game.ruleset.book, game.world, QuickDice(7)
    assert quick_fight.suits(world)
    quick, full = quick_fight.QuickFight(book, world, dice, dice.random), Trial(book, world, 7)
    for _ in range(150):
        ours, theirs = quick.play(10**6), full.play_in_full()
        assert (ours.won, ours.rounds) == (theirs.won, theirs.rounds)
        assert sorted(ours.down) == sorted(theirs.down)


def test_a_split_fight_is_left_to_the_rules():
    game = new_game()
    play(game, "/fight 4 goblins", "/split Kel a goblin")
    assert not quick_fight.suits(game.world)
