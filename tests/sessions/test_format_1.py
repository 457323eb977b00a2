"""What a format 1 session held is still there to be played with."""

import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest

from oracle.game import open_game
from tests.support import character, entity, events, facts, holder, play, refused

OLD = Path(__file__).parent / "format-1"


@pytest.fixture
def resume(tmp_path):
    with ExitStack() as games:

        def resume(name):
            for end in (".jsonl", ".md"):
                shutil.copy(OLD / f"{name}{end}", tmp_path)
            return games.enter_context(open_game(name, sessions=tmp_path))

        yield resume


@pytest.mark.parametrize("name", ["first-open", "last-open"])
def test_facts_secrets_and_retractions_hold(resume, name):
    game = resume(name)
    assert facts(game) == ["The well is dry", "Is the river rising? Yes."]
    assert not entity(game, "Ghost") and not entity(game, "cursed idol")
    assert "Odo is dead" in refused(game, "/talk Odo")
    assert "She saw the reeve do it." in play(game, "/reveal Mara").text
    assert "is behind it" in play(game, "/close granary").text
    assert "The flood 3/6" in play(game, "/clock flood +1").text


def test_things_are_where_they_were_left(resume):
    game = resume("last-open")
    assert [holder(game, name) for name in ("lockpicks", "ledger", "Mara Kade")] == ["The mill"] * 3
    assert "dagger (5 silver)" in play(game, "/look").text
    play(game, "/go mill", "/npc Mara here")  # By now she may be out on an errand.
    assert "Mara Kade has a rope" in play(game, "/look Mara").text
    assert "locked" in refused(game, "I open the chest")
    play(game, "Tam takes the lockpicks", "I give 2 candles to Mara")
    assert "lockpicks" in character(game, "Tam")["gear"]
    assert "4 candles" in character(game, "Dunna")["gear"]


def test_a_turn_from_before_the_upgrade_can_be_undone_and_redone(resume):
    game = resume("last-open")
    before = game.state
    play(game, "/undo", "/undo", "/undo")
    assert game.state["story"]["counters"] == {"silver": 30} and entity(game, "Mara")
    assert play(game, "/redo", "/redo", "/redo").state == before


def test_the_kept_bytes_are_a_session_that_opens(resume, tmp_path):
    game = resume("last-open")
    before = game.state
    play(game, "/take a horn")
    shutil.copy(tmp_path / "last-open.format-1", tmp_path / "earlier.jsonl")
    with open_game("earlier", sessions=tmp_path) as earlier:
        assert earlier.state == before


@pytest.mark.parametrize("name", ["first-fight", "last-fight"])
def test_a_fight_goes_on_to_its_end(resume, name):
    game = resume(name)
    assert play(game, "/round").state["fight"] in (None, {"round": 2})
    while game.world.fight:
        play(game, "/round")
    assert "flask of oil" in character(game, "Dunna")["gear"]


def test_an_adventure_keeps_its_clues_and_its_things(resume):
    game = resume("last-adventure")
    assert "His face is cherry pink" in play(game, "/clues").text
    assert "chisel" in character(game, "Dunna")["gear"]
    assert "a rope" in play(game, "/go chapel").text
    assert "Clue noted" not in play(game, "I examine the body").text


def to_the_end(game):
    """Walk a delve, with every fight ended by the player's say. Returns what was read."""
    text = ""
    for _ in range(60):
        waiting = game.ruleset.waiting(game.world)
        line = "/soak 0" if waiting else "/end they yield" if game.world.fight else "/delve"
        text += play(game, line).text
        if not game.state["story"]["delve"]:
            return text
    raise AssertionError(text)


@pytest.mark.parametrize("name", ["first-delve", "first-dice-delve", "last-delve"])
def test_a_delve_ends_in_its_prize_and_offers_an_advance(resume, name):
    game = resume(name)
    gear = {item for each in game.state["party"] for item in each["gear"]}
    assert "is won" in to_the_end(game)
    assert not game.state["story"]["threads"] and not game.state["story"]["clocks"]
    assert {item for each in game.state["party"] for item in each["gear"]} > gear
    sheets = play(game, "/status").text
    assert game.context.offers[0].command.startswith("/advance")
    assert play(game, "/accept", "/status").text != sheets


def test_a_line_of_rooms_can_be_left_and_entered_again(resume):
    game = resume("first-delve")
    assert "haven" in refused(game, "/rest haven")
    assert "no way" in refused(game, "/travel Home")
    assert not play(game, "/delve leave").state["story"]["delve"]["inside"]
    play(game, "/dice 6", "/rest night", "/delve", "/go laboratory")
    assert game.state["story"]["place"] == "The Laboratory"


def test_only_a_deed_that_bears_on_a_hazard_gets_past_it(resume):
    game = resume("first-delve")
    play(game, "/dice 20", "I wedge the hatch shut behind me")
    assert "glass eye" in refused(game, "/go Upside-Down Room")
    play(game, "/dice 20", "I rig a rope to deal with the glass eye", "/go Upside-Down Room")


def test_the_ablest_character_tries_a_hazard(resume):
    assert events(play(resume("first-delve"), "/delve"), "tried")[0]["who"] == "Wick"


def test_foes_in_the_way_can_be_crept_past_even_after_a_question(resume):
    game = resume("first-delve")
    play(game, "/undo", "/undo", "/undo")
    assert "in the way" in refused(game, "/go laboratory")
    play(game, "Are they asleep?", "/dice 20", "/delve sneak", "/go laboratory")


def test_a_side_way_can_be_taken(resume):
    game = resume("first-delve")
    assert "No side way" in refused(game, "/delve side")
    play(game, *["/undo"] * 4)
    assert "hatch" in play(game, "/delve side").text


@pytest.mark.parametrize(("name", "met"), [("first-delve", [True]), ("first-dice-delve", [])])
def test_a_rest_in_a_delve_starts_no_fight_and_only_fray_rolls_for_one(resume, name, met):
    game = resume(name)
    reply = play(game, "/end truce" if game.world.fight else "/look", "/dice 1", "/rest night")
    assert [event["met"] for event in events(reply, "encounter_rolled")] == met
    assert (reply.state["fight"], reply.state["story"]["day"]) == (None, 2)


def test_a_person_and_a_character_of_one_name_stay_two(resume):
    game = resume("last-namesakes")
    story = game.world.story
    assert {name: person.text for name, person in story.people.items()} == {
        "Wick": "a baker who wants flour",
        "Maren": "a smith",
        "Odo": "once of the party",
    }
    assert story.people["Wick"].is_("dead") and not story.entities[story.party["Wick"]].states
    assert [each.name for each in story.entities.values()].count("Odo") == 1


def test_foes_who_had_come_back_are_still_to_be_met_and_a_rest_brings_more(resume):
    game = resume("last-restocked")
    assert to_the_end(game).count("A patrol is out") == 2
    game = resume("first-delve")
    assert "Foes come back" in play(game, "/dice 6", "/rest night").text
    assert to_the_end(game).count("A patrol is out") >= 1


def test_a_side_way_leads_to_something_once(resume):
    game = resume("first-delve")
    play(game, *["/undo"] * 4)
    assert "now has" in play(game, "/delve side").text
    assert "now has" not in play(game, "/go Portrait Hall", "/go side way").text
