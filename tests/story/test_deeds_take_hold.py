"""What is told as done to a purse, a person or a place is so afterwards."""

import pytest

from tests.support import new_game, play

DRY_FORK = (
    "Dry Fork is a cattle town with a saloon called the Longhorn, a bank and a church. I have 35 "
    "dollars. My uncle Amos runs the Longhorn. The Carver Gang plans to take the Longhorn. Judge "
    "Whitlow wants to close the bank. The old silver mine is two days to the south."
)


def in_the_saloon(*lines):
    game = new_game("lone", premise=DRY_FORK)
    play(game, "I go to the Longhorn", *lines)
    return game


@pytest.mark.parametrize(
    ("line", "answer", "left"),
    [
        ("I deposit 20 dollars at the counter.", 1, 15),
        ("I withdraw my 20 dollars", 2, 55),
        ("I stash 5 dollars in my boot", 3, 35),
    ],
)
def test_a_sum_in_a_deed_is_asked_about(line, answer, left):
    game = in_the_saloon("/dice 20")
    assert "leave the purse as it is" in game.play(line).text
    play(game, f"/answer {answer}")
    assert game.world.story.counters["dollars"] == left


def test_a_bet_on_a_game_is_one_roll():
    game = in_the_saloon("/dice 20", "I play poker with Amos and bet 10 dollars.")
    assert game.world.story.counters["dollars"] == 45


@pytest.mark.parametrize("order", ["Amos, stay here and mind the bar.", "Amos, wait by the door."])
def test_a_follower_who_is_told_to_stay_stays(order):
    game = in_the_saloon("/npc Amos devoted", "Amos, come with me.", order, "I go to the bank")
    assert game.world.story.people["Amos"].at != game.world.story.here


def test_an_arrest_takes_a_captive_who_stays_where_he_is_locked_up():
    game = in_the_saloon("/npc Judge Whitlow here", "/dice 20", "Whitlow, you're under arrest.")
    play(game, "I march Whitlow to the church and lock him up")
    cell = game.world.story.here
    play(game, "I go to the bank")
    judge = game.world.story.people["Judge Whitlow"]
    assert judge.is_("captive") and judge.at == cell


def test_nobody_is_led_off_who_is_elsewhere_or_will_not_come():
    game = in_the_saloon("I go to the church")
    assert "Amos is not here" in game.play("I take Amos to the bank").text
    play(game, "/npc Judge Whitlow here", "/npc Judge Whitlow hostile")
    assert "will not come" in game.play("I drag Whitlow to the bank").text


def test_the_dead_are_buried_and_not_tied_up():
    game = in_the_saloon("/npc Amos dead")
    assert "Amos is dead" in game.play("I tie Amos up").text
    play(game, "I bury Amos.")
    assert "Amos is here" not in play(game, "I look around").text


@pytest.mark.parametrize(
    ("lines", "place"),
    [
        (["I go down to the cellar", "I go upstairs"], "The Longhorn"),
        (["I go up to the attic", "I head back downstairs"], "The Longhorn"),
        (["/dice 3 3", "At dawn I ride south to the old silver mine."], "The Mine"),
        (["I go look at the Bank to see the damage."], "The Bank"),
    ],
)
def test_a_walk_ends_where_it_was_bound(lines, place):
    assert in_the_saloon(*lines).world.story.place == place


def test_a_gang_fights_as_several_and_loses_the_place_that_it_held():
    game = in_the_saloon()
    while not game.world.story.spot.is_("held by the Carver Gang"):
        play(game, "I wait a week")
        assert game.world.story.day < 100
    play(game, "I attack the Carver Gang")
    assert sum(game.ruleset.foes(game.world).values()) > 1
    while game.world.fight:
        play(game, "/dice 6", "/round")
    assert not game.world.story.spot.is_("held by the Carver Gang")


def test_a_place_that_is_closed_down_sells_nothing_until_it_is_reopened():
    game = new_game("lone", premise=DRY_FORK.replace("plans to take", "plans to close"))
    while not game.world.story.entities["longhorn"].is_("closed down"):
        play(game, "I wait a week")
        assert game.world.story.day < 100
    text = play(game, "I go to the Longhorn. Is it still open?").text
    assert "No." in text and "For sale" not in text and "Trade is slow" not in text
    play(game, "/dice 20", "I tear the boards off the door and reopen it")
    assert "For sale" in play(game, "I look around").text


def test_a_direction_is_not_the_goal_when_a_place_is_named():
    game = in_the_saloon("/npc Amos devoted", "Amos, come with me.", "/dice 3 3")
    play(game, "I travel south to the Mine with Amos.")
    assert game.world.story.place == "The Mine"


@pytest.mark.parametrize(
    "line",
    [
        "I tell Amos that Whitlow took the money and framed the priest.",
        "I say loudly that the judge is going to call his men out and search every building.",
        "I swear to avenge Whitlow.",
        "Amos, look who I found!",
    ],
)
def test_what_is_only_said_is_one_speech(line):
    game = in_the_saloon("/npc Judge Whitlow dead")
    reply = play(game, line)
    assert len(reply.steps) == 1 and "agrees" not in reply.text and "Maren tries" not in reply.text
