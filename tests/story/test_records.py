import json

from oracle.game import open_game
from tests.support import character, events, facts, new_game, play, refused


def test_threads_open_list_change_and_close():
    game = new_game()
    play(game, "/thread Find the bell", "/thread close the gate", "/rename bell to Ring the bell")
    assert play(game, "/thread").text == "close the gate\nRing the bell"
    assert play(game, "/thread close bell").state["story"]["threads"] == ["close the gate"]


def test_a_clock_that_fills_comes_to_pass():
    game = new_game()
    assert "The flood 3/4" in play(game, "/clock The flood 4", "/clock flood +3").text
    assert play(game, "/clock flood +1").state["story"]["clocks"] == []
    assert game.asked["text"].endswith("The flood: what happens?")
    assert facts(game) == ["It has come to pass: The flood"]
    assert "steps" in refused(game, "/clock The flood 0")


def test_a_secret_is_written_once_and_seen_only_when_revealed(tmp_path):
    with open_game("s", sessions=tmp_path, seed=2) as game:
        lines = (
            "/thread Who took the bell?",
            "/recap",
            "/recall behind bell",
            "/status",
            "/secret",
        )
        seen = json.dumps([(r.text, r.events, r.state) for r in map(game.play, lines)])
        secret = game.world.story.secrets[0].text
        assert secret not in seen + (tmp_path / "s.md").read_text(encoding="utf-8")
        assert "only once" in refused(game, "/secret bell")
    with open_game("s", sessions=tmp_path) as game:
        assert secret in play(game, "/reveal bell").text
        assert "only once" in refused(game, "/secret bell")


def test_gear_changes_hands():
    game = new_game()
    play(game, "/take a rusty key", "/give key to Kel", "/drop staff")
    assert character(game, "Kel")["gear"] == ["holy symbol", "rusty key"]
    assert character(game, "Broag")["gear"] == ["longsword"]
    assert "no carried item 'moon'" in refused(game, "/drop moon")


def test_counters_take_amounts_from_the_player_or_the_dice():
    game = new_game()
    play(game, "/track silver +10", "I pay 4 silver", "/dice 2 3", "/track Silver +2d6")
    assert game.state["story"]["counters"] == {"silver": 11}
    assert "has 11 silver, not 12" in refused(game, "I pay 12 silver")


def test_a_victory_offers_loot_and_takes_nothing_unasked():
    game = new_game()
    reply = play(game, "/fight a goblin", "/dice 6 6", "/round")
    held = (game.state["party"], game.state["story"]["counters"])
    assert events(reply, "offered") and held[1] == {} and held[0][0]["gear"] == ["longsword"]
    play(game, "/note nice", "I take it")
    assert (game.state["party"], game.state["story"]["counters"]) != held


def test_when_all_are_dead_a_new_party_is_offered_in_the_same_world():
    game = new_game()
    play(game, "/fact The well is dry", "/fight a fire fiend", "/dice 3 3", "/round", "/accept")
    assert [c["down"] for c in game.state["party"]] == [False] * 3
    assert game.world.story.people["Kel"].fate == "dead"
    assert "The well is dry" in facts(game)


def test_characters_join_and_leave():
    game = new_game()
    play(game, '/join Pell level=3 warrior skill="Spear 4"', "/join lantern Tam", "/leave Kel")
    assert [c["name"] for c in game.state["party"]] == ["Broag", "Pell", "Tam"]
    assert character(game, "Pell")["max_force"] == 6
    assert "already" in refused(game, "/join lantern Tam")
