import pytest

from tests.support import character, events, new_game, play

COSTS = {
    "clock": "clock_set",
    "thread": "happened",
    "item": "dropped",
    "person": "person_recorded",
    "fight": "offered",
}


def test_every_failure_costs_what_the_ruling_said():
    paid = set()
    for seed in range(25):
        for deed in ("Kel: I climb the cliff", "I sneak past the camp", "I bribe Mara"):
            game = new_game(seed=seed)
            play(game, "/npc Mara: a guard", "/dice 3 4", "Mara, hello", "/scene Out")
            reply = play(game, "/dice 1", deed)
            cost = events(reply, "tried")[0]["ruling"]["cost"]
            assert events(reply, COSTS[cost]), reply.text
            assert reply.state["fight"] is None
            assert all(c["force"] == c["max_force"] for c in reply.state["party"])
            paid.add(cost)
    assert paid == set(COSTS)


@pytest.mark.parametrize(
    ("deed", "kind"),
    [
        ("I rummage through the chest", "thing"),
        ("I search the tracks for clues", "clue"),
        ("I ask around about the mine", "rumour"),
    ],
)
def test_a_search_that_succeeds_says_what_is_found(deed, kind):
    reply = play(new_game(), "/dice 20", deed)
    (found,) = events(reply, "found")
    assert found["kind"] == kind
    assert found["text"] in reply.text


def test_a_failed_search_finds_nothing():
    assert not events(play(new_game(), "/dice 1", "I search for a hidden door"), "found")


def test_a_search_for_something_finds_that_thing():
    game = new_game()
    play(game, "/dice 20", "Kel: I search the bridge for the flight recorder", "/accept")
    assert "flight recorder" in character(game, "Kel")["gear"]
    [found] = events(play(game, "/dice 20", "Kel: I search the wall for a hidden door"), "found")
    assert (found["kind"], found["text"]) == ("clue", "a hidden door is here, as hoped")
    assert events(play(game, "/dice 20", "Kel: I look around for anything useful"), "found")
    assert events(play(game, "/dice 20", "Kel: I go through the dead man's pockets"), "found")


def test_walking_somewhere_moves_the_party():
    assert play(new_game(), "I head down to the docks").state["story"]["place"] == "The docks"
