"""Choosing the GM on a terminal."""

import json
import os
import subprocess
import tomllib
from pathlib import Path

import psutil

from tests.cli.test_terminal import ends_cleanly, talk
from tests.local.hub import mock_hub
from tests.local.tiny import write_model
from tests.model.server import Server
from tests.support import ORACLE


def config():
    return Path(os.environ["ORACLE_CONFIG"])


def test_a_server_is_saved_beside_the_players_own_settings(start):
    config().write_text('# Mine.\ntone = "grim"\nprovider = "openai"\n')
    with Server() as server:
        child = start("setup", "--plain")
        talk(child, ("Who should be the GM?", "4\r"), ("by its address", "4\r"))
        talk(child, ("Its address", f"{server.url}\r"), ("scripted", "1\r"))
        assert ends_cleanly(child)
    saved = config().read_text()
    assert saved.startswith("# Mine.")
    assert tomllib.loads(saved) == {"tone": "grim", "base_url": server.url, "model": "scripted"}


def test_a_hosted_model_with_no_key_stops_the_first_run_so_that_the_next_asks_again(
    start, monkeypatch
):
    monkeypatch.delenv("ORACLE_API_KEY", raising=False)
    child = start("play", "--plain")
    talk(child, ("Who should be the GM?", "3\r"), ("by its address", "5\r"))
    talk(child, ("ORACLE_API_KEY", ""))
    assert not ends_cleanly(child) and child.exitstatus == 2
    assert not config().exists()


def test_choosing_an_assistant_starts_no_game_in_the_terminal(start):
    child = start("play", "--plain")
    talk(child, ("Who should be the GM?", "5\r"), ("mcpServers", ""))
    assert ends_cleanly(child) and "Who goes in?" not in child.before


def test_choosing_an_assistant_keeps_the_saved_model(start):
    config().write_text(saved := 'provider = "ollama"\nmodel = "mine"\n')
    child = start("setup", "--plain")
    talk(child, ("Who should be the GM?", "5\r"), ("mcpServers", ""))
    assert ends_cleanly(child) and config().read_text() == saved


def test_the_download_can_be_declined_for_the_house_gm(start, monkeypatch):
    with mock_hub(b"a model", monkeypatch) as hub:
        child = start("play", "--plain")
        talk(child, ("Who should be the GM?", "2\r"))
        child.expect(r"\[(\d)\] none: the house GM")
        talk(child, ("[Enter]", f"{child.match[1]}\r"), ("Who goes in?", ""))
    assert not hub.heard and tomllib.loads(config().read_text()) == {}


def test_the_enter_after_a_digit_does_not_answer_the_next_menu(start):
    child = start("play")
    talk(child, ("Who should be the GM?", ""), ("[Enter]", "1"))
    talk(child, ("Who goes in?", ""), ("[Enter]", "1\r"), ("At 0 FORCE", ""), ("[Enter]", "1"))
    assert child.expect_exact(["> dead", "> only out"]) == 0


def test_enter_alone_leaves_the_fallen_only_out_as_the_readme_advises(start):
    child = start("play", "--plain")
    talk(child, ("Who should be the GM?", "\r"), ("Who goes in?", "\r"), ("At 0 FORCE", "\r"))
    assert child.expect_exact(["> only out", "> dead"]) == 0


def test_the_first_run_downloads_the_built_in_model_and_plays_with_it(start, tmp_path, monkeypatch):
    with mock_hub(write_model(tmp_path / "tiny.gguf").read_bytes(), monkeypatch) as hub:
        child = start("play", "--plain", ORACLE_THREADS="1")
        talk(child, ("1.9 GB", "2\r"), ("Download which", ""))
        assert not hub.heard
        talk(child, ("smollm3-3b", "1\r"), ("Who goes in?", "1\r"), ("At 0 FORCE", "1\r"))
    talk(child, ("Where does it begin?", "1\r"), ("Dunna>", "/status\r"), ("built in", ""))
    [model] = psutil.Process(child.pid).children()
    talk(child, ("Dunna>", "/quit\r"))
    assert ends_cleanly(child) and not model.is_running()
    assert tomllib.loads(config().read_text()) == {"provider": "local", "model": "smollm3-3b"}


def test_the_lines_for_an_assistant_start_the_server(tmp_path):
    printed = subprocess.check_output([*ORACLE, "mcp", "--settings", "--sessions", tmp_path])
    server = json.loads(printed)["mcpServers"]["oracle"]
    ping = '{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n'
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([server["command"], *server["args"]], **pipes) as running:
        running.stdin.write(ping)
        running.stdin.flush()
        assert json.loads(running.stdout.readline())["id"] == 1
    assert running.returncode == 0
