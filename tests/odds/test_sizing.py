"""`/fight easy|fair|deadly [FOE]`."""

import re

import pytest

from oracle.rulesets.fray.odds import Trial
from tests.support import PAIR, PLAYTEST, new_game, play, refused

HURT = ("/set Ardvan force 4", "/set Osk +wounded", "/set Koth force 0")


def chance(game):
    trial = Trial(game.ruleset.book, game.world, seed=99)
    trial.play(500, 10**6)
    return trial.win


@pytest.mark.parametrize(("danger", "wanted"), [("easy", 0.95), ("fair", 0.75), ("deadly", 0.4)])
@pytest.mark.parametrize(
    ("party", "lines", "foe"), [(PAIR, (), "goblins"), ("lone", (), ""), (PLAYTEST, HURT, "")]
)
def test_the_fight_has_the_chance_that_was_asked_for_and_stated(party, lines, foe, danger, wanted):
    game = new_game(party)
    text = play(game, *lines, f"/fight {danger} {foe}").text
    stated, found = int(re.search(r"(\d+)% to win", text)[1]) / 100, chance(game)
    assert found == pytest.approx(wanted, abs=0.1) and found == pytest.approx(stated, abs=0.1)
    assert not foe or "goblin" in game.ruleset.foes(game.world)


def test_a_kind_that_is_too_much_comes_as_lesser_ones():
    game = new_game()
    assert "One troll would be too much" in play(game, "/fight easy trolls").text
    assert list(game.ruleset.foes(game.world)) == ["lesser troll"] and chance(game) > 0.85


def test_a_miss_is_owned_up_to():
    assert "nearest to deadly (40%)" in play(new_game(), "/fight deadly troll").text


def test_a_new_kind_gets_a_level():
    game = new_game()
    play(game, "/fight fair bandits")
    assert "bandit" in game.ruleset.foes(game.world)


def test_it_picks_the_numbers_itself():
    assert "picks the numbers" in refused(new_game(), "/fight fair 3 goblins")
