import pytest

from oracle.game import open_game

LINES = ("/fight 2 goblins", "/round", "> Rain comes on.")


@pytest.fixture
def reopen(tmp_path):
    return lambda name="tale": open_game(name, sessions=tmp_path, seed=5)


def test_redo_brings_back_the_state_the_words_and_the_dice_even_after_a_restart(reopen, tmp_path):
    with reopen("straight") as game:
        states = [game.play(line).state for line in LINES]
        next_roll = game.play("/roll 9d20").text
    with reopen() as game:
        for line in LINES:
            game.play(line)
        transcript = (tmp_path / "tale.md").read_text("utf-8")
        for _ in LINES:
            game.play("/undo")
        game.play("/status")
        assert game.play("/redo").state == states[0]
    for state in states[1:]:
        with reopen() as game:
            assert (reply := game.play("/redo")).state == state
    assert "Rain comes on." in reply.text
    assert (tmp_path / "tale.md").read_text("utf-8") == transcript
    with reopen() as game:
        assert not game.play("/redo").ok
        assert game.play("/roll 9d20").text == next_roll


@pytest.mark.parametrize("line", ["> Something else.", "/retell"])
def test_another_line_ends_the_chance_to_redo(reopen, line):
    with reopen() as game:
        for each in (*LINES, "/undo", line):
            assert game.play(each).ok
        assert "nothing to redo" in game.play("/redo").error
    with reopen() as game:
        assert "nothing to redo" in game.play("/redo").error
