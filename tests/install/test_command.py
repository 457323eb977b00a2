"""What any command-line program owes its user."""

import os
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from shutil import which

import pytest

from oracle.game import open_game
from tests.support import ORACLE, PAIR, run

COLOUR = re.compile(r"\x1b\[(?:\d+;)*(?:[349][0-8]|10[0-7])(?:;\d+)*m")
PROGRAM = which("oracle", path=Path(sys.executable).parent)


def test_the_version_is_the_packages():
    assert run("--version").stdout == f"oracle {version('solo-oracle')}\n"


@pytest.mark.skipif(not (PROGRAM and which("bash")), reason="needs bash and an installed oracle")
def test_bash_completes_commands_options_and_sessions():
    open_game("marsh", sessions=os.environ["ORACLE_SESSIONS"]).close()
    script = """
        eval "$(oracle --show-completion)"
        tab() {
            COMP_WORDS=(oracle "$@") COMP_CWORD=$#
            _oracle_completion oracle
            echo "${COMPREPLY[*]}"
        }
        tab ve; tab play --see; tab export ma
    """
    env = os.environ | {"PATH": f"{Path(PROGRAM).parent}{os.pathsep}{os.environ['PATH']}"}
    done = subprocess.run(["bash", "-c", script], env=env, capture_output=True, text=True)
    assert done.stdout.splitlines() == ["verify", "--seed", "marsh"], done.stderr


@pytest.mark.parametrize("no_color", ["", "1"])
def test_no_color_turns_colour_off(no_color):
    pexpect = pytest.importorskip("pexpect")
    env = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1", "NO_COLOR": no_color}
    open_game("s", sessions=os.environ["ORACLE_SESSIONS"], party=PAIR).close()
    typing = {"Broag>(?s:.*)": "/roll d6\r", r"d6 \[": "/quit\r"}
    for arguments, steps in ((["play", "s"], typing), (["--help"], {})):
        shown = ""
        with pexpect.spawn(ORACLE[0], [*ORACLE[1:], *arguments], env=env, timeout=60) as child:
            for pattern, keys in steps.items():
                child.expect(pattern)
                shown += (child.before + child.after).decode(errors="replace")
                child.send(keys)
            shown += child.read().decode(errors="replace")
        assert bool(COLOUR.search(shown)) == (not no_color)


def test_play_needs_no_default_encoding_and_nothing_that_windows_lacks(tmp_path):
    """The nearest that Linux comes to Windows: these are taken away before the program starts."""
    program = """
import os, signal, sys, warnings
import filelock
warnings.filterwarnings("error", category=EncodingWarning)
sys.modules.update(dict.fromkeys(["fcntl", "termios", "pwd", "grp", "resource", "readline"]))
del signal.SIGHUP, signal.SIGPIPE, signal.SIGKILL, signal.SIGALRM, os.fork, os.fdatasync
from oracle.cli.main import main
main()
"""
    lines = "/fight a troll\nI shove it\n/round\n/undo\n/table weather\n/join lone\n"
    for arguments in (["play", "s", "--party", PAIR], ["export", "s", "-o", tmp_path / "s.md"]):
        command = [sys.executable, "-X", "warn_default_encoding", "-c", program, *arguments]
        done = subprocess.run(command, input=lines, capture_output=True, encoding="utf-8")
        assert (done.returncode, done.stderr) == (0, "")
    assert "I shove it" in (tmp_path / "s.md").read_text(encoding="utf-8")
