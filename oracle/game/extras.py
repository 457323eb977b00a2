"""Optional packages. `scripts/start.py` installs them when they are first wanted."""

import importlib
import os
import subprocess
import sys


def install(extra: str) -> None:
    """Does nothing unless the program was started by that script, whose environment it is."""
    if script := os.environ.get("ORACLE_START_SCRIPT"):
        subprocess.run([sys.executable, script, "install", extra], stdin=subprocess.DEVNULL)
        importlib.invalidate_caches()
