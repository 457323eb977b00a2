"""A player does not know the author's words, and must not need to."""

import pytest

from tests.adventures.test_play import begin, finish_any_fight, known
from tests.support import play


@pytest.mark.parametrize(
    ("lines", "clue"),
    [
        (["I study the tracks on the ground"], "ruts"),
        (["/go mill", "I ask the woman about any strange sounds"], "tolling"),
        (["/go mill", "I leaf through the accounts"], "entry"),
        (["/go mill", "read what is lying there"], "entry"),
    ],
)
def test_a_clue_is_found_in_other_words(lines, clue):
    game = begin()
    play(game, *lines)
    assert known(game)["clues"] == [clue]


@pytest.mark.parametrize("line", ["I ask Marta about her favourite song", "I look at the sky"])
def test_words_about_something_else_find_nothing(line):
    game = begin()
    play(game, "/go mill", line)
    assert known(game)["clues"] == []


@pytest.mark.parametrize(
    ("line", "raised"),
    [
        ("we hoist the bell out of the water", True),
        ("I heave on the line", True),
        ("I cut the rope", False),
        ("I won't touch the rope", False),
        ("I look at the bell", False),
        ("I climb on to one of the tombs", False),
    ],
)
def test_a_trigger_takes_the_same_deed_and_no_other(line, raised):
    game = begin()
    play(game, "/go mill", "/take crowbar", "/go crypt")
    finish_any_fight(game)
    game.play(line)
    assert ("raise-the-bell" in game.world.story.quest.known) is raised


def test_a_place_is_found_by_what_is_in_it():
    game = begin()
    play(game, "let's go to where the belfry is")
    assert known(game)["place"] == "chapel"


@pytest.mark.parametrize(
    ("line", "place", "clues"),
    [
        ("go ask Marta about the bell", "mill", ["tolling"]),
        ("search the chapel", "chapel", ["hum"]),
        ("go find Osric", "chapel", []),
    ],
)
def test_an_errand_begins_with_a_walk(line, place, clues):
    game = begin()
    play(game, line)
    assert (known(game)["place"], known(game)["clues"]) == (place, clues)


def test_a_question_with_someone_here_is_put_to_them():
    assert "Osric is at the Chapel" in play(begin(), "/go mill", "where is Osric?").text


def test_getting_past_a_bar_goes_through_it():
    game = begin()
    play(game, "/go chapel", "/dice 20", "I try to squeeze between the bars into the crypt")
    assert known(game)["place"] == "crypt"


def test_a_deed_is_not_told_with_a_thing_that_was_left_behind():
    game = begin()
    play(game, "/go mill", "/go green")
    assert "at the Mill" in game.play("I lean on the crowbar").error


@pytest.mark.parametrize(
    "line",
    [
        "should we raise the bell?", "I pretend to raise the bell",
        "let's raise the bell later, if all else fails", "I tell Tam never to raise the bell",
    ],
)  # fmt: skip
def test_weighing_a_deed_is_not_doing_it(line):
    game = begin(party="lantern")
    play(game, "/go mill", "/take crowbar", "/go crypt")
    finish_any_fight(game)
    game.play(line)
    assert "raise-the-bell" not in game.world.story.quest.known
    assert game.world.story.quest.time == 0


def test_a_deed_whose_time_has_not_come_is_not_told_as_done():
    assert "not work yet" in begin().play("@ I leave Withy").error


def test_the_listener_is_not_the_one_accused():
    game = begin()
    play(game, "/go chapel", "/go mill")
    assert "against Osric" in play(game, "Marta, Osric is the thief. He did it.").text


def test_an_order_to_someone_does_not_move_the_party():
    game = begin()
    reply = play(game, "/go mill", "Marta, go to the chapel right now")
    assert ([step["kind"] for step in reply.steps], known(game)["place"]) == (["say"], "mill")


def test_a_plan_stops_when_the_adventure_ends():
    game = begin()
    reply = play(game, *["/rest night"] * 4, "we make camp, then I climb the chapel wall")
    assert reply.steps[1]["why"] == "the adventure is over"
