"""Fights that are rewound and played without events, beside whole ones on the same dice."""

import pytest

from oracle.rulesets.fray.odds import Trial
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
    plain, full = (Trial(game.ruleset.book, game.world, 7) for _ in range(2))
    for _ in range(150):
        (*ours, down, rounds), (*theirs, fallen, taken) = plain.play_plainly(), full.play_in_full()
        assert (ours, sorted(down), rounds) == (theirs, sorted(fallen), taken)


def test_a_split_fight_is_played_in_full():
    game = new_game()
    play(game, "/fight 9 goblins", "/split Kel 2 goblins")
    tallied, full = (Trial(game.ruleset.book, game.world, 7) for _ in range(2))
    tallied.play(50, 10**6)
    assert tallied.rounds == sum(full.play_in_full()[-1] for _ in range(50))
