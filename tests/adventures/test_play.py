import json
import random
import shutil
from pathlib import Path

import pytest

from oracle.game import open_game
from oracle.store import adventures
from tests.support import events, play, refused

BELL = str(Path(__file__).with_name("drowned-bell.toml"))
RULES = ["fray", "fighting-dice"]


def begin(source=BELL, **choices):
    return open_game(adventure=source, **{"seed": 3} | choices)


def known(game):
    return game.state["story"]["adventure"]


def finish_any_fight(game):
    while game.world.fight:
        waiting = game.ruleset.waiting(game.world)
        play(game, "/soak 0" if waiting else "/end won")


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("source", [BELL, *adventures.shipped()])
def test_the_walkthrough_wins(source, rules):
    game = begin(source, rules=rules)
    for line in adventures.check_adventure(source).walkthrough:
        finish_any_fight(game)
        play(game, line)
    finish_any_fight(game)
    assert known(game)["won"] is True


def test_plain_words_win_it():
    game = begin()
    play(
        game,
        "we head over to the mill and ask the miller if she heard anything odd",
        "I grab the crowbar and read the ledger",
        "let's walk to the church",
        "we go down into the crypt",
    )
    finish_any_fight(game)
    play(game, "I take a closer look at the rope")
    assert "Face them" in refused(game, "I accuse the sexton")
    play(game, "back up to the chapel", "I accuse the sexton", "we go down again")
    reply = play(game, "we pull on the rope together")
    assert (known(game)["ending"], known(game)["won"]) == ("justice", True)
    assert events(reply, "offered")[0]["command"].startswith("/advance")


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("seed", range(3))
def test_picking_options_at_random_reaches_an_ending(seed, rules):
    game, picks = begin(seed=seed, rules=rules), random.Random(seed)
    for _ in range(400):
        if known(game)["over"]:
            break
        play(game, picks.choice(known(game)["options"]))
    assert known(game)["ending"]


def test_nothing_hidden_shows_before_it_is_found(tmp_path):
    adventure = adventures.read_adventure(BELL)
    with begin(name="bell", sessions=tmp_path) as game:
        lines = ["/look", "/clues", "/map", "/hint", "/hint", "/go mill", "/talk Marta", "/status"]
        lines += ["Is Osric guilty?", "/recall Osric", "/recap", "/talk Marta about the cart"]
        shown = "".join(json.dumps([r.text, r.events, r.state]) for r in map(game.play, lines))
    shown += (tmp_path / "bell.md").read_text()
    for table, key, entry in adventure.entries():
        if table in ("clue", "revelation", "trigger", "ending"):
            assert entry.text not in shown, key
    assert "who-sank-it" not in shown


def test_it_is_in_the_log_and_needs_no_file(tmp_path):
    copy = shutil.copy(BELL, tmp_path)
    with begin(copy, name="bell", sessions=tmp_path) as game:
        before = play(game, "/go mill", "/take crowbar").state
    Path(copy).unlink()
    with open_game("bell", sessions=tmp_path) as game:
        assert game.state == before
        assert play(game, "/undo", "/undo").state["story"]["adventure"]["place"] == "green"


def test_someone_holds_back_until_pressed_and_a_failure_only_costs_time():
    game = begin()
    play(game, "/go mill", "who has had her wagon lately?")
    assert "loan" not in known(game)["clues"]
    assert "/press Marta about cart" in known(game)["options"]
    reply = play(game, "/dice 1", "/press Marta about cart")
    assert "loan" in known(game)["clues"]
    assert "The ford is gone." in reply.text


def test_meeting_a_want_loosens_a_tongue():
    game = begin()
    play(game, "/go mill", "/talk Marta about cart", "I help her haul the sacks upstairs")
    assert not events(play(game, "/talk Marta about cart"), "tried")
    assert "loan" in known(game)["clues"]


def test_false_and_unproven_accusations_read_alike():
    texts = []
    for name, place in (("Marta", "mill"), ("Osric", "chapel")):
        game = begin()
        play(game, "/go mill", "/go chapel", "/go green", f"/go {place}")
        told = play(game, f"/accuse {name}").text.replace(name, "X").splitlines()
        texts.append([line for line in told if "X is now" not in line])
        assert game.world.story.quest.time == 1
    assert texts[0] == texts[1]


def test_the_oracle_rolls_nothing_about_what_is_hidden():
    game = begin()
    for question in ("Did Osric take the bell?", "? Is the bell under the chapel?"):
        reply = play(game, question)
        assert "yet to find" in reply.text
        assert not events(reply, "asked")
    assert "under the chapel" in play(game, "/search", "? Is the bell under the chapel?").text


@pytest.mark.parametrize(("face", "place"), [(1, "chapel"), (20, "crypt")])
def test_a_barred_way_can_be_forced(face, place):
    game = begin()
    play(game, "/go chapel")
    assert "An iron grate bars the stair." in refused(game, "/go crypt")
    play(game, f"/dice {face}", "I try to bend the bars of the grate")
    game.play("/go crypt")
    assert known(game)["place"] == place


def test_what_is_denied_is_not_done():
    game = begin()
    play(game, "I don't go to the chapel")
    assert known(game)["place"] == "green"


def test_nothing_needed_can_be_lost():
    game = begin()
    play(game, "/go mill", "/take crowbar")
    play(game, "/sell crowbar", "/take crowbar")
    play(game, "/go chapel", "/drop crowbar", "/kill Osric")
    assert {"/take crowbar", "/take iron key"} <= set(known(game)["options"])


def test_a_thing_that_is_elsewhere_cannot_be_declared():
    assert "no crowbar here" in refused(begin(), "/take crowbar")


def test_fifteen_idle_turns_or_a_night_step_the_clock():
    game = begin()
    play(game, *["/look"] * 14)
    assert "The ford is gone." in play(game, "/look").text
    assert "Water comes under the doors." in play(game, "/rest night").text


def test_the_clock_sends_people_away_and_ends_it():
    game = begin()
    play(game, "/go mill", *["/rest night"] * 3)
    assert known(game)["present"] == []
    play(game, "/rest night", "/rest night")
    assert (known(game)["ending"], known(game)["won"]) == ("lost", False)
    assert play(game, "/go green").ok


def test_a_fight_that_is_fled_is_still_there():
    game = begin()
    play(game, "/go mill", "/take crowbar", "/go crypt", "/dice 20 20 20", "/flee")
    assert known(game)["place"] == "chapel"
    assert play(game, "/go crypt").state["fight"]


def test_a_new_party_goes_on_after_a_wipe():
    game = begin(party="lantern")
    play(game, "/go mill", "/take crowbar")
    play(game, *(f"/set {character.name} force 0" for character in game.world.party))
    assert known(game)["options"] == ["/join"]
    play(game, "/join")
    assert "/take crowbar" in known(game)["options"]


def test_giving_up_and_beginning_another():
    game = begin()
    assert "under way" in refused(game, f"/adventure {BELL}")
    assert play(game, "/adventure leave").state["story"]["adventure"]["won"] is False
    assert play(game, f"/adventure {BELL}").state["story"]["adventure"]["over"] is False


def test_hints_alone_lead_to_a_win():
    game = begin()
    for _ in range(20):
        if known(game)["over"]:
            break
        for line in play(game, "/hint", "/hint").text.removeprefix("Try: ").split(", then "):
            play(game, line)
            finish_any_fight(game)
    assert known(game)["won"]
