import pytest

from tests.led.replay import GAMES, replay


@pytest.mark.parametrize("name", GAMES)
def test_a_recorded_game_plays_as_it_did(name, tmp_path):
    state, game, lines = replay(name, tmp_path)
    assert [n for n, line in enumerate(lines, 1) if not line.is_as_recorded] == []
    assert all(turn["ends"] in line.text for turn, line in zip(game["turns"], lines, strict=True))
    assert {key: state["story"][key] for key in game["story"]} == game["story"]
