"""Opening, viewing, listing or exporting a session never writes to its log, in any client."""

import io
import os
import shutil
import sys
from itertools import count
from pathlib import Path

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from oracle.cli import main
from oracle.game import open_game
from oracle.game.setup import Setup
from oracle.mcp.server import make_server
from oracle.mcp.table import Table
from tests.mcp.assistant import connected
from tests.support import ROOT
from tests.web.table import Session

STORIES = st.fixed_dictionaries(
    {
        "rules": st.sampled_from(["fray", "fighting-dice"]),
        "premise": st.sampled_from(["", "Orla Quill keeps a lighthouse."]),
        "adventure": st.sampled_from(["", "", "cold-supper", "new job"]),
        "seed": st.integers(0, 9),
    }
)
LINES = [
    *("/fight easy", "/round", "/undo", "/retell", "I search the room", "Is it raining?"),
    *("/npc Mara: a ferrywoman", "/premise {{user}} is lost.", "/thread Who rang?"),
]
LOOKS = ["/status", "/recap", "/inventory", "/map", "/clues", "/npc", "/table", "/help", "/save"]
PAGE = ["last_page", "view", "earlier", "journal", "at_hand", "files", "complete"]
WORLD = 'premise = "Port {n}."\n[[people]]\nname = "Ysolde {n}"\n'
FOES = "[foes.goblin]\nlevel = {n}\n"


@pytest.fixture
def look_everywhere(serve, tmp_path, monkeypatch):
    """All the ways to look at a session, while new files turn up in every place that is read."""
    (vault := tmp_path / "vault").mkdir()
    Path(os.environ["ORACLE_CONFIG"]).write_text(f"content = ['{vault}']\n")
    web, numbers = serve("--content", vault, "--veil", "hanging"), count()

    def oracle(*arguments, lines=()):
        typed = io.BytesIO("".join(f"{line}\n" for line in lines).encode())
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(typed, "utf-8"))
        monkeypatch.setattr(sys, "argv", ["oracle", *arguments, "--sessions", str(web.folder)])
        assert main._run() == 0

    def new_files():
        number = next(numbers) % 5 + 2
        for name, text in (("world.toml", WORLD), ("foes.toml", FOES)):
            (vault / name).write_text(text.format(n=number))
            assert web.upload(name, text.format(n=number).encode()).is_success

    def terminal(name):
        oracle("sessions")
        oracle("verify", name)
        oracle("export", name)
        oracle("export", name, "--format", "story")
        oracle("play", name, lines=LOOKS)

    def page(name):
        session = Session(web, name)
        assert all(each.is_success for each in (web.get("choices"), *map(session.get, PAGE)))
        assert session.get("export", text="html").is_success
        new_files()
        assert session.play("/quit")["over"]

    def assistant(name):
        with connected(make_server(Table(web.folder, Setup(library=[vault])))) as host:
            host.call("state")
            host.call("open_session", name=name, premise="Somewhere else.", rules="fray")
            host.call("state")
            host.play("/status")

    def api(name):
        with open_game(name, sessions=web.folder) as game:
            assert game.state and all(game.play(line).ok for line in LOOKS)

    def look(name, order=range(4)):
        log = web.folder / f"{name}.jsonl"
        before = log.read_bytes(), log.stat().st_mtime_ns
        for at in order:
            new_files()
            (client := (terminal, page, assistant, api)[at])(name)
            assert (log.read_bytes(), log.stat().st_mtime_ns) == before, client.__name__

    look.folder, look.vault, look.names = web.folder, vault, (f"s{n}" for n in count())
    return look


@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
@example({"seed": 1}, ["/premise {{user}} is lost."], True, True, [0, 1, 2, 3])
@given(
    STORIES,
    st.lists(st.sampled_from(LINES), max_size=6),
    st.booleans(),
    st.booleans(),
    st.permutations(range(4)),
)
def test_any_story(look_everywhere, story, lines, uses_the_vault, loses_its_transcript, order):
    name, folder = next(look_everywhere.names), look_everywhere.folder
    content = [look_everywhere.vault] * uses_the_vault
    with open_game(name, sessions=folder, content=content, **story) as game:
        for line in lines:
            game.play(line)
    if loses_its_transcript:
        (folder / f"{name}.md").unlink()
    look_everywhere(name, order)


@pytest.mark.parametrize("name", ["fray", "fighting-dice"])
def test_a_story_from_an_earlier_version(look_everywhere, name):
    shutil.copytree(ROOT / "tests/sessions/format-1", look_everywhere.folder, dirs_exist_ok=True)
    look_everywhere(name)
