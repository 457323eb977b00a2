import pytest

HARMLESS = "an ogre (FORCE 12, DMG 0)"


@pytest.mark.parametrize("condition", ["wounded", "nauseous"])
def test_one_level_down_in_the_fray(sit, condition):
    play = sit("Hulda", HARMLESS)
    play(f"/set Hulda +{condition}")
    play("/round", 3)
    assert play.last("fray_rolled", "result") == ["Failure"]


def test_only_wounds_and_lost_limbs_outlast_the_fight(sit):
    play = sit("Hulda", HARMLESS)
    for condition in ("wounded", "nauseous", "terrified", "burning", "maimed"):
        play(f"/set Hulda +{condition}")
    play("/end a truce")
    assert play["Hulda"].conditions == ["wounded", "maimed"]


def test_the_terrified_sit_out_one_round_behind_their_friends(sit):
    play = sit("Hulda Bran", "3 fire fiends")
    play("/round", "1 5 1 2")
    play("/round", 5)
    assert play.last("odds_set", "party") == [4]
    assert (play["Hulda"].force, play["Hulda"].conditions) == (4, [])


def test_with_nobody_rolling_they_take_a_failures_damage_and_incur_nothing(sit):
    play = sit("Bran", "a troll and a goblin")
    play("/set Bran +terrified")
    play("/round")
    assert play["Bran"].force == 8 and not play.last("advanced", "advance")


def test_fire_burns_through_armor_and_even_the_clear(sit):
    play = sit("Hulda Bran", HARMLESS)
    play("/set Bran +burning")
    play("/act Bran withdraw normal", 11)
    play("/round", 1)
    assert play["Bran"].force == 9


def test_the_dead_are_not_said_to_recover(sit):
    play = sit("Pip Hulda", HARMLESS)
    play("/set Pip +burning")
    play("/set Pip force 0")
    assert "burning" not in play("/end a truce").text
    assert play["Pip"].conditions == []


def test_the_gm_is_told_which_limb(sit):
    play = sit("Hulda", "2 cave horrors")
    play("/round", 1)
    (limb,) = play.last("maimed", "limb")
    assert limb in " ".join(play.game.ruleset.view(play.game.world).situation)


@pytest.fixture
def charmed(sit):
    play = sit("Ysa Hulda", "a dark charmer")
    play("/set Ysa +charmed")
    return play


def test_the_charmed_fight_as_a_kind_of_their_own(charmed):
    charmed("/round", 1)
    assert charmed.last("odds_set", "foes") == [13]
    assert charmed.last("hurt", "source") == ["Ysa"] and charmed["Hulda"].force == 8
    assert charmed.foes == {"dark charmer": 5}


def test_the_charm_breaks_before_damage_spills(charmed):
    charmed("/edge Hulda +1")
    charmed("/round", 6)
    assert (charmed["Ysa"].force, charmed["Ysa"].conditions) == (8, [])
    assert not charmed.fighting


def test_they_are_hit_last_if_the_charmer_is_elsewhere(sit):
    play = sit("Ysa Hulda Bran", "a dark charmer and 2 goblins")
    play("/set Ysa +charmed")
    play("/split Bran a dark charmer")
    play("/edge Bran -1")
    play("/round", "6 1")
    assert play.foes == {"dark charmer": 5} and play["Ysa"].force == 2


def test_left_behind_they_are_down(charmed):
    charmed("/flee", 20)
    assert charmed["Ysa"].down and not charmed["Hulda"].down


def test_a_party_that_is_all_down_or_charmed_has_lost(charmed):
    charmed("/set Hulda force 0")
    assert charmed.last("fight_ended", "outcome") == ["defeat"] and charmed["Ysa"].down
