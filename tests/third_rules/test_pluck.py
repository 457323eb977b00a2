"""The example rule set, installed by pip, plays with no change to the program."""

import json
import os

import pytest
from playwright.sync_api import expect

from oracle.game import evaluate
from oracle.game.ruling import rule
from oracle.game.setup import Setup, open_session, unsaved
from oracle.gm.model.settings import ModelSettings
from oracle.play.screen import Screen
from oracle.store.folder import Files
from tests.led.table import QUIET, roll
from tests.model.server import Server, answer
from tests.support import run, run_json
from tests.web.test_page import button, first_move, touch


def fair(request):
    if not request.schema:
        return "Dust hangs in the air."
    if "roll" not in request.schema["properties"]:
        mark = "ogre" if "punch the ogre" in request.text else "rat"
        return answer(request, move="strike", mark=mark)
    if "I stab the rat" in request.body["messages"][-1]["content"][-300:]:
        return json.dumps(roll(who="pip", move="strike", mark="rat", bar="normal"))
    return json.dumps(QUIET)


@pytest.fixture(params=["house", "full", "lean", "prose"])
def setup(request):
    with Server(fair) as server:
        house = request.param == "house"
        model = None if house else ModelSettings("m", server.url, style=request.param, judge="none")
        yield Setup(rules="pluck", seed=1, model=model)


def ruler(setup):
    return "model" if setup.model and setup.model.style != "prose" else "house"


def test_a_fight_is_won_saved_and_resumed(setup, tmp_path):
    files = Files(tmp_path, "pluck")
    with open_session(setup, files, Screen()).game as game:
        assert game.play("/fight 2 rats").ok
        events = []
        for _ in range(2):
            game.play("/dice 12")
            events += game.play("Pip: I stab the rat").events
        assert [event["by"] for event in events if event["type"] == "tried"] == [ruler(setup)] * 2
        assert [e["outcome"] for e in events if e["type"] == "fight_ended"] == ["victory"]
        for line in ("@ I climb the wet wall", "Is it raining?", "/rest night", "/undo", "/status"):
            assert game.play(line).ok, line
        state = game.state
    with open_session(setup, files, Screen()).game as game:
        assert game.state == state


def test_lean_style_weighs_a_pick_by_its_role():
    with Server(
        lambda request: answer(request, move="other", knack="Climbing", mark="none")
    ) as server:
        model = ModelSettings("m", server.url, style="lean")
        given = rule(unsaved(Setup(rules="pluck", model=model)).game, "I do the zorble").answer
    assert set(server.requests[0].schema["required"]) == {"move", "knack", "mark"}
    assert (given.by, given.proposal.knack, given.proposal.bar) == ("model", "Climbing", "normal")


def test_its_cases_are_scored_with_a_baseline(setup):
    cases = evaluate.read_cases(evaluate.shipped_cases(setup, ["held-out"]))
    results = list(evaluate.run(setup, cases))
    assert [result.marks["whole"] for result in results] == [True, True]
    # The blind GM always aims at the last foe.
    assert [marks["mark"] for marks in evaluate.baseline(results)] == [False, True]


def test_it_plays_in_a_pipe():
    lines = ["/fight an ogre", "/dice 11", "Bram: I punch the ogre", "/dice 12", "/again"]
    lines += ["/dice 3", "/act Pip strike hard", "/dice 12", "Bram: I punch the ogre"]
    replies = run_json("play", "it", "--rules", "pluck", lines=lines)
    assert all(reply["ok"] for reply in replies)
    state = replies[-1]["state"]
    assert not state["fight"] and [hero["hearts"] for hero in state["party"]] == [2, 4]


def test_it_plays_on_the_page(page, serve):
    page.goto(serve().address)
    page.get_by_text("Straight into a fight").click()
    page.get_by_label("Rules", exact=True).select_option("pluck")
    button(page, "Begin").click()
    fight = page.get_by_role("region", name="The fight")
    expect(fight.get_by_role("meter").first).to_be_visible()
    for _ in range(40):
        if not touch(page, first_move(page))["table"]["state"]["fight"]:
            break
    expect(fight).to_have_count(0)


def test_a_package_that_cannot_be_loaded_spoils_no_other(tmp_path, monkeypatch, target):
    (record := tmp_path / "bent-1.0.dist-info").mkdir()
    (record / "METADATA").write_text("Name: bent\nVersion: 1.0\n")
    (record / "entry_points.txt").write_text("[oracle.rulesets]\nbent = nowhere:Bent\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    assert "'bent' cannot be loaded" in run("play", "it", "--rules", "bent").stderr
    assert run("play", "it", "--party", "errand", lines=["/status"]).returncode == 0
