import pytest

from tests.support import character, events, facts, new_game, play

COSTS = {
    "clock": lambda before, after: after["story"]["clocks"] != before["story"]["clocks"],
    "thread": lambda before, after: len(after["story"]["people"]) > len(before["story"]["people"]),
    "item": lambda before, after: after["party"] != before["party"],
    "person": lambda before, after: after["story"]["people"][-1]["attitude"] == "wary",
}


def test_every_failure_costs_what_the_ruling_said():
    paid = set()
    for seed in range(25):
        for deed in (
            "Kel: I climb the cliff with my rope",
            "I sneak past the camp",
            "I bribe Mara",
        ):
            game = new_game(seed=seed)
            play(game, "/take Kel: rope", "/npc Mara: a guard", "/dice 3 4", "Mara, hello")
            before, reply = game.state, play(game, "/dice 1", deed)
            cost = events(reply, "tried")[0]["ruling"]["cost"]
            is_paid = (
                events(reply, "offered") if cost == "fight" else COSTS[cost](before, reply.state)
            )
            assert is_paid, reply.text
            assert reply.state["fight"] is None
            assert all(c["force"] == c["max_force"] for c in reply.state["party"])
            paid.add(cost)
    assert paid == {*COSTS, "fight"}


def test_nobody_is_caught_at_a_deed_that_is_no_secret():
    for seed in range(12):
        reply = play(new_game(seed=seed), "/dice 1", "I try to decipher the old map")
        assert events(reply, "tried")[0]["ruling"]["cost"] == "clock"


@pytest.mark.parametrize(
    ("deed", "question"),
    [
        ("I rummage through the chest", "What does Broag find?"),
        ("I search the tracks for clues", "What does Broag find, in looking for clues?"),
        ("I ask around about the mine", "What does Broag hear about the mine?"),
        ("I eavesdrop on the guards", "What does Broag learn?"),
    ],
)
def test_a_search_that_succeeds_lets_the_player_say_what_is_found(deed, question):
    game = new_game()
    assert play(game, "/dice 20", deed).asked["text"].endswith(question)
    play(game, "/answer The reeve was here first")
    assert facts(game)[-1] == f"{question} The reeve was here first."


def test_a_failed_search_finds_nothing():
    game = new_game()
    assert not play(game, "/dice 1", "I search for a hidden door").asked
    assert not [thing for thing in game.state["world"] if "door" in thing["name"]]


def test_a_search_for_something_finds_that_thing():
    game = new_game()
    play(game, "/dice 20", "Kel: I search the bridge for the flight recorder", "/accept")
    assert "flight recorder" in character(game, "Kel")["gear"]
    reply = play(game, "/dice 20", "Kel: I search the wall for a hidden door")
    assert "Found: hidden door" in reply.text
    assert play(game, "/dice 20", "Kel: I look around for anything useful").asked["options"]
    assert play(game, "/dice 20", "Kel: I go through the dead man's pockets").asked["options"]


def test_walking_somewhere_moves_the_party():
    assert play(new_game(), "I head down to the docks").state["story"]["place"] == "The docks"
