import pytest


def test_an_ability_needs_its_template(sit):
    play = sit("Pim Gorse Bram", "a wolf")
    for line in ("Pim hold-the-line 1", "Gorse duel 1", "Gorse try-me 1", "Bram takedown 1"):
        assert "does not have" in play.refused(f"/use {line}")


def test_behind_a_full_line_other_actions_cost_nothing_until_it_gives(sit):
    play = sit("Bram Pim", "3 brutes (HD 1, damage 1)")
    play("/use Bram hold the line 2", "1 3")
    play("/act Pim other fails unequipped")
    assert "gives way" in play("/act Pim other fails unequipped").text
    assert play["Pim"].hp == 6
    play("/act Pim other fails unequipped")
    assert play["Pim"].hp == 5


def test_the_line_covers_neither_its_hero_nor_an_attack(sit):
    play = sit("Bram Pim", "a brute (HD 1, damage 1)")
    play("/use Bram hold-the-line 3", "1 2 3")
    for action in ("Bram other", "Pim fight"):
        play(f"/act {action} fails")
        play("/soak 0")
    assert (play["Bram"].hp, play["Pim"].hp) == (11, 5)


def test_everyone_flees_freely_once_every_foe_is_held(sit):
    play = sit("Bram Pim", "4 wolves")
    play("/use Bram hold-the-line 2", "1 3")
    play("/act Pim fight works")
    assert play("/flee").text.count("at no risk") == 2


def test_after_the_line_gives_only_its_hero_flees_freely(sit):
    play = sit("Bram Pim", "2 wolves")
    play("/use Bram hold-the-line 1", 2)
    play("/act Pim other works")
    text = play("/flee", 3).text
    assert "Bram breaks away at no risk" in text and "Pim runs, d6 3 vs 3+" in text


def test_a_duel_is_a_thread_that_says_what_it_may_settle(sit):
    play = sit("Bram")
    play("/use Bram duel 3", "1 2 4")
    assert play.story.open_threads == [
        "Bram's trial by combat (up to 3,000 gp, 3 deaths or 3 other offences)"
    ]
    assert play["Bram"].fd == 3


@pytest.mark.parametrize(
    ("more", "dice", "convinced"),
    [
        ("", "3 6", [["captain", 1], ["sergeant", 2], ["urchin", 2]]),
        ("", "1 5", [["captain", 1], ["sergeant", 1]]),
        ("absurd", "3 6", [["captain", 1]]),
        ("absurd", "2 6", []),
    ],
)
def test_try_me_convinces_in_order_and_stops_at_the_first_doubter(sit, more, dice, convinced):
    crowd = "a captain (HD 3), 2 sergeants (HD 2) and 3 urchins (HD 1)"
    reply = sit("Bram")(f'/use Bram try-me 2 {more} witnesses="{crowd}"', dice)
    assert next(e for e in reply.events if e["type"] == "boasted")["convinced"] == convinced


def test_training_gives_a_die_for_good_once_for_each_teacher(sit):
    play = sit("Bram Sefa Ysolde")
    assert "more FD" in play.refused("/train Bram Ysolde")
    play("/train Bram Sefa")
    assert (play["Sefa"].fd, play["Sefa"].max_fd, play["Bram"].max_fd) == (5, 5, 4)
    assert play.story.day == 92
    play("/train Sefa Bram")
    assert "already" in play.refused("/train Bram Sefa")
    play("/fight a wolf")
    assert "fight" in play.refused("/train Ysolde Bram")


HORDE = "an ogre, 2 boars and 4 wolves"


@pytest.mark.parametrize(
    ("target", "left"),
    [
        ("", {"boar": 1, "wolf": 3}),
        ("target=none", {"ogre": 1, "boar": 2, "wolf": 4}),
        ("target=wolves", {"ogre": 1, "boar": 2}),
        ('target="a wolf, 2 boars and the ogre"', {"ogre": 1, "wolf": 3}),
    ],
)
def test_takedown_rides_on_any_roll(sit, target, left):
    play = sit("Ysolde", HORDE)
    play(f"/use Ysolde hold-the-line 2 {target}", "3 4")
    assert play.foes == left


def test_takedown_alone_costs_damage_if_a_foe_stands(sit):
    play = sit("Ysolde", HORDE)
    play("/use Ysolde takedown 2", "1 3 8")
    assert play.waiting == {"who": "Ysolde", "damage": 6}
    play("/soak 2", "3 5")
    assert play.game.state["fight"] is None


def test_takedown_reaches_the_uncanny_only_by_a_ruling(sit):
    play = sit("Ysolde", "a barrow wraith and a nightmare")
    assert "not equipped" in play.refused("/use Ysolde takedown 1")
    play("/act Ysolde fight fails target=wraith", 5)
    assert "not equipped" in play.refused("/soak 2 target=nightmare")
    play("/soak 2", "5 6")
    assert play.foes == {"nightmare": 1}
