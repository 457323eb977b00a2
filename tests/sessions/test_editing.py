"""The transcript is the player's file too."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from oracle.game import Refusal
from tests.support import play


def save_as_editors_do(path, held):
    draft = path.with_suffix(".tmp")
    draft.write_bytes(held)
    draft.replace(path)


EDITS = {
    "at the top": lambda held: held.replace(b"tags:", b"mood: grim\ntags:"),
    "in the middle": lambda held: held.replace(b"is dark", b"is dark, and smells of [[Mara]]"),
    "a cut in the middle": lambda held: held.replace(b"It has grown dark.\n", b""),
    "at the end": lambda held: held + b"\nMy own last word",
    "in the last turn": lambda held: held[:-3] + b" and so on.\n",
    "no last newline": lambda held: held.rstrip(),
    "crlf": lambda held: held.replace(b"\n", b"\r\n") + b"Mine.\r\n",
    "rewritten": lambda held: b"All my own now.\n",
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("line", ["> More.", "/undo", "/retell"])
@pytest.mark.parametrize("during_play", [True, False])
def test_an_edit_survives(saved, edit, line, during_play):
    saved.play("Is it raining?")
    before = saved.transcript.read_bytes()
    last_turn = before[before.rindex(b"\n```\n? ") :]
    edited = EDITS[edit](before)
    if not during_play:
        save_as_editors_do(saved.transcript, edited)
    with saved.open() as game:
        if during_play:
            save_as_editors_do(saved.transcript, edited)
        assert saved.transcript.read_bytes() == edited
        play(game, line)
    saved.play("> The end.")
    held = saved.transcript.read_bytes()
    assert held.startswith(edited if line == "> More." else edited.removesuffix(last_turn))
    assert held.rstrip().endswith(b"The end.")
    assert held.count(b"trolls (FORCE") == edited.count(b"trolls (FORCE")


def test_undo_and_retell_change_an_untouched_end_in_place(saved):
    before = saved.text()
    game = saved.play("/round", "/retell", "/retell")
    assert saved.is_clean(game)
    saved.play("/undo")
    assert saved.text() == before


def test_undo_and_retell_are_noted_after_the_players_own_words(saved):
    with saved.open() as game:
        for line, note in (("/retell", "(retold:)"), ("/undo", "(undone: Is it raining?)")):
            play(game, "Is it raining?")
            edited = saved.transcript.read_bytes() + b"Mine.\n"
            save_as_editors_do(saved.transcript, edited)
            play(game, line)
            assert saved.transcript.read_bytes().startswith(edited + f"\n```\n{note}\n".encode())


def test_a_transcript_saved_with_crlf_keeps_to_it(saved):
    edited = saved.transcript.read_bytes().replace(b"\n", b"\r\n")
    save_as_editors_do(saved.transcript, edited)
    saved.play("/round")
    assert b"\n" not in saved.transcript.read_bytes().replace(b"\r\n", b"")
    saved.play("/undo")
    assert saved.transcript.read_bytes() == edited


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252", "cp1250", "mac-roman"])
@pytest.mark.parametrize("during_play", [True, False])
def test_a_transcript_in_another_encoding_is_left_alone_until_it_is_utf8_again(
    saved, encoding, during_play
):
    text = saved.text() + "\nMy café.\n"
    edited = text.encode(encoding, "replace")
    if not during_play:
        save_as_editors_do(saved.transcript, edited)
    with saved.open() as game:
        save_as_editors_do(saved.transcript, edited)
        assert "UTF-8" in play(game, "> Zoë nods.").text
    assert saved.transcript.read_bytes() == edited
    save_as_editors_do(saved.transcript, text.encode())
    saved.play()
    assert saved.text() == text + "\nZoë nods.\n"


@pytest.mark.parametrize(("kept", "told"), [(-6, "written again"), (0, "written afresh")])
def test_the_player_is_told_once_of_lines_that_come_back(saved, oracle, kept, told):
    whole = saved.transcript.read_bytes()
    save_as_editors_do(saved.transcript, b"".join(whole.splitlines(keepends=True)[:kept]))
    assert told in oracle("play", "s").stderr
    assert saved.transcript.read_bytes() == whole
    assert not oracle("play", "s").stderr


@pytest.mark.parametrize("edit", EDITS)
def test_a_turn_that_a_crash_kept_from_the_transcript_follows_the_players_edit(saved, edit):
    edited = EDITS[edit](saved.transcript.read_bytes())
    saved.play("> Only in the log.")
    saved.log.write_bytes(b"".join(saved.log.read_bytes().splitlines(keepends=True)[:-1]))
    save_as_editors_do(saved.transcript, edited)
    for _ in range(2):
        saved.play()
        held = saved.transcript.read_bytes()
        assert held.startswith(edited)
        assert held.removeprefix(edited).strip() == b"Only in the log."


STEPS = ["Is it raining?", "> More.", "/undo", "/retell", "/take key", "edit", "edit", "resume"]


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.sampled_from(STEPS), st.integers(0, 12)), min_size=8, max_size=16))
def test_no_order_of_play_and_edits_loses_or_doubles_an_edit(new, steps):
    for path in new.folder.glob("*"):
        path.unlink()
    game, marks = new.open(), []
    for step, from_end in steps:
        if step == "edit":
            marks.append(f"<mine {len(marks)}>".encode())
            lines = new.transcript.read_bytes().split(b"\n")
            lines[max(len(lines) - 1 - from_end, 0)] += marks[-1]
            save_as_editors_do(new.transcript, b"\n".join(lines))
        elif step == "resume":
            game.close()
            before, game = new.transcript.read_bytes(), new.open()
            assert new.transcript.read_bytes() == before
        else:
            game.play(step)
    game.close()
    assert all(new.transcript.read_bytes().count(mark) == 1 for mark in marks)


@pytest.mark.parametrize("held", [b"# My own notes\n", b""])
def test_a_file_that_is_not_ours_is_never_written(new, held):
    new.folder.mkdir()
    new.transcript.write_bytes(held)
    with pytest.raises(Refusal, match="left alone"):
        new.open()
    assert new.files() == {"s.md": held}


def test_export_is_clean_of_edits_and_overwrites_nothing(saved, tmp_path, oracle):
    clean = saved.text()
    save_as_editors_do(saved.transcript, b"Mine.\n")
    assert oracle("export", "s", "--out", tmp_path / "book.md").returncode == 0
    assert (tmp_path / "book.md").read_text(encoding="utf-8") == clean
    done = oracle("export", "s", "--out", saved.transcript)
    assert (done.returncode, saved.text()) == (2, "Mine.\n")
    assert "already exists" in done.stderr


def test_the_last_narration_may_be_cut_and_stays_cut(saved):
    saved.play("Is it raining?")
    held = saved.transcript.read_bytes()
    edited = held[: held.rindex(b"```\n") + 4]
    assert edited != held
    save_as_editors_do(saved.transcript, edited)
    saved.play("> More.")
    assert saved.transcript.read_bytes() == edited + b"\nMore.\n"
