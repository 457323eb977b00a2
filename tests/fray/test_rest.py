import pytest


@pytest.mark.parametrize(
    ("switch", "before", "after"),
    [("to_half", 1, 3), ("to_half", 4, 4), ("by_half", 1, 4), ("by_half", 4, 5)],
)
def test_a_short_rest(sit, switch, before, after):
    play = sit("Pip", short_rest=switch)
    play(f"/set Pip force {before}")
    play("/rest short", 2)
    assert play["Pip"].force == after


@pytest.mark.parametrize(
    ("kind", "dice", "conditions"), [("night", 2, ["wounded", "maimed"]), ("haven", "", ["maimed"])]
)
def test_longer_rests_heal_in_full_and_only_a_haven_ends_wounds(sit, kind, dice, conditions):
    play = sit("Pip")
    for change in ("force 1", "+wounded", "+maimed"):
        play(f"/set Pip {change}")
    play(f"/rest {kind}", dice)
    assert (play["Pip"].force, play["Pip"].conditions) == (5, conditions)
    assert play.last("encounter_rolled", "met") == ([False] if dice else [])


def test_an_encounter_comes_after_the_healing_and_starts_no_fight(sit):
    play = sit("Pip")
    play("/set Pip force 1")
    play.game.play("/dice 1")
    assert "something comes" in play.game.play("/rest night").text
    assert play["Pip"].force == 5 and not play.fighting


def test_no_rest_in_a_fight_and_no_haven_in_a_delve(sit):
    assert "during a fight" in sit("Pip", "a goblin").refused("/rest short")
    play = sit("Pip")
    play("/delve")
    assert "delve" in play.refused("/rest haven")
