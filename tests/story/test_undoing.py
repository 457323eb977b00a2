"""What is won in words, or left lying, is so afterwards."""

import pytest

from oracle.engine.entities import CLOSED_DOWN
from tests.support import character, new_game, play

PREMISE = (
    "Thornwick is a town with a forge and a chapel. I have 25 silver. I owe Greta Voss 80 silver. "
    "Reeve Tolland wants to close the chapel."
)


@pytest.fixture
def game():
    return new_game("lone", premise=PREMISE)


@pytest.fixture
def closed(game):
    play(game, "I wait 30 days", "I wait 30 days", "I go to the chapel", "/npc Reeve Tolland here")
    assert game.world.story.spot.is_(CLOSED_DOWN)
    return game


def test_nobody_still_wants_what_has_come_to_pass(closed):
    assert not closed.world.story.people["Reeve Tolland"].want


def test_the_oracle_knows_that_a_place_is_still_shut(closed):
    assert "No" in closed.play("/dice 1").text + closed.play("Is the chapel open again?").text


def test_a_closing_can_be_talked_away(closed):
    play(
        closed, "/dice 4 4 20", '"Tolland, reopen this chapel, or the whole town will hear of it."'
    )
    assert not closed.world.story.spot.is_(CLOSED_DOWN)


@pytest.mark.parametrize(
    "line", ["I pressure Greta to cancel my debt", "I beg Greta to waive what I owe"]
)
def test_a_debt_can_be_talked_away(game, line):
    play(game, "/npc Greta Voss here", "/dice 20", line)
    assert not game.world.story.promises


def test_days_of_work_heal_as_days_of_waiting_do(game):
    play(game, "/set Maren force=4", "I spend a week working at the forge.")
    assert character(game, "Maren")["force"] == 10


def test_money_from_a_fight_lies_there_until_it_is_taken():
    for seed in range(20):
        game = new_game("lone", seed, premise=PREMISE)
        play(game, "/fight a rat (FORCE 1, DMG 0)", "/dice 6")
        if "silver" in play(game, "/round").text:
            break
    play(game, "I wipe my sword", "I pocket the silver")
    assert game.world.story.counters["silver"] > 25


@pytest.mark.parametrize("line", ["I tip my hat", "I tip my glass to Greta", "I settle my cloak"])
def test_a_gesture_pays_no_debt(game, line):
    play(game, "/npc Greta Voss here", "/track silver =200")
    game.play(line)
    assert game.world.story.counters["silver"] == 200


def test_nobody_says_that_a_debt_on_record_is_not_owed(game):
    play(game, "/npc Belle: a deputy")
    assert "The truth is yes" in game.play('"Belle, do I still owe Greta Voss?"').text


@pytest.mark.parametrize(
    "sought", ["someone selling a shield", "anybody with a boat", "a man selling a sword"]
)
def test_a_person_who_is_sought_is_no_thing_to_take(game, sought):
    assert "/accept" not in play(game, "/dice 20", f"I look for {sought}").text
