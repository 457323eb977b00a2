"""Words go to the one they are put to, and a deed to the thing that it names."""

import pytest

from oracle.engine.families import family_of
from oracle.engine.spelling import slips
from oracle.game import open_game
from tests.support import events, holder, play


@pytest.fixture
def yard():
    return open_game(adventure="cold-supper", party="lone", seed=1)


def clues(game):
    return [
        key for key in game.world.story.plot.known if key in game.world.story.plot.adventure.clue
    ]


@pytest.mark.parametrize(
    "line",
    [
        "Captain, that is no way to treat the girl.",
        "All right Rusk, tell me about the girl.",
        "Look, Captain, Tibby is only a child.",
    ],
)
def test_a_name_that_is_called_outweighs_one_that_is_spoken_of(yard, line):
    play(yard, "/go gatehouse")
    assert [each["to"] for each in events(yard.play(line), "spoke")] == ["Captain Rusk"]
    assert not any(key.startswith("tibby") for key in clues(yard))


@pytest.mark.parametrize(
    "line",
    [
        "I cut that rope down and stuff it in my pack.",
        "I take the bucket off the well.",
        "I pocket an icicle.",
    ],
)
def test_taking_one_thing_searches_no_other(yard, line):
    yard.play(line)
    assert not clues(yard)


def test_one_who_is_called_and_is_elsewhere_is_said_to_be(yard):
    assert "is not here" in yard.play("All right Rusk, tell me about the girl.").text


def test_words_for_someone_absent_examine_nothing(yard):
    play(yard, "/go chapel")
    yard.play("Mother Aldith, I know you moved the body. May I have the key to the room?")
    assert not clues(yard)


@pytest.mark.parametrize("thing", ["the little chimney", "the young tree", "the old boot"])
def test_a_look_at_a_thing_describes_no_person(yard, thing):
    play(yard, "/go refectory")
    assert " seems " not in yard.play(f"I take a close look at {thing}.").text


@pytest.mark.parametrize(
    "line",
    ["Could I have a look at my rope?", "I have a quick peek at the rope.", "I get a look at it."],
)
def test_to_have_a_look_asks_nothing_about_what_is_carried(line):
    reply = open_game(party="lone", seed=1).play(line)
    assert not any(word in reply.text for word in ("Yes.", "No."))


def test_several_are_not_the_one_who_bears_their_name():
    game = open_game(party="lone", seed=1, premise="A bandit waits at the mill.")
    play(game, "> A bandit steps out.", "/go the ford", "I attack the three bandits.")
    assert sum(game.ruleset.foes(game.world).values()) == 3


def test_a_pocket_is_picked_for_what_was_named():
    game = open_game(party="lantern", seed=1)
    play(game, "> Rhee, a clerk, is here.", "/dice 20", "Tam picks Rhee's pocket for the ledger.")
    assert holder(game, "ledger") == "Tam"


@pytest.mark.parametrize("verb", ["sail out of", "ride away from"])
def test_nobody_arrives_at_the_place_that_they_leave(verb):
    game = open_game(party="lone", seed=1)
    play(game, "/go Kepler Dock", "/go the hangar")
    game.play(f"We {verb} Kepler Dock.")
    assert game.world.story.place != "Kepler Dock"


@pytest.mark.parametrize(
    ("name", "is_a_person"),
    [("Eel Man", True), ("rat catcher", True), ("skeleton archer", False), ("giant rat", False)],
)
def test_a_trade_makes_nobody_a_beast(yard, name, is_a_person):
    families = yard.context.tables()["fights"]["families"]
    assert (family_of(families, name) == "person") == is_a_person


def test_a_letter_from_across_the_keyboard_makes_another_word():
    assert slips("chock", ["clock"]) == []
    assert slips("cloxk", ["clock"]) == slips("clack", ["clock"]) == ["clock"]
