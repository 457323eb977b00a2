"""A full disk, as a limit on the size of files, and a folder that cannot be written."""

import ctypes
import json
import os
from contextlib import contextmanager

import pytest

from oracle.game import OracleError
from oracle.store import loading
from oracle.store.log import Reader
from tests.support import ORACLE, character, play, run

resource = pytest.importorskip("resource")
PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1


@contextmanager
def files_up_to(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def bound_by_permissions():
    """Root may write anywhere, until it gives that up."""
    if not os.geteuid():
        assert not ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0)


@pytest.mark.parametrize("line", ["/round", "/undo"])
def test_a_line_that_cannot_be_saved_did_not_happen(saved, line):
    with saved.open() as game:
        before = saved.files()
        with (
            pytest.raises(OracleError, match="Cannot save"),
            files_up_to(len(before["s.jsonl"]) + 9),
        ):
            game.play(line)
        assert (game.world, saved.files()) == (saved.world, before)
        play(game, line)
    assert saved.play().world == game.world != saved.world
    assert saved.is_clean(game)


def test_wherever_the_disk_fills_the_log_agrees_with_the_game(saved):
    before, outcomes = saved.files(), set()
    for room in range(0, 2500, 50):
        for name, held in before.items():
            (saved.folder / name).write_bytes(held)
        with saved.open() as game, files_up_to(len(before["s.jsonl"]) + room):
            try:
                outcomes.add("no prose" if "was not" in game.play("/round").text else "whole")
            except OracleError:
                outcomes.add("not played")
        assert loading.load(Reader(saved.log)).history.turns == game.session.history.turns
        assert saved.is_clean(saved.play())
    assert outcomes == {"not played", "no prose", "whole"}


def test_the_command_shows_nothing_of_a_turn_that_was_not_saved(saved):
    def fill():
        size = saved.log.stat().st_size + 9
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    before = saved.files()
    done = run("play", "s", "--json", lines=["/round", "/round"], preexec_fn=fill)
    reply = json.loads(done.stdout)
    assert (done.returncode, reply["ok"], reply["events"]) == (1, False, [])
    assert done.stderr == f"Cannot save to {saved.log}: File too large.\n"
    assert saved.files() == before


def test_a_new_session_on_a_full_disk_leaves_nothing_behind(new):
    with pytest.raises(OracleError, match="Cannot write"), files_up_to(500):
        new.open()
    assert new.files() == {}


def test_play_goes_on_while_only_the_transcript_cannot_be_written(saved):
    filler = "My own notes.\n" * 20_000
    saved.transcript.write_text(filler + saved.text(), encoding="utf-8")
    with saved.open() as game:
        with files_up_to(saved.transcript.stat().st_size + 5):
            assert "will catch up" in play(game, "> One.").text
            play(game, "> Two.", "/undo")
        assert "will catch up" not in play(game, "> Three.").text
    assert saved.text().startswith(filler)
    assert saved.text().endswith("```\n\nOne.\n\nThree.\n")


def test_a_read_only_folder_is_named_and_can_still_be_read(saved):
    before = saved.files()
    for path in (saved.log, saved.transcript, saved.folder):
        path.chmod(0o555)
    try:
        for name in ("s", "another"):
            done = run("play", name, lines=["/round"], preexec_fn=bound_by_permissions)
            assert (done.returncode, done.stdout) == (1, "")
            assert done.stderr == f"Cannot write in {saved.folder}: Permission denied.\n"
        assert "is sound" in run("verify", "s", preexec_fn=bound_by_permissions).stdout
        assert run("export", "s", preexec_fn=bound_by_permissions).stdout == saved.text()
    finally:
        saved.folder.chmod(0o755)
    assert saved.files() == before


def test_a_read_only_log_is_refused_before_play_begins(saved):
    saved.log.chmod(0o444)
    done = run("play", "s", lines=["/round"], preexec_fn=bound_by_permissions)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == f"Cannot write to {saved.log}: Permission denied.\n"


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
def test_on_a_terminal_the_line_can_be_typed_again_once_there_is_room(saved):
    pexpect = pytest.importorskip("pexpect")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pexpect.spawn(ORACLE[0], [*ORACLE[1:], "play", "s", "--plain"], timeout=60) as child:
        for most, shown in ((saved.log.stat().st_size, "Free some space"), (before[0], "now has")):
            child.expect_exact("Broag>")
            resource.prlimit(child.pid, resource.RLIMIT_FSIZE, (most, before[1]))
            child.sendline("/take gold")
            child.expect_exact(shown)
    assert character(saved.play(), "Broag")["gear"].count("gold") == 1
