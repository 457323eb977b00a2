"""A choice between two endings is the player's, and never the reader's guess."""

from tests.support import new_game

CHOICE = """
title = "Two Names"
start = "hall"
opening = "Hamon waits."
goal = "Tell Hamon."
place.hall = { name = "The Hall", text = "Bare." }
person.hamon = { name = "Hamon", at = "hall", text = "A sergeant." }
trigger.both = { try = ["hand Hester over too", "tell Hamon about Hester"], text = "Two names." }
trigger.one = { try = ["call Hester honest", "say nothing of Hester"], text = "One name." }
ending.hard = { needs = ["both"], win = true, text = "Hester is taken." }
ending.kind = { needs = ["one"], win = true, text = "Hester goes free." }
"""


def begun(tmp_path):
    (file := tmp_path / "two.toml").write_text(CHOICE)
    return new_game("lone", adventure=str(file))


def test_words_that_fit_either_ending_do_not_pick_the_wrong_one(tmp_path):
    for line in (
        '"Hamon, Hester was only frightened; leave her be."',
        "I ask Hamon to spare Hester",
    ):
        assert "Hester is taken" not in begun(tmp_path).play(line).text


def test_the_authors_own_words_need_no_question(tmp_path):
    assert "Hester is taken" in begun(tmp_path).play("I hand Hester over too").text
