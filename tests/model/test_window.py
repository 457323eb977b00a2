"""A server is asked for the window with which it has loaded the model."""

import pytest

from tests.model.server import Error, Raw

INSTANCE = {"id": "scripted", "config": {"context_length": 12_000}}
STUDIO = {"key": "scripted", "max_context_length": 131_072, "loaded_instances": [INSTANCE]}
OLD_STUDIO = {"id": "scripted", "state": "loaded", "loaded_context_length": 12_000}
RUNNING = [
    {"name": "other:latest", "context_length": 2048},
    {"name": "scripted:latest", "context_length": 12_000},
]
PAGES = {
    "/v1/models": {"data": [{"id": "other"}, {"id": "scripted", "max_model_len": 12_000}]},
    "/props": {"default_generation_settings": {"n_ctx": 12_000}},
    "/api/ps": {"models": RUNNING},
    "/api/v1/models": {"models": [STUDIO]},
    "/api/v0/models": {"data": [OLD_STUDIO]},
}


@pytest.mark.parametrize("path", PAGES)
@pytest.mark.parametrize("elsewhere", [None, Error(404), Raw("<html>", "text/html")])
def test_each_server_is_asked_in_its_own_way_once(server, gm, path, elsewhere):
    server.pages[path], server.other_page = PAGES[path], elsewhere
    assert gm.model.context == 12_000
    server.gets.clear()
    list(gm.model.chat([{"role": "user", "content": "Hello."}]))
    assert server.gets == [] and len(server.requests) == 1


@pytest.mark.parametrize(
    ("path", "unloaded", "loader"),
    [
        ("/api/ps", {"models": RUNNING[:1]}, "/api/generate"),
        ("/api/v1/models", {"models": [STUDIO | {"loaded_instances": []}]}, "/v1/chat/completions"),
    ],
)
def test_a_model_is_loaded_to_learn_its_window(server, gm, path, unloaded, loader):
    server.pages[path] = unloaded
    server.script(lambda request: server.pages.update({path: PAGES[path]}) or Raw("{}"))
    assert gm.model.context == 12_000
    assert [(r.path, r.body["model"]) for r in server.requests] == [(loader, "scripted")]


def test_an_ollama_that_does_not_tell_is_taken_to_be_small(server, gm):
    server.pages["/api/ps"] = {"models": [{"name": "scripted"}]}
    assert gm.model.context == 4096


@pytest.mark.parametrize("page", [None, Error(404), Error(500), Raw("[7]"), Raw('{"data": 7}')])
@pytest.mark.parametrize(
    ("settings", "context"),
    [({"style": "full"}, 32_768), ({"style": "lean"}, 4096), ({"provider": "ollama"}, 4096)],
)
def test_a_server_that_does_not_tell_gets_a_default(server, make_gm, page, settings, context):
    server.other_page = page
    assert make_gm(**settings).model.context == context
    assert server.requests == []


@pytest.mark.parametrize(
    ("settings", "context"),
    [({"context": 9000}, 9000), ({"provider": "openai"}, 65_536), ({"provider": "gemini"}, 65_536)],
)
def test_nothing_is_asked_when_it_is_known(server, make_gm, settings, context):
    assert (make_gm(**settings).model.context, server.gets) == (context, [])


def test_a_huge_window_is_not_filled(server, gm):
    server.pages["/props"] = {"default_generation_settings": {"n_ctx": 262_144}}
    assert gm.model.context == 65_536


def test_a_server_that_was_not_ready_is_asked_again_once_it_answers(server, gm):
    server.other_page = Error(503, "Loading model")
    assert gm.model.context == 32_768
    server.pages, server.other_page = {"/props": PAGES["/props"]}, None
    list(gm.model.chat([{"role": "user", "content": "Hello."}]))
    assert gm.model.context == 12_000
