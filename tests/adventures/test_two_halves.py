"""One clause may hold two deeds, and a sum may be the way to ask for a ware."""

import pytest

from oracle.game import open_game

FILE = """
title = "The Lock House"
start = "quay"
[place.quay]
text = "A hatch is set in the cobbles."
exits = ["office", { to = "cellar", needs = ["hatch"] }]
[place.cellar]
[place.office]
[person.mott]
name = "Mott"
at = "quay"
[person.clerk]
name = "Edda"
at = "office"
[thing.lamp]
name = "storm lamp"
at = "mott"
price = "3 silver"
[thing.bill]
name = "bill of lading"
at = "quay"
[clue.cargo]
at = "bill"
text = "It lists forty casks."
[clue.barge]
at = "clerk"
about = ["barge"]
text = "It left at dawn."
[trigger.hatch]
at = "quay"
try = ["lift the hatch", "pry open the hatch"]
[trigger.sail]
at = "cellar"
try = ["cast off"]
[ending.won]
needs = ["sail"]
win = true
"""


@pytest.fixture
def game(tmp_path):
    (path := tmp_path / "lock.toml").write_text(FILE, encoding="utf-8")
    return open_game(adventure=str(path), seed=1)


def carried(game):
    return [item for character in game.state["party"] for item in character["gear"]]


@pytest.mark.parametrize(
    "line",
    [
        "lift hatch and climb down",
        "I pry the hatch open and go in.",
        "heave the hatch up then enter",
    ],
)
def test_the_way_that_a_deed_opens_is_taken(game, line):
    reply = game.play(line)
    assert game.world.story.here == "cellar", reply.text


@pytest.mark.parametrize(
    "line", ["take bill and read", "I pick up the bill and study it.", "grab bill + check it"]
)
def test_what_is_taken_to_be_read_is_both(game, line):
    reply = game.play(line)
    assert "bill of lading" in carried(game), reply.text
    assert "forty casks" in reply.text


@pytest.mark.parametrize(
    "line",
    [
        "I pay Mott three silver for the lamp.",
        '"I need that lamp, Mott. Here\'s three silver."',
        "I hand over 3 silver for the storm lamp.",
    ],
)
def test_the_price_held_out_buys_the_ware(game, line):
    reply = game.play(line)
    assert "storm lamp" in carried(game), reply.text
    assert game.world.story.counters["silver"] == 17


def test_a_sum_that_is_only_proposed_buys_nothing(game):
    game.play('"Would you take three silver for the lamp, Mott?"')
    assert game.world.story.counters["silver"] == 20


def test_a_terse_errand_is_a_walk_and_a_question(game):
    assert "left at dawn" in game.play("go office ask edda about the barge").text
