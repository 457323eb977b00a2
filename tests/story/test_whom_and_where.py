"""Words reach whom they are for, a walk gets where it is bound, and a sum is the one meant."""

import pytest

from tests.support import new_game, play

FRONTIER = (
    "Gallow's Reach is a mining town with a saloon. I have 45 dollars. Marshal Tate is my friend. "
    "Silas Crow drinks at the saloon. The hills are three days north."
)


def test_a_town_may_be_named_for_someone():
    story = new_game("lone", premise=FRONTIER).world.story
    assert story.place == "Gallow's Reach" and "Marshal Tate" in story.people


@pytest.mark.parametrize("line", ["I need your help with Crow.", "Can you get me close to Crow?"])
def test_someone_who_is_spoken_of_is_not_spoken_to(line):
    game = new_game("lone", premise=FRONTIER)
    assert "not here" not in play(game, line).text


def test_words_for_someone_elsewhere_go_to_no_bystander():
    game = new_game("lone", premise=FRONTIER)
    assert "Silas Crow is not here" in game.play("Crow, it's been a long time.").text


def test_a_walk_goes_to_the_place_that_it_names():
    game = new_game("lone", premise=FRONTIER)
    play(game, "I go to the saloon", "/dice 4 4 4", "We leave at dawn for the hills.")
    assert game.world.story.place == "The Hills"


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("I rent a horse for a week.", 41),
        ("I go buy a lantern.", 40),
        ("I slide a dollar across the bar to jog his memory.", 44),
    ],
)
def test_money_that_is_laid_out_is_what_the_words_say(line, left):
    game = new_game("lone", premise=FRONTIER)
    play(game, "I go to the saloon", line)
    assert game.world.story.counters["dollars"] == left


@pytest.mark.parametrize("line", ["Has anyone touched him?", "Did it happen indoors?"])
def test_the_dice_do_not_settle_what_led_up_to_a_mystery(line):
    game = new_game("lone", adventure="cold-supper")
    assert not [e for e in play(game, "/go chapel", line).events if e["type"] == "asked"]
