"""Set up .venv in this checkout if need be, then play or test. It needs only Python.

python3 scripts/start.py [ARGUMENTS FOR oracle]     (with none: oracle play)
python3 scripts/start.py test [ARGUMENTS FOR pytest]
python3 scripts/start.py install local|mcp|dev      (the game runs this when it needs one)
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


def set_up(extra: str) -> None:
    wanted = hashlib.sha256(str(ROOT).encode() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"ready-for-{extra or 'play'}"
    if stamp.is_file() and stamp.read_text() == wanted:
        return
    print(
        f"Setting up {VENV} for {extra or 'play'}. This happens once.", file=sys.stderr, flush=True
    )
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e"]
    steps = [[*pip, f"{ROOT}[{extra}]" if extra else str(ROOT)]]
    if Path(sys.prefix).resolve() != VENV.resolve():
        steps.insert(0, [sys.executable, "-m", "venv", str(VENV)])
    for step in steps:
        # Standard input and output belong to the game, which may be in a pipe.
        if subprocess.run(step, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
            sys.exit(f"Setting up failed at: {' '.join(step)}")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("oracle needs Python 3.11 or later.")
    if arguments in (["install", "local"], ["install", "mcp"], ["install", "dev"]):
        set_up(arguments[1])
        return 0
    testing = arguments[:1] == ["test"]
    set_up("dev" if testing else "")
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT)
    os.environ["ORACLE_START_SCRIPT"] = str(Path(__file__).resolve())
    # Ctrl-C is the game's to handle.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call([PYTHON, "-m", "oracle", *(arguments or ["play"])])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
