"""One player at a time, and every way of leaving lets the session go."""

import json
import os
import signal

import pytest

from oracle.engine import limits
from oracle.game import Refusal
from oracle.store import disk
from tests.support import ORACLE, run, run_json

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


def notes(saved):
    return [turn.text for turn in saved.play().session.history.turns[6:]]


def test_a_second_play_is_refused_and_a_killed_one_holds_no_lock(saved, start):
    first = start()
    before = saved.files()
    second = run("play", "s", lines=["/round"])
    assert (second.returncode, second.stdout) == (2, "")
    assert "open in another" in second.stderr
    assert run_json("verify", "s")[0]["ok"]
    assert saved.files() == before
    first.kill()
    first.wait()
    assert notes(saved) == ["/note first"]


def test_one_process_cannot_open_a_session_twice(saved):
    with saved.open():
        for _ in range(2):
            with pytest.raises(Refusal, match="open in another"):
                saved.open()
    assert saved.play().world == saved.world


@posix
@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 0), ("SIGTERM", 1), ("SIGHUP", 1)])
def test_a_signal_ends_play_quietly(saved, start, stop, status):
    child = start()
    child.send_signal(getattr(signal, stop))
    assert (child.wait(60), child.stderr.read()) == (status, b"")
    assert set(saved.files()) == {"s.jsonl", "s.md"}
    assert notes(saved) == ["/note first"]


def test_a_closed_pipe_ends_play_quietly(saved, start):
    child = start()
    child.stdout.close()
    child.stdin.write(b"/note second\n/note never played\n")
    assert (child.wait(60), child.stderr.read()) == (0, b"")
    assert notes(saved) == ["/note first", "/note second"]


def test_the_last_line_of_input_needs_no_newline(saved, start):
    child = start()
    printed, errors = child.communicate(b"/note second", timeout=60)
    assert (child.returncode, json.loads(printed)["ok"], errors) == (0, True, b"")


@pytest.mark.parametrize("plain", [[], ["--plain"]], ids=["full", "plain"])
@pytest.mark.parametrize("key", ["\x03", "\x04"], ids=["ctrl-c", "ctrl-d"])
def test_ctrl_c_and_ctrl_d_end_play_on_a_terminal(saved, plain, key):
    pexpect = pytest.importorskip("pexpect")
    env = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    arguments = [*ORACLE[1:], "play", "s", *plain]
    with pexpect.spawn(ORACLE[0], arguments, env=env, encoding="utf-8", timeout=60) as child:
        child.expect_exact("Broag>")
        child.send(key)
        child.expect(pexpect.EOF)
    assert child.exitstatus == 0
    assert "Saved to" in child.before
    assert "Traceback" not in child.before


def test_ctrl_c_in_the_middle_of_saving_waits_for_the_turn(saved, monkeypatch):
    append = disk.append

    def interrupted(*arguments, **options):
        monkeypatch.setattr(disk, "append", append)
        append(*arguments, **options)
        signal.raise_signal(signal.SIGINT)

    with saved.open() as game:
        monkeypatch.setattr(disk, "append", interrupted)
        with pytest.raises(KeyboardInterrupt):
            game.play("/take gold")
        assert game.play("/drop gold").ok
    assert notes(saved) == ["/take gold", "/drop gold"]
    assert saved.is_clean(game)


def test_an_overlong_line_is_refused_whole_and_play_goes_on(saved):
    most = limits.LINE_CHARS
    fits = "> " + "🐉" * (most - 2)
    lines = [fits + "🐉", "> " + "a" * 100 * most, "> a" + " " * 10 * most + "b", fits]
    *overlong, last = run_json("play", "s", lines=lines)
    assert [reply["error"] for reply in overlong] == ["A line holds at most 50,000 characters."] * 3
    assert last["ok"]
    assert notes(saved) == [fits]
