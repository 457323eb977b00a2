"""An improvised deed leaves its gain on record, and that weighs in later rulings."""

import pytest

from oracle.play.prompts import ACCEPT
from tests.support import character, entity, events, facts, holder, new_game, play, refused


@pytest.fixture
def game():
    game = new_game("lantern")
    play(game, "/track silver =20", "/scene The mill", "> Mara stands by the door.")
    play(game, "/npc Mara neutral")
    return game


def difficulty(game, line):
    """Of a deed that is then taken back."""
    [tried] = events(play(game, line), "tried")
    play(game, "/undo")
    return tried["ruling"]["difficulty"]


@pytest.mark.parametrize(
    ("line", "name", "state"),
    [
        ("I tie my rope across the stairs as a tripwire", "tripwire", "set"),
        ("Tam sets a snare by the door", "snare", "set"),
        ("we rig a trap", "trap", "set"),
        ("I disguise myself as a carter", "Dunna", "disguised as a carter"),
        ("Tam dresses up as a priest", "Tam", "disguised as a priest"),
        ("@ I put on a disguise", "Dunna", "disguised"),
        ("I hide behind the sacks", "Dunna", "in hiding"),
        ("I barricade the door", "door", "barricaded"),
        ("I tie Mara up", "Mara", "captive"),
        ("I build a campfire", "campfire", "lit"),
    ],
)
def test_a_gain_is_on_the_card_and_holds_only_on_a_success(game, line, name, state):
    assert "If it works" in play(game, "/dice 1", line).text
    assert state not in (entity(game, name) or {"states": ()})["states"]
    play(game, "/undo", "/dice 20", line)
    assert state in entity(game, name)["states"]


def test_a_trap_takes_its_rope_and_helps_once(game):
    play(game, "/dice 20", "I tie my rope across the stairs as a tripwire")
    assert holder(game, "rope") == "tripwire"
    assert "Easier for this: The tripwire is set." in play(game, "/dice 20", "I grab Mara").text
    assert entity(game, "tripwire")["states"] == ["sprung"]
    assert difficulty(game, "I grab Mara") == "normal"
    play(game, "I take the rope")
    assert "rope" in character(game, "Dunna")["gear"] and not entity(game, "tripwire")


def test_a_trap_helps_in_a_fight(game):
    lure = "I lure the troll onto the trap"
    play(game, "/dice 20", "I set a trap", "/fight a troll")
    assert "Easier for this: The trap is set." in play(game, lure).text


def test_a_disguise_helps_with_people_until_it_is_shed(game):
    ask = "I persuade Mara to let us stay"
    play(game, "/dice 20", "I disguise myself as a tax collector")
    assert (difficulty(game, ask), difficulty(game, "I climb the wall")) == ("easy", "normal")
    play(game, "I take off the disguise")
    assert difficulty(game, ask) == "normal"


@pytest.mark.parametrize(("face", "later"), [(20, "easy"), (1, "hard")])
def test_a_lie_weighs_with_whoever_heard_it(game, face, later):
    play(game, f"/dice {face}", "I lie to Mara that the reeve sent us")
    assert ("Mara believes this: the reeve sent us." in facts(game)) == (face == 20)
    assert difficulty(game, "I persuade Mara to let us stay") == later
    assert events(play(game, "Did the reeve send us?"), "asked")[0]["odds"] == "even"


def test_whoever_walks_off_is_no_longer_in_hiding(game):
    play(game, "/dice 20", "I hide behind the sacks", "we go to the tavern")
    assert not entity(game, "Dunna")["states"]


def test_what_is_made_or_mended_is_so(game):
    play(game, "/dice 20", "I make a torch from a chair leg", "I break my rope")
    assert {"torch", "rope (broken)"} <= set(character(game, "Dunna")["gear"])
    play(game, "/dice 20", "I mend the rope")
    assert "rope" in character(game, "Dunna")["gear"]


def test_a_promise_is_on_the_books_until_it_is_closed(game):
    [owed] = play(game, "I promise Mara to find her bell within three days").state["story"][
        "promises"
    ]
    assert (owed["to"], owed["due"]) == ("Mara", 4)
    assert not play(game, "/close bell").state["story"]["promises"]


def test_a_loan_is_owed_and_can_be_paid_off(game):
    story = play(game, "/dice 20", "I borrow fifty silver from Mara").state["story"]
    assert (story["counters"], story["promises"][0]["sum"]) == ({"silver": 70}, "50 silver")
    story = play(game, "I pay Mara back").state["story"]
    assert (story["counters"], story["promises"]) == ({"silver": 20}, [])


def test_more_time_moves_a_debts_day():
    game = new_game(premise="Mother Quill, a fence, holds my debt of 200 silver, due in ten days.")
    play(game, "/npc Mother Quill neutral", "/dice 20", "I ask Mother Quill for five more days")
    assert game.state["story"]["promises"][0]["due"] == 16


def reworded(game, line, which, words):
    paused = game.runner.start(line)
    for value in ({"reword": which}, words):
        paused = game.runner.answer(paused.token, value)
    assert words in (paused.prompt.gain if which == "gain" else paused.prompt.cost)
    return game.runner.answer(paused.token, ACCEPT)


def test_a_reworded_gain_replaces_the_houses_and_weighs_later(game):
    play(game, "/dice 20")
    reworded(game, "I hide behind the sacks", "gain", "The rafters are within reach")
    assert facts(game)[-1] == "The rafters are within reach"
    assert not entity(game, "Dunna")["states"]
    assert difficulty(game, "I climb to the rafters") == "easy"


def test_a_reworded_cost_is_all_that_a_failure_costs(game):
    play(game, "/dice 1")
    reworded(game, "I climb the wall", "cost", "The miller's dog wakes")
    assert facts(game)[-1] == "The miller's dog wakes" and not game.state["story"]["clocks"]


def test_a_barricade_gives_to_those_who_built_it(game):
    play(game, "/dice 20", "I barricade the door")
    assert "already" in refused(game, "I close the door")
    play(game, "I open the door")
    assert entity(game, "door")["states"] == ["open"]


@pytest.mark.parametrize(("face", "left"), [(20, 25), (1, 15)])
def test_a_bet_is_won_or_lost(game, face, left):
    assert (
        play(game, f"/dice {face}", "I bet 5 silver").state["story"]["counters"]["silver"] == left
    )
