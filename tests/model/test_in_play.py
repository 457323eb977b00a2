"""The model GM in real games."""

import json

import pytest
from langchain_core.messages import convert_to_messages

from oracle.gm.model.budget import tokens
from oracle.gm.model.prompter import size
from oracle.play.screen import Screen
from tests.model.server import Error, answer
from tests.support import PLAYTEST, events, new_game, play


@pytest.fixture
def start(server, tmp_path):
    def begin(**options):
        model = {"model": "scripted-3b", "base_url": server.url}
        return new_game(**{"party": PLAYTEST, **model, **options})

    return begin


def test_an_ordinary_request_is_accepted_and_costs_two_requests(server, start):
    server.script(lambda r: answer(r, effect="story", skill="none", target="the ferryman"))
    [tried] = events(play(start(), "@ I wave at the ferryman"), "tried")
    assert (tried["by"], tried["ruling"]["effect"]) == ("model", "story")
    assert len(server.requests) == 2


def test_a_round_costs_at_most_three_requests_and_auto_narrates_once(server, start):
    game = start()
    play(game, "/fight 3 vile piles, 8 goblins")
    for line in ("/round", "/auto"):
        server.requests.clear()
        play(game, line)
        assert sum(not request.schema for request in server.requests) == 1
        assert line == "/auto" or len(server.requests) <= 3


def test_the_dice_are_shown_before_the_prose_is_asked_for(server, start):
    game, requests_by_then = start(), {}

    class Watching(Screen):
        def show(self, kind, text):
            requests_by_then.setdefault(kind, len(server.requests))

    game.context.screen = Watching()
    play(game, "/dice 20", "@ I climb the wall")
    assert (requests_by_then["ruling"], requests_by_then["d:"]) == (1, 1)
    assert requests_by_then["prose"] == 2


def test_status_counts_requests_and_tokens(start):
    game = start()
    play(game, "/dice 20", "@ I climb the wall")
    assert (
        "Requests: 2. Tokens: 200 in (0 cached, 200 uncached), 20 out."
        in play(game, "/status").text
    )


def test_credit_runs_out_in_mid_round(server, start, tmp_path):
    saved = {"name": "broke", "sessions": tmp_path}
    with start(**saved) as game:
        play(game, "/fight 4 trolls")
        server.default = Error(402)
        told = [play(game, "/round").text for _ in range(2)]
        state = game.state
    assert [text.count("out of credit") for text in told] == [1, 0]
    with new_game(party=None, **saved) as game:
        assert game.state == state
        assert state["fight"]["round"] == 2


def test_a_long_backstory_and_500_turns_fit_4096_tokens(server, start, tmp_path):
    saved = {"name": "long", "sessions": tmp_path}
    with new_game(
        party=PLAYTEST, premise="The river rose and fell again. " * 1000, **saved
    ) as game:
        play(game, "/npc Wenna: keeps the lighthouse")
        play(game, *(f"> It rains on the {n}th mile of the road." for n in range(500)))
    server.pages["/props"] = {"default_generation_settings": {"n_ctx": 4096}}
    with start(party=None, **saved) as game:
        play(game, "I look for Wenna", "/fight 3 trolls, 9 goblins")
        server.script("Not JSON. " * 2000)
        play(game, "Koth: I climb the wall", "/round")
    assert server.requests
    for request in server.requests:
        schema = tokens(json.dumps(request.schema)) if request.schema else 0
        assert size(convert_to_messages(request.body["messages"])) + schema + request.cap <= 4096
