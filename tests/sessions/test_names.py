"""A session's name is a plain file name on every system, and cannot leave its folder."""

from datetime import date
from pathlib import PurePosixPath, PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle.game import Refusal, open_game
from oracle.store.folder import Files

UNFIT = [
    "../out", "..\\out", "a/b", "..", ".", "", ".md", "...md", ".hidden", "C:out", "a\0b", "a\nb",
    "CON", "nul.txt", "com1", "end.", "end ", "what?", "\x1b[2J", "\udcff", "x" * 201, "🐉" * 51,
]  # fmt: skip


@pytest.mark.parametrize("name", UNFIT, ids=lambda name: ascii(name[:12]))
def test_an_unfit_name_is_refused_and_makes_nothing(tmp_path, name):
    with pytest.raises(Refusal, match="name"):
        open_game(name, sessions=tmp_path / "sessions")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("command", ["play", "export", "verify"])
def test_no_command_takes_a_path_for_a_name(saved, tmp_path, command, oracle):
    done = oracle(command, saved.log, "--sessions", tmp_path)
    assert done.returncode == 2
    assert "cannot name a session" in done.stderr


@given(st.text("./\\:a~ m d\0", max_size=8) | st.text(max_size=8))
def test_any_name_is_refused_or_stays_in_the_folder(name):
    for folder in (PurePosixPath("/games"), PureWindowsPath("C:/games")):
        try:
            files = Files.named(folder, name)
        except Refusal:
            return
        assert files.log.parent == files.transcript.parent == folder


@pytest.mark.parametrize("name", ["Þóra 🐉", "v1.2", "it's [mine] #1", "x" * 200])
def test_an_odd_name_is_kept_and_may_be_typed_with_its_ending(tmp_path, name):
    open_game(name, sessions=tmp_path).close()
    open_game(f"{name}.md", sessions=tmp_path).close()
    assert {path.name for path in tmp_path.iterdir()} == {f"{name}.md", f"{name}.jsonl"}


def test_a_nameless_session_passes_over_the_days_own_note(new, oracle):
    new.folder.mkdir()
    (note := new.folder / f"{date.today()}.md").write_text("Mine.")
    assert oracle("play", lines=["> Hello."]).returncode == 0
    assert note.read_text() == "Mine."
    assert len(list(new.folder.glob("*.jsonl"))) == 1
