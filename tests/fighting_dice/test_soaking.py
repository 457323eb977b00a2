from fractions import Fraction

import icepool
import pytest

from oracle.rulesets.fighting_dice import chances


def struck(play, who, damage):
    play(f"/act {who} fight fails", damage)
    return play


def test_the_sum_comes_off_the_damage_and_high_faces_are_spent(sit):
    play = struck(sit("Bram", "a giant (HD 6, damage d20)"), "Bram", 15)
    play("/soak 3", "3 4 6")
    assert (play["Bram"].hp, play["Bram"].fd) == (10, 2)


def test_damage_waits_and_nothing_else_moves(sit):
    play = struck(sit("Bram Pim", "an ogre"), "Bram", 5)
    for line in ("/act Pim other works", "/flee", "/end no", "/use Bram duel 1", "I wave"):
        assert "/soak" in play.refused(line)
    assert "from 0 to 4" in play.refused("/soak 5")
    play("/status")
    play("/undo")
    assert not play.waiting


def test_damage_still_waits_after_a_resume(sit):
    struck(sit("Bram", "an ogre", session="tale"), "Bram", 5).game.close()
    play = sit("Bram", session="tale")
    play("/soak 1", 2)
    assert play["Bram"].hp == 9


def test_spit_blood_rolls_the_last_die_as_four_and_spends_only_it(sit):
    play = struck(sit("Gorse", "an ogre"), "Gorse", 10)
    assert "from 0 to 2" in play.refused("/soak 3")
    play("/soak 2", "3 6")
    struck(play, "Gorse", 6)("/soak 3", "1 2 3")
    assert (play["Gorse"].hp, play["Gorse"].fd) == (7, 1)
    struck(play, "Gorse", 10)("/soak 4", "1 4 5 6")
    assert (play["Gorse"].hp, play["Gorse"].fd) == (7, 0)


def test_a_firestokers_spent_dice_pass_to_the_first_who_is_up_or_to_whom_the_player_says(sit):
    play = sit("Pim Ysolde Gorse", "a giant (HD 20)")
    play("/use Ysolde duel 2", "4 5")
    play("/use Ysolde duel 1 to=Gorse", 6)
    play("/set Pim hp 0")
    assert "down" in play.refused("/use Ysolde duel 1 to=Pim")
    play("/use Ysolde duel 1", 6)
    assert [play[name].fd for name in ("Pim", "Ysolde", "Gorse")] == [3, 1, 4]


def test_borrowed_dice_are_spent_first_never_pass_on_and_go_at_morning(sit):
    play = sit("Ysolde Sefa", potential="firestoker")
    play("/use Ysolde duel 2", "4 5")
    play("/use Sefa duel 3", "4 5 6")
    assert (play["Ysolde"].fd, play["Sefa"].fd) == (4, 3)
    play("/rest night")
    assert (play["Ysolde"].fd, play["Sefa"].fd) == (5, 4)


def test_each_choice_shows_its_chances(sit):
    text = sit("Gorse", "an ogre")("/act Gorse fight fails", 5).text
    assert "/soak 0  take it: HP 3 left" in text
    assert "/soak 2  2 FD: stops it all 83%, Mishap 17%, about 1 FD lost" in text


@pytest.mark.parametrize(("fd", "count"), [*((7, n) for n in range(1, 8)), (1, 2), (1, 3), (1, 4)])
def test_the_chances_agree_exactly_with_icepool(sit, fd, count):
    play = sit("Gorse")
    play(f"/set Gorse fd {fd}")
    book, hero = play.game.ruleset.book, play.game.world.party[0]
    pool = icepool.d6.pool(count)
    spent = pool.keep_outcomes([4, 5, 6]).size().map(lambda high: min(high, fd))
    for amount in range(1, 6 * count + 2):
        assert chances.of_rolling(book, hero, count, amount) == chances.Chances(
            reaches=pool.sum().probability(">=", amount),
            mishap=pool.largest_count().probability(">=", 2),
            spent=spent.mean(),
        )


def test_a_near_certainty_is_not_shown_as_one():
    shown = [chances.percent(Fraction(n, 1296)) for n in (0, 1, 1295, 1296)]
    assert shown == ["0%", "1%", "99%", "100%"]
