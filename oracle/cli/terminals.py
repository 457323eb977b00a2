"""Whether there is a terminal, and which kind to use."""

import os
import sys

from oracle.cli.plain_terminal import PlainTerminal


def at_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def make_terminal(plain: bool) -> PlainTerminal:
    if plain or os.environ.get("TERM") == "dumb":
        return PlainTerminal()
    from oracle.cli.terminal import Terminal

    return Terminal()
