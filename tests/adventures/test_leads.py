"""The scene's leads settle what words mean, where the words alone do not."""

import pytest

from oracle.game import open_game
from oracle.interpret.leads import scene, weights
from oracle.world import plot
from tests.adventures.test_play import begin, known
from tests.support import play


@pytest.mark.parametrize(
    ("line", "place"),
    [
        ("Time to get out of this rain. The mill it is.", "mill"),
        ("Deep breath, and into the chapel I go", "chapel"),
        ("I wonder how old the chapel is", "green"),
    ],
)
def test_a_walk_is_known_among_other_words(line, place):
    game = begin()
    game.play(line)
    assert known(game)["place"] == place


def test_a_thing_is_taken_without_a_verb_for_taking():
    game = begin()
    play(game, "/go mill", "That crowbar is coming with me.")
    assert "crowbar" in plot.held(game.world.story)


def test_nothing_elsewhere_is_a_lead():
    keys = {lead.key for lead in scene.leads(begin().world.story)}
    assert {"mill", "chapel", "ruts"} <= keys
    assert not keys & {"crowbar", "tolling", "glove", "raise-the-bell"}


def test_the_chances_leave_room_for_no_lead_at_all():
    chances = weights.shipped().chances([{}, {}])
    assert chances[0] == chances[1]
    assert 0 < sum(chances) < 1


@pytest.mark.parametrize("line", ["I force the door of the Stove Room", "go to the stove room"])
def test_a_barred_room_is_not_taken_for_its_neighbour(line):
    game = open_game(adventure="cold-supper", seed=1)
    play(game, "/go refectory", "/go passage")
    game.play(line)
    assert game.world.story.spot.name != "The North Room"


@pytest.mark.parametrize(
    "line",
    [
        "It was Osric, Marta was asleep. He did it.",
        "Marta is innocent. Osric did it.",
        "I tell Marta that Osric is the thief",
        "I tell the miller the sexton is the thief",
        "I accuse Osric in front of Marta",
        "It wasn't Marta, it was Osric",
        "Osric, you did it, and Marta knows",
    ],
)
def test_of_two_people_named_the_right_one_is_accused(line):
    game = begin()
    play(game, "/go chapel", "/go mill")
    assert "against Osric" in game.play(line).text


@pytest.mark.parametrize("line", ["grab the iron key", "back to the mill", "study the tombs"])
def test_what_is_not_here_is_not_swapped_for_what_is(line):
    game = begin()
    play(game, "/go mill")
    game.play(line)
    story = game.world.story
    carried = plot.held(story) & story.plot.adventure.thing.keys()
    assert (story.here, carried, known(game)["clues"]) == ("mill", set(), [])


@pytest.mark.parametrize(
    ("line", "steps"),
    [
        ("go to the mill and grease the mill wheel", 2),
        ("go to the mill; take the ledger and read it", 3),
    ],
)
def test_a_step_is_not_lost_in_the_one_before_it(line, steps):
    assert [step["done"] for step in begin().play(line).steps] == [True] * steps


@pytest.mark.parametrize(
    "line", ["Tam drops a pebble down the shaft and counts", "let's go to the wheel room"]
)
def test_plain_words_never_go_round_a_bar_through_unexplored_rooms(line):
    game = open_game(adventure="nine-hundred-steps", seed=5)
    start = game.world.story.here
    game.play(line)
    assert list(game.world.story.visited) == [start]


def test_a_walk_to_nowhere_in_particular_takes_the_one_open_way():
    game = open_game(adventure="nine-hundred-steps", seed=5)
    play(game, "right, down we go")
    assert game.world.story.here == "jar-gallery"
