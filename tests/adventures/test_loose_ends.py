"""Lines whose meaning hangs on what has just happened."""

import pytest

from oracle.game import open_game
from tests.adventures.test_play import begin
from tests.support import play

FILE = """\
title = "The Runner"
start = "hall"
[place.hall]
exits = ["pier", "attic"]
[place.pier]
[place.attic]
[place.cave]
exits = [{ to = "hall", needs = ["grating"], called = ["tunnel"] }]
[person.jo]
at = "hall"
[person.rook]
name = "Captain Rook"
at = "attic"
wants = "a drop of rum"
[thing.flask]
name = "flask of rum"
at = "hall"
[trigger.alarm]
at = "hall"
try = ["ring the bell"]
text = "Jo looks up at the attic, drops the tray, and is off and running for the pier."
removes = ["jo"]
[trigger.sail]
at = "pier"
needs = ["alarm"]
try = ["sail away"]
[trigger.grating]
at = "hall"
try = ["open the grating"]
gives = ["cave"]
[ending.won]
needs = ["sail"]
win = true
"""


@pytest.fixture
def game(tmp_path):
    (path := tmp_path / "runner.toml").write_text(FILE, encoding="utf-8")
    return open_game(adventure=str(path), seed=1)


@pytest.mark.parametrize("line", ["after him!", "I chase after her", "follow them"])
def test_a_chase_goes_where_they_ran(game, line):
    play(game, "ring the bell", line)
    assert game.world.story.here == "pier"


def test_a_way_that_a_deed_led_through_is_not_walked_again(game):
    play(game, "open the grating and crawl through the tunnel")
    assert game.world.story.here == "cave"


def test_someone_sought_is_walked_to(game):
    play(game, "/go attic", "/go hall", "Time to find Captain Rook.")
    assert game.world.story.here == "attic"


def test_a_gift_is_known_by_what_it_holds(game):
    reply = play(game, "/take flask", "/go attic", "I give Rook the flask")
    assert game.world.story.people["Captain Rook"].talking, reply.text


def test_thanks_are_not_a_question_and_topics_are_left_behind():
    game = begin()
    reply = play(game, "/go mill", "thank her and go to the green")
    assert "Marta nods" in reply.text or "Marta lifts a hand" in reply.text
    assert "You could ask" not in reply.text
