"""`oracle odds`. The reference values are from an independent simulation of 20,000 fights each."""

import pytest

from tests.support import PAIR, PLAYTEST, run, run_json


def odds(party, foes):
    (found,) = run_json("odds", "--party", party, "--foes", foes, "--seed", 1)
    assert found["margin"] <= 0.02
    return found


def test_twenty_norkers():
    found = odds(PLAYTEST, "20 norkers")
    assert found["win"] == pytest.approx(0.892, abs=0.02)
    assert found["rounds"] == pytest.approx(9.61, abs=0.2)


def test_a_troll_that_takes_the_last_character_with_it_is_no_win():
    assert odds(PAIR, "a troll")["win"] == pytest.approx(0.292, abs=0.02)


def test_two_cave_horrors():
    found = odds(PLAYTEST, "2 cave horrors")
    assert found["win"] == 1 and found["margin"] > 0
    assert found["down"]["Yulus"] == pytest.approx(0.556, abs=0.02)
    assert found["down"]["Osk"] == pytest.approx(0.107, abs=0.02)


def test_the_chart_has_a_bar_for_each_chance_and_fits_80_columns():
    lines = run("odds", "--party", PAIR, "--foes", "9 fire fiends").stdout.splitlines()
    assert lines[-5].startswith("Odds without special actions")
    assert lines[-4].split() == ["win", "░" * 20, "0%", "±0.5"]
    assert lines[-3].split() == ["Broag", "down", "█" * 20, "100%"]
    assert max(map(len, lines)) <= 80


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ((), "Name the foes"),
        (("--foes", "a trol1"), "Did you mean troll"),
        (("--foes", "an ogre", "--rules", "fighting-dice"), "fray rules"),
    ],
)
def test_bad_input(arguments, reason):
    done = run("odds", *arguments)
    assert done.returncode == 2 and reason in done.stderr
