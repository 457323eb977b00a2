import pytest

ADVANTAGE = ["Mixed", "Mixed", "Success", "Success", "Great Success", "Great Success"]
EQUAL = ["Failure", "Failure", "Mixed", "Mixed", "Success", "Success"]
DISADVANTAGE = ["Awful Failure", "Awful Failure", "Failure", "Failure", "Mixed", "Mixed"]


@pytest.mark.parametrize(
    ("force", "column"), [(10, ADVANTAGE), (11, EQUAL), (13, EQUAL), (13.5, DISADVANTAGE)]
)
def test_the_column_goes_by_force_within_1(sit, force, column):
    play = sit("Hulda", f"an ogre (FORCE {force}, DMG 1)")
    for face, result in enumerate(column, 1):
        play("/round", face)
        assert play.last("fray_rolled", "result") == [result]
        play("/undo")


def test_levels_are_added_up_before_they_are_clamped(sit):
    play = sit("Hulda", "a goblin")
    for shift in ("+1", "+1", "-1", "-1"):
        play(f"/edge Hulda {shift}")
    play("/round", 5)
    assert play.last("fray_rolled", "result") == ["Great Success"]


@pytest.mark.parametrize(
    ("shift", "face", "foes", "force", "advances"),
    [
        ("+1", 5, {"goblin": 3, "ogre": 1}, 12, []),
        ("+1", 3, {"ogre": 4}, 12, []),
        ("+1", 1, {"ogre": 4}, 11, ["story"]),
        ("-1", 3, {"goblin": 3, "ogre": 9}, 7, ["story"]),
    ],
)
def test_what_each_result_deals_and_takes(sit, shift, face, foes, force, advances):
    play = sit("Hulda", "3 goblins and an ogre (FORCE 9, DMG 5)")
    play(f"/edge Hulda {shift}")
    play("/round", face)
    assert (play.foes, play["Hulda"].force) == (foes, force)
    assert play.last("advanced", "advance") == advances


def test_damage_goes_to_the_most_hurt_and_spills(sit):
    play = sit("Ysa Hulda", "2 trolls")
    play("/set troll force 3")
    play("/round", "3 1")
    assert play.last("foes_hit", "after") == [7, None]


def test_the_slain_still_strike_and_the_fallen_still_kill(sit):
    play = sit("Pip", "a vile pile")
    play("/set vile pile force 3")
    play("/set Pip force 3")
    assert "both sides have fallen" in play("/round", 3).text
    assert play["Pip"].down and not play.fighting


@pytest.mark.parametrize(
    ("who", "foe", "dice", "taken"),
    [
        ("Ysa", "a troll", "1", 4),
        ("Bran", "2 trolls", "3", 2),
        ("Tam", "2 norkers", "1", 1),
        ("Tam", "3 goblins", "1 3", 0),
        ("Tam", "3 goblins", "1 4", 1),
        ("Bran", "10 goblins", "1 6", 1),
    ],
)
def test_armor(sit, who, foe, dice, taken):
    play = sit(who, foe)
    play("/round", dice)
    assert play[who].max_force - play[who].force == taken


def test_armor_dice_follow_all_the_fray_dice_in_party_order(sit):
    play = sit("Bran Tam", "13 goblins")
    play("/round", "1 2 3 4")
    assert (play["Bran"].force, play["Tam"].force) == (10, 2)


def test_a_killing_blow_is_shown_in_full(sit):
    assert "takes 6 (cave horror, 5 -> 0)" in sit("Pip", "a cave horror")("/round", 3).text


@pytest.fixture
def two_in_trouble(sit):
    """On a 1, Ysa and Pip each incur the norkers' special; on a 6, Hulda cancels."""
    play = sit("Ysa Pip Hulda", "17 norkers")
    for line in ("/edge Ysa -1", "/edge Pip -1", "/edge Hulda +1"):
        play(line)
    return play


def test_a_great_success_cancels_the_first_special(two_in_trouble):
    play = two_in_trouble
    play("/round", "1 1 6")
    assert (play["Ysa"].conditions, play["Pip"].conditions) == ([], ["wounded"])
    assert play.last("advanced", "advance") == ["story"]


def test_the_player_may_prefer_to_cancel_an_advance(two_in_trouble):
    play = two_in_trouble
    play("/edge Pip +2")
    play("/round cancel=advance", "1 3 6")
    assert play["Ysa"].conditions == ["wounded"] and not play.last("advanced", "advance")


def test_a_kind_with_no_special_incurs_none(sit):
    play = sit("Ysa Hulda", "20 rats (level 1)")
    play("/edge Ysa -1")
    play("/edge Hulda +1")
    play("/round", "1 6")
    assert play.last("cancelled", "what") == ["advance"]


def test_auto_fights_a_round_and_stops_before_a_failure_could_down_someone(sit):
    play = sit("Hulda", "9 ogres (FORCE 9, DMG 4)")
    assert "could down Hulda" in play("/auto", "3 3").text
    assert play["Hulda"].force == 4 and play.game.state["fight"] == {"round": 2}
    play("/auto", 3)
    assert not play.fighting


def test_auto_repeats_actions_only_when_asked(sit):
    play = sit("Hulda Ysa", "3 trolls")
    play("/act Ysa damage normal skill=Smiting", 10)
    play("/auto", "3 3 3 3")
    assert not play.last("skill_rolled", "who")
    play("/undo")
    play("/auto again", "3 3 10")
    assert play.last("skill_rolled", "who") == ["Ysa"] and not play.fighting
