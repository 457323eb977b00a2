"""What each effect does. `test_legality.py` has when it may be ruled."""

import pytest


def test_a_failure_costs_a_level_for_one_round(sit):
    play = sit("Hulda", "3 imps (FORCE 3, DMG 0)")
    play("/act Hulda story normal", 1)
    play("/round", 1)
    assert play.last("fray_rolled", "result") == ["Failure"]
    play("/round", 1)
    assert play.last("fray_rolled", "result") == ["Mixed"]


def test_fray_changes_nothing_and_rolls_nothing(sit):
    play = sit("Pip", "a troll")
    before = play.game.state
    assert play("/act Pip fray normal").state == before
    assert not play.last("skill_rolled", "who")


def test_damage_hits_the_most_hurt_and_loses_its_excess(sit):
    play = sit("Tam Ysa", "2 trolls")
    play("/act Tam damage normal skill=Archer", 4)
    assert play.foes == {"troll": 9}
    play("/act Ysa damage normal skill=Smiting target=trolls", 4)
    assert play.foes == {"troll": 8}


@pytest.mark.parametrize(
    ("target", "foes"),
    [
        ("", {"norker": 1, "troll": 8}),
        ("target=norkers", {"troll": 8, "goblin": 1}),
        ("target=troll", {"goblin": 2, "norker": 3, "troll": 4}),
    ],
)
def test_spread_spills_half_the_bonus_from_the_weakest_or_the_named(sit, target, foes):
    play = sit("Tam", "a troll, 2 norkers and 2 goblins")
    play(f"/act Tam spread normal skill=Archer {target}", 4)
    assert play.foes == foes


@pytest.mark.parametrize(
    ("ruling", "odds"),
    [("normal", [1, 0]), ("normal target=Pip", [0, 1]), ("hard target=party", [1, 1])],
)
def test_an_edge_lasts_one_round(sit, ruling, odds):
    play = sit("Ysa Pip", "an ogre (FORCE 13, DMG 0)")
    play(f"/act Ysa edge {ruling}", 16)
    play("/round", "1 1")
    assert play.last("fray_rolled", "odds") == odds
    play("/round", "1 1")
    assert len(set(play.last("fray_rolled", "odds"))) == 1


def test_a_position_lasts_does_not_stack_and_is_lost_on_moving(sit):
    play = sit("Pip Tam", "an ogre (FORCE 40, DMG 0)")
    for _ in range(2):
        play("/act Pip position normal", 11)
        play("/round", "1 3")
        assert play.last("fray_rolled", "odds") == [0, -1]
    play("/act Pip withdraw normal", 11)
    play("/act Pip engage automatic")
    play("/round", "3 3")
    assert play.last("fray_rolled", "odds") == [-1, -1]


def test_who_withdraws_rolls_no_die_and_may_still_act(sit):
    play = sit("Hulda Tam", "2 trolls")
    play("/act Tam withdraw normal", 11)
    play("/round", 3)
    assert not play["Tam"].in_fray and play["Tam"].force == 3
    play("/act Tam damage normal skill=Archer", 4)
    assert play.foes == {"troll": 9}


@pytest.mark.parametrize(
    ("target", "fray"),
    [("", "Bran Ysa Tam"), ("target=troll", "Pip Tam"), ("target=Pip", "Pip Tam")],
)
def test_engage_joins_the_targets_fray_or_the_largest(sit, target, fray):
    play = sit("Bran Ysa Pip Tam", "a troll and 5 goblins")
    play("/split Pip a troll")
    play("/act Tam withdraw normal", 11)
    play(f"/act Tam engage automatic {target}")
    assert fray in play.frays


def test_engage_opens_a_fray_if_there_is_none(sit):
    play = sit("Pip Tam", "a troll")
    play("/act Pip withdraw normal", 11)
    play("/act Tam withdraw normal", 11)
    play("/act Tam engage automatic")
    assert play.frays == {"Tam": {"troll": 1}}


def test_a_duel_takes_the_most_hurt(sit):
    play = sit("Bran Ysa", "2 trolls")
    play("/set troll force 3")
    play("/act Bran duel normal target=troll", 11)
    play("/round", "5 3")
    assert play.last("odds_set", "foes") == [8, 3]


def test_a_duel_with_every_foe_leaves_the_others_clear(sit):
    play = sit("Bran Ysa", "2 trolls")
    play('/act Bran duel normal target="all trolls"', 11)
    assert play.frays == {"Bran": {"troll": 2}} and not play["Ysa"].in_fray


@pytest.mark.parametrize(("face", "force"), [(2, 7), (6, 10)])
def test_heal_restores_a_d6_up_to_full(sit, face, force):
    play = sit("Bran Ysa")
    play("/set Bran force 5")
    play("/act Ysa heal normal skill=Medicine target=Bran", f"8 {face}")
    assert play["Bran"].force == force


@pytest.mark.parametrize(("face", "conditions", "force"), [(11, [], 5), (10, ["burning"], 4)])
def test_who_tries_to_recover_sits_out(sit, face, conditions, force):
    play = sit("Pip Hulda", "2 trolls")
    play("/set Pip +burning")
    play("/act Pip recover normal", face)
    play("/round", 5)
    assert play.last("odds_set", "party") == [12]
    assert (play["Pip"].conditions, play["Pip"].force) == (conditions, force)


def test_a_rout_sends_one_kind_away_from_every_fray(sit):
    play = sit("Bran Hulda", "a troll and 3 goblins")
    play("/split Bran a goblin")
    play("/act Bran rout hard skill=Threats target=goblins", 12)
    assert play.frays == {"Hulda": {"troll": 1}}


def test_a_story_may_be_about_anyone(sit):
    play = sit("Pip")
    play("/act Pip story automatic target=ferryman")
    assert play.last("acted", "success") == [True]


def test_an_action_can_win_the_fight(sit):
    play = sit("Tam", "a vile pile")
    play("/reserve a troll")
    play("/act Tam damage normal skill=Archer", 4)
    assert play.last("fight_ended", "outcome") == ["victory"]
