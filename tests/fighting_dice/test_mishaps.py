def mishap(play, who, dice, ruling=""):
    """A blow of 4 is wholly stopped by a pair of 2s, and then the Mishap comes."""
    play(f"/act {who} fight fails {ruling}")
    return play("/soak 2", f"2 2 {dice}")


BRUTES = "2 brutes (HD 1, damage 4)"


def test_two_pairs_or_three_alike_cause_one_mishap(sit):
    play = sit("Bram")
    play("/use Bram duel 4", "1 1 2 2 2 3")
    play("/use Bram duel 3", "1 1 1 2 4")
    assert play["Bram"].hp == 5


def test_the_weapon_named_breaks_or_else_the_first_and_only_once(sit):
    play = sit("Gorse", BRUTES)
    mishap(play, "Gorse", 1, "weapon=knife")
    assert play["Gorse"].gear == ["hatchet", "silver knife (broken)"]
    mishap(play, "Gorse", 1)
    mishap(play, "Gorse", 1)
    assert play["Gorse"].gear == ["hatchet (broken)", "silver knife (broken)"]


def test_the_damage_ignores_armor_and_cannot_be_soaked(sit):
    play = sit("Ysolde")
    play("/use Ysolde duel 2", "1 1 2 2")
    assert play["Ysolde"].hp == 12 and not play.waiting


def test_a_blow_and_its_mishap_are_one_fall_with_the_injury_last(sit):
    play = sit("Gorse Pim", "a brute (HD 1, damage 12)")
    play("/act Gorse fight fails")
    play("/soak 2", "1 1 2 5 3")
    assert (play["Gorse"].dead, play["Gorse"].injuries) == (False, ["a broken hand"])
    play("/undo")
    play("/soak 2", "1 1 2 6")
    assert play["Gorse"].dead


def test_blood_blinds_until_the_fight_ends_and_may_blind_a_foe(sit):
    play = sit("Gorse", BRUTES)
    assert "a brute is blinded too" in mishap(play, "Gorse", "3 2").text
    assert "blinded" in play.refused("/act Gorse fight works")
    assert "no foe is caught" in mishap(play, "Gorse", "3 3").text
    play("/end they run")
    assert play["Gorse"].conditions == []


def test_outside_a_fight_blindness_lasts_until_a_rest(sit):
    play = sit("Bram")
    play("/use Bram duel 2", "1 1 3")
    assert play["Bram"].conditions == ["blinded"]
    play("/rest short")
    assert play["Bram"].conditions == []


def test_bristling_may_turn_the_next_dealing_into_a_fight(sit):
    play = sit("Bram")
    play("/npc Mara: a toll keeper")
    play("/use Bram duel 2", "1 1 4")
    play("/rest night")
    assert play["Bram"].conditions == ["bristling"]
    play('"Good morning," I say to Mara', 4)
    assert (play["Bram"].conditions, play.foes) == ([], {})
    for line in ('"Good morning," I say to Mara', "I haggle with Mara over the toll"):
        play("/set Bram +bristling")
        play(line, 3)
        assert (play["Bram"].conditions, play.foes) == ([], {"mara": 1})
        play("/end sorry")


def test_an_injury_is_told_to_the_gm_until_a_haven_rest(sit):
    play = sit("Bram")
    play("/use Bram duel 2", "1 1 5 1")
    play("/rest night")
    assert play.game.ruleset.view(play.game.world).situation == ["Bram: a wrenched knee."]
    play("/rest haven")
    assert (play["Bram"].conditions, play["Bram"].injuries) == ([], [])


def test_no_fd_for_an_hour_and_then_the_unspent_return(sit):
    play = sit("Bram")
    play("/use Bram duel 3", "2 2 5 6")
    assert "for an hour" in play.refused("/use Bram duel 1")
    play("/rest short")
    assert play["Bram"].fd == 3


def test_a_winded_firestokers_dice_pass_for_that_hour(sit):
    play = sit("Ysolde Pim")
    play("/use Ysolde duel 2", "5 5 6")
    assert (play["Ysolde"].fd, play["Pim"].fd) == (0, 6)
    play("/rest short")
    assert (play["Ysolde"].fd, play["Pim"].fd) == (3, 3)
