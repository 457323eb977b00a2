"""A line is played as what it says: nothing similar is swapped in, and no fragment is a step."""

import pytest

from oracle.engine.clauses import Clause
from oracle.interpret import fragments
from tests.support import events, new_game, play, refused


@pytest.fixture
def game():
    game = new_game("lantern")
    play(game, "/scene The yard")
    return game


def here(game):
    return game.world.story.spot.name


def test_squeezing_through_a_way_takes_it_and_turns_nothing_up():
    game = new_game("lantern", adventure="nine-hundred-steps")
    reply = play(game, "/go Gallery of Jars", "We squeeze through that noisy crack.")
    assert here(game) == "The Roost" and "turns up" not in reply.text


def test_a_load_is_not_where_the_party_goes(game):
    play(game, "We haul Bram's body over to the chapel.")
    assert "chapel" in here(game)


def test_setting_out_with_no_goal_does_not_go_back(game):
    play(game, "I go to the harbour")
    assert "where" in refused(game, "We sail away.")


def test_a_room_seen_from_outside_can_be_entered(game):
    play(game, "> There is a boiler room at the far end.", "I step into the boiler room.")
    assert "boiler room" in here(game)


def test_an_errand_begins_with_the_walk(game):
    play(game, "We're going to the tavern to ask around about the miller.")
    assert "tavern" in here(game).lower()


def test_the_oracle_is_not_rolled_for_a_fire_that_was_never_lit(game):
    reply = play(game, "I go to the barn", "I go to the mill", "Is the barn on fire?")
    assert [(e["answer"], e["odds"]) for e in events(reply, "asked")] == [("no", "settled")]


@pytest.mark.parametrize(
    ("first", "second", "steps"),
    [
        (("yesno", "Is there a plank"), ("attempt", "we could cross on?"), 1),
        (("take", "I grab the sack"), ("drop", "I dropped earlier"), 1),
        (("say", "Could you spare a blanket,"), ("buy", "and some bread?"), 1),
        (("press", "I tell them to run,"), ("attempt", "the roof is coming down"), 1),
        (("say", "I greet her,"), ("take", "and take the sack"), 2),
        (("do", "i open the door"), ("go", "i go in"), 2),
    ],
)
def test_a_fragment_is_no_step(game, first, second, steps):
    assert len(fragments.rejoined(game.world, [Clause(*first), Clause(*second)])) == steps


@pytest.mark.parametrize(("rules", "party"), [("fray", "lantern"), ("fighting-dice", "errant")])
def test_a_deed_with_no_roll_is_told_and_has_no_mechanics(rules, party):
    text = play(new_game(party, rules=rules), "I sit down on the grass").text
    assert "sits down on the grass." in text and "roll" not in text


def test_a_weapon_that_is_not_carried_is_named_as_lacking(game):
    assert "has no revolver" in play(game, "I draw my revolver").text


def test_checking_whether_is_a_question_and_asks_for_no_reading(game):
    reply = play(game, "I go to the mill and check whether the wheel is turning.")
    assert [e["text"] for e in events(reply, "asked")] == ["Is the wheel turning?"]


def test_someone_is_found_with_no_roll_where_they_belong(game):
    play(game, "> Odile keeps the tavern.", "I go to the tavern")
    reply = play(game, "I look for Odile")
    assert "Odile" in reply.text and not events(reply, "tried")


def test_a_new_clock_has_one_receipt(game):
    text = play(game, "/dice 1", "I balance along the top of the fence").text
    assert text.count("Clock:") == 1 and "1/4" in text


def test_a_person_who_is_left_behind_is_not_taken_for_a_thing(game):
    play(game, "> Mara stands by the gate.", "/npc Mara neutral")
    assert "carrying" not in play(game, "We leave Mara locked up here").text
