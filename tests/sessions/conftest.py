import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from oracle.cli import main
from oracle.game import open_game
from oracle.store import pages
from tests.support import ORACLE, PAIR, play

LINES = ("> It has grown dark.", "/fight 2 trolls", "/round", "Is there a way out?", "/take lamp")


class Saved:
    """The session `s`, in the folder that the command line uses too."""

    def __init__(self):
        self.folder = Path(os.environ["ORACLE_SESSIONS"])
        self.log, self.transcript = self.folder / "s.jsonl", self.folder / "s.md"

    def open(self, **options):
        options = options if self.log.exists() else {"party": PAIR, "seed": 1} | options
        return open_game("s", sessions=self.folder, **options)

    def play(self, *lines):
        """Open, play and close."""
        with self.open() as game:
            if lines:
                play(game, *lines)
        return game

    def text(self):
        return self.transcript.read_text(encoding="utf-8")

    def is_clean(self, game):
        session = game.session
        return self.text() == pages.clean(session.ruleset, session.header, session.history.turns)

    def files(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}


@pytest.fixture
def new():
    return Saved()


@pytest.fixture
def saved(new):
    """A session of five turns."""
    new.world = new.play(*LINES).world
    return new


@pytest.fixture
def oracle(monkeypatch, capsys):
    """Like `support.run`, in this process."""

    def oracle(*arguments, lines=()):
        typed = "".join(f"{line}\n" for line in lines).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), "utf-8"))
        monkeypatch.setattr(sys, "argv", ["oracle", *map(str, arguments)])
        return subprocess.CompletedProcess(arguments, main._run(), *capsys.readouterr())

    return oracle


@pytest.fixture
def start():
    """Start `oracle play s` on pipes, and wait until it has played a line."""
    children = []

    def spawn(*arguments):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        child = subprocess.Popen([*ORACLE, "play", "s", "--json", *arguments], **pipes, bufsize=0)
        children.append(child)
        child.stdin.write(b"/note first\n")
        assert b'"ok": true' in child.stdout.readline()
        return child

    yield spawn
    for child in children:
        with child:
            child.kill()
