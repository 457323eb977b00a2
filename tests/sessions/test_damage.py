"""Damage that no crash explains is named by its line, left alone, and recovered into a copy."""

import json

import pytest

from oracle.game import Refusal, open_game
from oracle.game.recovery import recover
from oracle.store import log
from oracle.store.folder import Files
from tests.support import PAIR, play

HARMS = {
    "a changed letter": lambda line: [line.replace(b"dark", b"dank")],
    "cut short": lambda line: [line[:30] + b"\n"],
    "nul bytes": lambda line: [b"\0" * len(line)],
    "not utf-8": lambda line: [b"\xff\xfe" + line],
    "missing": lambda line: [],
    "a merge marker": lambda line: [b"<<<<<<< HEAD\n", line],
}


def harm(saved, words, how):
    """Harm the first line that holds `words`, and return its number."""
    lines = saved.log.read_bytes().splitlines(keepends=True)
    at = next(at for at, line in enumerate(lines) if words in line)
    lines[at : at + 1] = how(lines[at])
    saved.log.write_bytes(b"".join(lines))
    return at + 1


def recovered(saved, party=None):
    copy = recover(Files(saved.folder, "s"), log.Reader(saved.log), party)
    with open_game(copy.files.name, sessions=saved.folder) as game:
        return copy, game


@pytest.mark.parametrize("how", HARMS)
def test_damage_is_named_by_its_line_and_left_alone(saved, how):
    line = harm(saved, b"It has grown dark", HARMS[how])
    before = saved.files()
    with pytest.raises(Refusal, match=f"line {line}, is damaged.*oracle verify s --recover"):
        saved.open()
    assert saved.files() == before

    copy, game = recovered(saved)
    assert game.world == saved.world
    assert copy.kept + copy.lost == 5
    assert copy.lost == (how not in ("not utf-8", "a merge marker"))
    assert saved.log.read_bytes() == before["s.jsonl"]


def test_a_doubled_line_is_damage(saved):
    line = harm(saved, b"/take lamp", lambda line: [line, line])
    with pytest.raises(Refusal, match=f"line {line + 1}, .*doubled"):
        saved.open()
    assert recovered(saved)[1].world == saved.world


def test_an_altered_last_line_is_not_taken_for_a_crash(saved):
    saved.log.write_bytes(b"".join(saved.log.read_bytes().splitlines(keepends=True)[:-1]))
    line = harm(saved, b"/take lamp", lambda line: [line.replace(b"lamp", b"gold")])
    with pytest.raises(Refusal, match=f"line {line}, is damaged"):
        saved.open()


def test_line_endings_and_a_byte_order_mark_are_not_damage(saved):
    saved.log.write_bytes(b"\xef\xbb\xbf" + saved.log.read_bytes().replace(b"\n", b"\r\n"))
    assert saved.play("/note more").world == saved.play().world == saved.world


def test_the_commands_report_damage_and_recover_a_copy_that_plays(saved, oracle):
    assert json.loads(oracle("verify", "s", "--json").stdout) == {
        "ok": True,
        "turns": 5,
        "cut_short": False,
    }
    line = harm(saved, b"It has grown dark", HARMS["cut short"])
    before = saved.files()
    for command in ("play", "verify", "export"):
        done = oracle(command, "s", lines=["/quit"])
        assert (done.returncode, done.stdout) == (2, "")
        assert f"line {line}, is damaged" in done.stderr
    assert f"line {line}" in oracle("sessions").stdout
    assert saved.files() == before

    report = {"ok": False, "line": line, "recovered": "s-recovered", "turns": 4, "lost": 1}
    assert json.loads(oracle("verify", "s", "--recover", "--json").stdout) == report
    assert "Round 2" in oracle("play", "s-recovered", lines=["/round"]).stdout
    assert "lamp" in (saved.folder / "s-recovered.md").read_text(encoding="utf-8")
    assert before.items() <= saved.files().items()
    assert recovered(saved)[0].files.name == "s-recovered-2"


def test_turns_that_cannot_follow_a_lost_one_are_counted_as_lost(saved):
    harm(saved, b"/fight", HARMS["missing"])
    copy, game = recovered(saved)
    assert [turn.text for turn in game.session.history.turns[1:]] == [
        "> It has grown dark.",
        "Is there a way out?",
        "/take lamp",
    ]
    assert copy.lost == 2


def test_recovery_keeps_undone_turns_undone(saved):
    world = saved.play("/take gold", "/undo", "/take rope").world
    harm(saved, b"It has grown dark", HARMS["missing"])
    assert recovered(saved)[1].world == world


@pytest.mark.parametrize("rules", ["fray", "fighting-dice"])
@pytest.mark.parametrize("how", ["cut short", "nul bytes", "missing"])
def test_a_lost_header_is_made_good_with_a_warning(new, rules, how):
    with new.open(rules=rules, party=None) as game:
        play(game, "/take lamp")
    harm(new, b'"format"', HARMS[how])
    with pytest.raises(Refusal, match="line 1, is damaged"):
        new.open()
    copy, again = recovered(new)
    assert (again.ruleset.name, again.world) == (rules, game.world)
    assert "header is lost" in copy.doubts[0]


def test_a_lost_party_is_asked_for(saved):
    harm(saved, b'"joined"', HARMS["missing"])
    with pytest.raises(Refusal, match="--party"):
        recovered(saved)
    assert recovered(saved, str(PAIR))[1].world == saved.world


def test_a_newer_format_is_refused_however_it_is_sealed(saved, oracle):
    saved.log.write_text(json.dumps({"format": log.FORMAT + 1}) + "\nanything\n")
    before = saved.files()
    for command in (["play", "s"], ["verify", "s", "--recover"]):
        done = oracle(*command)
        assert done.returncode == 2
        assert "written by a newer oracle" in done.stderr
    assert saved.files() == before


@pytest.mark.parametrize("unknown", [{"record": "moon"}, {"events": [{"type": "moon"}]}])
def test_an_unknown_record_or_event_is_put_down_to_a_newer_version(saved, unknown):
    turn = {"record": "turn", "turn": 7, "text": "", "counts": [0, 0, 0]}
    log.Writer(saved.log, saved.log.read_bytes().count(b"\n")).append(turn | unknown)
    with pytest.raises(Refusal, match="holds 'moon', which only a newer oracle"):
        saved.open()


def test_a_log_over_the_limit_is_refused_unread(saved, monkeypatch):
    monkeypatch.setattr(log, "MOST_BYTES", 1000)
    with pytest.raises(Refusal, match="limit of 1,000 bytes"):
        saved.open()


def test_a_damaged_last_turn_is_counted_as_lost(saved):
    harm(saved, b"/take lamp", lambda line: [line.replace(b"lamp", b"gold")])
    copy, _ = recovered(saved)
    assert (copy.kept, copy.lost) == (4, 1)
