def test_each_rolls_or_takes_the_strongest_ambushers_dmg_less_armor(sit):
    play = sit("Pip Bran Hulda")
    play("/ambush a goblin and a troll", "10 1 11")
    assert [play[name].force for name in ("Pip", "Bran", "Hulda")] == [1, 8, 12]


def test_an_armor_die_follows_its_own_d20(sit):
    play = sit("Bran Pip")
    play("/ambush a goblin", "1 4 11")
    assert (play["Bran"].force, play["Pip"].force) == (9, 5)


def test_in_a_fight_only_the_newcomers_ambush_and_the_clear_are_spared(sit):
    play = sit("Pip Hulda", "a troll")
    play("/act Pip withdraw normal", 11)
    play("/ambush a goblin", 1)
    assert (play["Pip"].force, play["Hulda"].force) == (5, 11)


def test_an_aimed_ambush_is_a_roll_for_each_foe_until_the_victim_is_down(sit):
    play = sit("Hulda Pip")
    play("/ambush a vile pile and 4 goblins on Pip", "1 20 1")
    assert play["Pip"].down and play["Hulda"].force == 12


def test_an_ambush_can_end_the_fight(sit):
    play = sit("Pip")
    play("/ambush a cave horror", 1)
    assert play.last("fight_ended", "outcome") == ["defeat"]


def test_the_gm_may_name_a_tag_for_a_forced_roll(sit):
    play = sit("Pip")
    play("/set Pip skill Dodging 4")
    play("/ambush a troll", 7)
    assert play["Pip"].force == 5


def test_in_flight_each_rolls_or_takes_a_failures_damage(sit):
    play = sit("Pip Hulda Tam", "a goblin and a troll")
    play("/flee", "10 11 1")
    assert [play[name].force for name in ("Pip", "Hulda", "Tam")] == [1, 12, 0]
    assert play.last("fight_ended", "outcome") == ["flight"]


def test_the_blow_comes_from_their_own_fray(sit):
    play = sit("Pip Hulda", "a goblin and a troll")
    play("/split Pip a goblin")
    play("/flee", "1 1")
    assert (play["Pip"].force, play["Hulda"].force) == (4, 8)


def test_only_those_clear_since_the_last_round_get_away_free(sit):
    play = sit("Pip Ysa Hulda", "2 trolls")
    play("/act Pip withdraw normal", 11)
    play("/round", "1 1")
    play("/act Ysa withdraw normal", 11)
    play("/flee", "20 20")
    assert play.last("skill_rolled", "who") == ["Ysa", "Hulda"]
