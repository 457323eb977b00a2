"""`oracle setup`."""

from contextlib import suppress

from oracle.cli import options as o
from oracle.cli.choose_gm import choose_gm
from oracle.cli.terminals import at_terminal, make_terminal
from oracle.engine.errors import Refusal
from oracle.play.prompts import Cancelled
from oracle.store.config import config_path, read_config


def setup(sessions: o.Sessions = None, plain: o.Plain = False) -> None:
    """Choose the GM: the house GM, or a model that is built in, hosted or your own."""
    if not at_terminal():
        raise Refusal(f"This asks questions, so it needs a terminal. Or edit {config_path()}.")
    config = read_config()
    terminal = make_terminal(plain or config.plain)
    with suppress(Cancelled):
        if choose_gm(terminal, o.sessions_folder(sessions, config)):
            terminal.show("detail", "`oracle doctor` tries it, and `oracle play` plays.")
