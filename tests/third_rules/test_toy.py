"""A rule set that the program has never heard of plays with no change outside this folder."""

from pathlib import Path

import pytest

from oracle import rulesets
from oracle.game import evaluate
from oracle.game.ruling import rule
from oracle.game.setup import Setup, open_session, unsaved
from oracle.gm.model.settings import ModelSettings
from oracle.play.screen import Screen
from oracle.store import party, rulebook
from oracle.store.folder import Files
from tests.model.server import Server, answer

HERE = Path(__file__).parent


@pytest.fixture(autouse=True)
def _installed(monkeypatch):
    monkeypatch.setattr(rulesets, "__path__", [*rulesets.__path__, str(HERE / "rulesets")])
    for module in (rulebook, party, evaluate):
        monkeypatch.setattr(module, "RULES", HERE / "rules")


def fair(request):
    if not request.schema:
        return "Dust hangs in the air."
    if "steps" in request.schema["properties"]:
        return '{"steps": []}'
    return answer(request, mark="toad" if "stab the toad" in request.text[-400:] else "rat")


@pytest.fixture(params=["house", "full", "lean", "prose"])
def setup(request):
    with Server(fair) as server:
        house = request.param == "house"
        model = None if house else ModelSettings("m", server.url, style=request.param)
        yield Setup(rules="toy", seed=1, model=model)


def ruler(setup):
    return "model" if setup.model and setup.model.style != "prose" else "house"


def test_a_fight_is_won_saved_and_resumed(setup, tmp_path):
    files = Files(tmp_path, "toy")
    with open_session(setup, files, Screen()).game as game:
        assert game.play("/fight 2 rats").ok
        events = []
        for _ in range(2):
            game.play("/dice 6 6")
            events += game.play("Pip: I stab the rat").events
        assert [event["by"] for event in events if event["type"] == "tried"] == [ruler(setup)] * 2
        assert [e["outcome"] for e in events if e["type"] == "fight_ended"] == ["victory"]
        for line in ("@ I climb the wet wall", "Is it raining?", "/rest night", "/undo", "/status"):
            assert game.play(line).ok, line
        state = game.state
    with open_session(setup, files, Screen()).game as game:
        assert game.state == state


def test_lean_style_weighs_a_pick_by_its_role():
    with Server(lambda request: answer(request, manner="Quick", mark="none")) as server:
        model = ModelSettings("m", server.url, style="lean")
        given = rule(unsaved(Setup(rules="toy", model=model)).game, "I do the zorble").answer
    assert server.requests[0].schema["required"] == ["manner", "mark"]
    assert (given.by, given.proposal.manner, given.proposal.bar) == ("model", "Quick", "low")


def test_its_cases_are_scored_with_a_baseline(setup):
    cases = evaluate.read_cases(evaluate.shipped_cases(setup, ["held-out"]))
    results = list(evaluate.run(setup, cases))
    assert [result.marks["whole"] for result in results] == [True, True]
    # The blind GM always aims at the last foe.
    assert [marks["mark"] for marks in evaluate.baseline(results)] == [False, True]
