"""Speech gets the kind of reply that it is after, and a deed is done to whoever is there."""

import pytest

from oracle.game import open_game
from tests.support import entity, events, holder, play

PREMISE = "Ashby is a village with an inn. I have 20 silver. Wil the carter owes me 8 silver."


def inn(*lines):
    game = open_game(party="lone", seed=1, premise=PREMISE)
    play(game, "I go to the inn", "/npc Wil here", "/npc Wil friendly", "Wil, hello", *lines)
    return game


def silver(game):
    return game.world.story.counters["silver"]


@pytest.mark.parametrize(
    "line",
    ["Wil, pay up.", "I ask Wil for the money he owes me", "I want my eight silver back, Wil."],
)
def test_a_debt_that_is_called_in_is_paid(line):
    game = inn(line)
    assert (silver(game), game.world.story.promises) == (28, {})


@pytest.mark.parametrize(
    "line", ["Could I do a shift in the yard for a few coins?", "I offer to chop wood for 2 silver"]
)
def test_work_is_paid_only_if_it_is_given(line):
    assert silver(inn("/dice 20", line)) == 22
    assert silver(inn("/dice 1", line)) == 20


@pytest.mark.parametrize(
    "line", ["I go to the mill with Wil", "Wil and I walk to the mill", "I lead Wil to the mill"]
)
def test_whoever_is_taken_along_arrives_and_stays_with_the_party(line):
    game = inn(line)
    assert holder(game, "Wil").lower() == "the mill"
    play(game, "I go to the inn")
    assert holder(game, "Wil").lower() == "the inn"


@pytest.mark.parametrize(
    "line",
    [
        "I tell Wil I'll mend his cart if he takes me to town",
        "I promise Wil I'll come back when the moon is full",
        "I tell Wil to keep quiet or I'll go to the reeve",
    ],
)
def test_the_if_or_or_of_a_speech_is_no_step_of_its_own(line):
    reply = play(inn(), line)
    assert [step["done"] for step in reply.steps] == [True]


@pytest.mark.parametrize("line", ["I tie Wil to a post", "I sneak up behind Wil", "I tickle Wil"])
def test_nothing_is_done_to_someone_who_is_elsewhere(line):
    game = inn("I go to the mill")
    reply = game.play(line)
    assert "Wil is not here" in reply.asked["text"]
    assert not any(step["done"] for step in reply.steps)


def test_to_find_someone_is_to_go_to_them_and_they_get_the_gift():
    game = inn("I go to the mill", "/npc Berta: the miller", "Berta, hello")
    play(game, "I find Wil and give him the rope")
    assert holder(game, "rope") == "Wil"


@pytest.mark.parametrize("line", ["I go to the quarry", "I set off for the quarry"])
def test_a_place_nearby_is_reached_the_same_day(line):
    story = inn(line).world.story
    assert (story.place.lower(), story.day) == ("the quarry", 1)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("How much coin have we left?", "20 silver"),
        ("Do I still have my rope?", "Yes. Maren has the rope"),
        ("Have I got a crossbow?", "No."),
        ("Does Wil still owe me anything?", "Wil owes the party 8 silver"),
    ],
)
def test_what_the_party_has_is_looked_up_and_never_rolled(line, answer):
    reply = play(inn(), line)
    assert answer in reply.text and not events(reply, "asked")


def test_several_people_who_act_as_one_take_a_singular_verb():
    game = inn("I ask the drovers about the road")
    assert entity(game, "group of drovers")
    assert "drovers is" not in play(game, "I insult the drovers").text.replace(
        "group of drovers", ""
    )


def test_a_thought_is_not_rolled_for():
    assert not events(play(inn("I go to the mill"), "I suspect the whole story is bait"), "tried")


def test_an_offer_for_a_ware_gets_the_ware():
    game = open_game(party="lone", seed=1, adventure="lot-forty-one")
    play(game, "/go pawnshop", "/dice 20", "I offer Zaza twenty francs for the waiter's jacket.")
    assert holder(game, "waiter's jacket") == "Maren"
    assert game.world.story.counters["francs"] == 100


def test_a_request_to_one_person_draws_no_clue_from_anyone():
    game = open_game(party="lantern", seed=1, adventure="cold-supper")
    play(game, "/go gatehouse", "/dice 20", "I ask Rusk to give us until sundown.")
    assert not game.world.story.plot.known
