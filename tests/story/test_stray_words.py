"""Words round a deed that are no deed, person or place of their own."""

import pytest

from oracle.game import open_game
from tests.support import new_game, play

PREMISE = (
    "Tollerby is a town with a smithy. I have 82 silver. I owe Gil Farrow 60 silver. "
    "The Ashen Company plans to seize the mill. Mother Oda runs the chapel and is my friend."
)


@pytest.fixture
def game():
    return open_game(premise=PREMISE, party="lone", seed=3)


@pytest.mark.parametrize(
    "line", ["We walk out to the barn, keeping low in the reeds.", "Okay, softer. I sit down."]
)
def test_a_phrase_of_manner_is_not_told_as_a_deed(game, line):
    assert "does so" not in game.play(line).text


@pytest.mark.parametrize("words", ["Forget the lock.", "Never mind the door,", "Skip the gate."])
def test_what_is_dismissed_is_not_done(game, words):
    reply = game.play(f"{words} I go to the chapel.")
    assert [step["kind"] for step in reply.steps] == ["go"]


def test_a_place_is_not_named_after_how_they_go_there(game):
    game.play("We go to the Ashen warehouse dressed as porters.")
    assert game.world.story.place == "The Ashen warehouse"


def test_a_faction_or_a_contraction_is_nobody(game):
    game.play("I shout to the Ashen Company that they should go home.")
    game.play("> They're holding him somewhere.")
    assert sorted(game.world.story.people) == ["Gil Farrow", "Mother Oda"]


def test_a_debt_is_paid_to_the_creditor_who_is_here(game):
    game.play("I find Gil Farrow and pay off the whole debt.")
    assert game.world.story.counters["silver"] == 22


@pytest.mark.parametrize("line", ["I'm scared for him.", "I feel so tired, Oda."])
def test_a_feeling_is_not_rolled_for(game, line):
    game.play("I go to the chapel")
    assert "Ruling" not in game.play(f'"{line}"').text


@pytest.mark.parametrize(
    "line",
    ["Five for a crowbar is robbery. I'll give you one.", "That axe is dear. How about six?"],
)
def test_a_lower_offer_buys_nothing(game, line):
    game.play("go to the smithy")
    assert "comes down to" in game.play(line).text
    assert game.world.story.counters["silver"] == 82


def test_the_docks_of_a_space_station_have_no_boats():
    game = open_game(premise="Lacuna Ring is a space station.", seed=1)
    assert "boat" not in game.play("We go to the docks").text.lower()


def test_a_formal_charge_is_of_whoever_is_accused():
    game = open_game(adventure="cold-supper", seed=1)
    game.play("/go refectory")
    game.play("/go gatehouse")
    assert "against Lambert Sayle" in game.play('"Captain Rusk, I accuse Lambert Sayle."').text


def test_a_missing_brother_is_asked_after_as_my_brother():
    game = open_game(premise="Ely is a town. My brother Edwin vanished last week.", seed=1)
    assert "trail of Edwin" in game.play("I ask around about my brother.").text


def test_a_made_adventure_brings_no_second_reeve():
    for seed in range(6):
        premise = "Ely is a village. Reeve Annika Thorne wants peace. My brother Edwin vanished."
        game = open_game(premise=premise, seed=seed, adventure="new mystery")
        cast = game.world.story.plot.adventure.person.values()
        assert {each.name for each in cast if "the reeve" in each.called} <= {"Reeve Annika Thorne"}


LUMBER = (
    "Hollow Reach is a town with an inn called the Split Log, a sawmill and a shrine. "
    "The old mine of Karst is two days to the north."
)


@pytest.mark.parametrize(
    ("line", "place"),
    [
        ("I go to the sawmill", "The Sawmill"),
        ("I go to the inn", "The Split Log"),
        ("I set out north for the old mine of Karst.", "The Mine of Karst"),
        ("I turn to the thugs and tell them to stand down.", "Hollow Reach"),
    ],
)
def test_the_party_ends_up_where_it_meant_to(line, place):
    game = open_game(premise=LUMBER, party="lone", seed=2)
    game.play(line)
    assert game.world.story.place == place


def test_a_longsword_is_a_sword(game):
    assert "has no" not in game.play("I draw my sword").text


@pytest.mark.parametrize(
    "manner", ["disguised as a carter", "armed with a stick", "dressed in rags"]
)
def test_a_known_place_is_the_same_however_they_go_there(game, manner):
    game.play(f"I walk to the mill {manner}.")
    assert game.world.story.place == "The Mill"


@pytest.mark.parametrize(
    ("line", "undoes"),
    [
        ("renamed", False),
        ("reversible", False),
        ("unwound", False),
        ("scratch that", True),
        ("wait, take that back", True),
        ("oops, undo", True),
    ],
)
def test_nothing_is_undone_without_a_word_for_it(line, undoes):
    game = new_game("lone")
    play(game, "/note the well is dry")
    assert ("Undone" in game.play(line).text) == undoes
