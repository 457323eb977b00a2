"""Sessions that are kept in git or a sync folder, where other programs write too."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from oracle.game import Refusal, open_game
from oracle.store import disk
from oracle.store.folder import sessions_in
from tests.support import play, refused


def texts(saved, name="s"):
    """The lines played after the first five."""
    with open_game(name, sessions=saved.folder) as game:
        return [turn.text for turn in game.session.history.turns[6:]]


def put_back(saved, files):
    for name in ("s.jsonl", "s.md"):
        (saved.folder / name).write_bytes(files[name])


def branch(saved, *lines):
    """The files after playing `lines` somewhere else."""
    before = saved.files()
    saved.play(*lines)
    after = saved.files()
    put_back(saved, before)
    return after


SAME = ["> Rain.", "> Wind.", "> Hail."]
BRANCHES = {
    "the first is longer": (["/take rope", "/round", "> Left."], ["/take gold"]),
    "the second is longer": (["/take rope"], ["/take gold", "/round", "> Right."]),
    "they begin alike": (["/round", "> Left."], ["/round", "> To the right."]),
}


def merge(saved, tmp_path, ours, theirs, *style):
    logs = [branch(saved, *ours), saved.files(), branch(saved, *theirs)]
    for name, files in zip("abc", logs, strict=True):
        (tmp_path / name).write_bytes(files["s.jsonl"])
    command = ["git", "merge-file", "-p", *style, *"abc"]
    saved.log.write_bytes(subprocess.run(command, cwd=tmp_path, capture_output=True).stdout)


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize(
    ("ours", "theirs", "style"),
    [
        *((*lines, style) for lines in BRANCHES.values() for style in ([], ["--union"])),
        (["> A.", *SAME, "> Up."], ["> B.", *SAME, "> Down."], []),
        (["> A."], ["> B."], ["--diff3"]),
    ],
)
def test_a_merged_log_is_recovered_as_two_sessions(saved, oracle, tmp_path, ours, theirs, style):
    merge(saved, tmp_path, ours, theirs, *style)
    with pytest.raises(Refusal, match="--recover"):
        saved.open()
    report = json.loads(oracle("verify", "s", "--recover", "--json").stdout)
    found = [(texts(saved, h["recovered"]), h["turns"], h["lost"]) for h in report["histories"]]
    assert found == [(ours, 5 + len(ours), 0), (theirs, 5 + len(theirs), 0)]


@pytest.mark.parametrize("line", ["> Three.", "/undo"])
def test_an_older_copy_over_an_open_game_loses_nothing(saved, line):
    older = saved.files()
    with saved.open() as game:
        play(game, "> One.", "> Two.")
        put_back(saved, older)
        assert "older copy" in play(game, line).text
    assert texts(saved) == (["> One."] if line == "/undo" else ["> One.", "> Two.", line])
    assert saved.is_clean(game)


def test_a_log_removed_during_play_is_written_again(saved):
    with saved.open() as game:
        saved.log.unlink()
        play(game, "> One.")
    assert texts(saved) == ["> One."]


def test_new_line_endings_during_play_are_no_change(saved):
    with saved.open() as game:
        saved.log.write_bytes(saved.log.read_bytes().replace(b"\n", b"\r\n"))
        assert "copy" not in play(game, "> One.").text
    assert texts(saved) == ["> One."]


def test_a_newer_copy_is_not_written_to(saved):
    newer = branch(saved, "> Elsewhere.")
    with saved.open() as game:
        put_back(saved, newer)
        assert "open it again" in refused(game, "> Here.")
    assert saved.files() == newer


def test_another_history_of_the_same_size_leaves_both_whole(saved):
    other = branch(saved, "> West.")
    with saved.open() as game:
        play(game, "> East.")
        put_back(saved, other)
        for _ in range(2):
            assert 'oracle play "s-rescued"' in refused(game, "> More.")
    assert len(sessions_in(saved.folder)) == 2
    assert (texts(saved), texts(saved, "s-rescued")) == (["> West."], ["> East."])


def test_a_link_to_an_open_session_is_locked_too(saved, tmp_path):
    (tmp_path / "other.jsonl").symlink_to(saved.log)
    with saved.open(), pytest.raises(Refusal, match="is open in another"):
        open_game("other", sessions=tmp_path)


def test_a_second_writer_that_no_lock_stops_is_noticed(saved):
    (saved.folder / "other.jsonl").hardlink_to(saved.log)
    with saved.open() as game, open_game("other", sessions=saved.folder) as other:
        play(other, "> There.")
        assert "changed from outside" in refused(game, "> Here.")
    assert texts(saved) == ["> There."]


def test_what_macos_leaves_beside_a_session_is_none(saved):
    (saved.folder / "._s.jsonl").write_bytes(b"\0\5\26\7")
    assert [files.name for files in sessions_in(saved.folder)] == ["s"]


def test_a_write_that_is_refused_for_a_moment_is_tried_again(saved, monkeypatch):
    pauses, really_open = [], Path.open

    def held_by_a_scanner(path, mode="r", *args, **options):
        if "+" in mode and len(pauses) < 3:
            raise PermissionError(13, "The file is being used by another process")
        return really_open(path, mode, *args, **options)

    with saved.open() as game:
        monkeypatch.setattr(disk.time, "sleep", pauses.append)
        monkeypatch.setattr(Path, "open", held_by_a_scanner)
        play(game, "> One.")
    assert (len(pauses), texts(saved)) == (3, ["> One."])


def test_content_that_has_moved_is_named_until_it_is_given_again(new, oracle, tmp_path):
    (vault := tmp_path / "vault").mkdir()
    (vault / "Eels.txt").write_text("Conger\nConger")
    new.open(content=[vault]).close()
    (tmp_path / "new").mkdir()
    moved = vault.rename(tmp_path / "new" / "vault")
    assert f"{vault} is no longer there" in oracle("play", "s").stderr
    assert not oracle("play", "s", "--content", moved).stderr
    done = oracle("play", "s", lines=["/table eels"])
    assert ("Conger" in done.stdout, done.stderr) == (True, "")
