"""The built-in model is fetched once, after asking, and a failure says what to do."""

import random
import shutil
import subprocess
import time
from types import SimpleNamespace

import psutil
import pytest

from oracle.engine.errors import OracleError
from oracle.gm.local.download import download
from tests.local.hub import mock_hub
from tests.support import ORACLE

CONTENT = random.Random(1).randbytes(300_000)


@pytest.fixture
def hub(monkeypatch):
    with mock_hub(CONTENT, monkeypatch) as running:
        yield running


def fetch(hub, folder, progress=lambda here, size: None):
    return download(hub.model, folder, progress)


def test_it_is_fetched_once_with_progress_and_no_token(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "the-players-own")
    seen = []
    assert fetch(hub, tmp_path, lambda *now: seen.append(now)).read_bytes() == CONTENT
    assert len(seen) > 2 and seen == sorted(seen) and seen[-1] == (len(CONTENT), len(CONTENT))
    fetch(hub, tmp_path)
    assert hub.starts == [0]
    assert not any("Authorization" in headers for headers in hub.heard)


def test_one_that_was_cut_off_goes_on_from_there(hub, tmp_path):
    def ctrl_c(here, size):
        if here > size // 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch(hub, tmp_path, ctrl_c)
    assert not hub.model.path(tmp_path).exists()
    assert fetch(hub, tmp_path).read_bytes() == CONTENT
    assert hub.starts[1] > len(CONTENT) // 4


def test_one_that_arrives_damaged_is_not_kept(hub, tmp_path):
    hub.content = CONTENT[::-1]
    with pytest.raises(OracleError, match="damaged"):
        fetch(hub, tmp_path)
    hub.content = CONTENT
    assert fetch(hub, tmp_path).read_bytes() == CONTENT


def test_a_hub_that_lacks_it_or_is_gone_is_named(hub, tmp_path):
    hub.status = 404
    with pytest.raises(OracleError, match="404"):
        fetch(hub, tmp_path)
    hub.shutdown()
    hub.server_close()
    with pytest.raises(OracleError, match="Check the network"):
        fetch(hub, tmp_path)


@pytest.mark.parametrize("method", ["HEAD", "GET"])
@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_hub_is_asked_again(hub, tmp_path, monkeypatch, method, status):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    hub.busy[method] = [status] * 3
    assert fetch(hub, tmp_path).read_bytes() == CONTENT
    assert waits[:2] == [1, 2]


def test_too_little_disk_or_memory_is_found_before_the_download(hub, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10))
    with pytest.raises(OracleError, match="of disk"):
        fetch(hub, tmp_path)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=10))
    with pytest.raises(OracleError, match="of memory"):
        fetch(hub, tmp_path)
    assert not hub.starts


def play(*options):
    command = [*ORACLE, "play", "--provider", "local", *options]
    return subprocess.run(
        command,
        input="/dice 20\nI leap over a sleeping troll\n/status\n",
        capture_output=True,
        text=True,
    )


def test_a_pipe_downloads_nothing_unasked_and_the_house_gm_plays(hub):
    done = play()
    assert (done.returncode, hub.heard) == (0, [])
    assert "--download" in done.stderr and "troll" in done.stdout


def test_the_flag_agrees_to_the_download(tiny, monkeypatch):
    with mock_hub(tiny.read_bytes(), monkeypatch) as hub:
        done = play("--download")
    assert (done.returncode, done.stderr.strip(), hub.starts) == (0, "", [0])
    assert "built in, prose style. Requests: 1." in done.stdout
