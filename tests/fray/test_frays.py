import pytest


@pytest.fixture
def play(sit):
    """Bran faces a goblin, and the others two trolls."""
    play = sit("Ysa Bran Pip", "2 trolls and a goblin")
    play("/split Bran a goblin")
    return play


def test_each_fray_has_its_own_odds_and_dice_stay_in_party_order(play):
    play("/round", "5 3 6")
    assert play.last("fray_rolled", "odds") == [-1, 1, -1]
    assert play.last("fray_rolled", "face") == [5, 3, 6]


def test_damage_stays_in_its_fray_and_its_victor_is_clear(play):
    play("/round", "3 3 3")
    assert play.frays == {"Ysa Pip": {"troll": 2}} and play.foes == {"troll": 16}
    assert not play["Bran"].in_fray


def test_a_great_success_cancels_a_special_in_another_fray(play):
    play("/round", "1 6 3")
    assert play["Ysa"].conditions == []


def test_new_foes_join_the_largest_fray(play):
    play("/fight a norker")
    assert play.frays["Ysa Pip"] == {"troll": 2, "norker": 1}


def test_on_a_tie_they_join_the_oldest(play):
    play("/act Pip withdraw normal", 11)
    play("/fight a norker")
    assert play.frays["Ysa"] == {"troll": 2, "norker": 1}


def test_foes_left_with_no_opponent_join_at_once(play):
    play("/act Bran withdraw normal", 11)
    assert play.frays == {"Ysa Pip": {"troll": 2, "goblin": 1}}


def test_with_no_fray_they_close_on_everyone_at_the_end_of_the_round(sit):
    play = sit("Pip Tam", "a troll")
    play("/act Pip withdraw normal", 11)
    play("/act Tam withdraw normal", 11)
    play("/fight a goblin")
    assert play.frays == {}
    play("/round")
    assert not play.last("fray_rolled", "who")
    assert play.frays == {"Pip Tam": {"troll": 1, "goblin": 1}}


def test_they_close_on_the_clear_when_the_last_fighter_falls(sit):
    play = sit("Pip Tam", "a cave horror")
    play("/act Tam withdraw normal", 11)
    play("/round", 3)
    assert play.frays == {"Tam": {"cave horror": 1}}
