"""Set up .venv in this checkout if need be, then play or test. It needs only Python.

python3 scripts/start.py [ARGUMENTS FOR oracle]     (with none: oracle play)
python3 scripts/start.py test [ARGUMENTS FOR pytest]
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(testing: bool) -> None:
    wanted = hashlib.sha256(str(ROOT).encode() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / ("ready-to-test" if testing else "ready-to-play")
    if stamp.is_file() and stamp.read_text() == wanted:
        return
    print(f"Setting up {VENV}. This happens once.", file=sys.stderr, flush=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e"]
    steps = [[sys.executable, "-m", "venv", str(VENV)], [*pip, str(ROOT) + "[dev]" * testing]]
    for step in steps:
        # Standard input and output belong to the game, which may be in a pipe.
        if subprocess.run(step, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
            sys.exit(f"Setting up failed at: {' '.join(step)}")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("oracle needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    set_up(testing)
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT)
    # Ctrl-C is the game's to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call([PYTHON, "-m", "oracle", *(arguments or ["play"])])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
