"""The player's last word on the world, and what the party has not seen."""

import pytest

from oracle.engine import changes
from oracle.world.apply import change
from tests.support import new_game, play, refused


@pytest.fixture
def game():
    game = new_game()
    play(
        game, "/go the mill", "/npc Mara: a miller", "/npc Mara here", "/go the ford", "/go the inn"
    )
    return game


def mara(game):
    return next(each for each in game.state["world"] if each["name"].startswith("Mara"))


def test_any_part_of_a_record_can_be_put_right(game):
    play(game, "/kill Mara", "/correct mara: name=Mara Voss; states=; at=here; text=She; lives.")
    assert (mara(game)["states"], mara(game)["at"]) == ([], game.world.story.here)
    assert game.world.story.people["Mara Voss"].text == "She; lives."


@pytest.mark.parametrize(
    "line", ["Mara", "Mara: colour=red", "Nobody: text=x", "#999: text=x", "promise 1: settled"]
)
def test_a_correction_that_makes_no_sense_is_refused(game, line):
    assert refused(game, f"/correct {line}")


def test_someone_who_moves_out_of_sight_is_shown_where_they_were_last_seen(game):
    story, was = game.world.story, mara(game)["at"]
    ford = story.came_from
    game.take_turn("(later)", lambda turn: change(turn, changes.Move(mara(game)["id"], ford)))
    assert mara(game)["at"] == was and "Last seen at the" in play(game, "/world Mara").text
    play(game, "/go the ford")
    assert mara(game)["at"] == ford
