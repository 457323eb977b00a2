"""The built-in model, on real llama.cpp: who can reach it, and how it ends."""

import subprocess
from dataclasses import replace

import httpx
import psutil
import pytest

from oracle.engine.dice import Stream
from oracle.engine.telling import NarrationFact, Telling
from oracle.game import open_game
from oracle.gm.local import runtime
from oracle.gm.model.model import Model
from oracle.gm.model.prompter import Prompter
from oracle.gm.model.prompts import for_card
from oracle.gm.model.settings import ModelSettings
from oracle.gm.protocol import Brief, NarrationPreferences
from tests.support import ORACLE


def local_game(file):
    return open_game(provider="local", model=str(file), seed=1)


def succeed(game):
    loaded, leapt = game.play("/dice 20"), game.play("I leap across the stream")
    return replace(leapt, text=loaded.text + leapt.text)


def test_it_listens_only_on_loopback_and_only_with_its_key(tiny):
    running = runtime.start(str(tiny), None, 1024)
    url = f"{running.url()}/chat/completions"
    process = psutil.Process(running.process.pid)
    assert {each.laddr.ip for each in process.net_connections()} == {"127.0.0.1"}
    assert running.key not in " ".join(process.cmdline())
    body = {"messages": [{"role": "user", "content": "Hello"}], "max_tokens": 1}
    statuses = [
        httpx.post(url, json=body, headers=headers, trust_env=False, timeout=60).status_code
        for headers in ({}, {"Authorization": f"Bearer {running.key}"})
    ]
    assert statuses == [401, 200]


def test_it_is_asked_for_prose_and_stops_with_the_game(tiny):
    before = set(psutil.Process().children())
    with local_game(tiny) as game:
        [model] = set(psutil.Process().children()) - before
        assert succeed(game).ok
        assert "built in, prose style. Requests: 1." in game.play("/status").text
    assert not model.is_running()


def test_it_does_not_outlive_a_game_that_is_killed(tiny):
    command = [*ORACLE, "play", "--json", "--model", str(tiny)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:
        game.stdin.write(b"/fight a troll\n")
        game.stdin.flush()
        assert game.stdout.readline()
        [model] = psutil.Process(game.pid).children()
        game.kill()
    _, alive = psutil.wait_procs([model], timeout=20)
    assert not alive or model.status() == psutil.STATUS_ZOMBIE


def test_the_house_gm_plays_on_when_it_dies_and_it_can_be_started_again(tiny):
    before = set(psutil.Process().children())
    with local_game(tiny) as game:
        succeed(game)
        [model] = set(psutil.Process().children()) - before
        model.kill()
        game.play("/undo")
        reply = succeed(game)
        assert reply.ok and "The built-in model stopped" in reply.text
        game.play("/retell")
        assert "built-in model stopped" not in game.play("/retell").text


@pytest.mark.parametrize("keep", [0, 3000])
def test_a_damaged_file_is_named_and_the_house_gm_plays(tiny, tmp_path, keep):
    damaged = tmp_path / "damaged.gguf"
    damaged.write_bytes(tiny.read_bytes()[:keep])
    with local_game(damaged) as game:
        reply = succeed(game)
    assert reply.ok and "is damaged" in reply.text


def test_a_missing_file_is_named(tmp_path):
    with local_game(tmp_path / "gone.gguf") as game:
        assert "There is no model file" in succeed(game).text


def test_a_missing_file_is_named_on_a_turn_that_does_not_need_the_model(tmp_path):
    with local_game(tmp_path / "gone.gguf") as game:
        assert "There is no model file" in game.play("/rest short").text


@pytest.mark.parametrize("name", ["Ilse", 'Zoë "Red" O\\'])
def test_it_is_made_to_begin_as_the_facts_do(tiny, name):
    preferences, brief = NarrationPreferences(), Brief(Stream(0, "x"))
    model = Model(ModelSettings(str(tiny), provider="local"), Prompter(None, preferences, print))

    def told(job, telling):
        prompt = for_card(job, telling, brief, preferences)
        return "".join(piece for piece, _ in model.reply(prompt, None, 40, 0.3))

    deed = NarrationFact("succeeds", "It works.", {"who": name}, worked=True, deed="I hop")
    assert told("deed", Telling((deed,))).startswith(name)
    reply = Telling((NarrationFact("reply", "She replies."),), "How much?", "speak", name)
    assert told("speak", reply).startswith("“")
    model.link.close()
