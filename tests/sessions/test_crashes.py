"""Whenever the program or the power stops, what was shown is on disk, and a turn is whole."""

import os
import subprocess
import sys

import pytest

from oracle.play.screen import Screen
from oracle.store import disk, loading
from oracle.store.log import Reader
from tests.support import ROOT, play


def test_kills_at_random_moments_lose_nothing():
    command = [sys.executable, ROOT / "scripts" / "kills.py", "4"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.stdout.startswith("4 kills, and nothing"), done.stderr


@pytest.mark.parametrize("line", ["/round", "/undo"])
def test_a_line_is_synced_before_any_of_it_is_shown(saved, monkeypatch, line):
    order, fsync = [], os.fsync

    def synced(handle):
        fsync(handle)
        order.append(loading.load(Reader(saved.log)).history.world)

    with saved.open() as game:
        monkeypatch.setattr(os, "fsync", synced)
        monkeypatch.setattr(Screen, "show", lambda *_: order.append("shown"))
        play(game, line)
    assert order[:2] == [game.world, "shown"]
    assert game.world != saved.world


def test_a_turn_cut_off_anywhere_is_there_whole_or_not_at_all(saved):
    before = saved.log.read_bytes()
    after = saved.play("/round").world
    turn = saved.log.read_bytes()[len(before) :].split(b"\n")[0]
    for size in (*range(0, len(turn), 7), *range(len(turn) - 30, len(turn) + 1)):
        saved.log.write_bytes(before + turn[:size])
        world = loading.load(Reader(saved.log)).history.world
        assert world == (after if size == len(turn) else saved.world)


@pytest.mark.parametrize(
    "tail",
    [b'{"record":"turn","tu', b"\0" * 4096, b'{"record":"t\0\0\0\0\n\0\0', '{"Þ'.encode()[:-1]],
    ids=["cut", "nul", "both", "mid-letter"],
)
def test_a_damaged_tail_is_kept_aside_and_play_goes_on(saved, tail):
    for number in (1, 2):
        saved.log.write_bytes(saved.log.read_bytes() + tail)
        game = saved.play(f"/note after crash {number}")
        assert game.world == saved.world
        assert (saved.folder / f"s.damaged-{number}").read_bytes() == tail
    assert len(saved.play().session.history.turns) == 8
    assert saved.is_clean(game)


def test_the_player_is_told_of_a_cut_tail(saved, oracle):
    saved.log.write_bytes(saved.log.read_bytes()[:-9])
    checked, played = oracle("verify", "s"), oracle("play", "s")
    assert (checked.returncode, played.returncode) == (0, 0)
    assert "cut short" in checked.stderr
    assert "s.damaged-1" in played.stderr


def test_a_record_that_lacks_only_its_newline_stands(saved):
    saved.log.write_bytes(saved.log.read_bytes()[:-1])
    assert len(saved.play("/note more").session.history.turns) == 7
    assert set(saved.files()) == {"s.jsonl", "s.md"}
    assert saved.is_clean(saved.play())


@pytest.mark.parametrize("line", ["/round", "/undo", "/retell"])
def test_the_transcript_catches_up_from_between_any_two_writes(saved, monkeypatch, line):
    moments = []

    def watched(write):
        def wrapper(*arguments, **options):
            result = write(*arguments, **options)
            moments.append((saved.log.read_bytes(), saved.transcript.read_bytes()))
            return result

        return wrapper

    saved.play("Is it raining?")
    with saved.open() as game, monkeypatch.context() as patch:
        patch.setattr(disk, "append", watched(disk.append))
        patch.setattr(disk, "cut", watched(disk.cut))
        play(game, line)
    assert len(moments) >= 3
    for log, transcript in moments:
        saved.log.write_bytes(log)
        saved.transcript.write_bytes(transcript)
        assert saved.is_clean(saved.play())


@pytest.mark.parametrize("padding", [b"", b"\0" * 50], ids=["cut", "nul"])
def test_a_transcript_that_lost_its_end_catches_up(saved, padding):
    whole, log = saved.transcript.read_bytes(), saved.log.read_bytes()
    for size in range(0, len(whole) - 1, 17):
        saved.log.write_bytes(log)
        saved.transcript.write_bytes(whole[:size] + padding)
        saved.play()
        assert saved.transcript.read_bytes() == whole


def test_a_deleted_transcript_is_written_again(saved):
    saved.transcript.unlink()
    with saved.open() as game:
        assert saved.is_clean(game)
        saved.transcript.unlink()
        play(game, "/round")
        assert saved.is_clean(game)


def test_a_turn_whose_narration_was_lost_can_be_retold(saved):
    log, transcript = saved.log.read_bytes(), saved.transcript.read_bytes()
    prose = saved.play("Is it raining?").session.history.turns[-1].prose
    saved.log.write_bytes(log + saved.log.read_bytes()[len(log) :].splitlines(keepends=True)[0])
    saved.transcript.write_bytes(transcript)
    game = saved.play("/retell")
    assert game.session.history.turns[-1].prose == prose
    assert saved.is_clean(game)
