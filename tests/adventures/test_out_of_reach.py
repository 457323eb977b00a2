"""Nothing is told as done to a person or a thing that the party has yet to reach."""

import pytest

from oracle.game import open_game
from tests.support import play

CAUSEWAY = """
title = "The Point"
start = "shore"
opening = "The light is out."
goal = "Light the lamp."
[place.shore]
name = "The Shore"
text = "Stones run out to the Point."
exits = [{ to = "point", needs = ["crossed"], text = "The flood is over the stones." }]
[place.point]
name = "The Point"
text = "A tower."
[person.odda]
name = "Odda Fenn"
at = "point"
text = "She is chained."
[thing.burner]
name = "brass burner"
at = "point"
[trigger.ebb]
at = "shore"
try = ["wait for the ebb"]
gives = ["crossed"]
text = "The stones come up one by one."
[ending.lit]
needs = ["burner"]
win = true
text = "It burns."
"""


@pytest.fixture
def game(tmp_path):
    (file := tmp_path / "point.toml").write_text(CAUSEWAY)
    return open_game(adventure=str(file), seed=1)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("I free Odda", "Odda Fenn is not here"),
        ("I hug Fenn", "Odda Fenn is not here"),
        ("I polish the burner", "There is no burner here"),
    ],
)
def test_a_deed_to_what_is_further_on_is_refused(game, line, why):
    assert why in game.play(line).error


def test_a_flood_is_no_gate(game):
    assert "the way to the Point" not in game.play("I heave up the grate").text


def test_a_deed_with_an_authors_verb_is_asked_about(game):
    assert "wait for the ebb" in game.play("we wait for our chance").text
    assert "The stones come up" in play(game, "/answer 1").text


def test_a_deed_that_is_plainly_the_authors_is_done(game):
    assert "The stones come up" in game.play("we wait for the tide to go out").text


def test_the_transcript_has_the_whole_of_an_accusation():
    game = open_game(adventure="cold-supper", seed=1)
    play(game, "we go to the gatehouse")
    [first, *_] = game.world.story.people
    assert f"I accuse {first}" in game.play(f"I accuse {first}").text
