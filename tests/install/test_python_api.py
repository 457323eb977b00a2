import inspect
import re
from dataclasses import fields

import pytest

from oracle import game as api
from tests.support import ROOT

PAGE = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")


def test_the_manuals_example_fights_to_the_end_and_saves(tmp_path, monkeypatch, capsys):
    example = re.search(r"```python\n(.*?)```", PAGE, re.S)[1]
    monkeypatch.chdir(tmp_path)
    exec(example, {})
    assert re.search(r"d20.*Victory.*\nDunna \d+\n", capsys.readouterr().out, re.S)
    assert "brazier" in (tmp_path / "sessions" / "mill.md").read_text(encoding="utf-8")


def test_the_manual_names_all_that_is_public():
    keywords = inspect.signature(api.open_game).parameters
    for name in (*api.__all__, *keywords, *(field.name for field in fields(api.Reply))):
        assert f"`{name}`" in PAGE


def test_a_game_with_no_name_saves_and_prints_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    game = api.open_game()
    good, bad = game.play("/fight a goblin"), game.play("/nonsense")
    assert (good.ok, bad.ok, bad.events, bad.state) == (True, False, [], good.state)
    assert (list(tmp_path.iterdir()), *capsys.readouterr()) == ([], "", "")


@pytest.mark.parametrize("rules", ["fray", "fighting-dice"])
def test_changing_a_reply_does_not_change_the_game(rules):
    def spoil(value):
        if isinstance(value, dict | list):
            for part in list(value.values() if isinstance(value, dict) else value):
                spoil(part)
            value.clear()

    game, twin = (api.open_game(rules=rules, seed=1) for _ in range(2))
    for line in ("/track coin +3", "/fight fair", "I shove one over"):
        reply = game.play(line)
        assert reply == twin.play(line)
        spoil([reply.state, reply.events, game.state])
    assert game.world == twin.world


def test_a_closed_game_cannot_write_to_a_session_that_another_holds(tmp_path):
    with api.open_game("s", sessions=tmp_path) as closed:
        closed.play("Is it dark?")
    with api.open_game("s", sessions=tmp_path) as game:
        game.play("/take lamp")
        before = (tmp_path / "s.jsonl").read_bytes()
        for line in ("/take rope", "/undo", "/retell"):
            with pytest.raises(api.OracleError, match="closed"):
                closed.play(line)
        assert (tmp_path / "s.jsonl").read_bytes() == before
