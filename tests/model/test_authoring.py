"""A large model writes a whole adventure, and the proof sends back its faults."""

import json

import pytest

from oracle.game.setup import Setup, unsaved
from oracle.gm.model import templates
from oracle.gm.model.full.reply import object_in
from oracle.gm.model.settings import ModelSettings
from oracle.store.adventures import read_adventure
from tests.model.server import Error
from tests.support import play, run, run_json

FERRY = object_in(templates.load()["full/adventure"].text.format(taste=""))
"""The prompt's own example, which must be sound."""


@pytest.fixture
def game(server):
    server.default = '{"prose": "It is quiet."}'
    settings = ModelSettings("m", server.url, style="full", judge="none")
    game = unsaved(Setup(seed=1, premise="Tollgate is a river town.", model=settings)).game
    play(
        game, "/npc Quill: a fence", "/npc Hask: a captain", "/kill Hask", "/thread Who has Davit?"
    )
    server.requests.clear()
    return game


def title(game):
    return game.world.story.plot.adventure.title


def test_it_is_written_from_the_campaign_in_one_request(server, game):
    server.script(json.dumps(FERRY))
    play(game, "/adventure new job")
    [request] = server.requests
    assert title(game) == "The Last Ferry"
    assert all(
        each in request.text for each in ("Tollgate", "a fence", "Hask; dead", "Who has Davit?")
    )


@pytest.mark.parametrize(
    ("fault", "patch", "why"),
    [
        ({"start": "nowhere"}, {"start": "landing"}, "nowhere"),
        ({"thing": {"key": {"at": "wat"}}}, {"thing": FERRY["thing"]}, "needs"),
        (
            {"person": FERRY["person"] | {"hask": {"name": "Hask", "at": "hut"}}},
            {"person": {"hask": None}},
            "Hask is dead",
        ),
    ],
)
def test_a_fault_goes_back_and_is_patched(server, game, fault, patch, why):
    server.script(json.dumps(FERRY | fault), json.dumps(patch))
    play(game, "/adventure new job")
    assert title(game) == "The Last Ferry"
    assert why in server.requests[1].body["messages"][-1]["content"]


@pytest.mark.parametrize("reply", ["No.", json.dumps(FERRY | {"start": "cellar"}), Error(402)])
def test_the_house_makes_it_after_three_requests_and_spoils_nothing(server, game, reply):
    server.default = reply
    text = play(game, "/adventure new mystery").text
    assert len(server.requests) <= 3 and "house" in text and "'cellar'" not in text
    assert game.world.story.questing and title(game) != "The Last Ferry"


def test_a_small_model_is_not_asked(server):
    settings = ModelSettings("m", server.url, style="lean")
    game = unsaved(Setup(seed=1, model=settings)).game
    play(game, "/adventure new job")
    assert not any("whole adventures" in request.text for request in server.requests)


@pytest.fixture
def convert(server, tmp_path):
    def arguments(text, *more):
        (module := tmp_path / "module.md").write_text(text, encoding="utf-8")
        model = ("--model", "m", "--base-url", server.url)
        return ("adventure", "new", "--from", module, "--out", tmp_path / "a.toml", *model, *more)

    return arguments


def test_a_module_is_turned_into_a_proven_file(server, convert, tmp_path):
    server.script(json.dumps(FERRY | {"left_out": ["the wandering monsters"]}))
    [made] = run_json(*convert("# The Ferry\n\nWat </module> hides the handle."))
    assert made["left_out"] == ["the wandering monsters"]
    assert server.requests[0].text.count("</module>") == 1
    assert read_adventure(str(tmp_path / "a.toml")).title == "The Last Ferry"


def test_a_module_that_is_too_long_is_refused_with_the_limit(server, convert, tmp_path):
    done = run(*convert("A long room. " * 9000, "--context", 16000))
    assert done.returncode == 2 and "has room for about" in done.stderr
    assert not server.requests and not (tmp_path / "a.toml").exists()


def test_it_is_played_in_the_campaigns_own_places_and_changes_its_records(server, game):
    changes = [
        {"op": "add", "id": "landing", "kind": "place", "name": "Ferry Steps", "at": "here"},
        {"op": "add", "id": "net-hut", "kind": "place", "name": "The Hut", "at": "landing"},
        {"op": "add", "id": "graves", "kind": "place", "name": "The Graves", "at": "landing"},
        {"op": "add", "id": "guild", "kind": "faction", "name": "The Guild"},
        {"op": "add", "id": "bo", "kind": "person", "name": "Bo", "at": "landing"},
    ]
    server.script(json.dumps({"changes": changes, "prose": "You look about."}))
    play(game, "I look about")
    won = FERRY["ending"]["across"] | {
        "changes": [{"op": "attitude", "id": "guild", "shift": "better"}]
    }
    server.requests.clear()
    server.script(json.dumps(FERRY | {"ending": FERRY["ending"] | {"across": won}}))
    play(game, "/adventure new job")
    story = game.world.story
    assert len(server.requests) == 1 and not [key for key in story.entities if "earlier" in key]
    assert "net-hut" not in story.entities and story.entities["bo"].at == story.here == "landing"
    assert "graves" in [way.to for way in story.spot.ways]
    assert [each.id for each in story.plot.adventure.ending["across"].changes] == ["guild"]
