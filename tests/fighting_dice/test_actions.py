import pytest


@pytest.mark.parametrize(("hd", "needs"), [(1, 3), (2, 3), (3, 4), (4, 5), (5, 6), (9, 6)])
def test_risky_is_one_harder_for_each_hd_over_current_fd(sit, hd, needs):
    play = sit("Gorse", f"a brute (HD {hd}, damage 0)")
    play("/act Gorse fight risky", needs - 1)
    assert play.foes == {"brute": 1}
    play("/act Gorse fight risky", needs)
    assert play.game.state["fight"] is None


def test_a_failure_with_no_target_costs_the_largest_foes_damage_less_armor(sit):
    play = sit("Ysolde", "2 rats (HD 1, damage 3) and a bear (HD 3, damage 7)")
    play("/act Ysolde other fails")
    assert play.waiting == {"who": "Ysolde", "damage": 5}
    play("/soak 0")
    play("/act Ysolde other fails target=rats")
    assert play.waiting["damage"] == 1


def test_armor_that_stops_it_all_leaves_nothing_to_soak(sit):
    play = sit("Ysolde", "a wolf")
    play("/act Ysolde fight fails", 1)
    assert not play.waiting and play["Ysolde"].hp == 14


@pytest.mark.parametrize(
    ("hd", "dice"), [(1, "d6"), (2, "d8"), (3, "d8"), (4, "d10"), (6, "d10"), (7, "2d8")]
)
def test_damage_follows_from_hd_even_for_a_kind_in_the_bestiary(sit, hd, dice):
    assert f"damage {dice})" in sit("Pim")(f"/fight an ogre (HD {hd})").text


def test_with_no_foe_about_only_danger_hurts(sit):
    play = sit("Pim")
    play("/act Pim other risky", 2)
    assert not play.waiting
    play("/act Pim other risky danger", "2 5")
    play("/soak 1", 3)
    assert play["Pim"].hp == 4


def test_a_bargain_ends_the_fight_but_is_at_least_risky(sit):
    play = sit("Pim", "a bandit")
    assert "at least risky" in play.refused("/act Pim other works ends")
    play("/act Pim other works")
    assert play.foes
    play("/act Pim other risky ends", 3)
    assert not play.foes


def test_rulings_that_contradict_the_rules_are_refused(sit):
    play = sit("Pim Bram", "an ogre, a wolf and a fire elemental")
    assert "risky at best" in play.refused("/act Pim fight works target=ogre")
    assert "only 'other'" in play.refused("/act Pim fight risky unequipped")
    assert "Iron Fist" in play.refused("/act Bram other risky target=ogre unequipped")
    assert "no standing foe" in play.refused("/act Pim fight risky target=dragon")
    assert "fighting-dice" in play.refused("/act Pim damage normal")
    play("/act Bram other works target=fire unequipped")
    play("/set Pim fd 0")
    assert "no FD" in play.refused("/act Pim fight risky target=wolf")


def test_who_cannot_fight_cannot_soak(sit):
    play = sit("Gorse", "a fire elemental and a nightmare")
    play("/act Gorse other fails target=fire unequipped", 2)
    play("/act Gorse other fails target=nightmare", 3)
    assert play["Gorse"].hp == 3
    assert "No damage is waiting" in play.refused("/soak 1")


@pytest.mark.parametrize(
    ("hero", "foe", "told"),
    [
        ("Bram", "a nightmare", "banishes the nightmare"),
        ("Ysolde", "Death", "sends away Death"),
        ("Sefa", "public opinion", "turns back Public Opinion"),
    ],
)
def test_a_higher_power_equips_the_whole_party(sit, hero, foe, told):
    assert "without" in sit("Pim Gorse", foe).refused("/act Pim fight risky")
    play = sit(f"Pim {hero}", foe)
    assert "always equipped" in play.refused("/act Pim other risky unequipped")
    reply = play("/act Pim fight risky", 6)
    assert told in reply.text
    assert next(e for e in reply.events if e["type"] == "fight_ended")["slain"] == []


def test_at_zero_a_character_is_down_and_injured_and_far_past_it_dead(sit):
    play = sit("Pim Gorse Bram", "a giant (HD 6, damage d20)")
    play("/act Pim other fails unequipped", "11 2")
    assert (play["Pim"].down, play["Pim"].dead) == (True, False)
    assert (play["Pim"].conditions, play["Pim"].injuries) == (["injured"], ["cracked ribs"])
    assert "down" in play.refused("/act Pim other works")
    play("/act Gorse other fails unequipped", 16)
    play("/end we hide")
    play("/rest night")
    assert (play["Pim"].hp, play["Gorse"].dead, play["Gorse"].hp) == (6, True, 0)


def test_the_beaten_pay_a_price_when_they_wake(sit):
    play = sit("Pim", "an ogre")
    assert "come round" in play("/act Pim other fails unequipped", "6 1").text
    assert "robbed" in play("/accept", "2 3").text
    assert (play["Pim"].hp, play["Pim"].gear) == (2, [])
    assert "price" not in play("/rest night").text


def test_flight_goes_in_turn_and_waits_for_each_soak(sit):
    play = sit("Pim Gorse Ysolde", "an ogre")
    play("/flee", "5 4")
    assert play.waiting == {"who": "Pim", "damage": 4}
    play("/soak 1", "1 4 3")
    assert play.waiting == {"who": "Gorse", "damage": 3}
    assert "gets away" in play("/soak 0", 3).text
    assert (play["Pim"].hp, play["Gorse"].hp, play.foes) == (3, 5, {})
