"""Each foe's Special Attack. At disadvantage, a Fray die of 1 incurs it."""

import pytest


@pytest.mark.parametrize(
    ("face", "gear"), [(2, "rope (broken)"), (3, "rope"), (4, "rope"), (5, "rope (filthy)")]
)
def test_what_a_goblin_steals_comes_back_after_a_victory(sit, face, gear):
    play = sit("Pip", "7 goblins")
    play("/round", 1)
    assert play["Pip"].gear == []
    play("/set goblin count 1")
    play("/round", f"3 {face}")
    assert play["Pip"].gear == [gear]


def test_stolen_things_are_rolled_for_in_the_order_stolen(sit):
    play = sit("Pip Ysa", "15 goblins")
    play("/round", "3 1")
    play("/round", "1 3")
    play("/set goblin count 0", "1 6")
    assert (play["Ysa"].gear, play["Pip"].gear) == (["staff (broken)"], ["rope (filthy)"])


@pytest.mark.parametrize(("line", "dice"), [("/flee", 20), ("/end a truce", "")])
def test_without_a_victory_it_is_gone(sit, line, dice):
    play = sit("Pip", "7 goblins")
    play("/round", 1)
    assert "Gone for good: rope" in play(line, dice).text
    assert play["Pip"].gear == []


def test_a_goblin_gets_nothing_from_empty_hands(sit):
    assert "It changes nothing" in sit("Hulda", "14 goblins")("/round", 1).text


def test_a_norker_wounds_whatever_the_armor(sit):
    play = sit("Bran", "8 norkers")
    play("/round", "1 1")
    assert (play["Bran"].force, play["Bran"].conditions) == (10, ["wounded"])


@pytest.mark.parametrize(
    ("foes", "dice", "conditions"),
    [
        ("6 vile piles", "10", ["nauseous"]),
        ("6 vile piles", "11", []),
        ("6 dark charmers", "10", ["charmed"]),
        ("6 dark charmers", "11", []),
        ("3 fire fiends", "3 15", ["terrified"]),
        ("3 fire fiends", "1 16", []),
        ("3 cave horrors", "", ["maimed"]),
        ("4 trolls", "", ["maimed"]),
    ],
)
def test_saves_and_conditions(sit, foes, dice, conditions):
    play = sit("Hulda Ysa", foes)
    play("/act Ysa withdraw normal", 11)
    play("/round", f"1 {dice}")
    assert play["Hulda"].conditions == conditions


def test_a_fire_fiend_burns_now_and_not_again_this_round(sit):
    play = sit("Bran", "a fire fiend")
    play("/round", "1 4")
    assert (play["Bran"].force, play["Bran"].conditions) == (3, ["burning"])


@pytest.mark.parametrize(("face", "force"), [(2, 15), (6, 16)])
def test_a_hurt_troll_regains_up_to_full_and_maims_nobody(sit, face, force):
    play = sit("Ysa", "2 trolls")
    play("/set troll force 5")
    play("/round", f"1 {face}")
    assert play.foes == {"troll": force} and play["Ysa"].conditions == []


def test_the_troll_that_regains_may_be_in_another_fray(sit):
    play = sit("Pip Bran", "2 trolls")
    play("/set troll force 5")
    play("/act Bran duel normal", 11)
    play("/set Bran force 5")
    play("/round", "1 1 2")
    assert play.foes == {"troll": 15}


def test_no_special_strikes_the_fallen(sit):
    play = sit("Pip Hulda", "3 cave horrors")
    play("/round", "1 3")
    assert play["Pip"].conditions == []


def test_no_special_comes_from_a_kind_that_has_fallen(sit):
    play = sit("Ysa Hulda", "a troll")
    play("/edge Ysa -2")
    play("/round", "1 3")
    assert (play["Ysa"].force, play["Ysa"].conditions) == (4, [])


def test_a_players_own_monster_has_a_special_with_no_code(sit, tmp_path):
    (tmp_path / "eel.toml").write_text(
        '[[foe]]\nname = "eel"\nforce = 20\ndmg = 3\n'
        'special = [{ save = "easy", fail = [{ damage = "1d4" }, { condition = "nauseous" }] }]'
    )
    play = sit("Hulda", "an eel", content=[tmp_path / "eel.toml"])
    play("/round", "1 5 4")
    assert (play["Hulda"].force, play["Hulda"].conditions) == (5, ["nauseous"])
