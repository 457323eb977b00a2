"""Each `format-N/` holds sessions that the program wrote in that format. They are never rewritten.

`NAME.state.json` is the state that the program printed after the session's last line. In
`format-1/`, those named `first-*` and `last-*` are from the first and last releases to write it.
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
PLACES = {
    "first-delve": "The Laboratory",
    "first-dice-delve": "The Pony Stalls",
    "last-restocked": "The Laboratory",
    "last-fight": "The toll bridge",
    "last-dice-fight": "The ford",
}
"""Format 1 gave a delve's title for each of its rooms, and no place for a scene that was one."""


def holds(now, then):
    """Later versions may add keys."""
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def in_one_order(state):
    """Nothing is promised of the order of an adventure's people and options."""
    for listed in (state["story"].get("adventure") or {}).values():
        if isinstance(listed, list):
            listed.sort(key=str)
    return state


def copy(log, folder):
    folder.mkdir(exist_ok=True)
    for path in (log, log.with_suffix(".md")):
        shutil.copy(path, folder)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.suffix != ".lock"}


def test_every_format_has_its_sessions():
    formats = {json.loads(log.read_bytes().split(b"\n")[0])["format"] for log in LOGS}
    assert formats == set(range(1, FORMAT + 1))


@each_log
def test_an_old_session_opens_whole_and_opening_writes_nothing(log, tmp_path):
    copy(log, tmp_path)
    before = files(tmp_path)
    kinds = [json.loads(line).get("record") for line in log.read_bytes().splitlines()]
    state = json.loads(log.with_suffix(".state.json").read_bytes())
    state["story"]["place"] = PLACES.get(log.stem, state["story"]["place"])
    if state["story"].get("delve") and not state["story"].get("adventure"):
        for key in ("adventure", "notebook", "map"):  # A line of rooms is an adventure now.
            state["story"].pop(key, None)
    with open_game(log.stem, sessions=tmp_path) as game:
        assert len(game.session.history.turns) == kinds.count("turn") - kinds.count("undo")
        assert holds(in_one_order(game.state), in_one_order(state))
        play(game, "/status", "/recap", "/inventory", "/world")
    assert files(tmp_path) == before


@each_log
def test_an_old_session_plays_on_and_its_bytes_are_kept(log, tmp_path):
    copy(log, tmp_path)
    with open_game(log.stem, sessions=tmp_path) as game:
        play(game, "/end truce" if game.world.fight else "/look")
        foe = f"a stork ({'level 1' if game.ruleset.name == 'fray' else 'HD 1'})"
        play(game, "/rest night", "Is it dark?", f"/fight {foe}", "I shove it over")
    is_older = log.parent.name != f"format-{FORMAT}"
    kept = tmp_path / f"{log.stem}.{log.parent.name}"
    assert kept.read_bytes() == log.read_bytes() if is_older else not kept.exists()
    for path in (log.with_suffix(".md"), *([] if is_older else [log])):
        assert (tmp_path / path.name).read_bytes().startswith(path.read_bytes())
    with open_game(log.stem, sessions=tmp_path) as again:
        assert again.world == game.world


@each_log
def test_an_old_session_can_be_exported_and_undone_to_its_start(log, new, oracle):
    copy(log, new.folder)
    exported = oracle("export", log.stem)
    assert (exported.returncode, exported.stderr) == (0, "")
    headings = [x for x in log.with_suffix(".md").read_text("utf-8").splitlines() if x[:3] == "## "]
    assert all(heading[3:] in exported.stdout for heading in headings[-5:])
    with open_game(log.stem, sessions=new.folder) as game:
        play(game, *["/undo"] * (len(game.session.history.turns) - 1))
        assert (game.state["fight"], game.state["story"]["day"]) == (None, 1)
