def test_only_the_days_first_short_rest_heals_each_in_party_order(sit):
    play = sit("Bram Pim Gorse")
    play("/set Pim hp 0")
    play("/set Gorse hp 1")
    play("/rest short", "6 2 3")
    play("/rest short")
    assert [(play[n].hp, play[n].down) for n in ("Pim", "Gorse")] == [(2, False), (4, False)]
    play("/rest night")
    play("/set Pim hp 1")
    play("/rest short", "1 3 1")
    assert play["Pim"].hp == 4


def test_spent_dice_return_in_the_morning_however_it_comes(sit):
    play = sit("Bram")
    play("/use Bram duel 1", 4)
    play("/rest short")
    assert play["Bram"].fd == 3
    play("/travel Highmoor")
    assert play.story.day > 1 and play["Bram"].fd == 4


def test_nobody_rests_in_a_fight(sit):
    assert "during a fight" in sit("Pim", "a wolf").refused("/rest short")
