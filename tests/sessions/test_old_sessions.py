"""Each `format-N/` holds sessions that the program wrote in that format. They are never rewritten.

`NAME.state.json` is the state that the program printed after the session's last line.
"""

import json
import shutil
from pathlib import Path

import pytest

from oracle.game import open_game
from oracle.store.log import FORMAT
from tests.support import play

LOGS = sorted(Path(__file__).parent.glob("format-*/*.jsonl"))
each_log = pytest.mark.parametrize("log", LOGS, ids=lambda log: f"{log.parent.name}-{log.stem}")


def holds(now, then):
    """Later versions may add keys."""
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_every_format_has_its_sessions():
    formats = {json.loads(log.read_bytes().split(b"\n")[0])["format"] for log in LOGS}
    assert formats == set(range(1, FORMAT + 1))


@each_log
def test_an_old_session_opens_whole_and_plays_on(log, tmp_path):
    shutil.copytree(log.parent, tmp_path, dirs_exist_ok=True)
    kinds = [json.loads(line).get("record") for line in log.read_bytes().splitlines()]
    state = json.loads(log.with_suffix(".state.json").read_bytes())
    with open_game(log.stem, sessions=tmp_path) as game:
        assert len(game.session.history.turns) == kinds.count("turn") - kinds.count("undo")
        assert holds(game.state, state)
        play(game, "/end truce", "/rest haven", "Is it dark?", "/fight a heron", "I shove it over")
    for path in (log, log.with_suffix(".md")):
        assert (tmp_path / path.name).read_bytes().startswith(path.read_bytes())
    with open_game(log.stem, sessions=tmp_path) as again:
        assert again.world == game.world


@each_log
def test_an_old_session_can_be_exported_and_undone_to_its_start(log, new, oracle):
    shutil.copytree(log.parent, new.folder)
    exported = oracle("export", log.stem)
    assert (exported.returncode, exported.stderr) == (0, "")
    assert "2 herons" in exported.stdout
    with open_game(log.stem, sessions=new.folder) as game:
        play(game, *["/undo"] * (len(game.session.history.turns) - 1))
        assert (game.state["fight"], game.state["story"]["day"]) == (None, 1)
